// Mipmaps for pictures whose alpha is opacity. The driver's own would mix the colours of invisible
// texels into visible ones, and would make cut-out shapes thinner at every level.
#ifndef TUKOR_GPU_TEXTURE_TRANSPARENT_H
#define TUKOR_GPU_TEXTURE_TRANSPARENT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_MIPMAP_LEVELS = 32
};

struct mipmap_level {
    int width, height;
    uint8_t (*texels)[4]; // RGBA
};

struct mipmap_chain {
    int count; // the first has the full size, and the last is one texel
    struct mipmap_level levels[MOST_MIPMAP_LEVELS];
};

// Each colour is weighted by its alpha, and invisible texels of every level take the colour of what
// is near them. With a `cutoff` above 0, the same share of each level has at least that alpha.
// False if memory ran out.
bool tkr__mipmap_chain_make(struct mipmap_chain *chain, const uint8_t *rgba, int width, int height,
                            bool is_srgb, float cutoff);

void tkr__mipmap_chain_free(struct mipmap_chain *chain);

#endif
