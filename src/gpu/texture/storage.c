// A texture's GL object: its format, its size, its storage, and writing pixels into it.
#include "gpu/texture/storage.h"

#include "base/assert.h"
#include "base/message.h"
#include "gpu/device/gl_state.h"
#include "gpu/texture/picture.h"
#include "gpu/texture/transparent.h"

#include <math.h>

// Drivers and 32-bit targets measure an image with an int.
static const uint64_t byte_limit = INT32_MAX;

static const struct {
    GLenum target;
    GLenum binding;
    enum sampler_shape shape;
    const int *side_limit;
    const int *layer_limit; // NULL where the kind fixes the number of layers
} kinds[] = {
    [TKR_TEXTURE_2D] = {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, SAMPLER_2D,
                        &tkr__device.max_texture_size},
    [TKR_TEXTURE_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, SAMPLER_CUBE,
                          &tkr__device.max_cube_size},
    [TKR_TEXTURE_3D] = {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D, SAMPLER_3D, &tkr__device.max_3d_size,
                        &tkr__device.max_3d_size},
    [TKR_TEXTURE_ARRAY] = {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, SAMPLER_2D_ARRAY,
                           &tkr__device.max_texture_size, &tkr__device.max_array_layers},
};

GLenum tkr__texture_gl_target(const struct texture *texture) {
    return kinds[texture->kind].target;
}

GLuint tkr__texture_edit_begin(const struct texture *texture) {
    const GLuint previous = tkr__gl_binding_to_keep(kinds[texture->kind].binding);
    glBindTexture(kinds[texture->kind].target, texture->name);
    return previous;
}

void tkr__texture_edit_end(const struct texture *texture, GLuint previous) {
    glBindTexture(kinds[texture->kind].target, previous);
}

// 3D and array textures take all their layers in one call.
static bool is_stacked(tkr_texture_kind kind) {
    return kinds[kind].layer_limit != NULL;
}

static GLenum face_target(const struct texture *texture, int layer) {
    return texture->kind == TKR_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer
                                             : GL_TEXTURE_2D;
}

// ---- Formats

#define FORMAT(name, ...) \
    [TKR_FORMAT_##name] = {TKR_FORMAT_##name, "TKR_FORMAT_" #name, __VA_ARGS__}

static const struct format formats[] = {
    FORMAT(R8, FAMILY_BYTE, GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1),
    FORMAT(RG8, FAMILY_BYTE, GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2),
    FORMAT(RGB8, FAMILY_BYTE, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3),
    FORMAT(RGBA8, FAMILY_BYTE, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4),
    FORMAT(SRGBA8, FAMILY_BYTE, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4),
    FORMAT(R16F, FAMILY_HALF, GL_R16F, GL_RED, GL_FLOAT, 4),
    FORMAT(RG16F, FAMILY_HALF, GL_RG16F, GL_RG, GL_FLOAT, 8),
    FORMAT(RGBA16F, FAMILY_HALF, GL_RGBA16F, GL_RGBA, GL_FLOAT, 16),
    FORMAT(R32F, FAMILY_FLOAT, GL_R32F, GL_RED, GL_FLOAT, 4),
    FORMAT(RG32F, FAMILY_FLOAT, GL_RG32F, GL_RG, GL_FLOAT, 8),
    FORMAT(RGB32F, FAMILY_FLOAT, GL_RGB32F, GL_RGB, GL_FLOAT, 12),
    FORMAT(RGBA32F, FAMILY_FLOAT, GL_RGBA32F, GL_RGBA, GL_FLOAT, 16),
    FORMAT(R8UI, FAMILY_UINT, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1),
    FORMAT(RGBA8UI, FAMILY_UINT, GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4),
    FORMAT(R16UI, FAMILY_UINT, GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2),
    FORMAT(R32UI, FAMILY_UINT, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4),
    FORMAT(RG32UI, FAMILY_UINT, GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8),
    FORMAT(RGBA32UI, FAMILY_UINT, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16),
    FORMAT(R32I, FAMILY_INT, GL_R32I, GL_RED_INTEGER, GL_INT, 4),
    FORMAT(RG32I, FAMILY_INT, GL_RG32I, GL_RG_INTEGER, GL_INT, 8),
    FORMAT(RGBA32I, FAMILY_INT, GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16),
    FORMAT(DEPTH24, FAMILY_DEPTH, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4),
    FORMAT(DEPTH32F, FAMILY_DEPTH, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4),
    FORMAT(DEPTH24_STENCIL8, FAMILY_DEPTH, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL,
           GL_UNSIGNED_INT_24_8, 4),
};

const struct format *tkr__format_of(tkr_format id) {
    return (size_t)id < COUNT_OF(formats) && formats[id].name ? &formats[id] : NULL;
}

bool tkr__format_can_draw(const struct format *format) {
    if (format->family == FAMILY_HALF)
        return tkr__device.has_half_float_targets;
    if (format->family == FAMILY_FLOAT)
        return tkr__device.has_float_targets && format->layout != GL_RGB;
    return true;
}

bool tkr__format_can_filter(const struct format *format) {
    return format->family == FAMILY_FLOAT ? tkr__device.has_float_filtering
                                          : !tkr__format_is_integer(format);
}

// ES makes mipmaps only of what it could draw into.
bool tkr__format_can_mipmap(const struct format *format) {
    return format->family != FAMILY_DEPTH && tkr__format_can_filter(format) &&
           (!tkr__device.is_es || tkr__format_can_draw(format));
}

GLenum tkr__format_attachment(const struct format *format, int index) {
    if (format->family != FAMILY_DEPTH)
        return GL_COLOR_ATTACHMENT0 + (GLenum)index;
    return format->layout == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

// ---- Sizes

bool tkr__texture_size_check(struct texture_size *extent, tkr_texture_kind kind, const char *what) {
    if (!REQUIRE((size_t)kind < COUNT_OF(kinds), "the kind of %s is no tkr_texture_kind", what))
        return false;
    const int fixed_layers = kind == TKR_TEXTURE_CUBE ? CUBE_FACES : 1;
    const int side_limit = *kinds[kind].side_limit;
    const int layer_limit = is_stacked(kind) ? *kinds[kind].layer_limit : fixed_layers;
    if (!is_stacked(kind) && extent->layers == 0)
        extent->layers = fixed_layers;
    return REQUIRE(extent->width > 0 && extent->height > 0,
                   "%s is %d by %d; its width and height must be at least 1", what, extent->width,
                   extent->height) &&
           REQUIRE(extent->layers > 0, "%s has %d layers; set `layers` to at least 1", what,
                   extent->layers) &&
           REQUIRE(is_stacked(kind) || extent->layers == fixed_layers,
                   "%s has %d layers; set its kind to TKR_TEXTURE_ARRAY, or leave `layers` zero",
                   what, extent->layers) &&
           REQUIRE(kind != TKR_TEXTURE_CUBE || extent->width == extent->height,
                   "%s is %d by %d, but the faces of a cube map must be square", what,
                   extent->width, extent->height) &&
           ((extent->width <= side_limit && extent->height <= side_limit) ||
            REJECT(TKR_CODE_LIMIT,
                   "%s is %d by %d, and this driver's limit is %d a side; make it smaller", what,
                   extent->width, extent->height, side_limit)) &&
           (extent->layers <= layer_limit ||
            REJECT(TKR_CODE_LIMIT, "%s has %d layers, and this driver's limit is %d; use fewer",
                   what, extent->layers, layer_limit));
}

static bool check_span(int first, int *count, int size, const char *unit) {
    const int asked = *count;
    const bool starts_inside = first >= 0 && first < size;
    if (starts_inside && asked == 0)
        *count = size - first;
    return REQUIRE(starts_inside && *count > 0 && *count <= size - first,
                   "a region of %d %s from %d sticks out of the texture, which has %d", asked, unit,
                   first, size);
}

bool tkr__region_check(tkr_texture_region *checked, const tkr_texture_region *region,
                       const struct texture *texture) {
    *checked = region ? *region : (tkr_texture_region){0};
    return check_span(checked->x, &checked->width, texture->width, "columns") &&
           check_span(checked->y, &checked->height, texture->height, "rows") &&
           check_span(checked->layer, &checked->layers, texture->layers, "layers");
}

// ---- Storage

static void set_format(struct texture *texture, const struct format *format,
                       struct texture_size extent) {
    static const enum scalar scalars[FAMILY_DEPTH + 1] = {
        [FAMILY_INT] = SCALAR_INT, [FAMILY_UINT] = SCALAR_UINT};
    texture->format = format;
    texture->width = extent.width;
    texture->height = extent.height;
    texture->layers = extent.layers;
    texture->sampler = tkr__sampler_type(kinds[texture->kind].shape, scalars[format->family],
                                         format->family == FAMILY_DEPTH);
}

void tkr__texture_discard(struct texture *texture) {
    glDeleteTextures(1, &texture->name);
    glDeleteSamplers(1, &texture->comparer);
    texture->name = 0;
    texture->comparer = 0;
    texture->resource.failed = true;
    set_format(texture, tkr__format_of(TKR_FORMAT_RGBA8), (struct texture_size){0});
    tkr__texture_apply_options(texture);
}

static void free_texture(struct resource *resource) {
    struct texture *texture = CONTAINER_OF(resource, struct texture, resource);
    tkr__texture_discard(texture);
    tkr__watch_free(&texture->watch);
    for (int i = 0; i < CUBE_FACES; i++) {
        tkr__free(texture->files[i].path);
        tkr__picture_release(texture->files[i].picture);
    }
    tkr__free(texture);
}

struct texture *tkr__texture_create(tkr_texture_kind kind) {
    static const struct resource_class class = {KIND_TEXTURE, free_texture};
    struct texture *texture = NEW(struct texture);
    if (!texture)
        return NULL;
    tkr__resource_init(&texture->resource, &class);
    texture->kind = (size_t)kind < COUNT_OF(kinds) ? kind : TKR_TEXTURE_2D;
    tkr__texture_discard(texture);
    return texture;
}

static void specify(struct texture *texture) {
    const struct format *format = texture->format;
    if (!texture->name)
        glGenTextures(1, &texture->name);
    const GLuint previous = tkr__texture_edit_begin(texture);
    const struct pixel_store store = tkr__pixel_store_begin(TO_GL);
    if (is_stacked(texture->kind))
        glTexImage3D(tkr__texture_gl_target(texture), 0, (GLint)format->internal, texture->width,
                     texture->height, texture->layers, 0, format->layout, format->type, NULL);
    else
        for (int layer = 0; layer < texture->layers; layer++)
            glTexImage2D(face_target(texture, layer), 0, (GLint)format->internal, texture->width,
                         texture->height, 0, format->layout, format->type, NULL);
    tkr__pixel_store_end(&store);
    tkr__texture_edit_end(texture, previous);
}

bool tkr__texture_allocate(struct texture *texture, const struct format *format,
                           struct texture_size extent) {
    const uint64_t bytes =
        (uint64_t)extent.width * (uint64_t)extent.height * (uint64_t)extent.layers * format->size;
    set_format(texture, format, extent);
    if (bytes <= byte_limit)
        specify(texture);
    if (bytes > byte_limit || tkr__gl_ran_out(bytes)) {
        tkr__reject(TKR_CODE_LIMIT,
                    "there is no room for %s, at %d by %d by %d pixels of %s; make it smaller",
                    texture->file_count ? texture->files[0].path : "the texture", extent.width,
                    extent.height, extent.layers, format->name);
        tkr__texture_discard(texture);
        return false;
    }
    texture->resource.failed = false;
    texture->has_drawn_mipmaps = false;
    texture->mipmaps_are_stale = true;
    tkr__texture_apply_options(texture);
    return true;
}

void tkr__texture_attach(const struct texture *texture, int index, int layer, int level) {
    ASSERT(layer >= 0 && layer < texture->layers);
    const GLenum attachment = tkr__format_attachment(texture->format, index);
    if (is_stacked(texture->kind))
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture->name, level, layer);
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, face_target(texture, layer),
                               texture->name, level);
}

// ---- Pixels

static void write_layer(const struct texture *texture, const tkr_texture_region *region, int layer,
                        const void *pixels) {
    const struct format *format = texture->format;
    if (is_stacked(texture->kind))
        glTexSubImage3D(tkr__texture_gl_target(texture), 0, region->x, region->y, layer,
                        region->width, region->height, 1, format->layout, format->type, pixels);
    else
        glTexSubImage2D(face_target(texture, layer), 0, region->x, region->y, region->width,
                        region->height, format->layout, format->type, pixels);
}

// ES takes 24-bit depth only as integers, with any stencil in the lowest byte.
static void pack_depth(uint32_t *packed, const float *depths, size_t count, GLenum type) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t depth = (uint32_t)lround(fmin(fmax(depths[i], 0), 1) * 0xFFFFFF);
        packed[i] = depth << 8 | (type == GL_UNSIGNED_INT ? depth >> 16 : 0);
    }
}

static bool is_whole_transparent_picture(const struct texture *texture,
                                         const tkr_texture_region *region) {
    const tkr_format format = texture->format->id;
    return texture->wanted.transparent && texture->kind == TKR_TEXTURE_2D &&
           (format == TKR_FORMAT_RGBA8 || format == TKR_FORMAT_SRGBA8) &&
           region->width == texture->width && region->height == texture->height;
}

// Every level is written, so that mipmaps can be switched on later. False if memory ran out.
static bool write_transparent(struct texture *texture, const uint8_t *rgba) {
    const struct format *format = texture->format;
    struct mipmap_chain chain;
    if (!tkr__mipmap_chain_make(&chain, rgba, texture->width, texture->height,
                                format->id == TKR_FORMAT_SRGBA8, texture->wanted.alpha_cutoff))
        return false;
    const GLuint previous = tkr__texture_edit_begin(texture);
    const struct pixel_store store = tkr__pixel_store_begin(TO_GL);
    for (int i = 0; i < chain.count; i++)
        glTexImage2D(GL_TEXTURE_2D, i, (GLint)format->internal, chain.levels[i].width,
                     chain.levels[i].height, 0, format->layout, format->type,
                     chain.levels[i].texels);
    tkr__pixel_store_end(&store);
    tkr__texture_edit_end(texture, previous);
    tkr__mipmap_chain_free(&chain);
    texture->mipmaps_are_stale = false;
    return true;
}

bool tkr__texture_write(struct texture *texture, const tkr_texture_region *region,
                        const void *pixels) {
    ASSERT(texture->name && region->layer + region->layers <= texture->layers);
    if (pixels && is_whole_transparent_picture(texture, region))
        return write_transparent(texture, pixels);
    const struct format *format = texture->format;
    const size_t count = (size_t)region->width * (size_t)region->height;
    const bool needs_packing = format->family == FAMILY_DEPTH && format->type != GL_FLOAT;
    void *staging = !pixels || needs_packing ? tkr__allocate(count, format->size) : NULL;
    if (!staging && (!pixels || needs_packing))
        return false;

    const GLuint previous = tkr__texture_edit_begin(texture);
    const struct pixel_store store = tkr__pixel_store_begin(TO_GL);
    for (int i = 0; i < region->layers; i++) {
        const void *layer = pixels ? (const char *)pixels + (size_t)i * count * format->size : NULL;
        if (layer && needs_packing)
            pack_depth(staging, layer, count, format->type);
        write_layer(texture, region, region->layer + i, staging ? staging : layer);
    }
    tkr__pixel_store_end(&store);
    tkr__texture_edit_end(texture, previous);
    tkr__free(staging);
    texture->mipmaps_are_stale = true;
    return true;
}
