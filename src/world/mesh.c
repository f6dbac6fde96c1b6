// Making meshes, and changing their material or geometry.
#include "world/mesh.h"

#include "base/call.h"
#include "world/archetype.h"
#include "world/material.h"
#include "world/tree.h"

#include <tukor/mesh.h>

static void free_mesh(struct resource *resource) {
    tkr__release(&((struct mesh *)resource)->geometry->resource);
    tkr__provider_free(resource);
}

struct mesh *tkr__mesh_new(struct provider *material, struct geometry *geometry) {
    static const struct provider_class class = {
        {KIND_MESH, free_mesh, tkr__provider_retire}, TKR_PROVIDER_MESH, .draws = true};
    struct mesh *mesh = tkr__provider_new(sizeof *mesh, &class, "mesh");
    if (!mesh)
        return NULL;
    tkr__retain(&geometry->resource);
    mesh->geometry = geometry;
    if (tkr__provider_append(&mesh->provider, material))
        return mesh;
    tkr__release(&mesh->provider.resource);
    return NULL;
}

void tkr__mesh_mark_edited(struct mesh *mesh) {
    mesh->is_edited = true;
    if (mesh->batched_archetype)
        tkr__archetype_stand_alone(mesh->batched_archetype);
}

tkr_mesh tkr_mesh_new_(tkr_site site, tkr_material material, tkr_geometry geometry) {
    struct material *child = ENTER(site) ? tkr__material_resolve(material) : NULL;
    struct geometry *shape = child ? tkr__geometry_resolve(geometry) : NULL;
    struct mesh *mesh = shape ? tkr__mesh_new(&child->provider, shape) : NULL;
    return (tkr_mesh){tkr__publish((struct resource *)mesh)};
}

bool tkr_mesh_set_material_(tkr_site site, tkr_mesh mesh, tkr_material material) {
    struct mesh *self = ENTER(site) ? tkr__mesh_resolve(mesh) : NULL;
    struct material *child = self ? tkr__material_resolve(material) : NULL;
    if (!child)
        return false;
    const struct provider_ref ref = tkr__ref_of(&self->provider);
    return tkr__replace_child(&ref, tkr__last_child(&self->provider, TKR_PROVIDER_MATERIAL),
                              &child->provider);
}

tkr_material tkr_mesh_get_material_(tkr_site site, tkr_mesh mesh) {
    const struct mesh *self = ENTER_QUERY(site) ? tkr__mesh_resolve(mesh) : NULL;
    if (!self)
        return (tkr_material){FAILED_ID};
    const struct provider *material = tkr__last_child(&self->provider, TKR_PROVIDER_MATERIAL);
    return (tkr_material){material ? material->resource.id : 0};
}

bool tkr_mesh_set_geometry_(tkr_site site, tkr_mesh mesh, tkr_geometry geometry) {
    struct mesh *self = ENTER(site) ? tkr__mesh_resolve(mesh) : NULL;
    struct geometry *shape = self ? tkr__geometry_resolve(geometry) : NULL;
    if (!shape)
        return false;
    tkr__mesh_mark_edited(self);
    tkr__dependents_note_restructuring(&self->provider.dependents);
    tkr__retain(&shape->resource);
    tkr__release(&self->geometry->resource);
    self->geometry = shape;
    return true;
}

tkr_geometry tkr_mesh_get_geometry_(tkr_site site, tkr_mesh mesh) {
    const struct mesh *self = ENTER_QUERY(site) ? tkr__mesh_resolve(mesh) : NULL;
    return (tkr_geometry){self ? self->geometry->resource.id : FAILED_ID};
}
