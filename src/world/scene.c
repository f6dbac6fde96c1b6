#include "world/scene.h"

#include "base/message.h"
#include "components/hooks.h"
#include "spatial/arrange.h"
#include "world/light.h"
#include "world/object.h"

#include <tukor/scene.h>

static void compute_time(const struct supplier *supplier, size_t builtin, float value[16]) {
    (void)supplier;
    (void)builtin;
    value[0] = (float)tkr__state.time;
}

static void destroy_contents(struct resource *resource) {
    const struct scene *scene = (struct scene *)resource;
    for (struct group *group = scene->groups; group; group = group->next)
        tkr__arrange_for_destruction(group);
    while (scene->groups)
        tkr__object_destroy(scene->groups->rows[scene->groups->count - 1]);
    tkr__components_forget_scene(resource->id);
    tkr__destroy_lights_of(resource->id);
}

static void free_scene(struct resource *resource) {
    tkr__release(((struct scene *)resource)->queue);
    tkr__provider_free(resource);
}

static tkr_id new_scene(void) {
    static const struct resource_class class = {KIND_SCENE, free_scene, destroy_contents};
    static const struct builtin builtins[] = {{"time", "float"}};
    static const struct role role = {
        .kind = TKR_PROVIDER_SCENE,
        .gathers_all = true,
        .draws = true,
        .builtins = builtins,
        .builtin_count = COUNT_OF(builtins),
        .compute = compute_time,
    };
    return tkr__publish(
        (struct resource *)tkr__provider_new(sizeof(struct scene), &class, &role, "scene"));
}

struct scene *tkr__limbo(void) {
    static tkr_id id;
    if (!tkr__peek(id))
        id = new_scene();
    struct scene *limbo = (struct scene *)tkr__peek(id);
    if (limbo)
        limbo->is_limbo = true;
    return limbo;
}

tkr_scene tkr_scene_new_(tkr_site site) {
    return (tkr_scene){ENTER(site) ? new_scene() : FAILED_ID};
}

size_t tkr_scene_get_objects_(tkr_site site, tkr_scene scene, tkr_object *objects,
                              size_t capacity) {
    const struct scene *self = ENTER_QUERY(site) ? tkr__scene_resolve(scene) : NULL;
    if (!self || !REQUIRE(objects || !capacity, "objects is NULL"))
        return 0;
    size_t count = 0;
    for (const struct group *group = self->groups; group; group = group->next) {
        for (size_t i = 0; i < group->count && count + i < capacity; i++)
            objects[count + i].id = tkr__objects.seats[group->rows[i]].id;
        count += group->count;
    }
    return count;
}
