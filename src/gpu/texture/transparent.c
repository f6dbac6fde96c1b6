// Making the mipmaps of a picture with transparent parts, in main memory.
#include "gpu/texture/transparent.h"

#include "base/assert.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    ALPHA = 3, // its index in a texel
    BYTE_VALUES = 256,
    LIGHT_STEPS = 4096, // enough to tell the darkest sRGB colours apart
};

static size_t texel_count(const struct mipmap_level *level) {
    return (size_t)level->width * (size_t)level->height;
}

static uint8_t *texel_at(const struct mipmap_level *level, int x, int y) {
    return level->texels[(size_t)y * (size_t)level->width + (size_t)x];
}

// ---- Colours, which are averaged as amounts of light

struct color_tables {
    uint16_t light_of[BYTE_VALUES];
    uint8_t byte_of[LIGHT_STEPS];
};

static void fill_tables(struct color_tables *tables, bool is_srgb) {
    for (int i = 0; i < BYTE_VALUES; i++) {
        const float stored = (float)i / UINT8_MAX;
        const float decoded =
            stored <= 0.04045F ? stored / 12.92F : powf((stored + 0.055F) / 1.055F, 2.4F);
        tables->light_of[i] = (uint16_t)lroundf((is_srgb ? decoded : stored) * (LIGHT_STEPS - 1));
    }
    for (int light = 0, byte = 0; light < LIGHT_STEPS; light++) {
        while (byte < UINT8_MAX && 2 * light > tables->light_of[byte] + tables->light_of[byte + 1])
            byte++;
        tables->byte_of[light] = (uint8_t)byte;
    }
}

// Where a texel of a level starts in the level before. Along an odd side, the last one covers
// three.
static int first_covered(int index, int side, int larger_side) {
    return index == side ? larger_side : 2 * index;
}

static void average(const struct color_tables *tables, const struct mipmap_level *from,
                    const struct mipmap_level *to, int x, int y) {
    uint32_t sums[4] = {0};
    uint32_t count = 0;
    for (int row = 2 * y; row < first_covered(y + 1, to->height, from->height); row++) {
        for (int column = 2 * x; column < first_covered(x + 1, to->width, from->width); column++) {
            const uint8_t *texel = texel_at(from, column, row);
            for (int i = 0; i < ALPHA; i++)
                sums[i] += (uint32_t)tables->light_of[texel[i]] * texel[ALPHA];
            sums[ALPHA] += texel[ALPHA];
            count++;
        }
    }
    ASSERT(count > 0);
    uint8_t *result = texel_at(to, x, y);
    for (int i = 0; i < ALPHA; i++)
        result[i] = sums[ALPHA] ? tables->byte_of[sums[i] / sums[ALPHA]] : 0;
    // Only a texel that covers nothing visible gets 0, since 0 also says that it has no colour.
    const uint32_t alpha = (sums[ALPHA] + count / 2) / count;
    result[ALPHA] = (uint8_t)(alpha == 0 && sums[ALPHA] > 0 ? 1 : alpha);
}

static bool copy_visible_neighbour(const struct mipmap_level *level, int x, int y) {
    static const int steps[][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        const int column = x + steps[i][0];
        const int row = y + steps[i][1];
        if (column >= 0 && column < level->width && row >= 0 && row < level->height &&
            texel_at(level, column, row)[ALPHA] > 0) {
            memcpy(texel_at(level, x, y), texel_at(level, column, row), ALPHA);
            return true;
        }
    }
    return false;
}

// The filter blends a visible texel with its neighbours, so those need its colour. The rest take
// theirs from the next smaller level, which has been filled already.
static void fill_invisible(const struct mipmap_level *level, const struct mipmap_level *smaller) {
    for (int y = 0; y < level->height; y++) {
        const int row = y / 2 < smaller->height ? y / 2 : smaller->height - 1;
        for (int x = 0; x < level->width; x++) {
            const int column = x / 2 < smaller->width ? x / 2 : smaller->width - 1;
            if (texel_at(level, x, y)[ALPHA] == 0 && !copy_visible_neighbour(level, x, y))
                memcpy(texel_at(level, x, y), texel_at(smaller, column, row), ALPHA);
        }
    }
}

// ---- Coverage: the share of a level that passes the cutoff

static double coverage_of(const struct mipmap_level *level, int least_alpha) {
    size_t passing = 0;
    for (size_t i = 0; i < texel_count(level); i++)
        passing += level->texels[i][ALPHA] >= least_alpha;
    return (double)passing / (double)texel_count(level);
}

// Scales alpha so that the most opaque texels pass, as many as the coverage asks for.
static void keep_coverage(const struct mipmap_level *level, int least_alpha, double coverage) {
    size_t histogram[BYTE_VALUES] = {0};
    for (size_t i = 0; i < texel_count(level); i++)
        histogram[level->texels[i][ALPHA]]++;
    size_t wanted = (size_t)ceil(coverage * (double)texel_count(level));
    int threshold = UINT8_MAX;
    for (; threshold > 1 && histogram[threshold] < wanted; threshold--)
        wanted -= histogram[threshold];

    // Filtering blends texels, which favours the side of the cutoff that most of them are on. So
    // both sides keep away from the cutoff, and the rarer side keeps further away.
    const double gap = fmin(least_alpha, BYTE_VALUES - least_alpha);
    const double least_passing = least_alpha + gap * (1 - coverage);
    const double most_failing = fmax(least_alpha - 1 - gap * coverage, 0);

    // An even pattern gives many texels just that alpha, so only some of those may pass.
    size_t credit = 0;
    for (size_t i = 0; i < texel_count(level); i++) {
        uint8_t *alpha = &level->texels[i][ALPHA];
        const bool is_tied = *alpha == threshold;
        credit += is_tied ? wanted : 0;
        const bool passes = is_tied ? credit >= histogram[threshold] : *alpha > threshold;
        credit -= is_tied && passes ? histogram[threshold] : 0;
        const double scaled = (double)*alpha * least_alpha / threshold;
        *alpha = (uint8_t)(passes ? fmin(fmax(scaled, least_passing), UINT8_MAX)
                                  : fmin(scaled, most_failing));
    }
}

// ---- The chain

static bool allocate_levels(struct mipmap_chain *chain, int width, int height) {
    *chain = (struct mipmap_chain){0};
    size_t total = 0;
    for (bool is_last = false; !is_last; chain->count++) {
        chain->levels[chain->count] = (struct mipmap_level){width, height};
        total += texel_count(&chain->levels[chain->count]);
        is_last = width == 1 && height == 1;
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
    }
    chain->levels[0].texels = tkr__allocate(total, sizeof *chain->levels[0].texels);
    if (!chain->levels[0].texels)
        return false;
    for (int i = 1; i < chain->count; i++)
        chain->levels[i].texels = chain->levels[i - 1].texels + texel_count(&chain->levels[i - 1]);
    return true;
}

bool tkr__mipmap_chain_make(struct mipmap_chain *chain, const uint8_t *rgba, int width, int height,
                            bool is_srgb, float cutoff) {
    ASSERT(width > 0 && height > 0 && cutoff >= 0 && cutoff <= 1);
    if (!allocate_levels(chain, width, height))
        return false;
    const struct mipmap_level *levels = chain->levels;
    memcpy(levels[0].texels, rgba, texel_count(&levels[0]) * sizeof *levels[0].texels);
    struct color_tables tables;
    fill_tables(&tables, is_srgb);
    for (int i = 1; i < chain->count; i++)
        for (int y = 0; y < levels[i].height; y++)
            for (int x = 0; x < levels[i].width; x++)
                average(&tables, &levels[i - 1], &levels[i], x, y);
    for (int i = chain->count - 2; i >= 0; i--)
        fill_invisible(&levels[i], &levels[i + 1]);

    const int least_alpha = (int)ceilf(cutoff * UINT8_MAX);
    const double coverage = least_alpha > 0 ? coverage_of(&levels[0], least_alpha) : 0;
    for (int i = 1; coverage > 0 && coverage < 1 && i < chain->count; i++)
        keep_coverage(&levels[i], least_alpha, coverage);
    return true;
}

void tkr__mipmap_chain_free(struct mipmap_chain *chain) {
    tkr__free(chain->levels[0].texels);
    *chain = (struct mipmap_chain){0};
}
