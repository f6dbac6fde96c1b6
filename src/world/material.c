// The public calls on materials.
#include "world/material.h"

#include "base/message.h"
#include "gpu/draw/pipeline.h"
#include "world/pool.h"
#include "world/tree.h"

#include <tukor/material.h>

#include <math.h>

static void values_moved(const struct provider_ref *ref) {
    tkr__pool_note_move((struct material *)ref->provider);
}

static const struct provider_class plain_class = {
    {KIND_MATERIAL, tkr__provider_free}, TKR_PROVIDER_MATERIAL, .values_moved = values_moved};

static void note_edit(struct material *material) {
    const struct provider_ref ref = tkr__ref_of(&material->provider);
    tkr__ref_touch(&ref);
}

void *tkr__material_allocate(size_t size, const struct provider_class *class) {
    struct material *material = tkr__provider_new(size, class, "material");
    if (!material)
        return NULL;
    material->first_pooled = NO_ROW;
    material->shuns_pools = class != &plain_class; // a stand-in could not have its layout
    material->bounds_padding = -1;
    return material;
}

static struct material *new_material(void) {
    return tkr__material_allocate(sizeof(struct material), &plain_class);
}

// Gives a handle to a material that is complete, and frees one that is not. It may be NULL.
static tkr_material publish(struct material *material, bool is_complete) {
    if (is_complete)
        return (tkr_material){tkr__publish(&material->provider.resource)};
    tkr__release((struct resource *)material);
    return (tkr_material){FAILED_ID};
}

tkr_material tkr_material_new_(tkr_site site, tkr_program program) {
    struct program *child = ENTER(site) ? tkr__program_resolve(program) : NULL;
    struct material *material = child ? new_material() : NULL;
    return publish(material,
                   material && tkr__provider_append(&material->provider, &child->provider));
}

static bool copy_provider(struct provider *copy, struct provider *original) {
    for (size_t i = 1; i < original->names.count; i++)
        if (!ARRAY_PUSH(&copy->names, original->names.items[i]))
            return false;
    ARRAY_EACH (struct provider *, child, &original->children)
        if (!tkr__provider_append(copy, *child))
            return false;
    if (!tkr__gather(original) || !tkr__gather(copy) ||
        !tkr__values_adopt(&copy->values, copy->layout))
        return false;
    tkr__values_copy(copy->values, original->values);
    copy->resource.failed = original->resource.failed;
    return true;
}

struct material *tkr__material_copy(struct material *original) {
    struct material *copy = new_material();
    if (!copy || !copy_provider(&copy->provider, &original->provider)) {
        tkr__release((struct resource *)copy);
        return NULL;
    }
    copy->pipeline = original->pipeline;
    copy->bounds_padding = original->bounds_padding;
    return copy;
}

tkr_material tkr_material_copy_(tkr_site site, tkr_material material) {
    struct material *original = ENTER(site) ? tkr__material_resolve(material) : NULL;
    struct material *copy = original ? tkr__material_copy(original) : NULL;
    return publish(copy, copy != NULL);
}

bool tkr_material_set_program_(tkr_site site, tkr_material material, tkr_program program) {
    struct material *self = ENTER(site) ? tkr__material_resolve(material) : NULL;
    struct program *added = self ? tkr__program_resolve(program) : NULL;
    if (!added)
        return false;
    const struct provider_ref ref = tkr__ref_of(&self->provider);
    return tkr__replace_child(&ref, (struct provider *)tkr__material_program(self),
                              &added->provider);
}

tkr_program tkr_material_get_program_(tkr_site site, tkr_material material) {
    const struct material *self = ENTER_QUERY(site) ? tkr__material_resolve(material) : NULL;
    if (!self)
        return (tkr_program){FAILED_ID};
    const struct program *program = tkr__material_program(self);
    return (tkr_program){program ? program->provider.resource.id : 0};
}

static bool is_valid(const tkr_pipeline *pipeline) {
    const char *fault = tkr__pipeline_fault(pipeline);
    return REQUIRE(!fault, "%s", fault);
}

bool tkr_material_set_pipeline_(tkr_site site, tkr_material material,
                                const tkr_pipeline *pipeline) {
    struct material *self = ENTER(site) ? tkr__material_resolve(material) : NULL;
    if (!self || (pipeline && !is_valid(pipeline)))
        return false;
    self->pipeline = pipeline ? *pipeline : (tkr_pipeline){0};
    note_edit(self);
    return true;
}

tkr_pipeline tkr_material_get_pipeline_(tkr_site site, tkr_material material) {
    const struct material *self = ENTER_QUERY(site) ? tkr__material_resolve(material) : NULL;
    return self ? self->pipeline : (tkr_pipeline){0};
}

bool tkr_material_set_bounds_padding_(tkr_site site, tkr_material material, float padding) {
    struct material *self = ENTER(site) ? tkr__material_resolve(material) : NULL;
    if (!self || !REQUIRE(isfinite(padding), "the padding is not finite"))
        return false;
    self->bounds_padding = padding;
    note_edit(self);
    return true;
}

float tkr_material_get_bounds_padding_(tkr_site site, tkr_material material) {
    const struct material *self = ENTER_QUERY(site) ? tkr__material_resolve(material) : NULL;
    return self ? self->bounds_padding : -1;
}

void tkr__material_changed(const struct material *material) {
    struct program *program = tkr__material_program(material);
    if (material->is_override && program)
        tkr__program_mark_override(program);
}

tkr_provider tkr_override_(tkr_site site, tkr_material material) {
    struct material *self = ENTER(site) ? tkr__material_resolve(material) : NULL;
    if (!self)
        return (tkr_provider){FAILED_ID};
    self->is_override = true;
    tkr__material_changed(self);
    return (tkr_provider){tkr__id_with_kind(material.id, KIND_OVERRIDE)};
}
