// Finding the archetype for a list of children, and what an object computes.
#include "world/archetype.h"

#include "glsl/shaders.h"
#include "world/mesh.h"
#include "world/pose.h"
#include "world/transform.h"

static struct keyed *archetypes;

static void compute(const struct provider_ref *ref, size_t computed, float value[16]) {
    const struct matrix *world = tkr__world_matrix(tkr__id_index(ref->id));
    if (computed == OBJECT_POSE) {
        memset(value, 0, sizeof(float[4]));
        if (tkr__object_is_posed(tkr__id_index(ref->id)))
            tkr__pose_hooks->locate(tkr__id_index(ref->id), value);
        return;
    }
    // A getter has no camera, so the products with its matrices are just the model matrix.
    if (computed == OBJECT_MODEL_MATRIX || computed > OBJECT_NORMAL_MATRIX) {
        memcpy(value, world, sizeof *world);
    } else if (computed == OBJECT_MODEL_MATRIX_INVERSE) {
        const mat4s inverse = glms_mat4_inv(tkr__matrix_load(world));
        memcpy(value, inverse.raw, sizeof inverse.raw);
    } else if (computed == OBJECT_NORMAL_MATRIX) {
        const mat3s normal =
            glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(tkr__matrix_load(world))));
        memcpy(value, normal.raw, sizeof normal.raw);
    } else {
        memcpy(value, world->columns[3], sizeof world->columns[3]);
    }
}

static void drop_canonical(struct archetype *archetype) {
    if (archetype->canonical == archetype)
        return;
    ASSERT(archetype->provider.children.count == 1);
    ((struct mesh *)archetype->provider.children.items[0])->batched_archetype = NULL;
    tkr__release(&archetype->canonical->provider.resource);
    archetype->canonical = archetype;
}

void tkr__archetype_stand_alone(struct archetype *archetype) {
    drop_canonical(archetype);
    tkr__objects.needs_regrouping = true;
}

static void lose_child(struct provider *parent, const struct provider *child) {
    (void)child;
    struct archetype *archetype = (struct archetype *)parent;
    tkr__keyed_remove(&archetypes, &archetype->keyed);
    tkr__archetype_stand_alone(archetype);
    archetype->is_outdated = true;
}

// The layout may change back before the next draw, and the group would then see no need to look.
static void values_moved(const struct provider_ref *ref) {
    tkr__group_note_values(tkr__id_index(ref->id));
}

static void free_archetype(struct resource *resource) {
    struct archetype *archetype = (struct archetype *)resource;
    tkr__keyed_remove(&archetypes, &archetype->keyed);
    drop_canonical(archetype);
    tkr__provider_free(resource);
}

// Returns a new reference to the archetype of the key under construction, or NULL.
static struct archetype *find(void) {
    struct keyed *found = tkr__keyed_find(archetypes);
    if (!found)
        return NULL;
    struct archetype *archetype = CONTAINER_OF(found, struct archetype, keyed);
    tkr__retain(&archetype->provider.resource);
    return archetype;
}

// Files it under the key under construction.
static struct archetype *create(const name_list *names, const provider_list *children) {

    static const struct computed_member computed[] = {
        {"modelMatrix", "mat4"},
        {"modelMatrixInverse", "mat4"},
        {"position", "vec4"},
        {"normalMatrix", "mat3", COMPUTED_IN_SHADER},
        {"modelViewMatrix", "mat4", COMPUTED_IN_SHADER},
        {"modelViewProjMatrix", "mat4", COMPUTED_IN_SHADER},
        [OBJECT_POSE] = {POSE_PLACE, "vec4"},
    };
    static const struct provider_class class = {
        .resource = {.free = free_archetype},
        .kind = TKR_PROVIDER_OBJECT,
        .computed = computed,
        .computed_count = COUNT_OF(computed),
        .compute = compute,
        .lose_child = lose_child,
        .values_moved = values_moved,
    };
    struct archetype *archetype = tkr__provider_new(sizeof *archetype, &class, "gameObject");
    if (!archetype)
        return NULL;
    archetype->canonical = archetype;
    bool ok = tkr__keyed_insert(&archetypes, &archetype->keyed);
    for (size_t i = 1; ok && names && i < names->count; i++)
        ok = ARRAY_PUSH(&archetype->provider.names, names->items[i]);
    for (size_t i = 0; ok && i < children->count; i++)
        ok = tkr__provider_append(&archetype->provider, children->items[i]);
    if (ok && tkr__gather(&archetype->provider))
        return archetype;
    tkr__release(&archetype->provider.resource);
    return NULL;
}

struct archetype *tkr__archetype_of_mesh(struct provider *material, struct geometry *geometry) {
    tkr__key_start();
    tkr__key_add((uintptr_t)geometry); // no other key starts with a geometry
    tkr__key_add((uintptr_t)material);
    struct archetype *canonical = find();
    struct provider *copy = canonical ? NULL : (struct provider *)tkr__mesh_new(material, geometry);
    if (copy) {
        canonical = create(NULL, &(provider_list){&copy, 1, 1});
        tkr__release(&copy->resource);
    }
    return canonical;
}

// Programs often make a mesh for each object. With one archetype, those can still be instanced.
static void choose_canonical(struct archetype *archetype) {
    const struct provider *provider = &archetype->provider;
    if (provider->names.count != 1 || provider->children.count != 1 ||
        provider->children.items[0]->class->kind != TKR_PROVIDER_MESH)
        return;
    struct mesh *mesh = (struct mesh *)provider->children.items[0];
    struct archetype *canonical =
        mesh->is_edited ? NULL
                        : tkr__archetype_of_mesh(mesh->provider.children.items[0], mesh->geometry);
    if (!canonical)
        return;
    archetype->canonical = canonical;
    mesh->batched_archetype = archetype;
}

struct archetype *tkr__archetype_for(const name_list *names, const provider_list *children) {
    tkr__key_start();
    tkr__key_add(0);
    for (size_t i = 1; names && i < names->count; i++)
        tkr__key_add((uintptr_t)names->items[i]);
    ARRAY_EACH (struct provider *, child, children)
        tkr__key_add((uintptr_t)*child);
    struct archetype *archetype = find();
    if (archetype)
        return archetype;
    archetype = create(names, children);
    if (archetype)
        choose_canonical(archetype);
    return archetype;
}
