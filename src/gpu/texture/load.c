// Textures from image files.
#include "base/io/file.h"
#include "base/message.h"
#include "gpu/texture/picture.h"
#include "gpu/texture/storage.h"

#include <stdio.h>

static const struct format *format_for(const struct texture *texture, const struct image *image) {
    if (image->hdr)
        return tkr__format_of(TKR_FORMAT_RGBA16F);
    return tkr__format_of(texture->wanted.srgb ? TKR_FORMAT_SRGBA8 : TKR_FORMAT_RGBA8);
}

static bool write_image(struct texture *texture, const struct image *image, int layer) {
    const tkr_texture_region region = {0, 0, layer, image->width, image->height, 1};
    const uint8_t *pixels = image->hdr ? (const uint8_t *)image->hdr : image->rgba;
    const size_t height = (size_t)image->height;
    const size_t row_size = (size_t)image->width * texture->format->size;
    // Other textures may share the image, so it is a copy that is flipped.
    uint8_t *flipped = texture->wanted.flip ? tkr__duplicate(pixels, height * row_size) : NULL;
    if (flipped)
        tkr__flip_rows(flipped, row_size, height);
    const bool is_written = (flipped || !texture->wanted.flip) &&
                            tkr__texture_write(texture, &region, flipped ? flipped : pixels);
    tkr__free(flipped);
    return is_written;
}

// Gives the texture these pictures, one for each layer, and takes over their references.
static bool show_pictures(struct texture *texture, struct picture *pictures[], int count,
                          const char *name) {
    const struct image *first = &pictures[0]->image;
    const struct format *format = format_for(texture, first);
    struct texture_size extent = {first->width, first->height, count};
    char what[1024];
    snprintf(what, sizeof what, "the image \"%s\"", name);
    if (!tkr__texture_size_check(&extent, texture->kind, what) ||
        !tkr__options_suit(&texture->wanted, format) ||
        !tkr__texture_allocate(texture, format, extent))
        return false;

    for (int i = 0; i < count; i++) {
        if (!write_image(texture, &pictures[i]->image, i)) {
            tkr__texture_discard(texture);
            return false;
        }
        tkr__picture_release(texture->files[i].picture);
        texture->files[i].picture = tkr__picture_keep(pictures[i]);
        pictures[i] = NULL;
    }
    return true;
}

// Also notes where the file was found.
static struct picture *read_picture(struct texture_file *source) {
    struct file file = {0};
    if (!tkr__file_read(&file, source->path, "image", FILE_SIZE_LIMIT))
        return NULL;
    struct picture *picture = tkr__picture_decode(file.bytes, file.size, file.path);
    char *asked_for = source->path;
    source->path = file.path;
    file.path = asked_for;
    tkr__file_free(&file);
    return picture;
}

static bool is_alike(const struct image *a, const struct image *b) {
    return a->width == b->width && a->height == b->height && !a->hdr == !b->hdr;
}

static const char *range_of(const struct image *image) {
    return image->hdr ? " in HDR" : "";
}

static bool faces_agree(const struct texture *texture, struct picture *const pictures[]) {
    // The face that differs may be the first, so compare with one that agrees with its neighbour.
    const int model = is_alike(&pictures[1]->image, &pictures[2]->image) ? 1 : 0;
    const struct image *usual = &pictures[model]->image;
    for (int i = 0; i < CUBE_FACES; i++) {
        const struct image *face = &pictures[i]->image;
        if (face->width != face->height) {
            tkr__error(TKR_CODE_BAD_IMAGE,
                       "the cube face \"%s\" is %d by %d; crop or scale it to a square",
                       texture->files[i].path, face->width, face->height);
            return false;
        }
    }
    for (int i = 0; i < CUBE_FACES; i++) {
        const struct image *face = &pictures[i]->image;
        if (!is_alike(face, usual)) {
            tkr__error(TKR_CODE_BAD_IMAGE,
                       "the cube face \"%s\" is %d by %d%s, but \"%s\" is %d by %d%s; save all six "
                       "alike",
                       texture->files[i].path, face->width, face->height, range_of(face),
                       texture->files[model].path, usual->width, usual->height, range_of(usual));
            return false;
        }
    }
    return true;
}

static bool read_files(struct texture *texture) {
    const int count = texture->file_count;
    struct picture *pictures[CUBE_FACES] = {0};
    bool is_good = count > 0;
    for (int i = 0; i < count && is_good; i++) {
        pictures[i] = read_picture(&texture->files[i]);
        is_good = pictures[i] != NULL;
    }
    is_good = is_good && (count != CUBE_FACES || faces_agree(texture, pictures)) &&
              show_pictures(texture, pictures, count, texture->files[0].path);
    for (int i = 0; i < count; i++)
        tkr__picture_release(pictures[i]);
    return is_good;
}

static bool reload_watched(struct watch *watch) {
    return tkr__texture_reload(CONTAINER_OF(watch, struct texture, watch));
}

bool tkr__texture_reload(struct texture *texture) {
    tkr__watch_begin_load(&texture->watch, reload_watched);
    const bool is_good = read_files(texture);
    texture->is_updated &= !is_good;
    const char *paths[CUBE_FACES];
    for (int i = 0; i < CUBE_FACES; i++)
        paths[i] = texture->files[i].path;
    tkr__watch_end_load(&texture->watch, paths, (size_t)texture->file_count);
    return is_good;
}

static bool take_options(struct texture *texture, const tkr_texture_options *options) {
    if (!options)
        return true;
    if (!tkr__options_are_known(options))
        return false;
    texture->wanted = *options;
    tkr__texture_apply_options(texture);
    return true;
}

static bool take_paths(struct texture *texture, const char *const paths[], int count) {
    for (int i = 0; i < count; i++) {
        if (!REQUIRE(paths && paths[i], "%s",
                     count == 1 ? "the path is NULL" : "a cube map needs six paths, none NULL"))
            return false;
        texture->files[i].path = tkr__copy_string(paths[i]);
        if (!texture->files[i].path)
            return false;
    }
    texture->file_count = count;
    return true;
}

static tkr_texture load(tkr_texture_kind kind, const char *const paths[],
                        const tkr_texture_options *options) {
    struct texture *texture = tkr__texture_create(kind);
    if (texture && take_options(texture, options) &&
        take_paths(texture, paths, kind == TKR_TEXTURE_CUBE ? CUBE_FACES : 1))
        tkr__texture_reload(texture);
    return tkr__texture_publish(texture);
}

tkr_texture tkr_texture_load_(tkr_site site, const char *path) {
    return ENTER(site) ? load(TKR_TEXTURE_2D, &path, NULL) : tkr__texture_publish(NULL);
}

tkr_texture tkr_texture_load_with_(tkr_site site, const char *path,
                                   const tkr_texture_options *options) {
    return ENTER(site) ? load(TKR_TEXTURE_2D, &path, options) : tkr__texture_publish(NULL);
}

tkr_texture tkr_texture_load_cube_(tkr_site site, const char *const paths[6]) {
    return ENTER(site) ? load(TKR_TEXTURE_CUBE, paths, NULL) : tkr__texture_publish(NULL);
}

tkr_texture tkr_texture_load_cube_with_(tkr_site site, const char *const paths[6],
                                        const tkr_texture_options *options) {
    return ENTER(site) ? load(TKR_TEXTURE_CUBE, paths, options) : tkr__texture_publish(NULL);
}

tkr_texture tkr_texture_decode_(tkr_site site, const char *name, const void *bytes, size_t size,
                                const tkr_texture_options *options) {
    struct texture *texture = ENTER(site) ? tkr__texture_create(TKR_TEXTURE_2D) : NULL;
    if (texture && take_options(texture, options) && REQUIRE(bytes, "the bytes are NULL")) {
        const char *label = name ? name : "(in memory)";
        struct picture *picture = tkr__picture_decode(bytes, size, label);
        if (picture)
            show_pictures(texture, &picture, 1, label);
        tkr__picture_release(picture);
    }
    return tkr__texture_publish(texture);
}
