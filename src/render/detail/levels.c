// Choosing a level of detail for each object. The walk makes batches for every level of a mesh, one
// after another, and each object is left visible in those of one level at most.
#include "render/cache.h"
#include "render/cull.h"
#include "render/detail/hlod.h"
#include "render/field.h"
#include "render/stats.h"
#include "world/transform.h"

// What the choices for one mesh have in common.
struct chooser {
    const struct lod *lod;
    struct viewpoint viewpoint;
    vec3s center; // of the mesh, in its own space
    float diameter_squared;
    uint8_t *remembered; // may be NULL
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

// Choosing twice from one viewpoint gives the same level, so a shadow pass can share the memory.
static inline unsigned choose(const struct chooser *chooser, const struct matrix *model,
                              uint32_t row) {
    float distance_squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float offset = model->columns[0][axis] * chooser->center.x +
                             model->columns[1][axis] * chooser->center.y +
                             model->columns[2][axis] * chooser->center.z +
                             (model->columns[3][axis] - chooser->viewpoint.eye.raw[axis]);
        distance_squared += offset * offset;
    }
    const struct lod *lod = chooser->lod;
    const float length_squared = chooser->diameter_squared * tkr__stretch_squared(model);
    const float size = tkr__screen_size(&chooser->viewpoint, length_squared, distance_squared);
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

static struct matrix committed_model(const struct batch *batch, uint32_t row) {
    const struct build *build = tkr__batch_build(batch);
    struct matrix model = {GLM_MAT4_IDENTITY_INIT};
    if (!build->model)
        return row == NO_ROW ? model : *tkr__world_matrix(row);
    union word words[MOST_WORDS];
    tkr__plan_resolve(batch->item.plan, tkr__uniform_index(build, build->model),
                      tkr__batch_chain(batch), words);
    memcpy(&model, words, sizeof model);
    return model;
}

static unsigned choose_alone(const struct batch *finest, const struct viewpoint *viewpoint) {
    if (!is_choosing(viewpoint))
        return 0;
    const struct chooser chooser = chooser_for(&finest->item, viewpoint);
    const uint32_t row = tkr__batch_outermost_row(finest);
    const struct matrix model = committed_model(finest, row);
    const unsigned level = choose(&chooser, &model, row);
    tkr__stats.too_small += level == chooser.lod->count;
    tkr__stats.simplified += level > 0 && level < chooser.lod->count;
    return level;
}

unsigned tkr__select_level(const struct draw_item *item, const ref_list *chain) {
    const struct batch *finest = &(struct batch){.item = *item, .refs = chain->items, .ref_count = chain->count};
    const struct viewer viewer = tkr__find_viewer(tkr__batch_chain(finest));
    const struct viewpoint viewpoint = tkr__viewpoint_of(&viewer);
    return choose_alone(finest, &viewpoint);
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
        finest->mask[span] = tkr__first_bits(tkr__span(finest->group, span).count);
    for (struct batch *batch = finest + 1; batch < end; batch++) {
        if (is_within(&batch->item, &finest->item))
            continue;
        batch->visible = memcpy(batch->mask, finest->mask, spans * sizeof *batch->mask);
        tkr__cull(batch, batch->mask);
    }
    tkr__cull(finest, finest->mask);
    for (struct batch *batch = finest + 1; batch < end; batch++)
        if (is_within(&batch->item, &finest->item))
            memcpy(batch->mask, finest->mask, spans * sizeof *batch->mask);
}

// Sets each object's bit in the mask of its level. With no `model`, world matrices count.
static void choose_in_span(const struct chooser *chooser, const struct group *group,
                           const struct field_reader *model, size_t span, uint64_t objects,
                           uint64_t levels[MOST_LEVELS + 1]) {
    for (; objects; objects &= objects - 1) {
        const int bit = __builtin_ctzll(objects);
        const size_t place = span * SPAN_SIZE + (size_t)bit;
        const struct matrix *matrix = &group->matrices[place];
        union {
            struct matrix matrix;
            union word words[MOST_WORDS];
        } by_hand;
        if (model) {
            tkr__field_read(model, (struct selection){NULL, place, 1}, by_hand.words, 0);
            matrix = &by_hand.matrix;
        }
        levels[choose(chooser, matrix, group->rows[place])] |= UINT64_C(1) << bit;
    }
}

// Returns how many objects are drawn or too small.
static size_t share_out_span(struct batch *finest, const struct batch *end,
                             const struct chooser *chooser, const struct field_reader *model,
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
        batch->visible_count += (size_t)__builtin_popcountll(batch->mask[span]);
        drawn |= batch->mask[span];
    }
    const uint64_t too_small = levels[chooser->lod->count];
    tkr__stats.simplified += (size_t)__builtin_popcountll(drawn & ~levels[0]);
    tkr__stats.too_small += (size_t)__builtin_popcountll(too_small);
    return (size_t)__builtin_popcountll(drawn | too_small);
}

static void share_out_group(struct batch *finest, const struct batch *end,
                            const struct viewpoint *viewpoint) {
    const struct build *build = tkr__batch_build(finest);
    const struct chooser chooser = chooser_for(&finest->item, viewpoint);
    struct field_reader model = {.is_world_matrix = true};
    if (build->model)
        tkr__field_init(&model, finest, tkr__uniform_index(build, build->model));
    size_t left = finest->visible_count;
    cull_levels(finest, end);
    for (struct batch *batch = finest; batch < end; batch++)
        batch->visible_count = 0;
    for (size_t span = 0; span < tkr__span_count(finest->group->count); span++)
        left -= share_out_span(finest, end, &chooser, model.is_world_matrix ? NULL : &model, span);
    for (struct batch *batch = finest; batch < end; batch++)
        batch->visible = batch->visible_count < batch->group->count ? batch->mask : NULL;
    tkr__stats.culled += left;
}

static void cull(struct batch *batch) {
    const size_t count = batch->visible_count;
    tkr__cull(batch, batch->mask);
    tkr__stats.culled += count - batch->visible_count;
}

// Culls `finest` and its coarser levels, which follow it. Returns the first batch after those.
static struct batch *share_out(struct batch *finest, const struct batch *end,
                               const struct viewpoint *viewpoint) {
    struct batch *after = finest + 1;
    while (after < end && after->item.level > 0)
        after++;
    if (finest->group && finest->visible_count > 0 && is_choosing(viewpoint)) {
        share_out_group(finest, after, viewpoint);
        return after;
    }
    cull(finest);
    const unsigned level = finest->group ? 0 : choose_alone(finest, viewpoint);
    for (struct batch *batch = finest; batch < after; batch++)
        if (batch->item.level != level)
            batch->visible_count = 0;
    return after;
}

// ---- A scene

void tkr__select_visible(const struct scene *scene, batch_list *batches,
                         const struct viewer *viewer) {
    bool wants_viewpoint = scene->hlod != NULL;
    ARRAY_EACH (const struct batch, batch, batches)
        wants_viewpoint |= batch->item.lod != NULL;
    const struct viewpoint viewpoint =
        wants_viewpoint ? tkr__viewpoint_of(viewer) : (struct viewpoint){0};
    if (scene->hlod)
        tkr__hlod_replace((struct hlod *)scene->hlod, scene, batches, viewer, &viewpoint);
    for (size_t i = 0; i < batches->count;) {
        struct batch *batch = &batches->items[i++];
        if (batch->item.lod)
            i = (size_t)(share_out(batch, batches->items + batches->count, &viewpoint) -
                         batches->items);
        else
            cull(batch);
    }
}
