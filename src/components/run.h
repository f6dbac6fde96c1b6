// A system, and one run of it.
#ifndef TUKOR_COMPONENTS_RUN_H
#define TUKOR_COMPONENTS_RUN_H

#include "base/resource.h"
#include "components/type.h"

#include <tukor/system.h>

struct type_list {
    size_t count;
    const struct component_type *types[TKR_MAX_SYSTEM_TYPES];
};

struct system {
    struct resource resource; // its owner is its scene
    tkr_system_callback run;
    void *user_data;
    struct type_list with, without, optional;
    int order; // lower ones run first
    bool is_parallel;
    bool is_enabled;
    struct system *prev, *next; // in the list of all systems
};

// NULL between runs.
extern const struct system *tkr__running_system;

// NULL, in silence, unless `id` is a live system's.
struct system *tkr__system_peek(tkr_id id);

bool tkr__system_has_column(const struct system *system, const struct component_type *type);

// It may destroy anything, the system included.
void tkr__system_run(const struct system *system, float time_step);

// Runs those of a scene that are enabled, in their order.
void tkr__systems_update(tkr_id scene);

// If a system is running, reports that the call in progress cannot be made from it.
bool tkr__require_no_system(void);

#endif
