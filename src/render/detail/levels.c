// Choosing a level of detail for each object. The walk makes batches for every level of a mesh, one
// after another, and each object is left visible in those of one level at most.

#include "base/compiler.h"
#include "render/cull.h"
#include "render/detail/hlod.h"
#include "render/stats.h"
#include "render/submit.h"
#include "world/transform.h"

// What the choices for one mesh have in common.
struct chooser {
    const struct lod *lod;
    struct viewpoint viewpoint;
    vec3s center; // of the mesh, in its own space
    float diameter_squared;
    uint8_t *remembered;              // may be NULL
    fade_list *fades;                 // NULL unless levels fade
    const struct batch *finest, *end; // of all levels, if they do
};

static bool is_choosing(const struct viewpoint *viewpoint) {
    return viewpoint->is_known && tkr__optimizes(TKR_OPTIMIZE_LOD);
}

static struct chooser chooser_for(const struct draw_item *finest,
                                  const struct viewpoint *viewpoint) {
    const struct bounds *bounds = &finest->geometry->bounds;
    return (struct chooser){
        .lod = finest->lod,
        .viewpoint = *viewpoint,
        .center = bounds->center,
        .diameter_squared = bounds->is_finite ? 4 * bounds->radius * bounds->radius : INFINITY,
        .remembered = tkr__remembered_levels(viewpoint, finest->ordinal),
    };
}

static inline float size_of(const struct chooser *chooser, const struct matrix *model) {
    float distance_squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float offset = model->columns[0][axis] * chooser->center.x +
                             model->columns[1][axis] * chooser->center.y +
                             model->columns[2][axis] * chooser->center.z +
                             (model->columns[3][axis] - chooser->viewpoint.eye.raw[axis]);
        distance_squared += offset * offset;
    }
    const float length_squared = chooser->diameter_squared * tkr__stretch_squared(model);
    return tkr__screen_size(&chooser->viewpoint, length_squared, distance_squared);
}

// Choosing twice from one viewpoint gives the same level, so a shadow pass can share the memory.
static inline unsigned choose(const struct chooser *chooser, float size, uint32_t row) {
    const struct lod *lod = chooser->lod;
    unsigned level = tkr__lod_level(lod, size);
    if (!chooser->remembered || row == NO_ROW)
        return level;
    while (level < chooser->remembered[row] && level < lod->count &&
           size < lod->least_sizes[level] * lod->hysteresis)
        level++;
    chooser->remembered[row] = (uint8_t)level;
    return level;
}

// ---- One by itself

static struct matrix committed_model(const struct build *build, const struct plan *plan,
                                     struct chain chain) {
    const uint32_t row = tkr__outermost_row(chain);
    struct matrix model = {GLM_MAT4_IDENTITY_INIT};
    if (!build->model)
        return row == NO_ROW ? model : *tkr__world_matrix(row);
    union word words[MOST_WORDS];
    tkr__plan_resolve(plan, tkr__uniform_index(build, build->model), chain, words);
    memcpy(&model, words, sizeof model);
    return model;
}

static unsigned choose_alone(const struct draw_item *finest, const struct plan *plan,
                             struct chain chain, const struct viewpoint *viewpoint) {
    if (!is_choosing(viewpoint))
        return 0;
    const struct chooser chooser = chooser_for(finest, viewpoint);
    const struct matrix model = committed_model(finest->program->build, plan, chain);
    const unsigned level = choose(&chooser, size_of(&chooser, &model), tkr__outermost_row(chain));
    tkr__stats.too_small += level == chooser.lod->count;
    tkr__stats.simplified += level > 0 && level < chooser.lod->count;
    return level;
}

unsigned tkr__select_level(const struct draw_item *finest, struct chain chain) {
    const struct viewer viewer = tkr__find_viewer(chain);
    const struct viewpoint viewpoint = tkr__viewpoint_of(&viewer);
    return choose_alone(finest, finest->plan, chain, &viewpoint);
}

// ---- A group

// Whether all that the level draws is out of view whenever the finest is.
static bool is_within(const struct draw_item *level, const struct draw_item *finest) {
    const struct bounds *inner = &level->geometry->bounds;
    const struct bounds *outer = &finest->geometry->bounds;
    bool fits = level->mesh == finest->mesh && inner->is_finite &&
                level->geometry->primitive != TKR_PRIMITIVE_POINTS;
    for (int axis = 0; axis < 3; axis++)
        fits &= inner->box.min.raw[axis] >= outer->box.min.raw[axis] &&
                inner->box.max.raw[axis] <= outer->box.max.raw[axis];
    return fits;
}

// Leaves in each batch's mask the objects that it might show.
static void cull_levels(struct batch *finest, const struct batch *end) {
    const size_t spans = tkr__span_count(finest->group->count);
    for (size_t span = 0; !finest->visible && span < spans; span++)
        finest->mask[span] = tkr__first_bits(tkr__span_size(finest->group, span));
    for (struct batch *batch = finest + 1; batch < end; batch++) {
        if (is_within(&batch->item, &finest->item))
            continue;
        batch->visible = memcpy(batch->mask, finest->mask, spans * sizeof *batch->mask);
        tkr__cull(batch);
    }
    tkr__cull(finest);
    for (struct batch *batch = finest + 1; batch < end; batch++)
        if (is_within(&batch->item, &finest->item))
            memcpy(batch->mask, finest->mask, spans * sizeof *batch->mask);
}

// Sets each object's bit in the mask of its level. `model` is NULL unless one serves them all.
static void choose_in_span(const struct chooser *chooser, const struct group *group,
                           const struct matrix *model, size_t span, uint64_t objects,
                           uint64_t levels[MOST_LEVELS + 1]) {
    for (; objects; objects &= objects - 1) {
        const unsigned bit = tkr__lowest_bit(objects);
        const size_t place = span * SPAN_SIZE + (size_t)bit;
        struct matrix storage;
        const struct matrix *matrix = model ? model
                                      : group->sets_computed
                                          ? tkr__model_matrix(group, (uint32_t)place, &storage)
                                          : &group->matrices[place];
        const float size = size_of(chooser, matrix);
        levels[choose(chooser, size, group->rows[place])] |= UINT64_C(1) << bit;
        if (chooser->fades)
            tkr__fades_add(chooser->fades, chooser->finest, chooser->end, (uint32_t)place, size);
    }
}

// Returns how many objects are drawn or too small.
static size_t share_out_span(struct batch *finest, const struct batch *end,
                             const struct chooser *chooser, const struct matrix *model,
                             size_t span) {
    uint64_t objects = 0;
    for (const struct batch *batch = finest; batch < end; batch++)
        objects |= batch->mask[span];
    if (!objects)
        return 0;
    uint64_t levels[MOST_LEVELS + 1] = {0};
    choose_in_span(chooser, finest->group, model, span, objects, levels);
    uint64_t drawn = 0;
    for (struct batch *batch = finest; batch < end; batch++) {
        batch->mask[span] &= levels[batch->item.level];
        batch->visible_count += tkr__count_bits(batch->mask[span]);
        drawn |= batch->mask[span];
    }
    const uint64_t too_small = levels[chooser->lod->count];
    tkr__stats.simplified += tkr__count_bits(drawn & ~levels[0]);
    tkr__stats.too_small += tkr__count_bits(too_small);
    return tkr__count_bits(drawn | too_small);
}

static void share_out_group(struct batch *finest, const struct batch *end,
                            const struct viewpoint *viewpoint, fade_list *fades) {
    const struct build *build = finest->plan->build;
    struct chooser chooser = chooser_for(&finest->item, viewpoint);
    chooser.fades = chooser.lod->fade > 0 ? fades : NULL;
    chooser.finest = finest;
    chooser.end = end;
    const bool is_shared =
        build->model && !tkr__inner_uniform(finest->plan, tkr__uniform_index(build, build->model));
    const struct matrix model =
        is_shared ? committed_model(build, finest->plan->full, tkr__batch_chain(finest, 0))
                  : IDENTITY_MATRIX;
    size_t left = finest->visible_count;
    cull_levels(finest, end);
    for (struct batch *batch = finest; batch < end; batch++)
        batch->visible_count = 0;
    for (size_t span = 0; span < tkr__span_count(finest->group->count); span++)
        left -= share_out_span(finest, end, &chooser, is_shared ? &model : NULL, span);
    for (struct batch *batch = finest; batch < end; batch++)
        batch->visible = batch->visible_count < batch->group->count ? batch->mask : NULL;
    tkr__stats.culled += left;
}

static void cull(struct batch *batch) {
    const size_t count = batch->visible_count;
    tkr__cull(batch);
    tkr__stats.culled += count - batch->visible_count;
}

// Culls `finest` and its coarser levels, which follow it.
static void share_out(struct batch *finest, const struct viewpoint *viewpoint, fade_list *fades) {
    const struct batch *end = finest->set->batches + finest->set->count;
    struct batch *after = finest + 1;
    while (after < end && after->item.level > 0)
        after++;
    if (finest->group && finest->visible_count > 0 && is_choosing(viewpoint)) {
        share_out_group(finest, after, viewpoint, fades);
        return;
    }
    cull(finest);
    const unsigned level = finest->group ? 0
                                         : choose_alone(&finest->item, finest->plan->full,
                                                        tkr__batch_chain(finest, 0), viewpoint);
    for (struct batch *batch = finest; batch < after; batch++)
        if (batch->item.level != level)
            batch->visible_count = 0;
}

// ---- A scene

void tkr__select_detail(const struct scene *scene, batch_list *batches, const struct viewer *viewer,
                        fade_list *fades) {
    const struct viewpoint viewpoint = tkr__viewpoint_of(viewer);
    if (scene->hlod)
        tkr__hlod_replace((struct hlod *)scene->hlod, scene, batches, viewer, &viewpoint);
    ARRAY_EACH (struct batch *, each, batches) {
        if (!(*each)->item.lod)
            cull(*each);
        else if ((*each)->item.level == 0)
            share_out(*each, &viewpoint, fades);
    }
}
