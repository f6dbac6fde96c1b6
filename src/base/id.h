// The number in a handle: a kind, a serial number and a place in a table. Serial numbers are
// never used twice in a process, so a stale handle stays stale, and they give creation order.
#ifndef TUKOR_BASE_ID_H
#define TUKOR_BASE_ID_H

#include <tukor/handle.h>

enum kind {
    KIND_NONE,
    KIND_PROVIDER,
    KIND_PROGRAM,
    KIND_MATERIAL,
    KIND_MESH,
    KIND_OBJECT,
    KIND_SCENE,
    KIND_CAMERA,
    KIND_LIGHT,
    KIND_OVERRIDE,
    KIND_GEOMETRY,
    KIND_TEXTURE,
    KIND_TARGET,
    KIND_MODEL,
    KIND_UNIFORM,
    KIND_OTHER,
};

enum {
    ID_INDEX_BITS = 24,
    ID_SERIAL_BITS = 36,
    ID_INDEX_LIMIT = 1 << ID_INDEX_BITS
};

// What a constructor returns after it has reported an error. Calls ignore it in silence.
#define FAILED_ID ((tkr_id)1)

static inline uint32_t tkr__id_index(tkr_id id) {
    return (uint32_t)(id & (ID_INDEX_LIMIT - 1));
}

static inline uint64_t tkr__id_serial(tkr_id id) {
    return (id >> ID_INDEX_BITS) & ((UINT64_C(1) << ID_SERIAL_BITS) - 1);
}

static inline enum kind tkr__id_kind(tkr_id id) {
    return (enum kind)(id >> (ID_INDEX_BITS + ID_SERIAL_BITS));
}

tkr_id tkr__id_new(enum kind kind, uint32_t index);
tkr_id tkr__id_with_kind(tkr_id id, enum kind kind);

// Reports that `id` names nothing of the kind `wanted`. `destroyed_at` is NULL if not known.
void tkr__report_bad_id(tkr_id id, enum kind wanted, tkr_site destroyed_at);

#endif
