// Baking a material into a texture, by drawing it once over each layer of a target.
#include "effects/common.h"

// A target clamps and has no mipmaps unless it is told otherwise; a loaded texture is the reverse.
static tkr_texture_options options_of(const tkr_bake_desc *desc) {
    tkr_texture_options options = desc->options;
    if (options.wrap == TKR_WRAP_DEFAULT && desc->kind != TKR_TEXTURE_CUBE)
        options.wrap = TKR_WRAP_REPEAT;
    // Every driver that draws into bytes and half floats can also make their mipmaps.
    if (options.mipmaps == TKR_MIPMAPS_DEFAULT && options.filter != TKR_FILTER_NEAREST &&
        desc->format <= TKR_FORMAT_RGBA16F)
        options.mipmaps = TKR_MIPMAPS_ON;
    return options;
}

static void draw_layers(tkr_site site, tkr_target target, tkr_mesh mesh, bool is_cube) {
    const tkr_provider bake = tkr__effect_provider(site, "bake");
    const int count = tkr_target_get_info(target).layers;
    for (int layer = 0; layer < count; layer++) {
        const tkr_cube_view view = tkr_cube_face_view(is_cube ? layer : 0);
        tkr_set(bake, "layer", layer);
        tkr_set(bake, "forward", view.forward);
        tkr_set(bake, "up", view.up);
        tkr_target_begin_with(target, &(tkr_begin_options){.layer = layer});
        tkr_draw(mesh, bake);
        tkr_target_end();
    }
    DISCARD(bake);
}

tkr_texture tkr_texture_bake_(tkr_site site, tkr_material material, const tkr_bake_desc *desc) {
    static const tkr_bake_desc defaults;
    desc = desc ? desc : &defaults;
    const size_t failures = failed_allocations();
    tkr_texture texture = {TKR_FAILED_ID};
    const tkr_geometry triangle = tkr_geometry_fullscreen();
    const tkr_mesh mesh = tkr_ok(triangle) ? tkr_mesh_new(material, triangle) : (tkr_mesh){0};
    if (!tkr_ok(mesh))
        return texture;
    const int width = desc->width ? desc->width : 256;
    const tkr_target target =
        tkr_target_new(&(tkr_target_desc){.width = width,
                                          .height = desc->height ? desc->height : width,
                                          .colors = {desc->format},
                                          .depth = TKR_FORMAT_NONE,
                                          .kind = desc->kind,
                                          .layers = desc->layers,
                                          .options = options_of(desc)});
    if (tkr_ok(target)) {
        draw_layers(site, target, mesh, desc->kind == TKR_TEXTURE_CUBE);
        texture = tkr_target_take_color(target, 0);
    }
    DISCARD(target);
    DISCARD(mesh);
    return (tkr_texture){keep_if_whole(texture.id, failures)};
}
