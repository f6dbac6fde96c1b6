// The blur behind bloom. The bright part of a picture is halved several times, and each level is
// then blended back into the one above, which gives a wide glow for few samples.
#ifndef TUKOR_EFFECTS_BLOOM_H
#define TUKOR_EFFECTS_BLOOM_H

#include "effects/common.h"

enum {
    BLOOM_LEVELS = 7
};

struct bloom {
    tkr_format format;
    tkr_provider blur; // supplies the level that is read
    struct screen_pass bright, down, up;
    tkr_target levels[BLOOM_LEVELS];
};

// A material for the pass that adds the glow. It also holds the threshold.
tkr_material tkr_effects_bloom_material(tkr_site site, struct bloom *bloom, tkr_format format);

// Gives that material the glow of `source`.
void tkr_effects_bloom_blur(tkr_site site, struct bloom *bloom, tkr_material material,
                            tkr_texture source);

void tkr_effects_bloom_free(const struct bloom *bloom);

#endif
