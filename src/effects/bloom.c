#include "effects/bloom.h"

enum {
    SMALLEST_LEVEL = 4 // pixels
};

static bool holds_floats(tkr_format format) {
    return format >= TKR_FORMAT_R16F;
}

tkr_material tkr_effects_bloom_material(tkr_site site, struct bloom *bloom, tkr_format format) {
    if (!bloom->blur.id) {
        // Not every driver can filter or blend full floats.
        bloom->format = holds_floats(format) ? TKR_FORMAT_RGBA16F : TKR_FORMAT_RGBA8;
        bloom->blur = tkr_effects_provider(site, "blur");
        bloom->bright = tkr_effects_screen_pass(site, "tukor/bloom_bright.frag", TKR_BLEND_NONE);
        bloom->down = tkr_effects_screen_pass(site, "tukor/bloom_down.frag", TKR_BLEND_NONE);
        bloom->up = tkr_effects_screen_pass(site, "tukor/bloom_up.frag", TKR_BLEND_ALPHA);
    }
    // It gathers from both programs, and draws with the one added last.
    const tkr_material material =
        tkr_effects_material(site, "tukor/fullscreen.vert", "tukor/bloom_bright.frag");
    const tkr_program_desc adding = {"tukor/fullscreen.vert", "tukor/bloom.frag"};
    tkr_add(material, tkr_effects_program(site, &adding));
    tkr_set(material, "threshold", holds_floats(format) ? 1 : 0.8F);
    tkr_set(material, "intensity", 0.5F);
    return material;
}

static void filter(tkr_site site, const struct bloom *bloom, tkr_mesh mesh, tkr_material material,
                   tkr_texture input, tkr_target output) {
    tkr_set(bloom->blur, "level", input);
    tkr_target_begin_with(output, &(tkr_begin_options){.keep = true});
    tkr_draw(mesh, material, bloom->blur);
    tkr_target_end();
}

void tkr_effects_bloom_blur(tkr_site site, struct bloom *bloom, tkr_material material,
                            tkr_texture source) {
    const tkr_texture_info size = tkr_texture_get_info(source);
    int width = size.width;
    int height = size.height;
    int count = 0;
    tkr_texture input = source;
    do {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        tkr_target *level = &bloom->levels[count];
        tkr_effects_fit_picture(site, level, bloom->format, width, height);
        filter(site, bloom, count ? bloom->down.mesh : bloom->bright.mesh, material, input, *level);
        input = tkr_target_get_color(*level, 0);
        count++;
    } while (count < BLOOM_LEVELS && width >= 2 * SMALLEST_LEVEL && height >= 2 * SMALLEST_LEVEL);

    for (int i = count - 2; i >= 0; i--) {
        filter(site, bloom, bloom->up.mesh, material, input, bloom->levels[i]);
        input = tkr_target_get_color(bloom->levels[i], 0);
    }
    tkr_set(material, "glow", input);
}

void tkr_effects_bloom_free(const struct bloom *bloom) {
    const struct screen_pass passes[] = {bloom->bright, bloom->down, bloom->up};
    for (size_t i = 0; i < LENGTH_OF(passes); i++) {
        DISCARD(passes[i].mesh);
        DISCARD(passes[i].material);
    }
    for (int i = 0; i < BLOOM_LEVELS; i++)
        DISCARD(bloom->levels[i]);
    DISCARD(bloom->blur);
}
