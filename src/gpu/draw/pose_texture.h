// The one texture that holds the poses of all animated objects. glsl/pose.c says how it is read.
#ifndef TUKOR_GPU_DRAW_POSE_TEXTURE_H
#define TUKOR_GPU_DRAW_POSE_TEXTURE_H

#include "base/stamp.h"
#include "gpu/device/gl_state.h"

// Consecutive texels, counted row by row.
struct texel_range {
    uint32_t first, count;
};

// When the texture last grew, and so lost all that it held.
extern stamp tkr__pose_texture_cleared_at;

// It lasts until the library closes. NULL if memory ran out.
struct texture *tkr__pose_texture(void);

// Finds room for `count` texels, which is not 0. False after a message.
bool tkr__pose_texture_take(struct texel_range *range, size_t count);
void tkr__pose_texture_give_back(struct texel_range range); // an empty one is fine

// Writes go between these two, within a pass, but not between committing values and drawing.
struct pixel_store tkr__pose_texture_begin(void);
void tkr__pose_texture_write(struct texel_range range, const float *texels);
void tkr__pose_texture_end(const struct pixel_store *store);

#endif
