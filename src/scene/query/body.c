#include "scene/query/body.h"

#include "scene/float4.h"

#include "scene/lod.h"

// ---- Meshes

static void visit_below(const struct provider *parent, const struct provider *material,
                        mesh_visitor visit, void *context) {
    const struct provider *own = tkr__last_child(parent, TKR_PROVIDER_MATERIAL);
    if (own)
        material = own;
    if (parent->role->kind == TKR_PROVIDER_MESH) {
        struct mesh *mesh = (struct mesh *)parent;
        if (mesh->geometry->position && !mesh->geometry->has_instances)
            visit(mesh, (const struct material *)material, context);
    }
    ARRAY_EACH (struct provider *, child, &parent->children) {
        const tkr_provider_kind kind = (*child)->role->kind;
        if ((*child)->draws && kind != TKR_PROVIDER_SCENE && kind != TKR_PROVIDER_OBJECT &&
            !tkr__as_lod(*child))
            visit_below(*child, material, visit, context);
    }
}

void tkr__visit_meshes(struct archetype *archetype, mesh_visitor visit, void *context) {
    if (tkr__gather(&archetype->provider))
        visit_below(&archetype->provider, NULL, visit, context);
}

static void include_mesh(struct mesh *mesh, const struct material *material, void *context) {
    (void)material;
    struct body *body = context;
    const struct geometry *geometry = mesh->geometry;
    if (geometry->bounds.is_finite)
        tkr__box_include(&body->box, geometry->bounds.min, geometry->bounds.max);
    else if (geometry->triangle_count > 0)
        body->is_endless = true;
}

struct body tkr__body_of(struct archetype *archetype) {
    struct body body = {.box = EMPTY_BOX};
    tkr__visit_meshes(archetype, include_mesh, &body);
    return body;
}

// ---- Matrices

static const struct cell *matrix_set_by_hand(struct values *values) {
    if (!values || !values->sets_builtin)
        return NULL;
    ARRAY_EACH (const struct slot, slot, &values->layout->slots)
        if (slot->builtin == OBJECT_MODEL_MATRIX)
            return tkr__set_cell(values, slot, 0);
    return NULL;
}

const struct matrix *tkr__model_matrix(const struct group *group, uint32_t place,
                                       struct matrix *storage) {
    const struct cell *cell =
        group->sets_builtin ? matrix_set_by_hand(tkr__objects.contents[group->rows[place]].values)
                            : NULL;
    if (!cell)
        return &group->matrices[place];
    *storage = (struct matrix){GLM_MAT4_IDENTITY_INIT};
    memcpy(storage, cell->words, cell->count * sizeof *cell->words);
    return storage;
}

// ---- Boxes

// A matrix that is not affine, such as a planar shadow's, can send a part of the box to infinity.
static tkr_box project_box(const tkr_box *box, const struct matrix *matrix) {
    const mat4s loaded = tkr__matrix_load(matrix);
    tkr_box projected = EMPTY_BOX;
    float first_w = 0;
    for (int i = 0; i < 8; i++) {
        const vec4s corner = {{i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
                               i & 4 ? box->max.z : box->min.z, 1}};
        const vec4s moved = glms_mat4_mulv(loaded, corner);
        first_w = i == 0 ? moved.w : first_w;
        if (!(moved.w * first_w > 0))
            return (tkr_box){EMPTY_BOX.max, EMPTY_BOX.min};
        const vec3s point = glms_vec3_divs(glms_vec3(moved), moved.w);
        tkr__box_include(&projected, point, point);
    }
    return projected;
}

tkr_box tkr__box_transform(const tkr_box *box, const struct matrix *matrix) {
    static const tkr_box origin;
    if (tkr__box_is_empty(box))
        box = &origin;
    if (!tkr__is_affine(matrix))
        return project_box(box, matrix);
    float4 low = float4_load(matrix->columns[3]);
    float4 high = low;
    for (int axis = 0; axis < 3; axis++) {
        const float4 column = float4_load(matrix->columns[axis]);
        const float4 to_min = float4_mul(column, float4_all(box->min.raw[axis]));
        const float4 to_max = float4_mul(column, float4_all(box->max.raw[axis]));
        low = float4_add(low, float4_min(to_min, to_max));
        high = float4_add(high, float4_max(to_min, to_max));
    }
    float min[4];
    float max[4];
    float4_store(min, low);
    float4_store(max, high);
    return (tkr_box){{{min[0], min[1], min[2]}}, {{max[0], max[1], max[2]}}};
}
