// Random numbers and texts, as arguments.
#include "arguments.h"

#include <float.h>
#include <limits.h>

// There are only 33 of them, so that equal and whole numbers are common.
static float sensible_number(float low, float high) {
    return low + (high - low) * (float)below(33) / 32;
}

static float odd_number(void) {
    static const float numbers[] = {NAN,   INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e30F, -1e19F,
                                    1e10F, 1e-10F,   1e-30F,    1e-44F,  0,        -0.0F, -1};
    return numbers[below(COUNT_OF(numbers))];
}

float number_between(float low, float high) {
    const float number = is_odd() ? odd_number() : sensible_number(low, high);
    list("    %g", (double)number);
    return number;
}

vec3s vector_between(float low, float high) {
    vec3s vector;
    for (int i = 0; i < 3; i++)
        vector.raw[i] = sensible_number(low, high);
    if (is_odd()) {
        const float odd = odd_number();
        const unsigned axis = below(4); // or all three
        for (unsigned i = 0; i < 3; i++)
            vector.raw[i] = axis == i || axis == 3 ? odd : vector.raw[i];
    }
    list("    (%g, %g, %g)", (double)vector.x, (double)vector.y, (double)vector.z);
    return vector;
}

float *floats(size_t count) {
    float *numbers = room(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = sensible_number(-2, 2);
    list("    %zu floats", count);
    if (count > 0 && is_odd()) {
        const size_t index = below(count);
        numbers[index] = odd_number();
        list("    of which number %zu is %g", index, (double)numbers[index]);
    }
    return numbers;
}

int integer_between(int low, int high) {
    static const int odd[] = {0, -1, INT_MAX, INT_MIN, 1 << 30};
    const int span = high - low + 1;
    const int integer = is_odd() ? odd[below(COUNT_OF(odd))] : low + (int)below((size_t)span);
    list("    %d", integer);
    return integer;
}

unsigned enumerator(unsigned last) {
    const unsigned odd[] = {last + 1, 1000, UINT_MAX};
    const unsigned value = is_odd() ? odd[below(COUNT_OF(odd))] : below(last + 1);
    list("    enumerator %u", value);
    return value;
}

const char *text_among(const char *const *texts, size_t count) {
    static const char *const odd[] = {
        NULL, "", ".", "a[", "a[-1]", "ramp[99999999999]", "lights[2147483647]", "\xff\xc3", "%n%s",
    };
    const char *text = is_odd() ? odd[below(COUNT_OF(odd))] : texts[below(count)];
    list("    \"%.60s\"", text ? text : "(NULL)");
    return text;
}

const char *member_name(void) {
    tkr_uniform_info info;
    const tkr_provider provider = SUBJECT;
    for (size_t limit = 16; limit > 0 && !one_in(6); limit /= 2)
        if (tkr_uniform_at(provider, below(limit), &info))
            return ONE_OF(info.name);
    return ONE_OF("solidColor", "tint", "modelMatrix", "position", "viewProjMatrix", "time", "ramp",
                  "ramp[2]", "maps[1]", "colorTexture", "steps[1].level", "density", "mode", "mask",
                  "isLit", "powerDensity", "soldiColor", "material.solidColor");
}

tkr_texture_options texture_options(void) {
    if (FLAG)
        return (tkr_texture_options){0};
    const bool is_transparent = one_in(3);
    return (tkr_texture_options){ENUM(TKR_WRAP_MIRROR),
                                 ENUM(TKR_WRAP_MIRROR),
                                 ENUM(TKR_FILTER_NEAREST),
                                 ENUM(TKR_MIPMAPS_OFF),
                                 one_in(4),
                                 is_transparent,
                                 is_transparent ? OR_ZERO(FRACTION) : 0};
}
