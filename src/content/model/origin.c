// Takes the snapshot of a model that has just been loaded.
#include "content/model/origin.h"

#include "content/material_file/fingerprint.h"

#include <utlist.h>

struct model_origin *tkr__model_origins;

static void free_origin(struct resource *resource) {
    struct model_origin *origin = (struct model_origin *)resource;
    DL_DELETE(tkr__model_origins, origin);
    ARRAY_EACH (struct origin_mesh, entry, &origin->meshes) {
        tkr__values_free(entry->values);
        tkr__release(&entry->mesh->provider.resource);
        tkr__release(&entry->geometry->resource);
        tkr__release(&entry->material->provider.resource);
    }
    ARRAY_EACH (struct origin_node, node, &origin->nodes)
        ARRAY_FREE(&node->meshes);
    ARRAY_FREE(&origin->meshes);
    ARRAY_FREE(&origin->nodes);
    ARRAY_FREE(&origin->clips);
    tkr__release(origin->program);
    tkr__free(origin);
}

static bool remember_material(struct origin_mesh *entry) {
    struct provider *material = &entry->material->provider;
    entry->pipeline = entry->material->pipeline;
    entry->program = tkr__material_program(entry->material)->provider.resource.id;
    if (!tkr__gather(material) || !tkr__values_adopt(&entry->values, material->layout))
        return false;
    tkr__values_copy(entry->values, material->values);
    entry->fingerprint = tkr__values_fingerprint(entry->values);
    return true;
}

// The model made its own materials as its meshes needed them, and the given ones are older. So
// serial numbers tell which is which, and which mesh is the first to have a material.
static bool remember_meshes(struct model_origin *origin, const struct model *model) {
    if (!ARRAY_RESERVE(&origin->meshes, model->meshes.count))
        return false;
    const uint64_t first_own =
        model->others.count ? tkr__id_serial(model->others.items[0]->id) : UINT64_MAX;
    uint64_t newest = 0;
    ARRAY_EACH (struct resource *const, item, &model->meshes) {
        struct mesh *mesh = (struct mesh *)*item;
        struct provider *material = mesh->provider.children.items[0];
        const uint64_t serial = tkr__id_serial(material->resource.id);
        struct origin_mesh *entry = &origin->meshes.items[origin->meshes.count++];
        *entry = (struct origin_mesh){mesh, mesh->geometry, (struct material *)material,
                                      .is_given = serial < first_own};
        tkr__retain(*item);
        tkr__retain(&mesh->geometry->resource);
        tkr__retain(&material->resource);
        if (entry->is_given || serial <= newest)
            continue;
        newest = serial;
        if (!remember_material(entry))
            return false;
    }
    return true;
}

static bool remember_node(struct model_origin *origin, const struct model_node *node) {
    const struct origin_node copy = {tkr__intern(node->name), node->parent, node->transform};
    if (!copy.name || !ARRAY_PUSH(&origin->nodes, copy))
        return false;
    provider_list *meshes = &origin->nodes.items[origin->nodes.count - 1].meshes;
    ARRAY_EACH (const uint32_t, index, &node->meshes)
        if (!ARRAY_PUSH(meshes, &origin->meshes.items[*index].mesh->provider))
            return false;
    return true;
}

static bool remember_nodes(struct model_origin *origin, const struct model *model) {
    if (!model->source) {
        const struct model_node placeholder = {
            .name = (char[]){""},
            .parent = MODEL_NONE,
            .transform = {GLMS_QUAT_IDENTITY_INIT, GLMS_VEC3_ZERO_INIT, GLMS_VEC3_ONE_INIT},
            .meshes = {&(uint32_t){0}, 1, 1}};
        return remember_node(origin, &placeholder);
    }
    ARRAY_EACH (const struct model_node, node, &model->source->data.nodes)
        if (!remember_node(origin, node))
            return false;
    return true;
}

bool tkr__model_remember(struct model *model, const char *path, const tkr_model_options *options) {
    static const struct resource_class class = {.free = free_origin};
    struct model_origin *origin = tkr__resource_new(sizeof *origin, &class);
    if (!origin)
        return false;
    DL_APPEND(tkr__model_origins, origin);
    model->origin = origin;
    origin->path = tkr__intern(path && *path ? path : "no file");
    origin->srgb = options->srgb;
    if (tkr__id_kind(options->program.id) == KIND_PROGRAM)
        origin->program = tkr__peek(options->program.id);
    if (origin->program)
        tkr__retain(origin->program);
    return origin->path && remember_meshes(origin, model) && remember_nodes(origin, model);
}

bool tkr__model_remember_clips(struct model *model, const char *path, const char *name) {
    if (!model->origin)
        return true;
    const struct added_clips added = {path ? tkr__intern(path) : NULL,
                                      name ? tkr__intern(name) : NULL};
    return !added.path == !path && !added.name == !name && ARRAY_PUSH(&model->origin->clips, added);
}
