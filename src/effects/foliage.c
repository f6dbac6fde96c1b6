// The stock material for plants, which sway in the wind.
#include "effects/common.h"

static bool is_valid(tkr_site site, const tkr_foliage_desc *desc) {
    return ENSURE(desc, "tkr_foliage_new: the description is NULL") &&
           ENSURE(tkr__is_finite(desc->color),
                  "tkr_foliage_new: the colour holds NaN or infinity") &&
           ENSURE(is_between(desc->color_variation, 0, 1),
                  "tkr_foliage_new: color_variation is %g; give a share from 0 to 1",
                  (double)desc->color_variation) &&
           ENSURE(is_length(desc->height), "tkr_foliage_new: height is %g; give a length",
                  (double)desc->height) &&
           ENSURE(is_length(desc->sway), "tkr_foliage_new: sway is %g; give a length",
                  (double)desc->sway);
}

static tkr_program program_for(tkr_site site, const tkr_foliage_desc *desc) {
    static const tkr_alias time = {"foliageTime", "scene.time"};
    const char *defines[2];
    size_t count = 0;
    if (desc->texture.id)
        defines[count++] = "TEXTURED";
    if (desc->vertex_colors)
        defines[count++] = "VERTEX_COLORS";
    const tkr_program_desc program = {
        .vertex_path = "tukor/foliage.vert",
        .fragment_path = desc->fragment_path ? desc->fragment_path : "tukor/foliage.frag",
        .defines = defines,
        .define_count = count,
        .aliases = &time,
        .alias_count = 1,
    };
    return tkr__effect_program(site, &program);
}

static void set_values(tkr_site site, tkr_material material, const tkr_foliage_desc *desc) {
    tkr_set(material, "color", glms_vec3_eq(desc->color, 0) ? GLMS_VEC3_ONE : desc->color);
    tkr_set(material, "colorVariation", desc->color_variation);
    tkr_set(material, "height", desc->height > 0 ? desc->height : 1);
    tkr_set(material, "sway", desc->sway);
    tkr_set(material, "wind", 1, 0, 0);
    if (desc->texture.id)
        tkr_set(material, "colorTexture", desc->texture);
    tkr_material_set_bounds_padding(material, desc->sway);
}

tkr_material tkr_foliage_new_(tkr_site site, const tkr_foliage_desc *desc) {
    if (!is_valid(site, desc))
        return (tkr_material){TKR_FAILED_ID};
    const size_t failures = failed_allocations();
    const tkr_material material = tkr_material_new(program_for(site, desc));
    if (tkr_add_struct_name(material, "foliage"))
        set_values(site, material, desc);
    return (tkr_material){keep_if_whole(material.id, failures)};
}
