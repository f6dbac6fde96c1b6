// A pass is the GL work of one public draw call. Within it, state that is already set is not set
// again. From one pass to the next none of it is trusted, since raw GL may come between, unless the
// GL cache is on (gpu/device/gl_cache.h). commit.c has its own rule for a program's uniforms.
#ifndef TUKOR_GPU_DRAW_PASS_H
#define TUKOR_GPU_DRAW_PASS_H

#include "gpu/program/build.h"
#include "gpu/texture/texture.h"

#include <tukor/pipeline.h>
#include <tukor/stats.h>

// Of this frame so far. render/ zeroes them.
extern tkr_stats tkr__stats;

void tkr__pass_begin(void);

// Leaves no mask on and, with the GL cache off, no vertex array bound, so that raw GL starts from a
// clean state.
void tkr__pass_end(void);

// Whether GL state that was set at that time is certain to be unchanged.
bool tkr__pass_knows(stamp set_at);

bool tkr__pipelines_equal(const tkr_pipeline *a, const tkr_pipeline *b);

// A mirrored object shows its fronts clockwise.
void tkr__pass_set_pipeline(const tkr_pipeline *pipeline, bool is_mirrored);
void tkr__pass_use_program(const struct build *build, GLuint program);

// False after a message: skip the draw.
bool tkr__pass_bind_texture(struct texture *texture, const struct glsl_type *sampler,
                            unsigned unit);
bool tkr__pass_bind_geometry(struct geometry *geometry, const struct vertex_inputs *inputs);

// Puts a texture of instance records on a unit, and makes that unit the active one.
void tkr__pass_bind_records(GLuint texture, unsigned unit);

// These draw the bound geometry, and count it.
void tkr__pass_draw(const struct geometry *geometry);
void tkr__pass_draw_instanced(const struct geometry *geometry, size_t instances);

#endif
