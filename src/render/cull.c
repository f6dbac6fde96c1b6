#include "render/cull.h"

#include "render/cache.h"
#include "render/field.h"
#include "render/stats.h"

// A smaller group is culled from scratch in less time than finding its cache takes.
enum {
    FEWEST_CACHED = 8
};

struct culling {
    struct frustum frustum;
    struct box local;
    struct field model;
};

// ---- What can be culled

static float padding_of(const struct batch *batch) {
    return batch->part.material ? batch->part.material->bounds_padding : -1;
}

static bool find_local_box(const struct batch *batch, struct box *box) {
    const struct geometry *geometry = batch->part.geometry;
    const struct build *build = tkr__batch_build(batch);
    const float padding = padding_of(batch);
    const bool is_plain = tkr__build_is_cullable(build);
    // A point is a square of any size around its vertex.
    if (!geometry->bounds.is_finite || geometry->primitive == TKR_PRIMITIVE_POINTS ||
        (!is_plain && padding < 0))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        const bool is_dropped = axis == 2 && is_plain && build->position.drops_z;
        const float low = is_dropped ? 0 : geometry->bounds.min.raw[axis];
        const float high = is_dropped ? 0 : geometry->bounds.max.raw[axis];
        box->center[axis] = (high + low) / 2;
        box->reach[axis] = (high - low) / 2 + (padding > 0 ? padding : 0);
    }
    return true;
}

// False if the program lacks it, or the members differ in it.
static bool find_shared_matrix(const struct batch *batch, const struct uniform *uniform,
                               struct matrix *matrix) {
    if (!uniform)
        return false;
    const size_t index = tkr__uniform_index(tkr__batch_build(batch), uniform);
    if (tkr__uniform_varies(batch, index))
        return false;
    union word words[MOST_WORDS];
    tkr__plan_resolve(batch->part.plan, index, tkr__batch_chain(batch), words);
    memcpy(matrix, words, sizeof *matrix);
    return true;
}

// From the matrices that will be committed, whoever supplies them.
static bool find_view_proj(const struct batch *batch, struct matrix *view_proj) {
    const struct build *build = tkr__batch_build(batch);
    const bool is_in_one = tkr__build_is_cullable(build)
                               ? !build->position.uses_view_and_proj
                               : build->view_proj && build->view_proj->is_referenced;
    if (is_in_one)
        return find_shared_matrix(batch, build->view_proj, view_proj);
    struct matrix view;
    struct matrix proj;
    if (!find_shared_matrix(batch, build->view, &view) ||
        !find_shared_matrix(batch, build->proj, &proj))
        return false;
    const mat4s product = glms_mat4_mul(tkr__matrix_load(&proj), tkr__matrix_load(&view));
    tkr__matrix_store(view_proj, &product);
    return true;
}

static bool start_culling(const struct batch *batch, struct culling *culling) {
    struct matrix view_proj;
    if (!batch->group || batch->nested || !tkr__batch_build(batch)->model ||
        !find_local_box(batch, &culling->local) || !find_view_proj(batch, &view_proj))
        return false;
    const struct build *build = tkr__batch_build(batch);
    tkr__frustum_init(&culling->frustum, &view_proj);
    tkr__field_init(&culling->model, batch, tkr__uniform_index(build, build->model));
    return culling->model.source != NULL;
}

bool tkr__cull_frustum(const struct batch *batch, struct frustum *frustum) {
    struct culling culling;
    if (!start_culling(batch, &culling))
        return false;
    *frustum = culling.frustum;
    return true;
}

// ---- Spans

static bool is_affine(const struct matrix *matrix) {
    return matrix->columns[0][3] == 0 && matrix->columns[1][3] == 0 && matrix->columns[2][3] == 0 &&
           matrix->columns[3][3] == 1;
}

// The model matrices that will be committed, or NULL if boxes cannot follow them. They last until
// the next call.
static const struct matrix *model_matrices(const struct field *model, struct selection span) {
    static union {
        struct matrix matrices[SPAN_SIZE];
        union word words[SPAN_SIZE * MOST_WORDS];
    } by_hand;
    if (model->is_world_matrix)
        return &model->group->matrices[span.first];
    tkr__field_read(model, span, by_hand.words, MOST_WORDS);
    for (size_t i = 0; i < span.count; i++)
        if (!is_affine(&by_hand.matrices[i]))
            return NULL;
    return by_hand.matrices;
}

static uint64_t select_from_scratch(const struct culling *culling, struct selection span) {
    const struct matrix *matrices = model_matrices(&culling->model, span);
    if (!matrices)
        return tkr__first_bits(span.count);
    struct boxes boxes;
    tkr__box_around_each(&culling->local, matrices, span.count, &boxes);
    return tkr__frustum_select(&culling->frustum, ALL_PLANES, &boxes, span.count);
}

static bool update_bounds(const struct culling *culling, struct bounds_cache *cache) {
    const struct group *group = culling->model.group;
    const size_t span_count = tkr__span_count(group->count);
    if (group->changed_at <= cache->updated_at)
        return true;
    if (!ARRAY_RESERVE(&cache->spans, span_count))
        return false;
    for (size_t i = 0; i < span_count; i++) {
        if (group->span_changed_at[i] <= cache->updated_at)
            continue;
        const struct selection span = tkr__span(group, i);
        const struct matrix *matrices = model_matrices(&culling->model, span);
        struct span_bounds *bounds = &cache->spans.items[i];
        *bounds = (struct span_bounds){.is_bounded = matrices != NULL};
        if (matrices)
            bounds->box = tkr__box_around_all(&culling->local, matrices, span.count);
    }
    cache->updated_at = tkr__change_clock++;
    return true;
}

static uint64_t select_from_cache(const struct culling *culling, struct bounds_cache *cache,
                                  size_t index) {
    const struct group *group = culling->model.group;
    const struct selection span = tkr__span(group, index);
    struct span_bounds *bounds = &cache->spans.items[index];
    const int planes =
        bounds->is_bounded ? tkr__frustum_classify(&culling->frustum, &bounds->box) : 0;
    if (planes == OUTSIDE)
        return 0;
    if (planes == 0 || !ARRAY_RESERVE(&cache->boxes, tkr__span_count(group->count)))
        return tkr__first_bits(span.count);
    struct boxes *boxes = &cache->boxes.items[index];
    if (!bounds->has_boxes)
        tkr__box_around_each(&culling->local, model_matrices(&culling->model, span), span.count,
                             boxes);
    bounds->has_boxes = true;
    return tkr__frustum_select(&culling->frustum, planes, boxes, span.count);
}

void tkr__cull(struct batch *batch, uint64_t *masks) {
    struct culling culling;
    if (batch->visible_count == 0 || !tkr__optimises(TKR_OPTIMISE_CULLING) ||
        !start_culling(batch, &culling))
        return;
    const struct group *group = batch->group;
    struct bounds_cache *cache =
        group->count >= FEWEST_CACHED ? tkr__bounds_cache(batch, &culling.local) : NULL;
    const bool is_cached = cache && update_bounds(&culling, cache);
    batch->visible_count = 0;
    for (size_t i = 0; i < tkr__span_count(group->count); i++) {
        const uint64_t allowed = batch->visible ? masks[i] : UINT64_MAX;
        if (!allowed)
            continue;
        masks[i] = is_cached ? select_from_cache(&culling, cache, i)
                             : select_from_scratch(&culling, tkr__span(group, i));
        masks[i] &= allowed;
        batch->visible_count += (size_t)__builtin_popcountll(masks[i]);
    }
    batch->visible = batch->visible_count < group->count ? masks : NULL;
}
