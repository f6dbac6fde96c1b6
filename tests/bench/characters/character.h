// The workload: characters of 32 joints, all in view. Each blends two clips at its own time and
// with its own weights. Both clips move, turn and scale every joint, with 30 keys a second.
#ifndef TUKOR_BENCH_CHARACTER_H
#define TUKOR_BENCH_CHARACTER_H

#include "bench/harness.h"

enum {
    JOINT_COUNT = 32,
    CLIP_COUNT = 2,
    MOST_KEYS = 46,
    VERTEX_COUNT = 4 * JOINT_COUNT, // a square at each joint
    INDEX_COUNT = 6 * JOINT_COUNT,
};

struct joint_keys {
    float positions[MOST_KEYS][3], rotations[MOST_KEYS][4], scales[MOST_KEYS][3];
};

struct character_clip {
    int key_count;
    float times[MOST_KEYS];
    struct joint_keys joints[JOINT_COUNT];
};

struct character {
    int parents[JOINT_COUNT];   // -1 for the first
    vec3s offsets[JOINT_COUNT]; // from the parent, at rest
    vec3s origins[JOINT_COUNT]; // from the feet, at rest
    struct character_clip clips[CLIP_COUNT];
    float positions[VERTEX_COUNT][3], joints[VERTEX_COUNT][4], weights[VERTEX_COUNT][4];
    uint32_t indices[INDEX_COUNT];
};

const struct character *the_character(void);

// One of a crowd.
struct member {
    vec3s place;
    float start;  // its time in both clips
    float weight; // of the second clip
};
struct member crowd_member(size_t index, size_t count);
tkr_camera crowd_camera(size_t count);

// The shaders that a student would write. Both contenders use them as they are.
extern const char *const skinning_shader, *const white_shader;

// ---- The contenders. Each `_new` makes the state that its `_draw` takes.

enum shading {
    OWN_SHADERS,
    STOCK_SHADERS,
};

struct by_hand *by_hand_new(size_t count, bool walks);
void by_hand_draw(void *state, int frame);
void by_hand_free(struct by_hand *self);

struct with_tukor *with_tukor_new(size_t count, bool walks, enum shading shading);
void with_tukor_draw(void *state, int frame);
void with_tukor_free(struct with_tukor *self);

// How far a walking crowd has come.
static inline float walked(int frame) {
    return 0.01F * (float)(frame % 64);
}

#endif
