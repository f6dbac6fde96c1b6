// Drawing into a mipmap level. From its begin to its end, the level is a small target of its own.
#include "base/message.h"
#include "gpu/target/framebuffer.h"

struct level_target {
    struct target target;
    struct target *whole; // owns the textures, and is not resized meanwhile; holds a reference
};

static void free_level(struct resource *resource) {
    struct level_target *self = (struct level_target *)resource;
    tkr__target_free_framebuffers(&self->target);
    self->whole->open_passes--;
    tkr__release(&self->whole->resource);
    tkr__free(self);
}

static bool has_level(const struct target *whole, int level) {
    int count = 0;
    for (int sides = whole->extent.width | whole->extent.height; sides > 0; sides /= 2)
        count++;
    bool has_mipmaps = whole->color_count > 0;
    for (int i = 0; i < whole->color_count; i++)
        has_mipmaps &= whole->textures[i]->options.mipmaps == TKR_MIPMAPS_ON;
    return REQUIRE(has_mipmaps,
                   "the target has no mipmaps; make it with .options.mipmaps = TKR_MIPMAPS_ON") &&
           REQUIRE(whole->samples == 1, "a multisampled target can be drawn only at level 0") &&
           REQUIRE(level >= 0 && level < count,
                   "there is no level %d; the target has %d, counted from 0", level, count);
}

// The levels get their storage when they are first made from level 0.
static void take_over_mipmaps(struct texture *texture) {
    const GLuint previous = tkr__texture_edit_begin(texture);
    tkr__texture_refresh_mipmaps(texture);
    tkr__texture_edit_end(texture, previous);
    texture->has_drawn_mipmaps = true;
}

static int side_at(int side, int level) {
    return side >> level > 0 ? side >> level : 1;
}

struct target *tkr__target_of_level(struct target *whole, int layer, int level) {
    static const struct resource_class class = {KIND_TARGET, free_level};
    struct level_target *self = has_level(whole, level) ? NEW(struct level_target) : NULL;
    if (!self)
        return NULL;
    struct target *target = &self->target;
    tkr__resource_init(&target->resource, &class);
    self->whole = whole;
    tkr__retain(&whole->resource);
    whole->open_passes++;

    target->extent =
        (struct texture_size){side_at(whole->extent.width, level),
                              side_at(whole->extent.height, level), whole->extent.layers};
    target->samples = 1;
    target->color_count = target->attachment_count = whole->color_count;
    memcpy(target->clear_color, whole->clear_color, sizeof target->clear_color);
    for (int i = 0; i < whole->color_count; i++) {
        target->formats[i] = whole->formats[i];
        target->textures[i] = whole->textures[i];
        take_over_mipmaps(whole->textures[i]);
    }
    target->layers = tkr__allocate((size_t)target->extent.layers, sizeof *target->layers);
    if (target->layers && tkr__target_build_level(target, layer, level))
        return target;
    tkr__release(&target->resource);
    return NULL;
}
