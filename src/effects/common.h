// What the effects share. They use the public API, as a library built on Tukor would, and from
// inside only base/ and math/.
#ifndef TUKOR_EFFECTS_COMMON_H
#define TUKOR_EFFECTS_COMMON_H

#include "base/array.h"
#include "base/assert.h"
#include "base/call.h"
#include "base/resource.h"
#include "math/vector.h"

#include <tukor/extension.h>
#include <tukor/tukor.h>

// Every call that an effect makes passes on the `site` of its own caller, so that a message names
// the user's line.
#undef TKR_HERE
#define TKR_HERE site

// An allocation that fails is reported under the name of the latest public call, and effects make
// many of their own. This goes before an effect allocates, and puts the user's call back.
static inline void resume_call(tkr_site site, const char *call) {
    tkr__call.site = site;
    tkr__call.function = call;
}

// An effect is built by many calls. Some have no result, and others also return false for what is
// only worth a warning. So it notes this count first, and is given up if the count has changed.
static inline size_t failed_allocations(void) {
    return tkr__memory_probe.failures;
}

// Both report an error, formatted as by printf, and yield false; the second only if `condition` is.
#define REFUSE(code, ...) (tkr_report(TKR_ERROR, code, __VA_ARGS__), false)
#define ENSURE(condition, ...) ((condition) || REFUSE(TKR_CODE_BAD_ARGUMENT, __VA_ARGS__))

// Destroys a part, unless it was never made or the user has destroyed it.
#define DISCARD(handle) discard((handle).id)

static inline void discard(tkr_id id) {
    if (tkr__peek(id)) // tkr_ok would pass over a texture or material that failed, yet has a handle
        tkr_destroy_("tukor", id);
}

// Returns the id, or destroys it and returns TKR_FAILED_ID if an allocation has failed since.
static inline tkr_id keep_if_whole(tkr_id id, size_t failures) {
    if (failed_allocations() == failures)
        return id;
    discard(id);
    return TKR_FAILED_ID;
}

// These are false for NaN.
static inline bool is_between(float number, float low, float high) {
    return number >= low && number <= high;
}

static inline bool is_length(float number) {
    return is_between(number, 0, FLT_MAX);
}

// A material of two shader files, whose program is compiled once and then shared.
tkr_material tkr__effect_material(tkr_site site, const char *vertex_path,
                                  const char *fragment_path);

// Likewise the program alone.
tkr_program tkr__effect_program(tkr_site site, const tkr_program_desc *desc);

// A mesh that an effect keeps for itself, with a material of its own. Zeroed, it is not made yet.
struct effect_mesh {
    tkr_material material;
    tkr_geometry geometry; // empty if the mesh has a shared shape
    tkr_mesh mesh;
};

// These two make the mesh, unless it is made. A failure leaves it zeroed, for the next call to try
// again. The first runs a fragment shader over the whole viewport; the second has an empty
// geometry.
bool tkr__effect_make_screen_mesh(tkr_site site, struct effect_mesh *self,
                                  const char *fragment_path, tkr_blend blend);
bool tkr__effect_make_empty_mesh(tkr_site site, struct effect_mesh *self, const char *vertex_path,
                                 const char *fragment_path);

void tkr__effect_mesh_free(struct effect_mesh *self);

// Makes or resizes a target with one colour and no depth.
bool tkr__effect_fit_target(tkr_site site, tkr_target *target, tkr_format format, int width,
                            int height);

// A provider of values that a shader may or may not want.
tkr_provider tkr__effect_provider(tkr_site site, const char *struct_name);

#endif
