// Environment lighting. Any source is first drawn into a cube map, which mirrors read. That is then
// blurred into the layers of an array texture: one for each step of roughness, and one for diffuse
// light. shaders/environment.glsl reads both.
#include "effects/common.h"

enum {
    LEAST_RESOLUTION = 16,
    LARGEST_DEFAULT_RESOLUTION = 1024,
    STUDIO_RESOLUTION = 256,
    BLURRED_SIDE = 64, // texels
    ROUGHNESS_STEPS = 6,
};

struct environment {
    tkr_provider provider; // of the struct `environments[0]`; it holds the two textures
};

static void free_environment(void *data) {
    const struct environment *self = data;
    DISCARD(self->provider);
}

static const tkr_handle_type environment_type = {"environment", sizeof(struct environment),
                                                 free_environment};

// ---- Baking

static tkr_format light_format(tkr_site site) {
    return tkr_target_supports(TKR_FORMAT_RGBA16F) ? TKR_FORMAT_RGBA16F : TKR_FORMAT_SRGBA8;
}

// A power of two, so that each mipmap keeps all the light of the one before.
static int default_resolution(const tkr_texture_info *source) {
    const int detail = source->kind == TKR_TEXTURE_CUBE ? source->width : source->width / 4;
    int resolution = BLURRED_SIDE;
    while (resolution < detail && resolution < LARGEST_DEFAULT_RESOLUTION)
        resolution *= 2;
    return resolution;
}

static tkr_texture bake_cube(tkr_site site, tkr_material material, int resolution) {
    const tkr_texture cube = tkr_texture_bake(
        material, &(tkr_bake_desc){
                      .width = resolution, .kind = TKR_TEXTURE_CUBE, .format = light_format(site)});
    DISCARD(material);
    return cube;
}

static tkr_texture bake_studio(tkr_site site, int resolution) {
    const tkr_material material =
        tkr__effect_material(site, "tukor/fullscreen.vert", "tukor/environment_studio.frag");
    return bake_cube(site, material, resolution ? resolution : STUDIO_RESOLUTION);
}

static tkr_texture bake_source(tkr_site site, const tkr_environment_desc *desc) {
    const tkr_texture_info source = tkr_texture_get_info(desc->texture);
    const bool is_cube = source.kind == TKR_TEXTURE_CUBE;
    if (!tkr_ok(desc->texture) ||
        !ENSURE(is_cube || source.kind == TKR_TEXTURE_2D,
                "tkr_environment_new: the texture must be a cube map or a 2D panorama") ||
        !ENSURE(source.format < TKR_FORMAT_R8UI,
                "tkr_environment_new: the texture holds integers or depths; give one of colours"))
        return (tkr_texture){TKR_FAILED_ID};
    const int resolution = desc->resolution ? desc->resolution : default_resolution(&source);
    const tkr_material material =
        tkr__effect_material(site, "tukor/fullscreen.vert", "tukor/environment_copy.frag");
    tkr_set(material, is_cube ? "cube" : "panorama", desc->texture);
    tkr_set(material, "isCube", is_cube);
    tkr_set(material, "isEncoded", source.format < TKR_FORMAT_SRGBA8);
    tkr_set(material, "startsAtBottom", source.is_target);
    tkr_set(material, "resolution", resolution);
    return bake_cube(site, material, resolution);
}

static tkr_texture bake_blurred(tkr_site site, tkr_texture cube) {
    const tkr_material material =
        tkr__effect_material(site, "tukor/fullscreen.vert", "tukor/environment_blur.frag");
    tkr_set(material, "cube", cube);
    tkr_set(material, "side", BLURRED_SIDE);
    tkr_set(material, "steps", ROUGHNESS_STEPS);
    const tkr_texture blurred = tkr_texture_bake(
        material,
        &(tkr_bake_desc){.width = BLURRED_SIDE,
                         .kind = TKR_TEXTURE_ARRAY,
                         .layers = ROUGHNESS_STEPS + 1,
                         .format = light_format(site),
                         .options = {.wrap = TKR_WRAP_CLAMP, .mipmaps = TKR_MIPMAPS_OFF}});
    DISCARD(material);
    return blurred;
}

// ---- The handle

static bool supply(tkr_site site, struct environment *self, tkr_texture cube, tkr_texture blurred) {
    self->provider = tkr__effect_provider(site, "environments[0]");
    tkr_set(self->provider, "sharp", cube);
    tkr_set(self->provider, "blurred", blurred);
    tkr_set(self->provider, "steps", ROUGHNESS_STEPS);
    tkr_set(self->provider, "intensity", 1);
    return tkr_ok(self->provider);
}

static bool build(tkr_site site, struct environment *self, tkr_environment_desc desc) {
    if (!ENSURE(desc.resolution == 0 || desc.resolution >= LEAST_RESOLUTION,
                "tkr_environment_new: resolution is %d; give at least %d", desc.resolution,
                LEAST_RESOLUTION))
        return false;
    const tkr_texture cube =
        desc.texture.id ? bake_source(site, &desc) : bake_studio(site, desc.resolution);
    const tkr_texture blurred = tkr_ok(cube) ? bake_blurred(site, cube) : (tkr_texture){0};
    const bool is_built = tkr_ok(blurred) && supply(site, self, cube, blurred);
    DISCARD(cube);
    DISCARD(blurred);
    return is_built;
}

tkr_environment tkr_environment_new_(tkr_site site, const tkr_environment_desc *desc) {
    const size_t failures = failed_allocations();
    const tkr_environment environment = {.id = tkr_handle_new(&environment_type)};
    struct environment *self =
        tkr_ok(environment) ? tkr_handle_get_data(&environment_type, environment.id) : NULL;
    if (self && build(site, self, desc ? *desc : (tkr_environment_desc){0}) &&
        failed_allocations() == failures)
        return (tkr_environment){environment.id, self->provider.id};
    DISCARD(environment);
    return (tkr_environment){TKR_FAILED_ID, TKR_FAILED_ID};
}

tkr_environment tkr_environment_load_(tkr_site site, const char *path) {
    const tkr_texture panorama = tkr_texture_load_with(path, &(tkr_texture_options){.srgb = true});
    const tkr_environment environment =
        tkr_ok(panorama) ? tkr_environment_new(&(tkr_environment_desc){.texture = panorama})
                         : (tkr_environment){TKR_FAILED_ID, TKR_FAILED_ID};
    DISCARD(panorama);
    return environment;
}
