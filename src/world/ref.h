// From the handle of any provider, objects included, to its node and its values.
#ifndef TUKOR_WORLD_REF_H
#define TUKOR_WORLD_REF_H

#include "world/group.h"
#include "world/mesh.h"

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

// For any provider but an object. Unless `id` is a live one, the first gives NULL in silence, and
// the second with a message.
struct provider *tkr__provider_peek(tkr_id id);
struct provider *tkr__provider_resolve(tkr_id id);

// False, with a message, for a bad handle.
static inline bool tkr__ref_resolve(tkr_id id, struct provider_ref *ref) {
    const uint32_t row = tkr__object_peek(id);
    if (row != NO_ROW) {
        *ref = tkr__ref_of_object(row);
        return true;
    }
    struct provider *provider = tkr__provider_resolve(id);
    if (provider)
        *ref = tkr__ref_of(provider);
    return provider != NULL;
}

// Tells those who rely on a provider that its values, children or names are changing.
static inline void tkr__ref_touch(const struct provider_ref *ref) {
    if (ref->provider->class->kind == TKR_PROVIDER_OBJECT)
        tkr__group_note_values(tkr__id_index(ref->id));
    else if (ref->provider->class->kind == TKR_PROVIDER_MESH)
        tkr__mesh_mark_edited((struct mesh *)ref->provider);
}

// Warns of its unknown names now, because it may never be drawn again.
void tkr__ref_report(const struct provider_ref *ref);

// Makes every provider do that when the library closes.
void tkr__report_unknown_at_close(void);

#endif
