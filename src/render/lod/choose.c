#include "render/lod/choose.h"

#include "render/cache.h"
#include "render/cull.h"
#include "render/field.h"
#include "render/stats.h"
#include "world/world_matrix.h"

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

static struct chooser chooser_for(const struct part *finest, const struct viewpoint *viewpoint) {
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
    tkr__plan_resolve(batch->part.plan, tkr__uniform_index(build, build->model),
                      tkr__batch_chain(batch), words);
    memcpy(&model, words, sizeof model);
    return model;
}

unsigned tkr__lod_choose_alone(const struct batch *finest, const struct viewpoint *viewpoint) {
    if (!is_choosing(viewpoint))
        return 0;
    const struct chooser chooser = chooser_for(&finest->part, viewpoint);
    const uint32_t row = tkr__batch_outermost_row(finest);
    const struct matrix model = committed_model(finest, row);
    const unsigned level = choose(&chooser, &model, row);
    tkr__stats.too_small += level == chooser.lod->count;
    tkr__stats.simplified += level > 0 && level < chooser.lod->count;
    return level;
}

// ---- A group

// Whether all that the level draws is out of view whenever the finest is.
static bool is_within(const struct part *level, const struct part *finest) {
    const struct bounds *inner = &level->geometry->bounds;
    const struct bounds *outer = &finest->geometry->bounds;
    bool fits = level->mesh == finest->mesh && inner->is_finite &&
                level->geometry->primitive != TKR_PRIMITIVE_POINTS;
    for (int axis = 0; axis < 3; axis++)
        fits &= inner->box.min.raw[axis] >= outer->box.min.raw[axis] &&
                inner->box.max.raw[axis] <= outer->box.max.raw[axis];
    return fits;
}

// Leaves in each batch's mask the members that it might show.
static void cull_levels(struct batch *finest, const struct batch *end) {
    const size_t spans = tkr__span_count(finest->group->count);
    for (size_t span = 0; !finest->visible && span < spans; span++)
        finest->mask[span] = tkr__first_bits(tkr__span(finest->group, span).count);
    for (struct batch *batch = finest + 1; batch < end; batch++) {
        if (is_within(&batch->part, &finest->part))
            continue;
        batch->visible = memcpy(batch->mask, finest->mask, spans * sizeof *batch->mask);
        tkr__cull(batch, batch->mask);
    }
    tkr__cull(finest, finest->mask);
    for (struct batch *batch = finest + 1; batch < end; batch++)
        if (is_within(&batch->part, &finest->part))
            memcpy(batch->mask, finest->mask, spans * sizeof *batch->mask);
}

// Sets each member's bit in the mask of its level. With no `model`, world matrices count.
static void choose_in_span(const struct chooser *chooser, const struct group *group,
                           const struct field *model, size_t span, uint64_t members,
                           uint64_t levels[MOST_LEVELS + 1]) {
    for (; members; members &= members - 1) {
        const int bit = __builtin_ctzll(members);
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

// Returns how many members are drawn or too small.
static size_t share_out_span(struct batch *finest, const struct batch *end,
                             const struct chooser *chooser, const struct field *model,
                             size_t span) {
    uint64_t members = 0;
    for (const struct batch *batch = finest; batch < end; batch++)
        members |= batch->mask[span];
    if (!members)
        return 0;
    uint64_t levels[MOST_LEVELS + 1] = {0};
    choose_in_span(chooser, finest->group, model, span, members, levels);
    uint64_t drawn = 0;
    for (struct batch *batch = finest; batch < end; batch++) {
        batch->mask[span] &= levels[batch->part.level];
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
    const struct chooser chooser = chooser_for(&finest->part, viewpoint);
    struct field model = {.is_world_matrix = true};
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

struct batch *tkr__lod_share_out(struct batch *finest, const struct batch *end,
                                 const struct viewpoint *viewpoint) {
    struct batch *after = finest + 1;
    while (after < end && after->part.level > 0)
        after++;
    if (finest->group && finest->visible_count > 0 && is_choosing(viewpoint)) {
        share_out_group(finest, after, viewpoint);
        return after;
    }
    const size_t count = finest->visible_count;
    tkr__cull(finest, finest->mask);
    tkr__stats.culled += count - finest->visible_count;
    const unsigned level = finest->group ? 0 : tkr__lod_choose_alone(finest, viewpoint);
    for (struct batch *batch = finest; batch < after; batch++)
        if (batch->part.level != level)
            batch->visible_count = 0;
    return after;
}
