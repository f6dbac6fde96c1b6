// An emitter, and its stages.
#ifndef TUKOR_EFFECTS_PARTICLES_EMITTER_H
#define TUKOR_EFFECTS_PARTICLES_EMITTER_H

#include "base/sort.h"
#include "effects/common.h"

// What the output stage keeps. Each array has room for the emitter's capacity.
struct output {
    struct effect_mesh drawn; // each particle is an instance of it
    tkr_particle *copies;     // for the curves and the output callback to change
    struct sort_item *order;  // with twice that room, as tkr__sort needs
    float (*positions)[3];    // these three are the attributes
    float (*poses)[4];        // size, angle, flipbook frame and random number
    float (*colors)[4];
};

struct emitter {
    tkr_emitter_desc desc;   // with its defaults filled in
    char *fragment_path;     // the copy that `desc` points to
    tkr_particle *particles; // oldest first, with room for the capacity
    size_t count;            // of those that are alive
    uint64_t random;         // the state of its random numbers
    double time;             // seconds since it started
    double owed;             // the part of a particle that the rate has yet to complete
    double last_burst;       // when it was; negative before the first
    struct output output;
    bool is_busy;      // a callback may be running
    bool is_destroyed; // by a callback, so it is freed once its stages have stopped
};

// The spawn, initialise and update stages.
void tkr__emitter_step(struct emitter *emitter, float time_step);
void tkr__emitter_burst(struct emitter *emitter, size_t count);

// The output stage. Starting is false after a message; its arrays are freed with the emitter.
bool tkr__emitter_output_start(tkr_site site, struct emitter *emitter);
void tkr__emitter_output_configure(tkr_site site, const struct emitter *emitter);
void tkr__emitter_output_write(tkr_site site, struct emitter *emitter, float time_step);

// Of length 1, or +y for zero. tkr__normalize_or rounds the last bit in another way, which would
// change the particles that a seed has always given.
static inline vec3s direction_of(vec3s vector) {
    const float longest = glms_vec3_max(glms_vec3_abs(vector));
    return longest == 0 ? GLMS_YUP : glms_vec3_normalize(glms_vec3_divs(vector, longest));
}

static inline void run_callback(struct emitter *emitter, tkr_particle_callback callback,
                                tkr_particle *particles, size_t count, float time_step) {
    if (callback && count > 0 && !emitter->is_destroyed)
        callback(particles, count, time_step, emitter->desc.user_data);
}

#endif
