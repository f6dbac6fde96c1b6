// The workload: cubes in 16 colours over 2 programs, made in shuffled order, all in view. Each is
// moved and turned in every frame, at the cost of one sine and one cosine.
#ifndef TUKOR_BENCH_CROWD_H
#define TUKOR_BENCH_CROWD_H

#include "bench/harness.h"

enum {
    PROGRAM_COUNT = 2,
    COLOR_COUNT = 16,
};

enum motion {
    MOVING,
    TINTED, // each also gets a colour of its own in every frame
    STILL,  // only the camera moves
};

struct cube {
    vec3s home;
    float phase;
    int color; // the lower half use the first program
};

struct crowd {
    enum motion motion;
    size_t count;
    struct cube *cubes;
    float width; // of the block that they fill
};

struct crowd crowd_new(size_t count, enum motion motion);
vec3s crowd_color(int color);
vec3s crowd_eye(const struct crowd *crowd, int frame); // it looks at the origin
tkr_lens crowd_lens(const struct crowd *crowd);
mat4s crowd_view_proj(const struct crowd *crowd, int frame);

// The shaders that a student would write. Tukor and the hand-tuned baseline both use them as is.
const char *crowd_vertex_shader(enum motion motion);
const char *crowd_fragment_shader(int program, enum motion motion);
const char *crowd_instanced_fragment_shader(int program,
                                            enum motion motion); // the tint is an input

// The sine and cosine of half the angle by which a cube has turned about y.
static inline vec2s cube_turn(const struct cube *cube, int frame) {
    const float half_angle = cube->phase + 0.01F * (float)frame;
    return (vec2s){{sinf(half_angle), cosf(half_angle)}};
}

static inline vec3s cube_position(const struct cube *cube, vec2s turn) {
    return (vec3s){{cube->home.x, cube->home.y + turn.x, cube->home.z}};
}

struct model {
    float numbers[16];
};

static inline struct model cube_model(const struct cube *cube, vec2s turn) {
    const float sine = 2 * turn.x * turn.y;
    const float cosine = 1 - 2 * turn.x * turn.x;
    const vec3s at = cube_position(cube, turn);
    return (struct model){
        {cosine, 0, -sine, 0, 0, 1, 0, 0, sine, 0, cosine, 0, at.x, at.y, at.z, 1}};
}

static inline vec3s cube_tint(vec2s turn) {
    return (vec3s){{turn.x * turn.x, turn.y * turn.y, 1}};
}

// ---- The contenders. Each `_new` makes the state that its `_draw` takes.

struct by_hand *by_hand_new(const struct crowd *crowd);
void by_hand_draw(void *state, int frame);
void by_hand_draw_instanced(void *state, int frame);
void by_hand_free(struct by_hand *self);

struct with_tukor *with_tukor_new(const struct crowd *crowd);
void with_tukor_draw(void *state, int frame);
void with_tukor_draw_uninstanced(void *state, int frame);
// A system then moves the cubes, and sets their tints through a bound component.
struct with_tukor *with_tukor_new_system(const struct crowd *crowd);
void with_tukor_free(struct with_tukor *self);

#endif
