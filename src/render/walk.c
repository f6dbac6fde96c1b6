// Going down the provider tree, and building the chain of each mesh on the way.
#include "render/walk.h"

#include "base/message.h"
#include "uniform/diagnose.h"
#include "world/object.h"
#include "world/parts.h"
#include "world/pose.h"

enum {
    CHAIN_LIMIT = 1 << 16, // shared children can make a chain far longer than the tree is high
    SCENE_DEPTH_LIMIT = 8,
};

// ---- The chain

static inline bool prepare(const struct provider_ref *ref) {
    if (!tkr__ref_gather(ref))
        return false;
    if (*ref->values && (*ref->values)->has_unreported)
        tkr__values_report(*ref->values);
    return true;
}

// An override replaces every mesh's material, and a level that is a mesh replaces its owner's.
static bool is_replaced(const struct walk *walk, const struct provider *parent,
                        const struct provider *child) {
    const bool has_other = walk->override || parent == (const struct provider *)walk->within.owner;
    return has_other && parent->class->kind == TKR_PROVIDER_MESH &&
           (child->class->kind == TKR_PROVIDER_MATERIAL ||
            child->class->kind == TKR_PROVIDER_PROGRAM);
}

static bool refuse_length(void) {
    tkr__error(TKR_CODE_LIMIT, "%s: more than %d providers supply one mesh", tkr__call_name(),
               CHAIN_LIMIT);
    return false;
}

static bool push_children(struct walk *walk, const struct provider *parent);

// Adds the provider to the chain, and then its children that draw nothing, the latest first.
static inline bool push(struct walk *walk, struct provider_ref ref) {
    if (walk->chain.count == CHAIN_LIMIT)
        return refuse_length();
    return ARRAY_PUSH(&walk->chain, ref) &&
           (ref.provider->children.count == 0 || push_children(walk, ref.provider));
}

static bool push_children(struct walk *walk, const struct provider *parent) {
    for (size_t i = parent->children.count; i-- > 0;) {
        struct provider *child = parent->children.items[i];
        if (child->draws || is_replaced(walk, parent, child))
            continue;
        const struct provider_ref below = tkr__ref_of_child(child);
        if (!prepare(&below) || !push(walk, below))
            return false;
    }
    return true;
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
        struct provider_ref ref;
        const bool is_override = tkr__id_kind(extras[i].id) == KIND_OVERRIDE;
        const bool is_live = tkr__ref_resolve(extras[i].id, &ref);
        walk->lacks_extra |= !is_live;
        if (!is_live || (is_override && walk->override))
            continue;
        if (is_override)
            walk->override = (const struct material *)ref.provider;
        if (!prepare(&ref) || !push(walk, ref))
            return false;
    }
    walk->extra_count = walk->chain.count;
    return true;
}

bool tkr__walk_resume(struct walk *walk, const struct walk *outer, struct chain chain) {
    if (!ARRAY_RESERVE(&walk->chain, chain.count))
        return false;
    memcpy(walk->chain.items, chain.refs, chain.count * sizeof *chain.refs);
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
    const struct provider_ref *chain = walk->chain.items;
    for (size_t i = mesh; i < walk->chain.count; i++)
        if (chain[i].provider->class->kind == kind)
            return chain[i].provider;
    for (size_t i = mesh; i-- > walk->extra_count;)
        if (chain[i].provider->class->kind == kind)
            return chain[i].provider;
    return NULL;
}

// Also reports what is wrong with the chain. False after a message.
static inline bool find_plan(const struct walk *walk, struct draw_item *item) {
    item->plan = walk->find_plan
                     ? walk->find_plan(walk, item->program)
                     : tkr__plan_for(item->program->build->interface, tkr__walk_chain(walk));
    if (!item->plan)
        return false;
    for (size_t i = 0; !walk->lacks_extra && i < item->plan->unsupplied.count; i++)
        tkr__report_no_provider(item->plan->unsupplied.items[i], item->plan->program);
    for (size_t i = 0; item->plan->checks.count > 0 && i < walk->chain.count; i++)
        tkr__plan_check(item->plan, i, *walk->chain.items[i].values);
    return true;
}

// A posed object is drawn by the twin of its program.
static void follow_pose(const struct walk *walk, struct draw_item *item) {
    const uint32_t row = tkr__outermost_row(tkr__walk_chain(walk));
    item->is_posed =
        row != NO_ROW && tkr__object_is_posed(row) && tkr__geometry_deforms(item->geometry);
    if (item->is_posed)
        item->program = tkr__program_posed((struct program *)item->program);
}

// Finds what the mesh at `link` is drawn with. False after a message.
static bool find_material(const struct walk *walk, size_t link, struct draw_item *item) {
    if (walk->override) {
        item->material = walk->override;
        item->program = tkr__material_program(walk->override);
    } else {
        item->material = (const struct material *)find_in_use(walk, link, TKR_PROVIDER_MATERIAL);
        item->program = (const struct program *)find_in_use(walk, link, TKR_PROVIDER_PROGRAM);
    }
    if (!item->program) {
        tkr__error(TKR_CODE_BAD_COMPONENT,
                   "%s: a mesh has no program to be drawn with; give it a material that has one",
                   tkr__call_name());
        return false;
    }
    if (tkr__pose_hooks)
        follow_pose(walk, item);
    return find_plan(walk, item);
}

// The owner stays in the chain, without its material. False after a message.
static bool visit_level_mesh(struct walk *walk, size_t link, const struct draw_item *level) {
    const struct provider_ref owner = walk->chain.items[link];
    const struct provider_ref ref = tkr__ref_of(&level->lod->levels[level->level].mesh->provider);
    walk->within = *level;
    walk->chain.count = link;
    if (push(walk, owner))
        tkr__walk_down(walk, &ref);
    walk->within = (struct draw_item){0};
    walk->chain.count = link;
    return push(walk, owner);
}

static void visit_coarser(struct walk *walk, size_t link, struct draw_item item) {
    for (item.level = 1; item.level < item.lod->count; item.level++) {
        item.geometry = item.lod->levels[item.level].geometry;
        if (item.geometry)
            walk->visit_item(walk, &item);
        else if (!visit_level_mesh(walk, link, &item))
            return;
    }
}

// A mesh that is a level of another is drawn without any levels of its own.
static void visit_mesh(struct walk *walk, size_t link) {
    struct draw_item item = walk->within;
    item.mesh = (const struct mesh *)walk->chain.items[link].provider;
    item.geometry = item.mesh->geometry;
    if (!find_material(walk, link, &item))
        return;
    if (!item.owner) {
        item.owner = item.mesh;
        item.lod = tkr__mesh_lod(item.mesh);
        item.ordinal = item.lod ? walk->lod_count++ : 0;
    }
    walk->visit_item(walk, &item);
    if (item.lod && item.level == 0)
        visit_coarser(walk, link, item);
}

// ---- A short cut for the usual mesh, with one material that has one program

// NULL unless the parent has just one child, and of that kind. The parent may be NULL.
static inline struct provider *only_child(const struct provider *parent, tkr_provider_kind kind) {
    struct provider *child = parent && parent->children.count == 1 ? *parent->children.items : NULL;
    return child && child->class->kind == kind ? child : NULL;
}

// The chain has room. False after a message.
static inline bool append(struct walk *walk, struct provider *provider) {
    const struct provider_ref ref = tkr__ref_of(provider);
    walk->chain.items[walk->chain.count++] = ref;
    return prepare(&ref);
}

// For an object with just such a mesh, does what the general walk would. Otherwise it is false.
static bool visit_usual_object(struct walk *walk, struct provider_ref object) {
    const size_t link = walk->chain.count;
    const size_t length = link + 4; // with the object, mesh, material and program
    struct provider *mesh = only_child(object.provider, TKR_PROVIDER_MESH);
    struct provider *material = only_child(mesh, TKR_PROVIDER_MATERIAL);
    struct provider *program = only_child(material, TKR_PROVIDER_PROGRAM);
    if (!program || program->children.count > 0 || walk->override || walk->within.owner ||
        tkr__object_is_posed(tkr__ref_row(&object)) || length > walk->chain.capacity ||
        length > CHAIN_LIMIT)
        return false;
    struct draw_item item = {.mesh = (const struct mesh *)mesh,
                             .geometry = ((const struct mesh *)mesh)->geometry,
                             .material = (const struct material *)material,
                             .program = (const struct program *)program,
                             .owner = (const struct mesh *)mesh};
    walk->lod_count = 0;
    walk->chain.items[walk->chain.count++] = object;
    if (append(walk, mesh) && append(walk, material) && append(walk, program) &&
        find_plan(walk, &item))
        walk->visit_item(walk, &item);
    walk->chain.count = link;
    return true;
}

// ---- Going down

// False after a message.
static bool enter_nested(struct walk *walk) {
    if (walk->scene_depth == SCENE_DEPTH_LIMIT) {
        tkr__error(TKR_CODE_LIMIT, "%s: scenes are nested more than %d deep, or models are",
                   tkr__call_name(), SCENE_DEPTH_LIMIT);
        return false;
    }
    walk->scene_depth++;
    return true;
}

static void visit_scene(struct walk *walk, struct scene *scene) {
    if (walk->within.owner) {
        tkr__error(TKR_CODE_BAD_COMPONENT, "%s: a level of detail cannot have a scene below it",
                   tkr__call_name());
        return;
    }
    if (!enter_nested(walk))
        return;
    walk->visit_scene(walk, scene);
    walk->scene_depth--;
}

// A part can have the root below it again, which no check for cycles sees. So this counts as a
// level of nesting, as a scene does.
static void walk_parts(struct walk *walk, uint32_t root) {
    if (!enter_nested(walk))
        return;
    for (uint32_t row = root; row != NO_ROW; row = tkr__part_next(root, row)) {
        const struct provider_ref part = tkr__ref_of_object(row);
        if (part.provider->children.count > 0 && !tkr__part_is_hidden(root, row))
            tkr__walk_down(walk, &part);
    }
    walk->scene_depth--;
}

void tkr__walk_child(struct walk *walk, const struct provider_ref *child) {
    const uint32_t row = tkr__ref_row(child);
    if (row != NO_ROW && tkr__row_has(row, ROW_HAS_PARTS))
        walk_parts(walk, row);
    else
        tkr__walk_down(walk, child);
}

void tkr__walk_children(struct walk *walk, const struct provider *parent) {
    ARRAY_EACH (struct provider *, child, &parent->children) {
        const struct provider_ref ref = tkr__ref_of_child(*child);
        if ((*child)->draws && !tkr__as_lod(*child))
            tkr__walk_child(walk, &ref);
    }
}

void tkr__walk_from(struct walk *walk, struct provider_ref ref) {
    const size_t link = walk->chain.count;
    const tkr_provider_kind kind = ref.provider->class->kind;
    if (kind == TKR_PROVIDER_OBJECT)
        walk->lod_count = 0;
    if (push(walk, ref)) {
        if (kind == TKR_PROVIDER_MESH)
            visit_mesh(walk, link);
        if (kind == TKR_PROVIDER_SCENE)
            visit_scene(walk, (struct scene *)ref.provider);
        else
            tkr__walk_children(walk, ref.provider);
    }
    walk->chain.count = link;
}

bool tkr__walk_push_scene_of(struct walk *walk, uint32_t row) {
    struct scene *scene = tkr__object_scene(row);
    const struct provider_ref ref = tkr__ref_of(&scene->provider);
    return scene->is_detached || (prepare(&ref) && push(walk, ref));
}

void tkr__walk_into(struct walk *walk, const struct provider_ref *ref) {
    if (prepare(ref) && !(tkr__ref_row(ref) != NO_ROW && visit_usual_object(walk, *ref)))
        tkr__walk_from(walk, *ref);
}

void tkr__walk_down(struct walk *walk, const struct provider_ref *ref) {
    const size_t count = walk->chain.count;
    if (tkr__ref_row(ref) == NO_ROW || tkr__walk_push_scene_of(walk, tkr__ref_row(ref)))
        tkr__walk_into(walk, ref);
    walk->chain.count = count;
}

bool tkr__resolve_drawable(tkr_id id, struct provider_ref *ref) {
    if (!tkr__ref_resolve(id, ref) || !tkr__gather(ref->provider))
        return false;
    const struct provider *provider = ref->provider;
    const tkr_provider_kind kind = provider->class->kind;
    return REQUIRE(provider->draws || kind == TKR_PROVIDER_OBJECT || kind == TKR_PROVIDER_FREE,
                   "a %s has no mesh to draw; the scene, object or mesh comes first, and cameras "
                   "and other extras after it",
                   provider->names.items[0]);
}
