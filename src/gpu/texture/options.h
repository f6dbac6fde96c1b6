// Wrapping, filtering and mipmaps: what was asked for, what the format allows, and what GL is told.
#ifndef TUKOR_GPU_TEXTURE_OPTIONS_H
#define TUKOR_GPU_TEXTURE_OPTIONS_H

#include "gpu/texture/format.h"
#include "gpu/texture/texture.h"

// Reports a number that is none of its enumerators.
bool tkr__options_are_known(const tkr_texture_options *options);

// Reports what no driver can do with the format, and warns of what only this one cannot.
bool tkr__options_suit(const tkr_texture_options *options, const struct format *format);

// Works out `texture->options` from `texture->wanted`, and gives them to GL.
void tkr__texture_apply_options(struct texture *texture);

// Makes the mipmaps if they are due. The texture must be bound on the active unit.
void tkr__texture_refresh_mipmaps(struct texture *texture);

// The sampler object that compares against a depth texture. The texture itself never compares, so
// one draw can read it through a shadow sampler and a plain one.
GLuint tkr__texture_comparer(struct texture *texture);

#endif
