// Copies depth by drawing it. A blit would need equal formats, and on ES equal samples too.
#include "effects/common.h"

static const tkr_extension extension = {.state_size = sizeof(struct effect_mesh)};

static bool is_flat_depth(tkr_texture_info info) {
    return info.kind == TKR_TEXTURE_2D &&
           (info.format == TKR_FORMAT_DEPTH24 || info.format == TKR_FORMAT_DEPTH32F ||
            info.format == TKR_FORMAT_DEPTH24_STENCIL8);
}

void tkr_copy_depth_(tkr_site site, tkr_texture depth) {
    static const tkr_pipeline pipeline = {.depth_test = TKR_DEPTH_ALWAYS, .no_color_write = true};
    struct effect_mesh *self = tkr_extension_get_state(&extension);
    const tkr_texture_info info = self ? tkr_texture_get_info(depth) : (tkr_texture_info){0};
    if (info.width == 0 ||
        !ENSURE(is_flat_depth(info), "tkr_copy_depth: the texture is no 2D depth texture; pass the "
                                     "result of tkr_target_get_depth") ||
        !tkr__effect_make_screen_mesh(site, self, "tukor/copy_depth.frag", TKR_BLEND_NONE) ||
        !tkr_material_set_pipeline(self->material, &pipeline) ||
        !tkr_set(self->material, "copiedDepth", depth))
        return;
    tkr_draw(self->mesh);
    tkr_unset(self->material, "copiedDepth"); // so that the texture can be freed
}
