// One-pixel textures for samplers that have nothing of their own to read.
#ifndef TUKOR_GPU_TEXTURE_FALLBACK_H
#define TUKOR_GPU_TEXTURE_FALLBACK_H

#include "gpu/device/device.h"
#include "uniform/type.h"

// Binds one on the active unit, and returns its name. It reads as 1 in every channel, and as lit
// under a shadow sampler. `for_failure` makes that of a plain float sampler magenta.
GLuint tkr__fallback_bind(const struct glsl_type *sampler, bool for_failure);

#endif
