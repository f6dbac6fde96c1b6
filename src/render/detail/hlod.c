// The public calls of HLOD.
#include "render/detail/hlod.h"
#include "base/message.h"
#include "render/detail/detail.h"

static void free_hlod(struct resource *resource) {
    struct hlod *hlod = (struct hlod *)resource;
    tkr__hlod_forget_scene(hlod);
    tkr__job_free(hlod->job);
    ARRAY_EACH (struct proxy_batch, merged, &hlod->batches)
        ARRAY_FREE(&merged->pieces);
    ARRAY_FREE(&hlod->batches);
    ARRAY_FREE(&hlod->replaced);
    ARRAY_FREE(&hlod->open);
    ARRAY_FREE(&hlod->pending);
    ARRAY_FREE(&hlod->words);
    tkr__free(hlod);
}

static bool is_size(float number, const char *name) {
    return REQUIRE(number >= 0 && isfinite(number), "%s is %g; it must be finite and not negative",
                   name, number);
}

static bool is_valid(const tkr_hlod_desc *desc) {
    return REQUIRE(
               desc->cell_size > 0 && desc->cell_size < 1e15F,
               "cell_size is %g; give the side of a cell in world units, above 0 and below 1e15",
               desc->cell_size) &&
           is_size(desc->screen_size, "screen_size") && is_size(desc->max_error, "max_error") &&
           REQUIRE(desc->budget_ms >= 0, "budget_ms is %g; it must not be negative",
                   desc->budget_ms);
}

static tkr_hlod_desc with_defaults(const tkr_hlod_desc *desc) {
    return (tkr_hlod_desc){
        .cell_size = desc->cell_size,
        .screen_size = desc->screen_size > 0 ? desc->screen_size : 0.15F,
        .max_error = desc->max_error > 0 ? desc->max_error : DEFAULT_MAX_ERROR,
        .budget_ms = desc->budget_ms > 0 ? desc->budget_ms : 1,
        .memory_limit = desc->memory_limit > 0 ? desc->memory_limit : (size_t)256 << 20,
    };
}

static bool builds_alike(const tkr_hlod_desc *a, const tkr_hlod_desc *b) {
    return a->cell_size == b->cell_size && a->screen_size == b->screen_size &&
           a->max_error == b->max_error;
}

bool tkr_scene_set_hlod_(tkr_site site, tkr_scene scene, const tkr_hlod_desc *desc) {
    static const struct resource_class class = {.free = free_hlod};
    struct scene *self = ENTER(site) ? tkr__scene_resolve(scene) : NULL;
    if (!self || (desc && !is_valid(desc)))
        return false;
    const tkr_hlod_desc full = desc ? with_defaults(desc) : (tkr_hlod_desc){0};
    struct hlod *hlod = (struct hlod *)self->hlod;
    if (!hlod || !builds_alike(&hlod->desc, &full)) {
        hlod = desc ? tkr__resource_new(sizeof *hlod, &class) : NULL;
        if (desc && !hlod)
            return false;
        tkr__release(self->hlod);
        self->hlod = (struct resource *)hlod;
        tkr__shared_restructured_at = tkr__now(); // so that its pools are reviewed
    }
    if (hlod)
        hlod->desc = full;
    return true;
}

tkr_hlod_desc tkr__scene_hlod_desc(const struct scene *scene) {
    return scene->hlod ? ((const struct hlod *)scene->hlod)->desc : (tkr_hlod_desc){0};
}

tkr_hlod_info tkr_scene_get_hlod_info_(tkr_site site, tkr_scene scene) {
    const struct scene *self = ENTER_QUERY(site) ? tkr__scene_resolve(scene) : NULL;
    return self && self->hlod ? ((struct hlod *)self->hlod)->info : (tkr_hlod_info){.progress = 1};
}
