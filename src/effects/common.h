// What the effects share. They use the public API alone, as a library built on Tukor would.
#ifndef TUKOR_EFFECTS_COMMON_H
#define TUKOR_EFFECTS_COMMON_H

#include <tukor/extension.h>
#include <tukor/tukor.h>

#include <math.h>

// Every call that an effect makes passes on the `site` of its own caller, so that a message names
// the user's line.
#undef TKR_HERE
#define TKR_HERE site

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

// Is the condition, and reports the rest, formatted as by printf, if that is false.
#define ENSURE(condition, ...) \
    ((condition) || (tkr_report(TKR_ERROR, TKR_CODE_BAD_ARGUMENT, __VA_ARGS__), false))

// Destroys a part, unless it was never made or the user has destroyed it.
#define DISCARD(handle) discard((handle).id)

static inline void discard(tkr_id id) {
    if (tkr_ok_(id))
        tkr_destroy_("tukor", id);
}

// These are false for NaN.
static inline bool is_between(float number, float low, float high) {
    return number >= low && number <= high;
}

static inline bool is_length(float number) {
    return is_between(number, 0, FLT_MAX);
}

static inline bool is_finite_vector(vec3s vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline bool is_zero_vector(vec3s vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

// Of length 1, however tiny or huge the finite vector is. Zero gives +y.
static inline vec3s direction_of(vec3s vector) {
    const float longest = fmaxf(fabsf(vector.x), fmaxf(fabsf(vector.y), fabsf(vector.z)));
    if (longest == 0)
        return (vec3s){{0, 1, 0}};
    return glms_vec3_normalize(
        (vec3s){{vector.x / longest, vector.y / longest, vector.z / longest}});
}

// A material of two shader files, whose program is compiled once and then shared.
tkr_material tkr_effects_material(tkr_site site, const char *vertex_path,
                                  const char *fragment_path);

// Likewise the program alone.
tkr_program tkr_effects_program(tkr_site site, const tkr_program_desc *desc);

// A mesh that runs a fragment shader over the whole viewport, with a material of its own.
struct screen_pass {
    tkr_material material;
    tkr_mesh mesh;
};

struct screen_pass tkr_effects_screen_pass(tkr_site site, const char *fragment_path,
                                           tkr_blend blend);

// Makes or resizes a target with one colour and no depth.
void tkr_effects_fit_picture(tkr_site site, tkr_target *target, tkr_format format, int width,
                             int height);

// A provider of values that a shader may or may not want.
tkr_provider tkr_effects_provider(tkr_site site, const char *struct_name);

#endif
