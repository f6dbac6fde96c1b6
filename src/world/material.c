// The public calls on materials.
#include "world/material.h"

#include "base/message.h"

#include <tukor/material.h>

#include <math.h>

tkr_material tkr_material_new_(tkr_site site, tkr_program program) {
    static const struct provider_class class = {{KIND_MATERIAL, tkr__provider_free},
                                                TKR_PROVIDER_MATERIAL};
    struct program *child = ENTER(site) ? tkr__program_resolve(program) : NULL;
    struct provider *provider =
        child ? tkr__provider_new(sizeof(struct material), &class, "material") : NULL;
    if (!provider)
        return (tkr_material){FAILED_ID};
    ((struct material *)provider)->bounds_padding = -1;
    if (tkr__provider_append(provider, &child->provider))
        return (tkr_material){tkr__publish(&provider->resource)};
    tkr__release(&provider->resource);
    return (tkr_material){FAILED_ID};
}

tkr_program tkr_material_get_program_(tkr_site site, tkr_material material) {
    const struct material *self = ENTER_QUERY(site) ? tkr__material_resolve(material) : NULL;
    if (!self)
        return (tkr_program){FAILED_ID};
    const struct program *program = tkr__material_program(self);
    return (tkr_program){program ? program->provider.resource.id : 0};
}

static bool is_valid(const tkr_pipeline *pipeline) {
    return REQUIRE((unsigned)pipeline->blend <= TKR_BLEND_MULTIPLY, "blend is no tkr_blend") &&
           REQUIRE((unsigned)pipeline->depth_test <= TKR_DEPTH_ALWAYS,
                   "depth_test is no tkr_depth_test") &&
           REQUIRE((unsigned)pipeline->cull <= TKR_CULL_FRONT, "cull is no tkr_cull") &&
           REQUIRE(isfinite(pipeline->depth_bias), "depth_bias is not finite");
}

bool tkr_material_set_pipeline_(tkr_site site, tkr_material material,
                                const tkr_pipeline *pipeline) {
    struct material *self = ENTER(site) ? tkr__material_resolve(material) : NULL;
    if (!self || (pipeline && !is_valid(pipeline)))
        return false;
    self->pipeline = pipeline ? *pipeline : (tkr_pipeline){0};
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
