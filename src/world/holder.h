// "Any provider". Most are nodes that hold their own values. An object is a row that holds only
// values, and shares its node, an archetype, with all that are put together like it.
#ifndef TUKOR_WORLD_HOLDER_H
#define TUKOR_WORLD_HOLDER_H

#include "uniform/provider.h"
#include "world/table.h"

// Valid until an object is made.
struct holder {
    struct provider *provider;
    struct values **values;
    tkr_id id;
    uint32_t row; // NO_ROW unless it is an object
};

static inline struct holder tkr__holder_of(struct provider *provider) {
    return (struct holder){provider, &provider->values, provider->resource.id, NO_ROW};
}

static inline struct holder tkr__holder_of_object(uint32_t row) {
    struct contents *contents = &tkr__objects.contents[row];
    return (struct holder){(struct provider *)contents->archetype, &contents->values,
                           tkr__objects.seats[row].id, row};
}

// An override's handle stands for its material.
tkr_id tkr__plain_id(tkr_id id);

// NULL, in silence, unless `id` is a live provider other than an object.
struct provider *tkr__provider_peek(tkr_id id);

// False, with a message, for a bad handle.
bool tkr__holder_resolve(tkr_id id, struct holder *holder);

// Brings the layout and the values up to date. False after a message.
static inline bool tkr__holder_gather(const struct holder *holder) {
    if (!tkr__gather(holder->provider))
        return false;
    const struct values *values = *holder->values;
    return !values || values->layout == holder->provider->layout ||
           tkr__values_adopt(holder->values, holder->provider->layout);
}

static inline struct supplier tkr__holder_supplier(const struct holder *holder) {
    return (struct supplier){holder->provider, *holder->values, holder->id};
}

// Its values, children or names are changing.
void tkr__holder_touch(const struct holder *holder);

// Warns of its unknown names now, for it may never be drawn again.
void tkr__holder_report(const struct holder *holder);

// Has every provider report when the library closes.
void tkr__report_unknown_at_close(void);

#endif
