// Loading a model, and what it tells about itself.
#include "content/model/model.h"

#include "base/message.h"
#include "content/model/origin.h"
#include "world/material.h"
#include "world/mesh.h"
#include "world/ref.h"

#include <tukor/shapes.h>

// ---- The handles that a model owns

struct resource *tkr__own(owned_list *owned, tkr_id id) {
    struct resource *resource = tkr__peek(id);
    if (!resource)
        return NULL;
    if (!ARRAY_PUSH(owned, resource)) {
        tkr__retire(resource);
        return NULL;
    }
    tkr__retain(resource);
    return resource;
}

void tkr__disown_all(owned_list *owned) {
    ARRAY_EACH (struct resource *, item, owned) {
        struct resource *resource = *item;
        struct provider *provider = tkr__provider_peek(resource->id);
        if (provider) {
            const struct provider_ref ref = tkr__ref_of(provider);
            tkr__ref_report(&ref);
        }
        if (tkr__peek(resource->id))
            tkr__retire(resource);
        tkr__release(resource);
    }
    ARRAY_FREE(owned);
}

// ---- A model and its meshes

static void empty_model(struct model *model) {
    tkr__disown_all(&model->meshes);
    tkr__disown_all(&model->others);
    tkr__release((struct resource *)model->source);
    tkr__release((struct resource *)model->rig);
    model->source = NULL;
    model->rig = NULL;
}

static void free_model(struct resource *resource) {
    empty_model((struct model *)resource);
    tkr__release((struct resource *)((struct model *)resource)->origin);
    tkr__free(resource);
}

struct model *tkr__model_new(void) {
    static const struct resource_class class = {.kind = KIND_MODEL, .free = free_model};
    return tkr__resource_new(sizeof(struct model), &class);
}

bool tkr__model_own_mesh(struct model *model, struct resource *material,
                         struct resource *geometry) {
    struct mesh *mesh = material && geometry
                            ? tkr__mesh_new(tkr__as_provider(material), (struct geometry *)geometry)
                            : NULL;
    return tkr__own(&model->meshes, tkr__publish((struct resource *)mesh)) != NULL;
}

// ---- The caller's materials

static bool are_valid(const tkr_model_options *options) {
    if (!REQUIRE(options->materials || options->material_count == 0, "materials is NULL") ||
        !REQUIRE(!options->materials || options->material_count > 0,
                 "there are materials, but material_count is 0"))
        return false;
    for (size_t i = 0; i < options->material_count; i++) {
        if (options->materials[i].id && !tkr__material_resolve(options->materials[i]))
            return false;
    }
    return !options->program.id || tkr__program_resolve(options->program);
}

static bool replaces_all_materials(const tkr_model_options *options) {
    for (size_t i = 0; i < options->material_count; i++) {
        if (!options->materials[i].id)
            return false;
    }
    return options->material_count > 0;
}

// NULL if the mesh keeps the file's.
static struct resource *given_material(const tkr_model_options *options, size_t mesh) {
    const size_t index = options->material_count == 1 ? 0 : mesh;
    return index < options->material_count ? tkr__peek(options->materials[index].id) : NULL;
}

static void check_material_count(const struct model_data *data, size_t count) {
    if (count > 1 && count != data->meshes.count) {
        tkr__warning(TKR_CODE_BAD_ARGUMENT,
                     "%s: there are %zu materials for the %zu meshes of \"%s\"; give one for each "
                     "mesh, or one for all",
                     tkr__call_name(), count, data->meshes.count, data->path);
    }
}

// ---- Loading

static bool fill(struct model *model, const char *path, const tkr_model_options *options) {
    model->source = tkr__model_source_load(path, replaces_all_materials(options) ? MODEL_USE_SHAPES
                                                                                 : MODEL_USE_ALL);
    if (!model->source)
        return false;
    const struct model_data *data = &model->source->data;
    check_material_count(data, options->material_count);

    struct material_maker maker = {model, options};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < data->meshes.count; i++) {
        struct resource *material = given_material(options, i);
        if (!material)
            material = tkr__model_material(&maker, data->meshes.items[i].material);
        is_fine = tkr__model_own_mesh(model, material, model->source->geometries.items[i]);
    }
    tkr__names_free(&maker.made);
    return is_fine && tkr__model_add_own_clips(model);
}

static bool fill_with_placeholder(struct model *model) {
    empty_model(model);
    model->resource.failed = true;
    struct resource *material = tkr__model_placeholder_material(model);
    return material &&
           tkr__model_own_mesh(model, material, tkr__peek(tkr_geometry_cube_(tkr__call.site).id));
}

static tkr_model load(const char *path, const tkr_model_options *options) {
    struct model *model = tkr__model_new();
    if (!model)
        return (tkr_model){FAILED_ID};
    const bool is_loaded =
        REQUIRE(path, "the path is NULL") && are_valid(options) && fill(model, path, options);
    if ((is_loaded || fill_with_placeholder(model)) && tkr__model_remember(model, path, options))
        return (tkr_model){tkr__publish(&model->resource)};
    tkr__release(&model->resource);
    return (tkr_model){FAILED_ID};
}

static const tkr_model_options default_options;

tkr_model tkr_model_load_(tkr_site site, const char *path) {
    return ENTER(site) ? load(path, &default_options) : (tkr_model){FAILED_ID};
}

tkr_model tkr_model_load_with_(tkr_site site, const char *path, const tkr_model_options *options) {
    return ENTER(site) ? load(path, options ? options : &default_options) : (tkr_model){FAILED_ID};
}

// ---- Getters

tkr_model_info tkr_model_get_info_(tkr_site site, tkr_model model) {
    const struct model *self = ENTER_QUERY(site) ? tkr__model_resolve(model) : NULL;
    if (!self || !self->source)
        return (tkr_model_info){0};
    const struct model_data *data = &self->source->data;
    return (tkr_model_info){data->triangle_count, data->bounds.min, data->bounds.max,
                            data->meshes.count};
}

// False in silence for a failed load.
static bool has_mesh(const struct model *model, size_t index) {
    return model && model->source &&
           REQUIRE(index < model->meshes.count, "there is no mesh %zu; \"%s\" has %zu, from 0",
                   index, model->source->data.path, model->meshes.count);
}

tkr_mesh tkr_model_get_mesh_(tkr_site site, tkr_model model, size_t index) {
    const struct model *self = ENTER_QUERY(site) ? tkr__model_resolve(model) : NULL;
    if (self && !self->source)
        return (tkr_mesh){self->meshes.items[0]->id};
    return (tkr_mesh){has_mesh(self, index) ? self->meshes.items[index]->id : FAILED_ID};
}

const char *tkr_model_get_mesh_name_(tkr_site site, tkr_model model, size_t index) {
    const struct model *self = ENTER_QUERY(site) ? tkr__model_resolve(model) : NULL;
    return has_mesh(self, index) ? self->source->data.meshes.items[index].name : "";
}

const char *tkr_model_get_material_name_(tkr_site site, tkr_model model, size_t index) {
    const struct model *self = ENTER_QUERY(site) ? tkr__model_resolve(model) : NULL;
    if (!has_mesh(self, index))
        return "";
    const struct model_data *data = &self->source->data;
    return data->materials.items[data->meshes.items[index].material].name;
}
