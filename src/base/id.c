// Making ids, and the messages about bad ones.
#include "base/id.h"

#include "base/array.h"
#include "base/message.h"

static const char *const kind_names[] = {
    [KIND_NONE] = "given",        [KIND_PROVIDER] = "provider", [KIND_PROGRAM] = "program",
    [KIND_MATERIAL] = "material", [KIND_MESH] = "mesh",         [KIND_OBJECT] = "object",
    [KIND_SCENE] = "scene",       [KIND_CAMERA] = "camera",     [KIND_LIGHT] = "light",
    [KIND_OVERRIDE] = "override", [KIND_GEOMETRY] = "geometry", [KIND_TEXTURE] = "texture",
    [KIND_TARGET] = "target",     [KIND_MODEL] = "model",       [KIND_UNIFORM] = "uniform",
    [KIND_OTHER] = "given",
};

static const char *kind_name(enum kind kind) {
    return kind_names[(size_t)kind < COUNT_OF(kind_names) ? kind : KIND_NONE];
}

tkr_id tkr__id_new(enum kind kind, uint32_t index) {
    static uint64_t last_serial;
    last_serial++;
    return tkr__id_with_kind(last_serial << ID_INDEX_BITS | index, kind);
}

tkr_id tkr__id_with_kind(tkr_id id, enum kind kind) {
    const unsigned shift = ID_INDEX_BITS + ID_SERIAL_BITS;
    return (id & ((UINT64_C(1) << shift) - 1)) | (uint64_t)kind << shift;
}

void tkr__report_bad_id(tkr_id id, enum kind wanted, tkr_site destroyed_at) {
    if (id == FAILED_ID)
        return;
    const char *call = tkr__call_name();
    const char *kind = kind_name(tkr__id_kind(id));
    if (id == 0)
        tkr__error(TKR_CODE_EMPTY_HANDLE, "%s: the %s handle is empty; create it before using it",
                   call, kind_name(wanted));
    else if (wanted > KIND_PROVIDER && wanted != tkr__id_kind(id))
        tkr__error(TKR_CODE_BAD_ARGUMENT, "%s: the %s handle is no %s", call, kind,
                   kind_name(wanted));
    else if (destroyed_at)
        tkr__error(TKR_CODE_STALE_HANDLE,
                   "%s: the %s handle is stale: it was destroyed at %s; test it with tkr_ok first",
                   call, kind, destroyed_at);
    else
        tkr__error(TKR_CODE_STALE_HANDLE,
                   "%s: the %s handle is stale: it was destroyed, or made before tkr_close; test "
                   "it with tkr_ok first",
                   call, kind);
}
