// Which of a group's meshes can be merged. This goes by the tree, and not by a draw's batches, so
// that an override or a choice of layers changes nothing.
#include "render/detail/hlod.h"
#include "render/order.h"

static uint64_t fold(uint64_t hash, uint64_t number) {
    return tkr__hash(hash, &number, sizeof number);
}

static const struct material *material_of(const struct mesh *mesh) {
    return (const struct material *)tkr__last_child(&mesh->provider, TKR_PROVIDER_MATERIAL);
}

// ---- Signatures

static uint64_t fold_geometry(uint64_t hash, const struct geometry *geometry) {
    const uint64_t parts[] = {(uintptr_t)geometry, geometry->resource.id, geometry->reshaped_at,
                              geometry->updated_at};
    return tkr__hash(hash, parts, sizeof parts);
}

static uint64_t fold_material(uint64_t hash, const struct material *material) {
    const struct program *program = tkr__material_program(material);
    const uint64_t parts[] = {
        program ? program->build->interface->serial : 0,
        (union word){.as_float = material->bounds_padding}.as_uint,
        tkr__nearest_wins(&material->pipeline),
        material->provider.draws,
    };
    return tkr__hash(hash, parts, sizeof parts);
}

static uint64_t fold_provider(uint64_t hash, struct provider *provider) {
    const uint64_t parts[] = {(uintptr_t)provider, provider->resource.id, provider->children.count};
    hash = tkr__hash(hash, parts, sizeof parts);
    const struct lod *lod = tkr__as_lod(provider);
    if (provider->class->kind == TKR_PROVIDER_MATERIAL)
        return fold_material(hash, (const struct material *)provider);
    if (provider->class->kind == TKR_PROVIDER_MESH)
        hash = fold_geometry(fold(hash, !provider->values), ((struct mesh *)provider)->geometry);
    else if (!lod)
        return hash;
    for (unsigned i = 0; lod && i < lod->count; i++)
        if (lod->levels[i].geometry)
            hash = fold_geometry(hash, lod->levels[i].geometry);
    ARRAY_EACH (struct provider *, child, &provider->children)
        hash = fold_provider(hash, *child);
    return hash;
}

uint64_t tkr__hlod_signature(const struct group *group) {
    const struct provider *archetype = &group->key.archetype->provider;
    const uint64_t parts[] = {archetype->names.count, (uint64_t)group->key.layer,
                              group->key.is_mirrored, group->sets_computed,
                              group->key.reach != NULL};
    uint64_t hash = tkr__hash(HASH_INITIAL_STATE, parts, sizeof parts);
    ARRAY_EACH (struct provider *, child, &archetype->children)
        hash = fold_provider(hash, *child);
    return hash;
}

// ---- Obstacles

const char *tkr__merging_obstacle(struct build *build, float padding) {
    if (!build->model || (!tkr__build_is_cullable(build) && padding < 0))
        return "its program cannot be culled, and its material has no bounds padding";
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        if (strstr(build->shaders->texts[stage], "gl_VertexID") ||
            strstr(build->shaders->texts[stage], "gl_PrimitiveID"))
            return "its shaders number vertices or triangles";
    const struct variant *variant = tkr__build_variant(build, NULL);
    return variant->uses_texture ? "its objects have more values than attributes can carry"
                                 : variant->obstacle;
}

static const char *mesh_obstacle(const struct mesh *mesh) {
    const struct material *material = material_of(mesh);
    const struct program *program = material ? tkr__material_program(material) : NULL;
    if (!program || mesh->provider.children.count != (tkr__mesh_lod(mesh) ? 2 : 1))
        return "its mesh has children other than one material";
    if (material->provider.draws)
        return "its material has a mesh below it";
    if (!tkr__nearest_wins(&material->pipeline))
        return "its material is not opaque, with the usual depth test";
    return tkr__merging_obstacle(program->build, material->bounds_padding);
}

static const char *geometry_obstacle(const struct geometry *geometry) {
    const bool is_empty = geometry->is_plain && geometry->element_count == 0;
    return is_empty || !tkr__simplifying_obstacle(geometry)
               ? NULL
               : "its geometry is not plain triangles with bounds";
}

static const char *group_obstacle(const struct group *group) {
    const struct provider *archetype = &group->key.archetype->provider;
    if (group->key.reach)
        return "it is animated by a skin or by morph targets";
    if (archetype->names.count > 1)
        return "it supplies a struct other than gameObject";
    ARRAY_EACH (struct provider *, child, &archetype->children)
        if ((*child)->class->kind != TKR_PROVIDER_MESH)
            return "it has children other than meshes";
    return group->sets_computed ? "a computed member such as modelMatrix is set by hand" : NULL;
}

// ---- Source meshes

// Source meshes can share a draw if they differ only in their vertices and their objects' values.
static uint64_t batch_key_of(const struct group *group, const struct mesh *owner,
                             const struct mesh *mesh, const struct geometry *geometry) {
    const uint64_t parts[] = {
        (uintptr_t)material_of(mesh),
        owner->provider.values ? (uintptr_t)owner : 0,
        mesh->provider.values ? (uintptr_t)mesh : 0,
        (uint64_t)group->key.layer,
        group->key.is_mirrored,
    };
    uint64_t hash = tkr__hash(HASH_INITIAL_STATE, parts, sizeof parts);
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes) {
        const uint64_t format[] = {(uintptr_t)attribute->name, attribute->type,
                                   (uint64_t)attribute->size};
        hash = tkr__hash(hash, format, sizeof format);
    }
    return hash;
}

// NULL, or the obstacle. The tracked group has room.
static const char *add_source(struct hlod_group *tracked, const struct mesh *owner,
                              unsigned level) {
    const struct lod *lod = tkr__mesh_lod(owner);
    const struct level own = lod ? lod->levels[level] : (struct level){0};
    const struct mesh *mesh = own.mesh ? own.mesh : owner;
    const struct geometry *geometry = own.geometry ? own.geometry : mesh->geometry;
    const char *obstacle = geometry_obstacle(geometry);
    if (!obstacle && !own.geometry)
        obstacle = mesh_obstacle(mesh);
    if (obstacle)
        return obstacle;
    const struct material *material = material_of(mesh);
    if (!tkr__build_reads_bounded(tkr__material_program(material)->build, geometry))
        return "its shader takes the position from another attribute than vertexPosition";
    tracked->sources.items[tracked->sources.count++] = (struct source_mesh){
        .owner = owner,
        .lod = lod,
        .level = level,
        .geometry = geometry,
        .padding = fmaxf(material->bounds_padding, 0),
        .is_rigid = tkr__build_is_cullable(tkr__material_program(material)->build) &&
                    !tkr__material_program(material)->build->position.drops_z,
        .batch_key = batch_key_of(tracked->group, owner, mesh, geometry),
    };
    return NULL;
}

// With all of its levels, or not at all.
static bool add_mesh(struct hlod_group *tracked, const struct mesh *mesh) {
    const struct lod *lod = tkr__mesh_lod(mesh);
    const size_t before = tracked->sources.count;
    if (!ARRAY_RESERVE(&tracked->sources, before + MOST_LEVELS))
        return false;
    for (unsigned level = 0; level < (lod ? lod->count : 1); level++) {
        const char *obstacle = add_source(tracked, mesh, level);
        if (!obstacle)
            continue;
        tracked->obstacle = obstacle;
        tracked->sources.count = before;
        break;
    }
    return true;
}

// A shader that is not rigid may drop z, so the box then takes in z = 0.
static tkr_box box_around(const struct hlod_group *tracked) {
    tkr_box all = EMPTY_BOX;
    ARRAY_EACH (const struct source_mesh, source, &tracked->sources) {
        const struct bounds *bounds = &source->geometry->bounds;
        tkr_box own = {glms_vec3_subs(bounds->box.min, source->padding),
                       glms_vec3_adds(bounds->box.max, source->padding)};
        if (!source->is_rigid) {
            own.min.z = fminf(own.min.z, 0);
            own.max.z = fmaxf(own.max.z, 0);
        }
        tkr__box_include(&all, &own);
    }
    return all;
}

bool tkr__hlod_find_sources(struct hlod_group *tracked) {
    tracked->obstacle = group_obstacle(tracked->group);
    if (tracked->obstacle)
        return true;
    ARRAY_EACH (struct provider *, child, &tracked->group->key.archetype->provider.children)
        if (!add_mesh(tracked, (const struct mesh *)*child))
            return false;
    if (tracked->sources.count > 0)
        tracked->obstacle = NULL;
    tracked->local = box_around(tracked);
    return true;
}

void tkr__hlod_free_sources(struct hlod_group *tracked) {
    ARRAY_EACH (struct source_mesh, source, &tracked->sources) {
        ARRAY_EACH (struct graded_excerpt, simplified, &source->simplified)
            tkr__excerpt_free(&simplified->excerpt);
        ARRAY_FREE(&source->simplified);
    }
    ARRAY_FREE(&tracked->sources);
}
