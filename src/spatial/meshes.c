// Finding the meshes below an archetype.
#include "spatial/meshes.h"

#include "world/lod.h"
#include "world/pose.h"

static void visit_below(const struct provider *parent, const struct provider *material,
                        mesh_visitor visit, void *context) {
    const struct provider *own = tkr__last_child(parent, TKR_PROVIDER_MATERIAL);
    if (own)
        material = own;
    if (parent->class->kind == TKR_PROVIDER_MESH) {
        struct mesh *mesh = (struct mesh *)parent;
        if (mesh->geometry->position && !mesh->geometry->has_instances)
            visit(mesh, (const struct material *)material, context);
    }
    ARRAY_EACH (struct provider *, child, &parent->children) {
        const tkr_provider_kind kind = (*child)->class->kind;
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
    struct local_bounds *local = context;
    const struct geometry *geometry = mesh->geometry;
    if (geometry->bounds.is_finite)
        tkr__box_include(&local->box, &geometry->bounds.box);
    else if (geometry->triangle_count > 0)
        local->is_endless = true;
}

static bool has_unbounded_mesh(const struct provider *provider) {
    const struct geometry *geometry = provider->class->kind == TKR_PROVIDER_MESH
                                          ? ((const struct mesh *)provider)->geometry
                                          : NULL;
    if (geometry && (!geometry->bounds.is_finite || geometry->primitive == TKR_PRIMITIVE_POINTS ||
                     !geometry->position || geometry->has_instances))
        return true;
    ARRAY_EACH (struct provider *, child, &provider->children)
        if ((*child)->draws && (*child)->class->kind != TKR_PROVIDER_SCENE &&
            has_unbounded_mesh(*child))
            return true;
    return false;
}

struct local_bounds tkr__local_bounds(struct archetype *archetype) {
    struct local_bounds local = {.box = EMPTY_BOX};
    tkr__visit_meshes(archetype, include_mesh, &local);
    local.is_unbounded =
        !tkr__has_gathered(&archetype->provider) || has_unbounded_mesh(&archetype->provider);
    return local;
}

struct local_bounds tkr__group_bounds(const struct group *group) {
    struct local_bounds local = tkr__local_bounds(group->key.archetype);
    if (group->key.reach)
        tkr__box_include(&local.box, &group->key.reach->box);
    return local;
}

struct posed_box {
    uint32_t row;
    tkr_box box;
};

static void include_posed(struct mesh *mesh, const struct material *material, void *context) {
    (void)material;
    struct posed_box *posed = context;
    const struct geometry *geometry = mesh->geometry;
    if (!geometry->bounds.is_finite)
        return;
    const vec3s *positions = tkr__posed_positions(posed->row, geometry);
    for (size_t i = 0; positions && i < geometry->vertex_count; i++)
        tkr__box_include_point(&posed->box, positions[i]);
    if (!positions)
        tkr__box_include(&posed->box, &geometry->bounds.box);
}

tkr_box tkr__posed_box(uint32_t row) {
    struct posed_box posed = {row, EMPTY_BOX};
    tkr__visit_meshes(tkr__object_archetype(row), include_posed, &posed);
    return posed.box;
}
