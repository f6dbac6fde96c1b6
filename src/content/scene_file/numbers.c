// Reads and writes numbers so that people can follow them, and yet every bit comes back.
#include "content/scene_file/numbers.h"

#include "math/transform.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const char *const angle_keys[] = {"yaw", "pitch", "roll", NULL};

// Whole degrees give what glm_rad gives in a program. Others are converted with more precision, so
// that every float has some number of degrees that leads to it.
static float to_radians(double degrees) {
    return degrees == floor(degrees) ? glm_rad((float)degrees) : (float)(degrees * GLM_PI / 180);
}

static versors from_degrees(const double angles[3]) {
    return tkr_rotation_from_euler(to_radians(angles[2]), to_radians(angles[1]),
                                   to_radians(angles[0]));
}

// A float's shortest spelling may be a little above the largest float, and still round to it.
static bool fits_float(double number) {
    return fabs(number) < (double)FLT_MAX * (1 + (double)FLT_EPSILON / 4);
}

// ---- Reading

double tkr__read_real(struct json_reader *reader, const struct json_value *value, const char *what,
                      bool must_fit_float) {
    static const char *const special[] = {"inf", "-inf", "nan", NULL};
    if (value->kind == JSON_STRING && tkr__find_word(value->string, special) >= 0)
        return strtod(value->string, NULL);
    if (value->kind != JSON_NUMBER)
        READ_FAIL(reader, value, "\"%.200s\" has %s where a number belongs", what,
                  tkr__json_describe(value->kind));
    else if (must_fit_float ? !fits_float(value->number) : !isfinite(value->number))
        READ_FAIL(reader, value, "a number of \"%.200s\" is too large", what);
    return reader->failed ? 0 : value->number;
}

static double read_finite(struct json_reader *reader, const struct json_value *value,
                          const char *what) {
    const double number = tkr__read_real(reader, value, what, true);
    if (!isfinite(number))
        READ_FAIL(reader, value, "the numbers of \"%.200s\" must be finite", what);
    return reader->failed ? 0 : number;
}

double tkr__read_integer(struct json_reader *reader, const struct json_value *value,
                         const char *what, double least, double most) {
    if (value->kind != JSON_NUMBER || value->number < least || value->number > most ||
        value->number != floor(value->number))
        READ_FAIL(reader, value, "\"%.200s\" must be a whole number from %.0f to %.0f", what, least,
                  most);
    return reader->failed ? fmax(least, 0) : value->number;
}

void tkr__read_floats(struct json_reader *reader, const struct json_value *value, const char *what,
                      float *numbers, size_t count) {
    if (value->kind != JSON_ARRAY || value->count != count)
        READ_FAIL(reader, value, "\"%.200s\" must be an array of %zu numbers", what, count);
    else
        JSON_EACH (item, value)
            *numbers++ = (float)read_finite(reader, item, what);
}

versors tkr__read_rotation(struct json_reader *reader, const struct json_value *value,
                           const char *what) {
    versors rotation = GLMS_QUAT_IDENTITY_INIT;
    if (value->kind == JSON_OBJECT) {
        tkr__json_check_keys(reader, value, "a rotation", angle_keys);
        double angles[3] = {0};
        for (size_t i = 0; angle_keys[i]; i++) {
            const struct json_value *angle = tkr__json_get(value, angle_keys[i]);
            angles[i] = angle ? read_finite(reader, angle, angle_keys[i]) : 0;
        }
        rotation = from_degrees(angles);
    } else if (value->kind == JSON_ARRAY && value->count == 4) {
        tkr__read_floats(reader, value, what, rotation.raw, 4);
    } else {
        READ_FAIL(reader, value,
                  "\"%.200s\" must be angles in degrees, such as {\"yaw\": 90, \"pitch\": 0, "
                  "\"roll\": 0}, or a quaternion [x, y, z, w]",
                  what);
    }
    return rotation;
}

int tkr__get_int(struct json_reader *reader, const struct json_value *object, const char *key,
                 int least, int most, int fallback) {
    const struct json_value *value = tkr__json_get(object, key);
    const double number = value ? tkr__read_integer(reader, value, key, least, most) : fallback;
    return reader->failed ? fallback : (int)number;
}

vec3s tkr__get_vec3(struct json_reader *reader, const struct json_value *object, const char *key,
                    vec3s fallback) {
    const struct json_value *value = tkr__json_get(object, key);
    vec3s vector = fallback;
    if (value)
        tkr__read_floats(reader, value, key, vector.raw, 3);
    return reader->failed ? fallback : vector;
}

float tkr__get_angle(struct json_reader *reader, const struct json_value *object, const char *key,
                     float fallback) {
    const struct json_value *value = tkr__json_get(object, key);
    if (!value)
        return fallback;
    const double degrees = read_finite(reader, value, key);
    if (degrees < 0 || to_radians(degrees) > GLM_PIf)
        READ_FAIL(reader, value, "\"%s\" must be from 0 to 180 degrees", key);
    return reader->failed ? fallback : to_radians(degrees);
}

tkr_transform tkr__get_transform(struct json_reader *reader, const struct json_value *object,
                                 tkr_transform fallback) {
    tkr_transform transform = fallback;
    transform.position = tkr__get_vec3(reader, object, "position", fallback.position);
    const struct json_value *rotation = tkr__json_get(object, "rotation");
    if (rotation)
        transform.rotation = tkr__read_rotation(reader, rotation, "rotation");
    if (rotation && !tkr__is_rotation(transform.rotation))
        READ_FAIL(reader, rotation, "this quaternion is zero or too long, so it is no rotation");
    const struct json_value *scale = tkr__json_get(object, "scale");
    transform.scale = tkr__json_is(scale, JSON_NUMBER)
                          ? glms_vec3_broadcast((float)read_finite(reader, scale, "scale"))
                          : tkr__get_vec3(reader, object, "scale", fallback.scale);
    return reader->failed ? fallback : transform;
}

// ---- Writing

static bool are_equal(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

void tkr__write_float(struct json_writer *writer, const char *key, float number, float fallback) {
    if (number != fallback)
        tkr__json_number(writer, key, number);
}

void tkr__write_int(struct json_writer *writer, const char *key, int number, int fallback) {
    if (number != fallback)
        tkr__json_number(writer, key, number);
}

void tkr__write_floats(struct json_writer *writer, const char *key, const float *numbers,
                       size_t count) {
    tkr__json_open_inline(writer, key, '[');
    for (size_t i = 0; i < count; i++)
        tkr__json_number(writer, NULL, numbers[i] == 0 ? 0 : numbers[i]); // never "-0"
    tkr__json_close(writer, ']');
}

void tkr__write_vec3(struct json_writer *writer, const char *key, vec3s vector, vec3s fallback) {
    if (!are_equal(vector.raw, fallback.raw, 3))
        tkr__write_floats(writer, key, vector.raw, 3);
}

void tkr__write_angle(struct json_writer *writer, const char *key, float radians) {
    const double degrees = (double)radians * 180 / GLM_PI;
    double shortest = degrees;
    for (int digits = DBL_DIG; digits-- > 0;) {
        const double rounded = round(degrees * pow(10, digits)) / pow(10, digits);
        if (to_radians(rounded) == radians)
            shortest = rounded;
    }
    tkr__json_double(writer, key, shortest);
}

// Yaw, pitch and roll in thousandths of a degree. Straight up or down, yaw and roll are the same.
static void estimate_angles(versors rotation, double angles[3]) {
    // Adding zero turns -0 into 0, which atan2 would tell apart.
    const double x = rotation.x + 0.0, y = rotation.y + 0.0;
    const double z = rotation.z + 0.0, w = rotation.w + 0.0;
    const double sine = 2 * (w * x - y * z);
    const bool is_upright = fabs(sine) > 1 - 1e-6;
    angles[0] = is_upright ? 2 * atan2(y, w) : atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
    angles[1] = is_upright ? copysign(GLM_PI_2, sine) : asin(sine);
    angles[2] = is_upright ? 0 : atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z));
    for (int i = 0; i < 3; i++)
        angles[i] = round(angles[i] * 180 / GLM_PI * 1000) / 1000;
}

// A full turn more gives the opposite quaternion, so the yaw may have been written in three ways.
static bool find_angles(versors rotation, double angles[3]) {
    static const double turns[] = {0, 360, -360};
    estimate_angles(rotation, angles);
    const double yaw = angles[0];
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        angles[0] = round((yaw + turns[i]) * 1000) / 1000;
        if (are_equal(from_degrees(angles).raw, rotation.raw, 4))
            return true;
    }
    return false;
}

void tkr__write_rotation(struct json_writer *writer, const char *key, versors rotation) {
    double angles[3];
    if (writer->text.failed || !find_angles(rotation, angles)) {
        tkr__write_floats(writer, key, rotation.raw, 4);
        return;
    }
    tkr__json_open_inline(writer, key, '{');
    for (size_t i = 0; angle_keys[i]; i++)
        if (angles[i] != 0)
            tkr__json_double(writer, angle_keys[i], angles[i]);
    tkr__json_close(writer, '}');
}

void tkr__write_transform(struct json_writer *writer, const tkr_transform *transform,
                          const tkr_transform *fallback) {
    const vec3s scale = transform->scale;
    tkr__write_vec3(writer, "position", transform->position, fallback->position);
    if (!are_equal(transform->rotation.raw, fallback->rotation.raw, 4))
        tkr__write_rotation(writer, "rotation", transform->rotation);
    if (scale.x == scale.y && scale.x == scale.z && !are_equal(scale.raw, fallback->scale.raw, 3))
        tkr__json_number(writer, "scale", scale.x);
    else
        tkr__write_vec3(writer, "scale", scale, fallback->scale);
}
