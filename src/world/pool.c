// Objects joining and leaving pools.
#include "world/pool.h"

#include "base/state.h"
#include "world/mesh.h"
#include "world/scene.h"

enum {
    MOST_POOLED = 32 // objects of one material, since each write to it visits them all
};

struct pooled_column tkr__pooled;

static void free_column(void) {
    ARRAY_FREE(&tkr__pooled);
}

struct archetype *tkr__pool_new(struct material *material, struct geometry *geometry) {
    struct material *stand_in = tkr__material_copy(material);
    struct archetype *pool =
        stand_in ? tkr__archetype_of_mesh(&stand_in->provider, geometry) : NULL;
    if (pool)
        pool->stand_in = stand_in;
    tkr__release((struct resource *)stand_in);
    return pool;
}

// Here and below, the two have the same layout.
static bool differ_in(struct values *own, struct values *common, const struct slot *slot) {
    return memcmp(tkr__cell(own, slot, 0), tkr__cell(common, slot, 0),
                  sizeof(union word) * slot->length * slot->stride) != 0;
}

static uint64_t find_differing(struct values *own, struct values *common) {
    uint64_t members = 0;
    ARRAY_EACH (const struct slot, slot, &own->layout->slots)
        if (differ_in(own, common, slot))
            members |= tkr__member_bit(own->layout, slot);
    return members;
}

// Being drawn with the same texture is not enough, since one of them may get it from its program.
static bool have_same_textures(struct values *own, struct values *common) {
    ARRAY_EACH (const struct slot, slot, &own->layout->slots)
        if (tkr__type_is_sampler(slot->type) && differ_in(own, common, slot))
            return false;
    return true;
}

// ---- Joining

// Proxies are made for each material, so a scene that has them has no pools.
static bool suits_pool(const struct group *group, const struct material *material) {
    return material->provider.size == 2 && !group->key.scene->hlod; // it and its program
}

bool tkr__pool_may_join(const struct group *group, const struct material *material) {
    const struct archetype *archetype = group->key.archetype;
    const bool has_unedited_meshes = tkr__object_archetype(group->rows[0]) != archetype;
    const struct values *values = material->provider.values;
    return has_unedited_meshes && !archetype->stand_in && suits_pool(group, material) &&
           !material->shuns_pools && material->pooled_count + group->count <= MOST_POOLED &&
           !(values && values->pending);
}

static bool join(uint32_t row, struct group_key key, struct material *material) {
    if (!tkr__group_join(row, key))
        return false;
    tkr__retain(&material->provider.resource);
    tkr__pooled.items[row] =
        (struct pooled){material->provider.values, material, material->first_pooled};
    material->first_pooled = row;
    material->pooled_count++;
    tkr__object_group(row)->differing |=
        find_differing(material->provider.values, key.archetype->stand_in->provider.values);
    return true;
}

// The group has gone, but the archetype lives on, and would keep telling it of every change.
static void forget_group(struct provider *provider) {
    tkr__dependents_forget_gone(&provider->dependents);
    ARRAY_EACH (struct provider *, child, &provider->children)
        forget_group(*child);
}

void tkr__pool_join(struct archetype *pool, struct group *group, struct material *material) {
    struct provider *provider = &material->provider;
    AT_CLOSE(free_column);
    if (!ARRAY_RESERVE(&tkr__pooled, tkr__row_count()) || !tkr__gather(provider) ||
        !tkr__values_adopt(&provider->values, provider->layout))
        return;
    ASSERT(provider->layout == pool->stand_in->provider.layout);
    if (!have_same_textures(provider->values, pool->stand_in->provider.values))
        return;
    struct provider *archetype = &group->key.archetype->provider;
    struct group_key key = group->key;
    key.archetype = pool;
    for (size_t left = group->count; left > 0; left--)
        if (!join(group->rows[left - 1], key, material))
            return;
    forget_group(archetype);
}

// ---- Leaving

void tkr__pool_leave(uint32_t row) {
    struct material *material = tkr__pooled.items[row].material;
    uint32_t *link = &material->first_pooled;
    while (*link != row)
        link = &tkr__pooled.items[*link].next;
    *link = tkr__pooled.items[row].next;
    material->pooled_count--;
    tkr__release(&material->provider.resource);
}

static bool go_back(uint32_t row) {
    struct group_key key = tkr__object_group(row)->key;
    key.archetype = tkr__object_archetype(row)->canonical;
    return tkr__group_join(row, key);
}

bool tkr__pool_review(struct group *group) {
    const struct material *stand_in = group->key.archetype->stand_in;
    if (!group->is_stale && !stand_in->has_moved_values && suits_pool(group, stand_in))
        return true;
    group->is_stale = true;
    for (size_t left = group->count; left > 0; left--)
        if (!go_back(group->rows[left - 1]))
            return false;
    return true;
}

// ---- Changes to a material

static void make_stale(const struct material *material) {
    for (uint32_t row = material->first_pooled; row != NO_ROW; row = tkr__pooled.items[row].next)
        tkr__object_group(row)->is_stale = true;
    tkr__pool_note_members(material, 0);
}

void tkr__pool_note_numbers(struct material *material) {
    struct values *own = material->provider.values;
    uint64_t members = 0;
    for (uint32_t row = material->first_pooled; row != NO_ROW; row = tkr__pooled.items[row].next) {
        struct values *common = tkr__object_group(row)->key.archetype->stand_in->provider.values;
        if (own->layout == common->layout) // or else the group is about to be found stale
            members |= find_differing(own, common);
    }
    tkr__pool_note_members(material, members);
}

void tkr__pool_note_edit(struct material *material) {
    material->shuns_pools |= material->first_pooled != NO_ROW;
    while (material->first_pooled != NO_ROW)
        if (!go_back(material->first_pooled)) {
            make_stale(material);
            return;
        }
}

void tkr__pool_note_move(struct material *material) {
    material->has_moved_values = true;
    make_stale(material);
}
