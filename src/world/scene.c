// Making and destroying scenes.
#include "world/scene.h"

#include "base/message.h"

#include "uniform/frame.h"
#include "world/object.h"
#include "world/pose.h"

#include <tukor/scene.h>

// Rows that are freed from the last to the first are reused in order, so new objects then lie
// side by side in memory. A scene that has few of the rows is not worth the sweep.
static void destroy_contents(struct resource *resource) {
    struct scene *scene = (struct scene *)resource;
    size_t count = 0;
    for (const struct group *group = scene->groups; group; group = group->next)
        count += group->count;
    for (uint32_t row = count > tkr__row_count() / 16 ? (uint32_t)tkr__row_count() : 0; row-- > 0;)
        if (tkr__object_group(row) && tkr__object_scene(row) == scene)
            tkr__object_destroy(row);
    while (scene->groups)
        tkr__object_destroy(scene->groups->rows[scene->groups->count - 1]);
    tkr__retire_owned(resource->id);
    tkr__release(scene->origin);
    scene->origin = NULL;
}

static void free_scene(struct resource *resource) {
    struct scene *scene = (struct scene *)resource;
    tkr__dependent_list_clear(&scene->changes);
    tkr__release(scene->index);
    tkr__release(scene->colliders);
    tkr__release(scene->queue);
    tkr__release(scene->hlod);
    tkr__provider_free(resource);
}

static tkr_id new_scene(void) {
    static const struct provider_class class = {
        .resource = {KIND_SCENE, free_scene, destroy_contents},
        .kind = TKR_PROVIDER_SCENE,
        .gathers_all = true,
        .draws = true,
        .computed = tkr__frame_members,
        .computed_count = FRAME_MEMBER_COUNT,
        .compute = tkr__compute_frame_member,
    };
    struct scene *scene = tkr__provider_new(sizeof *scene, &class, "scene");
    if (scene)
        tkr__dependent_list_init(&scene->changes);
    return tkr__publish((struct resource *)scene);
}

struct scene *tkr__detached_scene(void) {
    static tkr_id id;
    if (!tkr__peek(id))
        id = new_scene();
    struct scene *scene = (struct scene *)tkr__peek(id);
    if (scene)
        scene->is_detached = true;
    return scene;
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
            objects[count + i].id = tkr__objects.records[group->rows[i]].id;
        count += group->count;
    }
    // Waking an object moves it to another group, so that must wait until all are listed.
    for (size_t i = 0; tkr__pose_hooks && i < count && i < capacity; i++)
        tkr__hand_out(tkr__id_index(objects[i].id));
    return count;
}
