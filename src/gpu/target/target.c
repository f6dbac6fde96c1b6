// Making and resizing render targets.
#include "base/message.h"
#include "gpu/device/screen.h"
#include "gpu/target/framebuffer.h"

#include <math.h>

enum {
    SCALE_LIMIT = 16
};

// The screen's size when all targets last followed it; zero if a newer target may differ.
static tkr_size followed;

static struct target *as_target(struct resource *resource) {
    return resource ? CONTAINER_OF(resource, struct target, resource) : NULL;
}

struct target *tkr__target_resolve(tkr_target handle) {
    struct resource *resource = tkr__resolve(handle.id, KIND_TARGET);
    return resource && !resource->failed ? as_target(resource) : NULL;
}

// The textures whose handles are still the target's are marked as shared.
static void retire_textures(struct resource *resource) {
    const struct target *target = as_target(resource);
    for (int i = 0; i < target->attachment_count; i++) {
        struct resource *texture = target->textures[i] ? &target->textures[i]->resource : NULL;
        if (texture && texture->shared && tkr__peek(texture->id))
            tkr__retire(texture);
    }
}

static void free_target(struct resource *resource) {
    struct target *target = as_target(resource);
    retire_textures(resource); // one that was never published has not done so yet
    tkr__target_free_framebuffers(target);
    for (int i = 0; i < target->attachment_count; i++)
        if (target->textures[i])
            tkr__release(&target->textures[i]->resource);
    tkr__free(target);
}

// ---- Size

static int scaled(int size, float scale) {
    return (int)fmaxf(roundf((float)size * scale), 1);
}

static bool resize(struct target *target, int width, int height) {
    struct texture_size extent = {width, height, target->extent.layers};
    if (width == target->extent.width && height == target->extent.height)
        return true;
    return tkr__texture_size_check(&extent, target->textures[0]->kind, "the target") &&
           tkr__target_allocate(target, extent);
}

void tkr__target_follow_screen(struct target *target) {
    if (target->scale == 0 || target->open_passes > 0)
        return;
    const int width = scaled(tkr__screen.width, target->scale);
    const int height = scaled(tkr__screen.height, target->scale);
    if (width != target->extent.width || height != target->extent.height)
        followed.width = 0;
    resize(target, width, height);
}

void tkr__targets_follow_screen(void) {
    if (followed.width == tkr__screen.width && followed.height == tkr__screen.height)
        return;
    for (struct resource *resource = tkr__next_resource(KIND_TARGET, NULL); resource;
         resource = tkr__next_resource(KIND_TARGET, resource))
        tkr__target_follow_screen(as_target(resource));
    followed = (tkr_size){tkr__screen.width, tkr__screen.height};
}

static bool choose_size(struct target *target, const tkr_target_desc *desc) {
    const bool follows = desc->width == 0 && desc->height == 0;
    if (!REQUIRE(desc->kind != TKR_TEXTURE_3D, "a target cannot be 3D; use TKR_TEXTURE_ARRAY") ||
        !REQUIRE(!follows || desc->kind != TKR_TEXTURE_CUBE,
                 "a cube target cannot follow the window; give it a width and a height") ||
        !REQUIRE(follows || desc->scale == 0,
                 "a scale is a share of the window; leave the width and the height zero") ||
        !REQUIRE(desc->scale >= 0 && desc->scale <= (float)SCALE_LIMIT,
                 "the scale must be above 0 and at most %d", SCALE_LIMIT))
        return false;
    target->extent = (struct texture_size){desc->width, desc->height, desc->layers};
    if (follows) {
        target->scale = desc->scale > 0 ? desc->scale : 1;
        target->extent.width = scaled(tkr__screen.width, target->scale);
        target->extent.height = scaled(tkr__screen.height, target->scale);
        followed.width = 0;
    }
    return tkr__texture_size_check(&target->extent, desc->kind, "the target");
}

// ---- Formats

static bool add_format(struct target *target, tkr_format id, bool is_depth) {
    const struct format *format = tkr__format_of(id);
    if (!REQUIRE(format && (format->family == FAMILY_DEPTH) == is_depth, "%s is no %s format",
                 format ? format->name : "an unknown number", is_depth ? "depth" : "colour"))
        return false;
    if (!tkr__format_can_draw(format))
        return REJECT(TKR_CODE_UNSUPPORTED, "this driver cannot draw into %s; try %s", format->name,
                      tkr__device.has_half_float_targets ? "TKR_FORMAT_RGBA16F"
                                                         : "TKR_FORMAT_RGBA8");
    target->formats[target->attachment_count++] = format;
    return true;
}

static bool choose_colors(struct target *target, const tkr_target_desc *desc) {
    for (int i = 0; i < TKR_MAX_TARGET_COLORS; i++) {
        tkr_format id = desc->colors[i];
        if (i == 0 && id == TKR_FORMAT_DEFAULT)
            id = TKR_FORMAT_RGBA8;
        if (id == TKR_FORMAT_RGBA8 && desc->options.srgb)
            id = TKR_FORMAT_SRGBA8;
        if (id == TKR_FORMAT_DEFAULT || id == TKR_FORMAT_NONE)
            continue;
        if (!REQUIRE(i == target->color_count, "colors[%d] follows a gap; give colors[%d] a format",
                     i, target->color_count) ||
            !add_format(target, id, false))
            return false;
        target->color_count++;
    }
    const int limit = tkr__device.max_color_attachments;
    return target->color_count <= limit ||
           REJECT(TKR_CODE_LIMIT, "the target has %d colours, and this driver's limit is %d",
                  target->color_count, limit);
}

static bool choose_depth(struct target *target, tkr_format id) {
    if (id == TKR_FORMAT_NONE)
        return REQUIRE(target->color_count > 0, "a target needs a colour or depth, or both");
    return add_format(target, id == TKR_FORMAT_DEFAULT ? TKR_FORMAT_DEPTH24_STENCIL8 : id, true);
}

// ES has a limit for each format, which for floats may be no samples at all.
static int sample_limit(const struct format *format) {
    GLint limit = tkr__device.max_samples;
    if (tkr__device.is_es) {
        limit = 0;
        glGetInternalformativ(GL_RENDERBUFFER, format->internal, GL_SAMPLES, 1, &limit);
    }
    return limit > 1 ? limit : 1;
}

static bool choose_samples(struct target *target, int samples) {
    if (!REQUIRE(samples >= 0, "samples is %d; give 0 for none, or a number such as 4", samples))
        return false;
    target->samples = samples > 1 ? samples : 1;
    for (int i = 0; i < target->attachment_count && samples > 1; i++) {
        const struct format *format = target->formats[i];
        if (!REQUIRE(!tkr__format_is_integer(format),
                     "samples of %s cannot be averaged; leave `samples` zero", format->name))
            return false;
        if (target->samples > sample_limit(format))
            target->samples = sample_limit(format);
    }
    return true;
}

// ---- Making

static bool add_texture(struct target *target, int index, const tkr_target_desc *desc) {
    const struct format *format = target->formats[index];
    struct texture *texture = tkr__texture_create(desc->kind);
    target->textures[index] = texture;
    if (!texture)
        return false;
    texture->is_target = true;
    texture->resource.shared = true;
    if (format->family != FAMILY_DEPTH) {
        texture->wanted = desc->options;
    } else if (desc->options.wrap == TKR_WRAP_BORDER) { // as a shadow map wants
        texture->wanted.wrap = TKR_WRAP_BORDER;
        memcpy(texture->wanted.border, desc->options.border, sizeof desc->options.border);
    }
    // One set of options serves all the colours, so those of integers take just the wrapping.
    if (!tkr__format_is_integer(format) && !tkr__options_suit(&texture->wanted, format))
        return false;
    tkr__retain(&texture->resource);
    return tkr__publish(&texture->resource) != FAILED_ID;
}

static bool build(struct target *target, const tkr_target_desc *desc) {
    if (!choose_size(target, desc) || !choose_colors(target, desc) ||
        !choose_depth(target, desc->depth) || !choose_samples(target, desc->samples) ||
        !tkr__options_are_known(&desc->options) ||
        !REQUIRE(!desc->options.flip, "only an image file can be flipped, not a target") ||
        !REQUIRE(glms_vec4_isvalid(desc->clear_color), "the clear colour holds NaN or infinity"))
        return false;
    memcpy(target->clear_color, desc->clear_color.raw, sizeof target->clear_color);
    for (int i = 0; i < target->attachment_count; i++)
        if (!add_texture(target, i, desc))
            return false;
    target->layers = tkr__allocate((size_t)target->extent.layers, sizeof *target->layers);
    return target->layers && tkr__target_allocate(target, target->extent);
}

tkr_target tkr_target_new_(tkr_site site, const tkr_target_desc *desc) {
    static const struct resource_class class = {KIND_TARGET, free_target, retire_textures};
    static const tkr_target_desc defaults;
    struct target *target = ENTER(site) ? NEW(struct target) : NULL;
    if (!target)
        return (tkr_target){FAILED_ID};
    tkr__resource_init(&target->resource, &class);
    tkr__notice_attached_screen();
    if (!build(target, desc ? desc : &defaults)) {
        tkr__release(&target->resource);
        return (tkr_target){FAILED_ID};
    }
    return (tkr_target){tkr__publish(&target->resource)};
}

bool tkr_target_supports_(tkr_site site, tkr_format format) {
    const struct format *known = ENTER_QUERY(site) ? tkr__format_of(format) : NULL;
    return known && tkr__format_can_draw(known);
}

bool tkr_target_resize_(tkr_site site, tkr_target handle, int width, int height) {
    struct target *target = ENTER(site) ? tkr__target_resolve(handle) : NULL;
    if (target && target->open_passes > 0)
        return REJECT(TKR_CODE_WRONG_STATE, "the target is begun; resize it after tkr_target_end");
    if (!target || !resize(target, width, height))
        return false;
    target->scale = 0;
    return true;
}

// ---- Parts

static struct texture *find_color(tkr_target handle, int index) {
    const struct target *target = tkr__target_resolve(handle);
    if (!target || !REQUIRE(index >= 0 && index < target->color_count,
                            "there is no colour %d; the target has %d, counted from 0", index,
                            target->color_count))
        return NULL;
    return target->textures[index];
}

static tkr_texture handle_of(const struct texture *texture) {
    return (tkr_texture){texture ? texture->resource.id : FAILED_ID};
}

tkr_texture tkr_target_get_color_(tkr_site site, tkr_target target, int index) {
    return handle_of(ENTER_QUERY(site) ? find_color(target, index) : NULL);
}

tkr_texture tkr_target_take_color_(tkr_site site, tkr_target target, int index) {
    struct texture *texture = ENTER(site) ? find_color(target, index) : NULL;
    if (texture)
        texture->resource.shared = false;
    return handle_of(texture);
}

tkr_texture tkr_target_get_depth_(tkr_site site, tkr_target handle) {
    const struct target *target = ENTER_QUERY(site) ? tkr__target_resolve(handle) : NULL;
    const bool has_depth = target && REQUIRE(target->attachment_count > target->color_count,
                                             "the target was made with no depth");
    return handle_of(has_depth ? target->textures[target->color_count] : NULL);
}

tkr_target_info tkr_target_get_info_(tkr_site site, tkr_target handle) {
    const struct target *target = ENTER_QUERY(site) ? tkr__target_resolve(handle) : NULL;
    if (!target)
        return (tkr_target_info){0};
    return (tkr_target_info){
        .width = target->extent.width,
        .height = target->extent.height,
        .layers = target->extent.layers,
        .samples = target->samples,
        .color_count = target->color_count,
        .has_depth = target->attachment_count > target->color_count,
    };
}

bool tkr__target_has_layer(const struct target *target, int layer) {
    return REQUIRE(layer >= 0 && layer < target->extent.layers,
                   "there is no layer %d; the target has %d, counted from 0", layer,
                   target->extent.layers);
}

uint32_t tkr_target_get_gl_name_(tkr_site site, tkr_target handle, int layer) {
    const struct target *target = ENTER_QUERY(site) ? tkr__target_resolve(handle) : NULL;
    return target && tkr__target_has_layer(target, layer) ? target->layers[layer].drawn : 0;
}
