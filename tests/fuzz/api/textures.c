// Calls on textures, images, targets and viewports.
#include "arguments.h"

#include <string.h>

enum {
    PIXEL_SIZE = 16,   // in bytes, of the widest format
    MAX_PIXELS = 4096, // that are read or written at once
};

#define FORMAT OR_ZERO(ENUM(TKR_FORMAT_DEPTH24_STENCIL8))
#define OPTIONS OR_NULL((const tkr_texture_options[]){texture_options()})
#define SMALL integer_between(0, 2)
#define REGION (FLAG ? NULL : &(tkr_texture_region){SMALL, SMALL, OR_ZERO(SMALL), SMALL, SMALL})

// Room for so many pixels, or NULL if they are too many or the sizes make no sense.
static void *pixels_for(int width, int height, int layers, size_t pixel_size) {
    const double count = (double)width * height * layers;
    const bool fits = width >= 0 && height >= 0 && layers >= 0 && count <= MAX_PIXELS;
    return fits ? OR_NULL(room((size_t)count, pixel_size)) : NULL;
}

// ---- Textures

static tkr_texture make_texture(void) {
    tkr_texture_desc desc = {.kind = OR_ZERO(ENUM(TKR_TEXTURE_ARRAY)),
                             .width = SIZE,
                             .format = FORMAT,
                             .options = texture_options()};
    desc.height = desc.kind == TKR_TEXTURE_CUBE ? desc.width : SIZE;
    desc.layers = desc.kind > TKR_TEXTURE_CUBE || is_odd() ? integer_between(1, 6) : 0;
    desc.pixels = desc.layers <= 6 ? pixels_for(desc.width, desc.height, 6, PIXEL_SIZE) : NULL;
    return tkr_texture_new(OR_NULL(&desc));
}

static tkr_texture make_from_pixels(int width, int height) {
    return tkr_texture_from_pixels(width, height, pixels_for(width, height, 1, 4));
}

static tkr_texture decode(const char *bytes) {
    return tkr_texture_decode(TEXT, OR_NULL(bytes), strlen(bytes) - is_odd(), OPTIONS);
}

static const char *const *cube_paths(void) {
    const char **paths = room(6, sizeof *paths);
    for (int i = 0; i < 6; i++)
        paths[i] = i == 0 || one_in(16) ? path_to_read(IMAGE_FILE) : paths[0];
    return OR_NULL(paths);
}

static void transfer_pixels(tkr_texture texture) {
    const tkr_texture_info info = tkr_texture_get_info(texture);
    read_text(info.paths[0]);
    void *pixels = pixels_for(info.width, info.height, info.layers, PIXEL_SIZE);
    if (info.width == 0)
        pixels = room(MAX_PIXELS, PIXEL_SIZE); // a failed load has a stand-in of unknown size
    if (FLAG)
        tkr_texture_update(texture, REGION, pixels);
    else if (FLAG)
        tkr_texture_read_floats(texture, REGION, pixels);
    else
        tkr_texture_read_ints(texture, REGION, pixels);
}

static void copy_image(void) {
    tkr_image image = tkr_image_load(path_to_read(IMAGE_FILE));
    tkr_image_save(path_to_write(IMAGE_FILE), OR_NULL(&image));
    tkr_image_free(&image);
}

MAKER(TEXTURES, 3, KEEP(make_texture()));
CALL(1, KEEP(make_from_pixels(SIZE, SIZE)));
CALL(1, KEEP(decode(text_of_file(IMAGE_FILE))));
CALL(1, KEEP(tkr_texture_load_with(path_to_read(IMAGE_FILE), OPTIONS)));
CALL(1, KEEP(tkr_texture_load_cube(cube_paths())));
CALL(1, KEEP(tkr_texture_load_cube_with(cube_paths(), OPTIONS)));
CALL(4, transfer_pixels(TEXTURE));
CALL(1, tkr_texture_set_wrap(TEXTURE, ENUM(TKR_WRAP_MIRROR)));
CALL(1, tkr_texture_set_filter(TEXTURE, ENUM(TKR_FILTER_NEAREST)));
CALL(1, tkr_texture_set_mipmaps(TEXTURE, ENUM(TKR_MIPMAPS_OFF)));
CALL(1, tkr_texture_get_gl_name(TEXTURE));
CALL(1, copy_image());

// ---- Targets and viewports

static tkr_target make_target(void) {
    tkr_target_desc desc = {.colors = {FORMAT, one_in(4) ? FORMAT : 0},
                            .depth = one_in(4) ? FORMAT : 0,
                            .kind = one_in(3) ? ENUM(TKR_TEXTURE_ARRAY) : 0,
                            .samples = one_in(4) ? integer_between(2, 4) : 0,
                            .clear_color = RGBA,
                            .options = texture_options()};
    if (one_in(3))
        desc.scale = FRACTION;
    else
        desc.width = desc.height = SIZE;
    desc.layers = desc.kind == TKR_TEXTURE_ARRAY ? integer_between(1, 3) : 0;
    return tkr_target_new(OR_NULL(&desc));
}

static void read_back(int width, int height) {
    if (FLAG)
        tkr_read_pixels(SMALL, SMALL, width, height, pixels_for(width, height, 1, 4));
    else
        tkr_read_floats(SMALL, SMALL, width, height, pixels_for(width, height, 1, PIXEL_SIZE));
}

MAKER(TARGETS, 4, KEEP(make_target()));
CALL(1, tkr_target_supports(FORMAT), tkr_cube_face_view(integer_between(0, 5)));
CALL(2, tkr_target_resize(TARGET, SIZE, SIZE));
CALL(2, KEEP(tkr_target_get_color(TARGET, OR_ZERO(SMALL))));
CALL(1, KEEP(tkr_target_get_depth(TARGET)));
CALL(1, KEEP(tkr_target_take_color(TARGET, OR_ZERO(SMALL))));
CALL(1, tkr_target_get_info(TARGET), tkr_target_get_gl_name(TARGET, SMALL));
CALL(3, tkr_target_begin(TARGET), tkr_draw(DRAWABLE, CAMERA), tkr_target_end());
CALL(2, tkr_target_begin_with(TARGET, DESC(tkr_begin_options, OR_ZERO(SMALL), FLAG,
                                           one_in(4) ? EXTRA : (tkr_provider){0})));
CALL(2,
     tkr_target_begin_with(TARGET, DESC(tkr_begin_options, OR_ZERO(SMALL), FLAG, .level = SMALL)));
CALL(1, tkr_copy_depth(FLAG ? TEXTURE : tkr_target_get_depth(TARGET)));
CALL(1, tkr_texture_set_border(TEXTURE, RGBA), tkr_texture_set_anisotropy(TEXTURE, SIZE));
CALL(3, tkr_target_end());
CALL(2, tkr_viewport_begin((tkr_rect){integer_between(-4, 8), SMALL, SIZE, SIZE}));
CALL(2, tkr_viewport_end(), tkr_get_viewport());
CALL(1, tkr_clear(RGBA), tkr_clear_depth());
CALL(2, read_back(SIZE, SIZE));
