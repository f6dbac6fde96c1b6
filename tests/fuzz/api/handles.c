// The handles that a run has seen, and the choice of one as an argument.
#include "arguments.h"

#include <tukor/extension.h>

#include <string.h>

enum {
    POOL_SIZE = 256,
    RECENT = 3, // half of the choices go to this many of the latest, so that calls build on others
    TRIES = 8,  // to find a live handle
};

static const char *const pool_names[POOL_COUNT] = {
    "provider", "program",     "material", "mesh",  "object",  "scene",  "camera",  "light",
    "geometry", "texture",     "target",   "model", "uniform", "system", "emitter", "post",
    "shadow",   "environment", "font",     "sound", "voice",   "handle", "buffer",
};

static struct {
    tkr_id handles[POOL_SIZE]; // oldest first
    size_t count;
} pools[POOL_COUNT];

void forget_handles(void) {
    memset(pools, 0, sizeof pools);
}

tkr_id keep(enum pool pool, tkr_id handle) {
    size_t index = 0;
    while (index < pools[pool].count && pools[pool].handles[index] != handle)
        index++;
    if (handle == 0 || handle == TKR_FAILED_ID || index == POOL_SIZE)
        return handle;
    if (index == pools[pool].count)
        pools[pool].handles[pools[pool].count++] = handle;
    list("    gives %s %zu", pool_names[pool], index);
    return handle;
}

void keep_provider(tkr_provider provider) {
    static const enum pool by_kind[] = {
        [TKR_PROVIDER_PROGRAM] = PROGRAMS, [TKR_PROVIDER_MATERIAL] = MATERIALS,
        [TKR_PROVIDER_MESH] = MESHES,      [TKR_PROVIDER_OBJECT] = OBJECTS,
        [TKR_PROVIDER_SCENE] = SCENES,     [TKR_PROVIDER_CAMERA] = CAMERAS,
        [TKR_PROVIDER_LIGHT] = LIGHTS,
    };
    keep(by_kind[tkr_get_kind(provider)], provider.id);
}

static tkr_id choose(enum pool pool, int tries) {
    const size_t count = pools[pool].count;
    if (count == 0) {
        list("    an empty %s", pool_names[pool]);
        return 0;
    }
    size_t index = 0;
    do
        index = count - 1 - below(count > RECENT && FLAG ? RECENT : count);
    while (--tries > 0 && !tkr_ok_(pools[pool].handles[index]));
    const tkr_id handle = pools[pool].handles[index];
    list("    %s %zu%s", pool_names[pool], index, tkr_ok_(handle) ? "" : ", which is not ok");
    return handle;
}

static bool has_live_handle(enum pool pool) {
    for (size_t i = 0; i < pools[pool].count; i++)
        if (tkr_ok_(pools[pool].handles[i]))
            return true;
    return false;
}

tkr_id handle_from(enum pool pool) {
    if (!is_odd()) {
        if (!has_live_handle(pool))
            call_maker((int)pool);
        return choose(pool, TRIES);
    }
    if (!one_in(4))
        return choose(FLAG ? pool : below(POOL_COUNT), 1);
    const bool has_failed = FLAG;
    list("    %s handle", has_failed ? "a failed" : "an empty");
    return has_failed ? TKR_FAILED_ID : 0;
}

tkr_id any_handle(void) {
    enum pool pool = OBJECTS;
    for (int i = 0; i < TRIES && (i == 0 || !has_live_handle(pool)); i++)
        pool = one_in(4) ? OBJECTS : below(POOL_COUNT);
    return is_odd() ? handle_from(pool) : choose(pool, TRIES);
}

tkr_provider any_provider(void) {
    return (tkr_provider){handle_from(below(LIGHTS + 1))};
}

tkr_provider any_drawable(void) {
    static const enum pool usual[] = {SCENES, SCENES, SCENES, OBJECTS, MESHES};
    return one_in(6) ? PROVIDER : (tkr_provider){handle_from(usual[below(COUNT_OF(usual))])};
}

tkr_provider any_extra(void) {
    static const enum pool usual[] = {FREE_PROVIDERS, FREE_PROVIDERS, LIGHTS, CAMERAS};
    return one_in(4) ? PROVIDER : (tkr_provider){handle_from(usual[below(COUNT_OF(usual))])};
}

tkr_provider subject(void) {
    if (shared.subject.id == 0)
        shared.subject = FLAG ? PROVIDER : (tkr_provider){handle_from(FLAG ? OBJECTS : MATERIALS)};
    return shared.subject;
}

const tkr_provider *extras(void) {
    tkr_provider *providers = room(COUNT, sizeof *providers);
    for (size_t i = 0; i < COUNT; i++)
        providers[i] = i == 0 ? tkr_as_provider(CAMERA) : EXTRA;
    return OR_NULL(providers);
}
