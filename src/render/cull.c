// Finding which objects of a batch are out of view, by going down the spatial index.
#include "render/cull.h"

#include "render/cache.h"
#include "render/field.h"
#include "render/stats.h"
#include "spatial/index.h"

struct culling {
    struct frustum frustum;
    tkr_box local;
    struct field_reader model;
};

// ---- What can be culled

static float padding_of(const struct batch *batch) {
    return batch->item.material ? batch->item.material->bounds_padding : -1;
}

static bool find_local_box(const struct batch *batch, tkr_box *box) {
    const struct geometry *geometry = batch->item.geometry;
    const struct build *build = tkr__batch_build(batch);
    const float padding = padding_of(batch);
    const bool is_plain = tkr__build_is_cullable(build);
    // A point is a square of any size around its vertex.
    if (!geometry->bounds.is_finite || geometry->primitive == TKR_PRIMITIVE_POINTS ||
        (!is_plain && padding < 0))
        return false;
    *box = geometry->bounds.box;
    if (is_plain && build->position.drops_z)
        box->min.z = box->max.z = 0;
    if (padding > 0)
        *box = (tkr_box){glms_vec3_subs(box->min, padding), glms_vec3_adds(box->max, padding)};
    return true;
}

// False if the program lacks it, or the objects differ in it.
static bool find_shared_matrix(const struct batch *batch, const struct uniform *uniform,
                               struct matrix *matrix) {
    if (!uniform)
        return false;
    const size_t index = tkr__uniform_index(tkr__batch_build(batch), uniform);
    if (tkr__uniform_varies(batch, index))
        return false;
    union word words[MOST_WORDS];
    tkr__plan_resolve(batch->item.plan, index, tkr__batch_chain(batch), words);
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
    *view_proj = tkr__matrix_mul(&proj, &view);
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

// The model matrices that will be committed, or NULL if boxes cannot follow them. They last until
// the next call.
static const struct matrix *model_matrices(const struct field_reader *model,
                                           struct selection span) {
    static union {
        struct matrix matrices[SPAN_SIZE];
        union word words[SPAN_SIZE * MOST_WORDS];
    } by_hand;
    if (model->is_world_matrix)
        return &model->group->matrices[span.first];
    tkr__field_read(model, span, by_hand.words, MOST_WORDS);
    for (size_t i = 0; i < span.count; i++)
        if (!tkr__is_affine(&by_hand.matrices[i]))
            return NULL;
    return by_hand.matrices;
}

static uint64_t select_uncached(const struct culling *culling, struct selection span) {
    const struct matrix *matrices = model_matrices(&culling->model, span);
    if (!matrices)
        return tkr__first_bits(span.count);
    struct span_boxes boxes;
    tkr__box_around_each(&culling->local, matrices, span.count, &boxes);
    return tkr__frustum_select(&culling->frustum, ALL_PLANES, &boxes, span.count);
}

// ---- Down the index

struct sweep {
    const struct culling *culling;
    const struct batch *batch;
    const struct group_index *index;
    vec3s furthest;
    struct bounds_cache *cache; // NULL until a span is cut
    uint64_t *masks;
};

// NULL if memory ran out.
static struct bounds_cache *cache_of(struct sweep *sweep) {
    if (sweep->cache)
        return sweep->cache;
    struct bounds_cache *cache = tkr__bounds_cache(sweep->batch, &sweep->culling->local);
    const size_t span_count = sweep->index->span_count;
    if (!cache || !ARRAY_RESERVE(&cache->made_at, span_count) ||
        !ARRAY_RESERVE(&cache->boxes, span_count))
        return NULL;
    while (cache->made_at.count < span_count)
        cache->made_at.items[cache->made_at.count++] = 0;
    return sweep->cache = cache;
}

static uint64_t select_in_cut_span(struct sweep *sweep, size_t number, int planes) {
    const struct culling *culling = sweep->culling;
    const struct group *group = sweep->batch->group;
    const struct selection span = tkr__span(group, number);
    struct bounds_cache *cache = cache_of(sweep);
    if (!cache)
        return select_uncached(culling, span);
    struct span_boxes *boxes = &cache->boxes.items[number];
    if (group->span_changed_at[number] > cache->made_at.items[number]) {
        const struct matrix *matrices = model_matrices(&culling->model, span);
        if (!matrices)
            return tkr__first_bits(span.count);
        tkr__box_around_each(&culling->local, matrices, span.count, boxes);
        cache->made_at.items[number] = tkr__tick();
    }
    return tkr__frustum_select(&culling->frustum, planes, boxes, span.count);
}

static void hide_node(const struct sweep *sweep, size_t level, size_t node) {
    size_t width = 1;
    for (; level > 0; level--)
        width *= INDEX_BRANCHES;
    for (size_t i = node * width; i < (node + 1) * width && i < sweep->index->span_count; i++)
        sweep->masks[i] = 0;
}

static void cull_node(struct sweep *sweep, size_t level, size_t node) {
    if (level == 0 && !sweep->masks[node])
        return;
    const struct extent *extent = &sweep->index->nodes.items[sweep->index->starts[level] + node];
    const tkr_box box = tkr__extent_box(extent, sweep->furthest);
    const int planes = tkr__frustum_classify(&sweep->culling->frustum, &box);
    if (planes == OUTSIDE)
        hide_node(sweep, level, node);
    else if (planes != 0 && level == 0)
        sweep->masks[node] &= select_in_cut_span(sweep, node, planes);
    else if (planes != 0)
        for (size_t i = 0; i < tkr__index_children(sweep->index, level, node); i++)
            cull_node(sweep, level - 1, node * INDEX_BRANCHES + i);
}

static void clear_unseen(const struct batch *batch, const struct culling *culling,
                         uint64_t *masks) {
    struct group *group = batch->group;
    const bool is_indexed =
        group->count >= FEWEST_INDEXED && culling->model.source->computed == OBJECT_MODEL_MATRIX;
    const struct group_index *index = is_indexed ? tkr__index_update(group) : NULL;
    if (index) {
        struct sweep sweep = {culling, batch, index, tkr__box_furthest(&culling->local),
                              NULL,    masks};
        cull_node(&sweep, index->level_count - 1, 0);
        return;
    }
    for (size_t i = 0; i < tkr__span_count(group->count); i++)
        if (masks[i])
            masks[i] &= select_uncached(culling, tkr__span(group, i));
}

void tkr__cull(struct batch *batch, uint64_t *masks) {
    struct culling culling;
    if (batch->visible_count == 0 || !tkr__optimizes(TKR_OPTIMIZE_CULLING) ||
        !start_culling(batch, &culling))
        return;
    const struct group *group = batch->group;
    const size_t span_count = tkr__span_count(group->count);
    for (size_t i = 0; !batch->visible && i < span_count; i++)
        masks[i] = tkr__first_bits(group->count - i * SPAN_SIZE);
    clear_unseen(batch, &culling, masks);
    batch->visible_count = 0;
    for (size_t i = 0; i < span_count; i++)
        if (masks[i])
            batch->visible_count +=
                masks[i] == UINT64_MAX ? SPAN_SIZE : (size_t)__builtin_popcountll(masks[i]);
    batch->visible = batch->visible_count < group->count ? masks : NULL;
}
