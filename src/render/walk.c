#include "render/walk.h"

#include "base/message.h"
#include "uniform/diagnose.h"
#include "world/object.h"

enum {
    CHAIN_LIMIT = 1 << 16, // shared children can make a chain far longer than the tree is high
    SCENE_DEPTH_LIMIT = 8,
};

// ---- The chain

static bool prepare(const struct holder *holder) {
    if (!tkr__holder_gather(holder))
        return false;
    if (*holder->values)
        tkr__values_report(*holder->values);
    return true;
}

// An override replaces every mesh's material, and a level that is a mesh replaces its owner's.
static bool is_replaced(const struct walk *walk, const struct provider *parent,
                        const struct provider *child) {
    const bool has_other = walk->override || parent == (const struct provider *)walk->within.owner;
    return has_other && parent->role->kind == TKR_PROVIDER_MESH &&
           (child->role->kind == TKR_PROVIDER_MATERIAL ||
            child->role->kind == TKR_PROVIDER_PROGRAM);
}

static bool refuse_length(void) {
    tkr__error(TKR_CODE_LIMIT, "%s: more than %d providers supply one mesh", tkr__call_name(),
               CHAIN_LIMIT);
    return false;
}

static bool push_holder(struct walk *walk, const struct holder *holder);

// The supplier, and then its children that draw nothing, the latest first.
static bool push(struct walk *walk, struct supplier supplier) {
    if (walk->chain.count == CHAIN_LIMIT)
        return refuse_length();
    if (!ARRAY_PUSH(&walk->chain, supplier))
        return false;
    const struct provider *parent = supplier.provider;
    for (size_t i = parent->children.count; i-- > 0;) {
        struct provider *child = parent->children.items[i];
        struct holder holder;
        if (!child->draws && !is_replaced(walk, parent, child) &&
            tkr__holder_of_child(child, &holder) && !push_holder(walk, &holder))
            return false;
    }
    return true;
}

static bool push_holder(struct walk *walk, const struct holder *holder) {
    return prepare(holder) && push(walk, tkr__holder_supplier(holder));
}

bool tkr__walk_start(struct walk *walk, const tkr_provider *extras, size_t count) {
    walk->chain.count = 0;
    walk->override = NULL;
    walk->lacks_extra = false;
    walk->scene_depth = 0;
    walk->lod_count = 0;
    if (!REQUIRE(extras || count == 0, "extra is NULL, but its count is %zu", count))
        return false;
    for (size_t i = count; i-- > 0;) {
        struct holder holder;
        const bool is_override = tkr__id_kind(extras[i].id) == KIND_OVERRIDE;
        const bool is_live = tkr__holder_resolve(extras[i].id, &holder);
        walk->lacks_extra |= !is_live;
        if (!is_live || (is_override && walk->override))
            continue;
        if (is_override)
            walk->override = (const struct material *)holder.provider;
        if (!push_holder(walk, &holder))
            return false;
    }
    walk->extra_count = walk->chain.count;
    return true;
}

bool tkr__walk_resume(struct walk *walk, const struct walk *outer, struct chain chain) {
    if (!ARRAY_RESERVE(&walk->chain, chain.count))
        return false;
    memcpy(walk->chain.items, chain.suppliers, chain.count * sizeof *chain.suppliers);
    walk->chain.count = chain.count;
    walk->extra_count = outer->extra_count;
    walk->override = outer->override;
    walk->lacks_extra = outer->lacks_extra;
    walk->scene_depth = outer->scene_depth;
    walk->lod_count = 0;
    return true;
}

// ---- Meshes

// The mesh's own, or else the nearest above it. An extra only supplies values.
static const struct provider *find_in_use(const struct walk *walk, size_t mesh,
                                          tkr_provider_kind kind) {
    const struct supplier *chain = walk->chain.items;
    for (size_t i = mesh; i < walk->chain.count; i++)
        if (chain[i].provider->role->kind == kind)
            return chain[i].provider;
    for (size_t i = mesh; i-- > walk->extra_count;)
        if (chain[i].provider->role->kind == kind)
            return chain[i].provider;
    return NULL;
}

// Finds what the mesh at `place` is drawn with. False after a message.
static bool equip(const struct walk *walk, size_t place, struct part *part) {
    if (walk->override) {
        part->material = walk->override;
        part->program = tkr__material_program(walk->override);
    } else {
        part->material = (const struct material *)find_in_use(walk, place, TKR_PROVIDER_MATERIAL);
        part->program = (const struct program *)find_in_use(walk, place, TKR_PROVIDER_PROGRAM);
    }
    if (!part->program) {
        tkr__error(TKR_CODE_BAD_COMPONENT,
                   "%s: a mesh has no program to be drawn with; give it a material that has one",
                   tkr__call_name());
        return false;
    }
    part->plan = tkr__plan_for(part->program->build->interface, tkr__walk_chain(walk));
    if (!part->plan)
        return false;
    for (size_t i = 0; !walk->lacks_extra && i < part->plan->unsupplied.count; i++)
        tkr__report_no_provider(part->plan->unsupplied.items[i], part->plan->program);
    for (size_t i = 0; part->plan->doubts.count > 0 && i < walk->chain.count; i++)
        tkr__plan_check(part->plan, i, walk->chain.items[i].values);
    return true;
}

// The owner stays in the chain, but for its material. False after a message.
static bool visit_level_mesh(struct walk *walk, size_t place, const struct part *level) {
    const struct supplier owner = walk->chain.items[place];
    const struct holder holder = tkr__holder_of(&level->lod->levels[level->level].mesh->provider);
    walk->within = *level;
    walk->chain.count = place;
    if (push(walk, owner))
        tkr__walk_down(walk, &holder);
    walk->within = (struct part){0};
    walk->chain.count = place;
    return push(walk, owner);
}

static void visit_coarser(struct walk *walk, size_t place, struct part part) {
    for (part.level = 1; part.level < part.lod->count; part.level++) {
        part.geometry = part.lod->levels[part.level].geometry;
        if (part.geometry)
            walk->visit_part(walk, &part);
        else if (!visit_level_mesh(walk, place, &part))
            return;
    }
}

// A mesh that is a level of another is drawn without any levels of its own.
static void visit_mesh(struct walk *walk, size_t place) {
    struct part part = walk->within;
    part.mesh = (const struct mesh *)walk->chain.items[place].provider;
    part.geometry = part.mesh->geometry;
    if (!equip(walk, place, &part))
        return;
    if (!part.owner) {
        part.owner = part.mesh;
        part.lod = tkr__mesh_lod(part.mesh);
        part.ordinal = part.lod ? walk->lod_count++ : 0;
    }
    walk->visit_part(walk, &part);
    if (part.lod && part.level == 0)
        visit_coarser(walk, place, part);
}

// ---- Going down

static void visit_scene(struct walk *walk, struct scene *scene) {
    if (walk->within.owner) {
        tkr__error(TKR_CODE_BAD_COMPONENT, "%s: a level of detail cannot have a scene below it",
                   tkr__call_name());
        return;
    }
    if (walk->scene_depth == SCENE_DEPTH_LIMIT) {
        tkr__error(TKR_CODE_LIMIT, "%s: scenes are nested more than %d deep", tkr__call_name(),
                   SCENE_DEPTH_LIMIT);
        return;
    }
    walk->scene_depth++;
    walk->visit_scene(walk, scene);
    walk->scene_depth--;
}

void tkr__walk_children(struct walk *walk, const struct provider *parent) {
    ARRAY_EACH (struct provider *, child, &parent->children) {
        struct holder holder;
        if ((*child)->draws && !tkr__as_lod(*child) && tkr__holder_of_child(*child, &holder))
            tkr__walk_down(walk, &holder);
    }
}

void tkr__walk_from(struct walk *walk, struct supplier supplier) {
    const size_t place = walk->chain.count;
    const tkr_provider_kind kind = supplier.provider->role->kind;
    if (kind == TKR_PROVIDER_OBJECT)
        walk->lod_count = 0;
    if (push(walk, supplier)) {
        if (kind == TKR_PROVIDER_MESH)
            visit_mesh(walk, place);
        if (kind == TKR_PROVIDER_SCENE)
            visit_scene(walk, (struct scene *)supplier.provider);
        else
            tkr__walk_children(walk, supplier.provider);
    }
    walk->chain.count = place;
}

static bool push_scene_of(struct walk *walk, uint32_t row) {
    struct scene *scene = tkr__object_scene(row);
    const struct holder holder = tkr__holder_of(&scene->provider);
    return scene->is_limbo || push_holder(walk, &holder);
}

void tkr__walk_down(struct walk *walk, const struct holder *holder) {
    const size_t count = walk->chain.count;
    if ((holder->row == NO_ROW || push_scene_of(walk, holder->row)) && prepare(holder))
        tkr__walk_from(walk, tkr__holder_supplier(holder));
    walk->chain.count = count;
}

bool tkr__resolve_drawable(tkr_id id, struct holder *holder) {
    if (!tkr__holder_resolve(id, holder) || !tkr__gather(holder->provider))
        return false;
    const struct provider *provider = holder->provider;
    const tkr_provider_kind kind = provider->role->kind;
    return REQUIRE(provider->draws || kind == TKR_PROVIDER_OBJECT || kind == TKR_PROVIDER_FREE,
                   "a %s has no mesh to draw; the scene, object or mesh comes first, and cameras "
                   "and other extras after it",
                   provider->names.items[0]);
}
