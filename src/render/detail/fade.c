// Finding the level that fades over an object, and drawing it.
#include "render/detail/fade.h"

#include "gpu/draw/pass.h"
#include "render/submit.h"

// 1 at the limit, and 0 or less outside the range around it.
static float opacity_near(const struct lod *lod, float limit, float size) {
    return limit > 0 ? 1 - fabsf(size / limit - 1) / lod->fade : 0;
}

void tkr__fades_add(fade_list *fades, const struct batch *finest, const struct batch *end,
                    uint32_t place, float size) {
    const struct lod *lod = finest->item.lod;
    ASSERT(lod->fade > 0);
    const unsigned level = tkr__lod_level(lod, size);
    const float finer = level > 0 ? opacity_near(lod, lod->least_sizes[level - 1], size) : 0;
    const float coarser = level < lod->count ? opacity_near(lod, lod->least_sizes[level], size) : 0;
    for (const struct batch *batch = finest; batch < end; batch++) {
        const unsigned other = batch->item.level;
        const struct fade fade = {{batch, place},
                                  other + 1 == level   ? finer
                                  : other == level + 1 ? coarser
                                                       : 0,
                                  other > level};
        // A material that blends already cannot also be blended by a constant.
        if (fade.opacity > 0 && batch->rule == ANYWHERE && !ARRAY_PUSH(fades, fade))
            return;
    }
}

static void submit(struct fade fade) {
    const struct batch *batch = fade.instance.batch;
    struct executable *executable = &batch->plan->build->plain;
    if (!tkr__submit_values(fade.instance, executable) ||
        !tkr__pass_bind_geometry(batch->item.geometry, &executable->inputs))
        return;
    tkr_pipeline pipeline = *tkr__item_pipeline(&batch->item);
    pipeline.no_depth_write = true;
    // Where the levels are at the same depth, the same one must win on both sides of the limit.
    pipeline.depth_test = fade.is_coarser ? TKR_DEPTH_LESS_OR_EQUAL : TKR_DEPTH_LESS;
    pipeline.blend = TKR_BLEND_CUSTOM;
    pipeline.blending =
        (tkr_blending){TKR_FACTOR_CONSTANT, TKR_FACTOR_ONE_MINUS_CONSTANT,
                       .constant = {fade.opacity, fade.opacity, fade.opacity, fade.opacity}};
    tkr__pass_set_pipeline(&pipeline, batch->group->key.is_mirrored);
    tkr__pass_draw(batch->item.geometry);
}

void tkr__fades_submit(fade_list *fades, int64_t last_layer) {
    ARRAY_EACH (struct fade, fade, fades) {
        if (fade->instance.batch && tkr__batch_layer(fade->instance.batch) <= last_layer) {
            submit(*fade);
            fade->instance.batch = NULL;
        }
    }
}
