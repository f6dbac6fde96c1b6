// Numbers, vectors, angles and rotations in a scene file.
//
// A getter gives `fallback` if the key is not there, or after a fault. A writer with a fallback
// leaves out a value that equals it.
#ifndef TUKOR_CONTENT_SCENE_FILE_NUMBERS_H
#define TUKOR_CONTENT_SCENE_FILE_NUMBERS_H

#include "base/io/json_reader.h"
#include "base/io/json_writer.h"

#include <tukor/transform.h>

// A number, or "inf", "-inf" or "nan". `what` is its key. Gives 0 after a fault.
double tkr__read_real(struct json_reader *reader, const struct json_value *value, const char *what,
                      bool must_fit_float);
double tkr__read_integer(struct json_reader *reader, const struct json_value *value,
                         const char *what, double least, double most);

// Requires an array of exactly `count` finite numbers.
void tkr__read_floats(struct json_reader *reader, const struct json_value *value, const char *what,
                      float *numbers, size_t count);

// Angles in degrees, as {"yaw": 90}, or a quaternion as [x, y, z, w].
versors tkr__read_rotation(struct json_reader *reader, const struct json_value *value,
                           const char *what);

int tkr__get_int(struct json_reader *reader, const struct json_value *object, const char *key,
                 int least, int most, int fallback);
vec3s tkr__get_vec3(struct json_reader *reader, const struct json_value *object, const char *key,
                    vec3s fallback);

// The file has degrees, from 0 to 180. This gives radians.
float tkr__get_angle(struct json_reader *reader, const struct json_value *object, const char *key,
                     float fallback);

// Reads "position", "rotation" and "scale".
tkr_transform tkr__get_transform(struct json_reader *reader, const struct json_value *object,
                                 tkr_transform fallback);

void tkr__write_float(struct json_writer *writer, const char *key, float number, float fallback);
void tkr__write_int(struct json_writer *writer, const char *key, int number, int fallback);
void tkr__write_floats(struct json_writer *writer, const char *key, const float *numbers,
                       size_t count);
void tkr__write_vec3(struct json_writer *writer, const char *key, vec3s vector, vec3s fallback);
void tkr__write_angle(struct json_writer *writer, const char *key, float radians);

// As angles if they give exactly this quaternion.
void tkr__write_rotation(struct json_writer *writer, const char *key, versors rotation);
void tkr__write_transform(struct json_writer *writer, const tkr_transform *transform,
                          const tkr_transform *fallback);

static inline tkr_transform tkr__identity_transform(void) {
    return (tkr_transform){GLMS_QUAT_IDENTITY_INIT, GLMS_VEC3_ZERO_INIT, GLMS_VEC3_ONE_INIT};
}

#endif
