// The textures for a file's maps.
#include "asset/model/maps.h"
#include "base/call.h"
#include "base/io/file.h"
#include "content/model/model.h"
#include "gpu/texture/picture.h"
#include "gpu/texture/storage.h"

static tkr_texture_options options_for(const struct model_map *map, tkr_texture_options use) {
    static const tkr_wrap wraps[] = {
        [MAP_REPEAT] = TKR_WRAP_REPEAT,
        [MAP_CLAMP] = TKR_WRAP_CLAMP,
        [MAP_MIRROR] = TKR_WRAP_MIRROR,
    };
    return (tkr_texture_options){
        .wrap = wraps[map->wrap[0]],
        .wrap_v = wraps[map->wrap[1]],
        .filter = map->is_pixelated ? TKR_FILTER_NEAREST : TKR_FILTER_DEFAULT,
        .mipmaps = map->mipmaps,
        .srgb = use.srgb,
        .transparent = use.transparent,
        .alpha_cutoff = use.alpha_cutoff,
    };
}

static tkr_texture load_as_it_is(const struct model_image *image,
                                 const tkr_texture_options *options) {
    if (image->path)
        return tkr_texture_load_with_(tkr__call.site, image->path, options);
    return tkr_texture_decode_(tkr__call.site, image->name, image->bytes, image->size, options);
}

// NULL after a message.
static struct picture *read_picture(const struct model_image *image) {
    if (!image->path)
        return tkr__picture_decode(image->bytes, image->size, image->name);
    struct file file;
    struct picture *picture = tkr__file_read(&file, image->path, "image", FILE_SIZE_LIMIT)
                                  ? tkr__picture_decode(file.bytes, file.size, file.path)
                                  : NULL;
    tkr__file_free(&file);
    return picture;
}

static tkr_texture convert(enum material_map kind, const struct image *image,
                           const tkr_texture_options *options) {
    uint8_t *pixels = tkr__map_convert(kind, image);
    if (!pixels)
        return (tkr_texture){FAILED_ID};
    const tkr_texture_desc desc = {
        .width = image->width, .height = image->height, .pixels = pixels, .options = *options};
    const tkr_texture texture = tkr_texture_new_(tkr__call.site, &desc);
    tkr__free(pixels);
    return texture;
}

// While the picture is held, a texture made from the same bytes does not decode them again.
static tkr_texture load_by_contents(enum material_map kind, const struct model_image *image,
                                    const tkr_texture_options *options) {
    struct picture *picture = read_picture(image);
    if (!picture)
        return tkr__texture_publish(tkr__texture_create(TKR_TEXTURE_2D));
    const tkr_texture texture = tkr__map_needs_conversion(kind, &picture->image)
                                    ? convert(kind, &picture->image, options)
                                    : load_as_it_is(image, options);
    tkr__picture_release(picture);
    return texture;
}

static bool is_ambiguous(enum material_map kind) {
    return kind == MAP_BUMP || kind == MAP_OPACITY;
}

static tkr_texture load(const struct model_data *data, enum material_map kind, uint32_t image,
                        const tkr_texture_options *options) {
    static const uint8_t straight_out[] = {128, 128, 255, 255};
    if (image == MODEL_NONE)
        return tkr_texture_from_pixels_(tkr__call.site, 1, 1, straight_out);
    if (is_ambiguous(kind))
        return load_by_contents(kind, &data->images.items[image], options);
    return load_as_it_is(&data->images.items[image], options);
}

struct resource *tkr__model_texture(struct material_maker *maker, enum material_map kind,
                                    const struct model_map *map, tkr_texture_options use) {
    struct model *model = maker->model;
    const uint32_t key[] = {
        map->image,        is_ambiguous(kind) ? kind : MAP_COLOR,
        map->wrap[0],      map->wrap[1],
        map->is_pixelated, use.srgb,
        use.transparent,   (uint32_t)ceilf(use.alpha_cutoff * UINT8_MAX),
        map->mipmaps,
    };
    uint32_t *place = tkr__names_slot(&maker->made, key, sizeof key);
    if (!place || *place != MODEL_NONE)
        return place ? model->others.items[*place] : NULL;
    *place = (uint32_t)model->others.count;
    const tkr_texture_options options = options_for(map, use);
    return tkr__own(&model->others, load(&model->source->data, kind, map->image, &options).id);
}
