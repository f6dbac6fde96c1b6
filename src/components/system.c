// Making systems, and running those of a scene in order.
#include "base/message.h"
#include "components/run.h"

#include "world/scene.h"

#include <utlist.h>

static struct system *systems; // a utlist.h list of those of all scenes, oldest first

static void free_system(struct resource *resource) {
    struct system *system = (struct system *)resource;
    DL_DELETE(systems, system);
    tkr__free(system);
}

static const struct resource_class system_class = {.kind = KIND_OTHER, .free = free_system};

struct system *tkr__system_peek(tkr_id id) {
    struct resource *resource = tkr__peek(id);
    return resource && resource->class == &system_class ? (struct system *)resource : NULL;
}

static struct system *resolve(tkr_system handle) {
    struct system *system = tkr__system_peek(handle.id);
    if (handle.id == 0)
        tkr__error(TKR_CODE_EMPTY_HANDLE,
                   "%s: the system handle is empty; create it before using it", tkr__call_name());
    else if (!system && tkr__resolve(handle.id, KIND_OTHER))
        tkr__reject_argument("the handle is no system");
    return system;
}

// ---- Making

static bool read_list(struct type_list *list, tkr_component_type *const *descriptions) {
    for (size_t i = 0; i < TKR_MAX_SYSTEM_TYPES; i++) {
        if (!descriptions[i])
            continue;
        list->types[list->count] =
            tkr__component_type(tkr__call.site, tkr__call.function, descriptions[i]);
        if (!list->types[list->count++])
            return false;
    }
    return true;
}

static bool read_desc(struct system *system, const tkr_system_desc *desc) {
    if (!REQUIRE(desc && desc->run, "the descriptor or its `run` is NULL") ||
        !read_list(&system->with, desc->with) || !read_list(&system->without, desc->without) ||
        !read_list(&system->optional, desc->optional))
        return false;
    for (size_t i = 0; i < system->without.count; i++)
        if (!REQUIRE(!tkr__system_has_column(system, system->without.types[i]),
                     "\"%s\" is in `without`, and also in `with` or `optional`",
                     system->without.types[i]->name))
            return false;
    system->run = desc->run;
    system->user_data = desc->user_data;
    system->order = desc->order;
    system->is_parallel = desc->parallel;
    return REQUIRE(system->with.count > 0, "`with` lists no component type");
}

tkr_system tkr_system_new_(tkr_site site, tkr_scene scene, const tkr_system_desc *desc) {
    struct system draft = {.is_enabled = true};
    const bool is_valid = ENTER(site) && tkr__scene_resolve(scene) && read_desc(&draft, desc);
    struct system *system = is_valid ? tkr__duplicate(&draft, sizeof draft) : NULL;
    if (!system)
        return (tkr_system){FAILED_ID};
    tkr__resource_init(&system->resource, &system_class);
    system->resource.owner = scene.id;
    DL_APPEND(systems, system);
    return (tkr_system){tkr__publish(&system->resource)};
}

void tkr_system_set_enabled_(tkr_site site, tkr_system system, bool enabled) {
    struct system *self = ENTER(site) ? resolve(system) : NULL;
    if (self)
        self->is_enabled = enabled;
}

// ---- Running

void tkr_system_run_(tkr_site site, tkr_system system, float time_step) {
    const struct system *self = ENTER(site) && tkr__require_no_system() ? resolve(system) : NULL;
    if (self)
        tkr__system_run(self, time_step);
}

struct turn {
    int64_t order;
    uint64_t serial;
};

static struct turn turn_of(const struct system *system) {
    return (struct turn){system->order, tkr__id_serial(system->resource.id)};
}

static bool is_before(struct turn a, struct turn b) {
    return a.order < b.order || (a.order == b.order && a.serial < b.serial);
}

// Searched anew each time, since a run can make and destroy systems.
static const struct system *find_next(tkr_id scene, struct turn last) {
    const struct system *next = NULL;
    for (const struct system *system = systems; system; system = system->next)
        if (system->resource.owner == scene && system->is_enabled &&
            is_before(last, turn_of(system)) &&
            (!next || is_before(turn_of(system), turn_of(next))))
            next = system;
    return next;
}

void tkr__systems_update(tkr_id scene) {
    struct turn last = {INT64_MIN};
    for (const struct system *system = NULL; (system = find_next(scene, last));) {
        last = turn_of(system);
        tkr__system_run(system, (float)tkr__state.time_step);
    }
}
