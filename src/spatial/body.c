#include "spatial/body.h"

#include "world/lod.h"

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
        tkr__box_include(&body->box, &geometry->bounds.box);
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
    *storage = IDENTITY_MATRIX;
    memcpy(storage, cell->words, cell->count * sizeof *cell->words);
    return storage;
}
