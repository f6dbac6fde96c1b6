// The component types that have been used since tkr_open.
#ifndef TUKOR_COMPONENTS_TYPE_H
#define TUKOR_COMPONENTS_TYPE_H

#include "base/array.h"
#include "base/symbol.h"

#include <tukor/component.h>

enum {
    TYPE_LIMIT = 255
};

struct component_type {
    symbol name;
    size_t size;
    size_t alignment;
    uint8_t number;                       // its index in `component_types.items`
    bool is_watched;                      // its columns have a second copy, to tell what changed
    ARRAY(struct field_binding) bindings; // see binding.h
    tkr_field *fields;                    // NULL until it is described; see field.h
    size_t field_count;
    tkr_component_type description; // what tkr_component_type_at gives out
};

struct component_types {
    // A description whose serial is this plus a number below `count` stands for that type. It grows
    // at tkr_close, so that older serials stand for nothing.
    uint64_t first_serial;
    size_t count;
    struct component_type items[TYPE_LIMIT];
};
extern struct component_types tkr__component_types;

// Whether it could have come from TKR_COMPONENT.
bool tkr__is_type_description(const tkr_component_type *description);

// Registers it if it is new. NULL after a message, and in a parallel system, for a new one.
struct component_type *tkr__component_type_search(tkr_site site, const char *function,
                                                  tkr_component_type *description);

static inline struct component_type *tkr__component_type(tkr_site site, const char *function,
                                                         tkr_component_type *description) {
    struct component_types *types = &tkr__component_types;
    if (description && description->serial - types->first_serial < types->count)
        return &types->items[description->serial - types->first_serial];
    return tkr__component_type_search(site, function, description);
}

#endif
