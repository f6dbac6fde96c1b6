// Changes that would move components under a running system, kept until it ends. Each thread has a
// list of its own and a consecutive share of the chunks, so the lists, one after another, are in
// the order that a single thread would have made.
#ifndef TUKOR_COMPONENTS_DEFERRED_H
#define TUKOR_COMPONENTS_DEFERRED_H

#include "components/type.h"

enum command_kind {
    COMMAND_ADD,
    COMMAND_REMOVE,

    COMMAND_DESTROY,
};

struct deferred_command {
    enum command_kind kind;
    tkr_site site; // of the call, and its name, for messages
    const char *function;
    tkr_id target;
    tkr_component_type *type; // NULL for COMMAND_DESTROY
};

// Before a system runs. False if memory ran out.
bool tkr__deferred_prepare(size_t thread_count);

// `value` is that of an added component. False if memory ran out.
bool tkr__defer(struct deferred_command command, const void *value);

// After it has ended. A command whose target has been destroyed by then is dropped.
void tkr__deferred_apply(void);

// ---- What those commands do. No system may be running.

// False if memory ran out.
bool tkr__component_add(uint32_t row, struct component_type *type, const void *value);

// False if the object has none, or memory ran out.
bool tkr__component_remove(uint32_t row, struct component_type *type);

#endif
