#include "world/archetype.h"

#include "world/mesh.h"
#include "world/world_matrix.h"

bool tkr__looks_changed;

static struct keyed *archetypes;

static void compute(const struct supplier *supplier, size_t builtin, float value[16]) {
    const struct matrix *world = tkr__world_matrix(tkr__id_index(supplier->id));
    if (builtin == OBJECT_MODEL_MATRIX) {
        memcpy(value, world, sizeof *world);
    } else if (builtin == OBJECT_MODEL_MATRIX_INVERSE) {
        const mat4s inverse = glms_mat4_inv(tkr__matrix_load(world));
        memcpy(value, inverse.raw, sizeof inverse.raw);
    } else {
        memcpy(value, world->columns[3], sizeof world->columns[3]);
    }
}

static void drop_look(struct archetype *archetype) {
    if (archetype->look == archetype)
        return;
    ((struct mesh *)archetype->provider.children.items[0])->batched_archetype = NULL;
    tkr__release(&archetype->look->provider.resource);
    archetype->look = archetype;
}

void tkr__archetype_stand_alone(struct archetype *archetype) {
    drop_look(archetype);
    tkr__looks_changed = true;
}

static void free_archetype(struct resource *resource) {
    struct archetype *archetype = (struct archetype *)resource;
    tkr__keyed_remove(&archetypes, &archetype->keyed);
    drop_look(archetype);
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
    static const struct resource_class class = {.free = free_archetype};
    static const struct builtin builtins[] = {
        {"modelMatrix", "mat4"}, {"modelMatrixInverse", "mat4"}, {"position", "vec4"}};
    static const struct role role = {
        .kind = TKR_PROVIDER_OBJECT,
        .builtins = builtins,
        .builtin_count = COUNT_OF(builtins),
        .compute = compute,
    };
    struct archetype *archetype =
        (struct archetype *)tkr__provider_new(sizeof *archetype, &class, &role, "gameObject");
    if (!archetype)
        return NULL;
    archetype->look = archetype;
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

// Its mesh is a private copy, which nobody can edit.
static struct archetype *shared_look(const struct mesh *mesh) {
    struct provider *material = mesh->provider.children.items[0];
    tkr__key_start();
    tkr__key_add((uintptr_t)mesh->geometry); // no other key starts with a geometry
    tkr__key_add((uintptr_t)material);
    struct archetype *look = find();
    struct provider *copy =
        look ? NULL : (struct provider *)tkr__mesh_new(material, mesh->geometry);
    if (copy) {
        look = create(NULL, &(provider_list){&copy, 1, 1});
        tkr__release(&copy->resource);
    }
    return look;
}

// Programs often make a mesh for each object. Sharing a look lets those be instanced all the same.
static void choose_look(struct archetype *archetype) {
    const struct provider *provider = &archetype->provider;
    if (provider->names.count != 1 || provider->children.count != 1 ||
        provider->children.items[0]->role->kind != TKR_PROVIDER_MESH)
        return;
    struct mesh *mesh = (struct mesh *)provider->children.items[0];
    struct archetype *look = mesh->is_edited ? NULL : shared_look(mesh);
    if (!look)
        return;
    archetype->look = look;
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
        choose_look(archetype);
    return archetype;
}
