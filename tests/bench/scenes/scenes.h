// Scenes as a student writes them, each twice: as a plain loop in raw GL, and with Tukor.
#ifndef TUKOR_BENCH_SCENES_H
#define TUKOR_BENCH_SCENES_H

#include "bench/crowd/crowd.h"

enum {
    LIGHT_COUNT = 8,
    REPLACED_COUNT = 20, // in each frame
};

// What a row adds to its scene.
enum feature {
    IS_MOVING = 1 << 0,
    IS_RECOLORED = 1 << 1,    // every object, in every frame
    IS_REPLACED = 1 << 2,     // a few objects in every frame
    IS_LIT = 1 << 3,          // the fragment shader reads LIGHT_COUNT lights
    SWITCHES_LIGHT = 1 << 4,  // the last light is there only in even frames
    IS_DRAWN_SINGLY = 1 << 5, // a tkr_draw for each object
    HAS_GEOMETRY_EACH = 1 << 6,
    HAS_PROGRAM_EACH = 1 << 7,
    IS_SPRITE = 1 << 8,      // textured and blended
    SHARES_MESH = 1 << 9,    // among the cubes that are queried
    HAS_NO_RAW_GL = 1 << 10, // the Tukor program sets tkr_config.no_raw_gl
};

// One row at one size.
struct workload {
    unsigned features;
    struct crowd crowd; // how many objects there are, and where the cubes stand
};

// One way to write a scene. It has a GL context to itself, which takes its objects along at the
// end.
struct side {
    void *(*start)(const struct workload *workload); // returns a state, for one call of free
    // Does all the work of a frame. Returns a sum of the answers to its queries, or else 0.
    double (*run_frame)(void *state, int frame);
};

struct pair {
    const struct side *plain, *tukor;
    double answer_tolerance; // as a share of the answer
    enum {
        DRAWS_NOTHING,
        DRAWS_THE_SAME,
        DRAWS_MORE_WITH_TUKOR,
    } picture;
};

extern const struct pair cube_pair, query_pair, neighbor_pair, flat_pair, chain_pair, label_pair;
extern const struct pair sphere_pair;

static inline bool has(const struct workload *workload, enum feature feature) {
    return workload->features & feature;
}

// A number from 0 to 1 that looks random, and depends only on the arguments.
static inline float noise(size_t index, int salt) {
    uint32_t bits = (uint32_t)index * 0x9E3779B1U + (uint32_t)salt * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    return (float)((bits ^ (bits >> 13)) >> 8) / (1 << 24);
}

// Which object is the `turn`th to be replaced in a frame.
static inline size_t replaced_index(const struct workload *workload, int frame, int turn) {
    return (size_t)(frame * REPLACED_COUNT + turn) * 7919 % workload->crowd.count;
}

#endif
