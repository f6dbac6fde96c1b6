// The programs, meshes and targets that effects make for themselves.
#include "effects/common.h"

#include "base/resource.h"

static bool is_same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static bool is_made_from(const tkr_program_desc *made, const tkr_program_desc *wanted) {
    if (!is_same_text(made->vertex_path, wanted->vertex_path) ||
        !is_same_text(made->fragment_path, wanted->fragment_path) || made->vertex_text ||
        made->fragment_text || made->geometry_path || made->geometry_text ||
        made->tess_evaluation_path || made->tess_evaluation_text ||
        made->alias_count != wanted->alias_count || made->define_count != wanted->define_count)
        return false;
    for (size_t i = 0; i < made->define_count; i++)
        if (!is_same_text(made->defines[i], wanted->defines[i]))
            return false;
    for (size_t i = 0; i < made->alias_count; i++)
        if (!is_same_text(made->aliases[i].name, wanted->aliases[i].name) ||
            !is_same_text(made->aliases[i].target, wanted->aliases[i].target))
            return false;
    return true;
}

tkr_program tkr__effect_program(tkr_site site, const tkr_program_desc *desc) {
    tkr_provider next = {0};
    while (tkr_is_open() && tkr_next_provider(TKR_PROVIDER_PROGRAM, &next)) {
        const tkr_program program = {next.id};
        const tkr_program_desc made = tkr_program_get_desc(program);
        if (tkr_ok(program) && is_made_from(&made, desc))
            return program;
    }
    return tkr_program_new(desc);
}

tkr_material tkr__effect_material(tkr_site site, const char *vertex_path,
                                  const char *fragment_path) {
    const tkr_program_desc desc = {.vertex_path = vertex_path, .fragment_path = fragment_path};
    const tkr_program program = tkr__effect_program(site, &desc);
    const tkr_material material = tkr_material_new(program);
    tkr__set_internal(material.id, true);
    return material;
}

void tkr__effect_mesh_free(struct effect_mesh *self) {
    DISCARD(self->mesh);
    DISCARD(self->material);
    DISCARD(self->geometry);
    *self = (struct effect_mesh){0};
}

static bool make_mesh(tkr_site site, struct effect_mesh *self, tkr_geometry geometry,
                      const char *vertex_path, const char *fragment_path) {
    self->material = tkr__effect_material(site, vertex_path, fragment_path);
    self->mesh = tkr_mesh_new(self->material, geometry);
    tkr__set_internal(self->mesh.id, true);
    if (!tkr_ok(self->mesh))
        tkr__effect_mesh_free(self);
    return tkr_ok(self->mesh);
}

bool tkr__effect_make_screen_mesh(tkr_site site, struct effect_mesh *self,
                                  const char *fragment_path, tkr_blend blend) {
    const tkr_pipeline pipeline = {.blend = blend, .depth_test = TKR_DEPTH_OFF};
    return self->mesh.id || (make_mesh(site, self, tkr_geometry_fullscreen(),
                                       "tukor/fullscreen.vert", fragment_path) &&
                             tkr_material_set_pipeline(self->material, &pipeline));
}

bool tkr__effect_make_empty_mesh(tkr_site site, struct effect_mesh *self, const char *vertex_path,
                                 const char *fragment_path) {
    if (tkr_ok(self->mesh))
        return true;
    self->geometry = tkr_geometry_new(&(tkr_geometry_desc){0});
    return make_mesh(site, self, self->geometry, vertex_path, fragment_path);
}

bool tkr__effect_fit_target(tkr_site site, tkr_target *target, tkr_format format, int width,
                            int height) {
    if (tkr_ok(*target))
        return tkr_target_resize(*target, width, height);
    *target = tkr_target_new(&(tkr_target_desc){
        .width = width, .height = height, .colors = {format}, .depth = TKR_FORMAT_NONE});
    return tkr_ok(*target);
}

tkr_provider tkr__effect_provider(tkr_site site, const char *struct_name) {
    const size_t failures = failed_allocations();
    const tkr_provider provider = tkr_provider_new(struct_name);
    tkr_allow_unknown(provider, true);
    tkr__leave_parents_when_destroyed(provider.id);
    tkr__set_internal(provider.id, true);
    return (tkr_provider){keep_if_whole(provider.id, failures)};
}
