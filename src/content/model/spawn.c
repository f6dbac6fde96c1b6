// A model's nodes as objects.
#include "animation/animator.h"
#include "base/call.h"
#include "content/model/origin.h"
#include "content/spawned_copy.h"
#include "world/object.h"
#include "world/parts.h"
#include "world/scene.h"

#include <tukor/query.h>
#include <tukor/transform.h>

struct spawner {
    const struct model *model;
    tkr_scene scene;
    tkr_object *objects;  // by node
    provider_list meshes; // of the present node
};

// All at once, since adding a mesh copies the list of those that are there.
static bool give_meshes(tkr_object object, const provider_list *meshes) {
    return meshes->count == 0 || tkr__object_rebuild(tkr__object_peek(object.id), NULL, meshes);
}

static bool list_meshes(struct spawner *spawner, const struct model_node *node) {
    spawner->meshes.count = 0;
    ARRAY_EACH (const uint32_t, index, &node->meshes) {
        if (!ARRAY_PUSH(&spawner->meshes, tkr__as_provider(spawner->model->meshes.items[*index])))
            return false;
    }
    return true;
}

static bool spawn_node(struct spawner *spawner, size_t index) {
    const struct model_node *node = &spawner->model->source->data.nodes.items[index];
    const struct call spawning = tkr__call;
    tkr_site site = spawning.site;
    const tkr_object object = tkr_object_new_(site, spawner->scene, (tkr_mesh){0});
    if (!tkr_ok(object))
        return false;
    spawner->objects[index] = object;
    if (node->parent != MODEL_NONE)
        tkr_object_set_parent_(site, object, spawner->objects[node->parent]);
    tkr_object_set_position_(site, object, node->transform.position);
    tkr_object_set_rotation_(site, object, node->transform.rotation);
    tkr_object_set_scale_(site, object, node->transform.scale);
    const bool is_named = tkr_object_set_name_(site, object, node->name);
    tkr__call = spawning; // so that a message names the call that the user made
    return is_named && list_meshes(spawner, node) && give_meshes(object, &spawner->meshes);
}

// False if memory ran out.
static bool remember_copy(const struct model *model, const tkr_object *objects, size_t count) {
    struct spawned spawned = {0};
    if (!model->origin)
        return true;
    if (!ARRAY_RESERVE(&spawned.parts, count))
        return false;
    for (size_t i = 0; i < count; i++)
        spawned.parts.items[spawned.parts.count++] = objects[i].id;
    return tkr__spawned_copy_new(&model->origin->resource, false, &spawned);
}

static tkr_object spawn_placeholder(const struct model *model, tkr_scene scene) {
    const tkr_object root =
        tkr_object_new_(tkr__call.site, scene, (tkr_mesh){model->meshes.items[0]->id});
    if (!tkr_ok(root) || remember_copy(model, &root, 1))
        return root;
    tkr_destroy_(tkr__call.site, root.id);
    return (tkr_object){FAILED_ID};
}

static tkr_object spawn_tree(const struct model *model, tkr_scene scene) {
    const size_t count = model->source->data.nodes.count;
    struct spawner spawner = {model, scene, tkr__allocate(count, sizeof *spawner.objects)};
    if (!spawner.objects)
        return (tkr_object){FAILED_ID};
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < count; i++)
        is_whole = spawn_node(&spawner, i);
    is_whole = is_whole && (!model->rig || tkr__animator_new(model->rig, spawner.objects));
    is_whole = is_whole && remember_copy(model, spawner.objects, count);
    const tkr_object root = spawner.objects[0];
    tkr__free(spawner.objects);
    ARRAY_FREE(&spawner.meshes);
    if (is_whole) {
        tkr__parts_adopt(tkr__object_peek(root.id));
        return root;
    }
    tkr_destroy_(tkr__call.site, root.id);
    return (tkr_object){FAILED_ID};
}

tkr_object tkr_model_spawn_(tkr_site site, tkr_model model, tkr_scene scene) {
    const struct model *self = ENTER(site) ? tkr__model_resolve(model) : NULL;
    if (!self || !tkr__scene_resolve(scene))
        return (tkr_object){FAILED_ID};
    if (!self->source)
        return spawn_placeholder(self, scene);
    return spawn_tree(self, scene);
}
