// Finding which objects are out of view, by going down the spatial index.
#include "render/cull.h"

#include "base/compiler.h"
#include "render/stats.h"
#include "world/pose.h"
#include "world/transform.h"

// ---- What can be culled

static float padding_of(const struct batch *batch) {
    return batch->item.material ? batch->item.material->bounds_padding : -1;
}

static bool find_local_box(const struct batch *batch, tkr_box *box) {
    const struct geometry *geometry = batch->item.geometry;
    const struct build *build = batch->plan->build;
    const float padding = padding_of(batch);
    const bool is_plain = batch->plan->is_plain;
    // A point is a square of any size around its vertex.
    if (!geometry->bounds.is_finite || geometry->primitive == TKR_PRIMITIVE_POINTS ||
        (!is_plain && padding < 0) || !tkr__build_reads_bounded(build, geometry))
        return false;
    *box = geometry->bounds.box;
    if (batch->item.is_posed && batch->group && batch->group->key.reach)
        tkr__box_include(box, &batch->group->key.reach->box);
    if (is_plain && build->position.drops_z)
        box->min.z = box->max.z = 0;
    if (padding > 0)
        *box = (tkr_box){glms_vec3_subs(box->min, padding), glms_vec3_adds(box->max, padding)};
    return true;
}

bool tkr__is_within_leaf(const struct batch *batch) {
    const float padding = padding_of(batch);
    return !batch->set->is_volatile && (padding == 0 || (padding < 0 && batch->plan->is_plain)) &&
           tkr__build_reads_bounded(batch->plan->build, batch->item.geometry);
}

// The uniforms whose product is the view: one, or else two. The first is NULL if they are missing.
static void find_view_uniforms(const struct build *build, const struct uniform *uniforms[2]) {
    const bool is_in_one = tkr__build_is_cullable(build)
                               ? !build->position.uses_view_and_proj
                               : build->view_proj && build->view_proj->is_referenced;
    uniforms[0] = is_in_one ? build->view_proj : build->view ? build->proj : NULL;
    uniforms[1] = is_in_one ? NULL : build->view;
}

// From the matrices that will be committed, whoever supplies them.
static struct matrix find_view_proj(const struct batch_plan *plan, struct chain chain) {
    const struct uniform *uniforms[2];
    find_view_uniforms(plan->build, uniforms);
    struct matrix matrices[2];
    for (int i = 0; i < 2 && uniforms[i]; i++) {
        union word words[MOST_WORDS];
        tkr__plan_resolve(plan->full, tkr__uniform_index(plan->build, uniforms[i]), chain, words);
        memcpy(&matrices[i], words, sizeof *matrices);
    }
    return uniforms[1] ? tkr__matrix_mul(&matrices[0], &matrices[1]) : matrices[0];
}

// The programs of one draw nearly always have the same.
static void make_frustum(const struct batch_plan *plan, struct chain chain,
                         struct frustum *frustum) {
    static struct {
        stamp drawn_at;
        struct matrix view_proj;
        struct frustum frustum;
    } last;
    const struct matrix view_proj = find_view_proj(plan, chain);
    if (last.drawn_at != plan->prepared_at ||
        memcmp((const void *)&last.view_proj, (const void *)&view_proj, sizeof view_proj) != 0) {
        last.drawn_at = plan->prepared_at;
        last.view_proj = view_proj;
        tkr__frustum_init(&last.frustum, &view_proj);
    }
    *frustum = last.frustum;
}

void tkr__cull_prepare(struct batch_plan *plan, struct chain chain) {
    const struct build *build = plan->build;
    const struct uniform *uniforms[2];
    find_view_uniforms(build, uniforms);
    plan->is_plain = tkr__build_is_cullable(build);
    const struct inner_uniform *model =
        build->model ? tkr__inner_uniform(plan, tkr__uniform_index(build, build->model)) : NULL;
    plan->culling = model && model->is_model && uniforms[0] ? FRUSTUM_SHARED : FRUSTUM_NONE;
    for (int i = 0; i < 2 && uniforms[i] && plan->culling != FRUSTUM_NONE; i++) {
        const struct inner_uniform *inner =
            tkr__inner_uniform(plan, tkr__uniform_index(build, uniforms[i]));
        if (inner)
            plan->culling = inner->object ? FRUSTUM_NONE : FRUSTUM_BY_BATCH;
    }
    if (plan->culling == FRUSTUM_SHARED)
        make_frustum(plan, chain, &plan->frustum);
}

struct culling {
    struct frustum frustum;
    tkr_box local;
    struct batch *batch;
    const struct group_index *index;
    vec3s furthest;          // of the local box
    struct box_cache *cache; // NULL until a span is cut
};

static bool start_culling(const struct batch *batch, struct frustum *frustum, tkr_box *local) {
    if (!batch->plan || batch->plan->culling == FRUSTUM_NONE || !find_local_box(batch, local))
        return false;
    if (batch->plan->culling == FRUSTUM_SHARED)
        *frustum = batch->plan->frustum;
    else if (batch->differing) // each material may have a camera's matrices of its own
        return false;
    else
        make_frustum(batch->plan, tkr__batch_chain(batch, 0), frustum);
    return true;
}

bool tkr__cull_frustum(const struct batch *batch, struct frustum *frustum) {
    tkr_box local;
    return start_culling(batch, frustum, &local);
}

// ---- The objects of one batch

// The plain way, for a small group.
static void cull_each(const struct culling *culling) {
    const struct group *group = culling->batch->group;
    for (uint32_t place = 0; place < group->count; place++) {
        struct matrix storage;
        const struct matrix *model = tkr__model_matrix(group, place, &storage);
        const tkr_box box = tkr__box_transform(&culling->local, model);
        if (tkr__is_affine(model) && tkr__frustum_classify(&culling->frustum, &box) == OUTSIDE)
            culling->batch->mask[place / SPAN_SIZE] &= ~(UINT64_C(1) << place % SPAN_SIZE);
    }
}

static void cull_span(struct culling *culling, size_t span, int planes) {
    struct group *group = culling->batch->group;
    if (!culling->cache)
        culling->cache = tkr__box_cache(group, &culling->local);
    const struct span_boxes *boxes =
        culling->cache ? tkr__span_boxes(group, culling->cache, span) : NULL;
    if (boxes)
        culling->batch->mask[span] &=
            tkr__frustum_select(&culling->frustum, planes, boxes, tkr__span_size(group, span));
}

// The leaves below a node of a tree.
static size_t count_leaves(const struct tree_shape *shape, size_t level, size_t node,
                           size_t *first) {
    size_t width = 1;
    for (; level > 0; level--)
        width *= INDEX_BRANCHES;
    *first = node * width;
    return *first + width < shape->starts[1] ? width : shape->starts[1] - *first;
}

static void cull_node(struct culling *culling, size_t level, size_t node) {
    uint64_t *mask = culling->batch->mask;
    const struct tree_shape *shape = &culling->index->shape;
    if (level == 0 && !mask[node])
        return;
    const tkr_box box = tkr__extent_box(&culling->index->nodes.items[shape->starts[level] + node],
                                        culling->furthest);
    const int planes = tkr__frustum_classify(&culling->frustum, &box);
    if (planes == OUTSIDE) {
        size_t first = 0;
        const size_t count = count_leaves(shape, level, node, &first);
        memset(mask + first, 0, count * sizeof *mask);
    } else if (planes != 0 && level == 0) {
        cull_span(culling, node, planes);
    } else if (planes != 0) {
        for (size_t i = 0; i < tkr__tree_children(shape, level, node); i++)
            cull_node(culling, level - 1, node * INDEX_BRANCHES + i);
    }
}

void tkr__cull(struct batch *batch) {
    struct culling culling = {.batch = batch};
    if (batch->visible_count == 0 || !tkr__optimizes(TKR_OPTIMIZE_CULLING) ||
        !start_culling(batch, &culling.frustum, &culling.local))
        return;
    struct group *group = batch->group;
    const size_t span_count = tkr__span_count(group->count);
    for (size_t i = 0; !batch->visible && i < span_count; i++)
        batch->mask[i] = tkr__first_bits(group->count - i * SPAN_SIZE);
    culling.furthest = tkr__box_furthest(&culling.local);
    culling.index = group->count >= FEWEST_INDEXED ? tkr__index_update(group) : NULL;
    if (culling.index)
        cull_node(&culling, culling.index->shape.level_count - 1, 0);
    else
        cull_each(&culling);
    batch->visible_count = 0;
    for (size_t i = 0; i < span_count; i++)
        if (batch->mask[i])
            batch->visible_count +=
                batch->mask[i] == UINT64_MAX ? SPAN_SIZE : tkr__count_bits(batch->mask[i]);
    batch->visible = batch->visible_count < group->count ? batch->mask : NULL;
}

// ---- The groups of a scene

static void cull_groups_below(const struct box_tree *index, const struct frustum *frustum,
                              uint8_t *sides, size_t level, size_t node) {
    const tkr_box *box = &index->nodes.items[index->shape.starts[level] + node];
    const int planes = tkr__box_is_empty(box) ? OUTSIDE : tkr__frustum_classify(frustum, box);
    if (planes != OUTSIDE && planes != 0 && level > 0) {
        for (size_t i = 0; i < tkr__tree_children(&index->shape, level, node); i++)
            cull_groups_below(index, frustum, sides, level - 1, node * INDEX_BRANCHES + i);
        return;
    }
    size_t first = 0;
    const size_t count = count_leaves(&index->shape, level, node, &first);
    memset(sides + first,
           planes == OUTSIDE ? SIDE_OUTSIDE
           : planes == 0     ? SIDE_INSIDE
                             : SIDE_CUT,
           count);
}

void tkr__cull_groups(const struct box_tree *index, const struct frustum *frustum, uint8_t *sides) {
    cull_groups_below(index, frustum, sides, index->shape.level_count - 1, 0);
}
