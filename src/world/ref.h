// From the handle of any provider, objects included, to its node and its values.
#ifndef TUKOR_WORLD_REF_H
#define TUKOR_WORLD_REF_H

#include "world/group.h"

static inline struct provider_ref tkr__ref_of_object(uint32_t row) {
    struct object_contents *contents = &tkr__objects.contents[row];
    return (struct provider_ref){&contents->archetype->provider, &contents->values,
                                 tkr__objects.records[row].id};
}

// NO_ROW unless it is an object.
static inline uint32_t tkr__ref_row(const struct provider_ref *ref) {
    return tkr__id_kind(ref->id) == KIND_OBJECT ? tkr__id_index(ref->id) : NO_ROW;
}

// An override's handle stands for its material.
tkr_id tkr__plain_id(tkr_id id);

// NULL, in silence, unless `id` is a live provider other than an object.
struct provider *tkr__provider_peek(tkr_id id);

// False, with a message, for a bad handle.
bool tkr__ref_resolve(tkr_id id, struct provider_ref *ref);

// Tells those who rely on a provider that its values, children or names are changing.
void tkr__ref_touch(const struct provider_ref *ref);

// The same, if only numbers were stored, and after they were.
void tkr__ref_note_numbers(const struct provider_ref *ref);

// Warns of its unknown names now, because it may never be drawn again.
void tkr__ref_report(const struct provider_ref *ref);

// Makes every provider do that when the library closes.
void tkr__report_unknown_at_close(void);

#endif
