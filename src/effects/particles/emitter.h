// An emitter, and its stages.
#ifndef TUKOR_EFFECTS_PARTICLES_EMITTER_H
#define TUKOR_EFFECTS_PARTICLES_EMITTER_H

#include "effects/common.h"

struct sort_entry {
    uint32_t key;
    uint32_t index;
};

// What the output stage keeps. Each array has room for the emitter's capacity.
struct output {
    tkr_material material;
    tkr_geometry geometry;
    tkr_mesh mesh;
    tkr_particle *copies;
    struct sort_entry *order;
    struct sort_entry *spare_order;
    float (*positions)[3];
    float (*poses)[4];
    float (*colors)[4];
};

struct emitter {
    tkr_emitter_desc desc; // with its defaults filled in
    char *fragment_path;   // the copy that `desc` points to
    tkr_particle *particles;
    size_t count;
    uint64_t random;
    double time;
    double owed;       // the part of a particle that the rate has yet to complete
    double last_burst; // when it was; negative before the first
    struct output output;
    bool is_busy;      // a callback may be running
    bool is_destroyed; // by a callback, so it is freed once its stages have stopped
};

// Fills in the defaults. False after a message that names `call`.
bool tkr_effects_emitter_settle(tkr_site site, const char *call, tkr_emitter_desc *desc);

// The spawn, initialise and update stages.
void tkr_effects_emitter_step(struct emitter *emitter, float time_step);
void tkr_effects_emitter_burst(struct emitter *emitter, size_t count);

// The output stage. Starting is false after a message, and must be freed all the same.
bool tkr_effects_output_start(tkr_site site, struct emitter *emitter);
void tkr_effects_output_configure(tkr_site site, const struct emitter *emitter);
void tkr_effects_output_write(tkr_site site, struct emitter *emitter, float time_step);
void tkr_effects_output_hide(const struct output *output);
void tkr_effects_output_free(const struct output *output);

// Zeroed memory, or NULL after a message.
void *tkr_effects_emitter_allocate(tkr_site site, size_t count, size_t size);

static inline void run_callback(struct emitter *emitter, tkr_particle_callback callback,
                                tkr_particle *particles, size_t count, float time_step) {
    if (callback && count > 0 && !emitter->is_destroyed)
        callback(particles, count, time_step, emitter->desc.user_data);
}

#endif
