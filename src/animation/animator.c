// An animator's life, and keeping the objects of its nodes up to date.
#include "animation/animator.h"

#include "animation/pose.h"
#include "animation/upload.h"
#include "base/message.h"
#include "world/object.h"

// What a ROW_ANIMATED is the object of.
struct node_link {
    struct animator *animator;
    uint32_t node;
};

static ARRAY(struct node_link) links;   // by row; only its capacity counts
static ARRAY(struct animator *) active; // in no order

struct animator *tkr__animator_of(uint32_t row) {
    ASSERT(tkr__row_has(row, ROW_ANIMATED));
    return links.items[row].animator;
}

uint32_t tkr__first_bone(uint32_t row) {
    return tkr__animator_of(row)->rig->skeleton->nodes[links.items[row].node].first_bone;
}

struct animator *tkr__animator_find(tkr_object root) {
    const uint32_t row = tkr__object_resolve(root.id);
    const bool is_root =
        row != NO_ROW && tkr__row_has(row, ROW_ANIMATED) && links.items[row].node == 0;
    return is_root ? links.items[row].animator : NULL;
}

struct animator *tkr__animator_require(tkr_object root) {
    struct animator *animator = tkr__animator_find(root);
    const uint32_t row = tkr__object_peek(root.id);
    if (animator || row == NO_ROW)
        return animator;
    if (tkr__row_has(row, ROW_PART) || !tkr__row_has(row, ROW_SPAWNED))
        tkr__reject_argument("the object is not the root of a spawned model; give the one that "
                             "tkr_model_spawn returned");
    else
        tkr__reject_argument("the model had no clips, skin or morph targets when it was spawned");
    return NULL;
}

// ---- From the clips to the objects

// A property that no clip moves is the program's to set. One that a clip has just let go of is
// written once more, and so goes back to rest.
static void write_object(const struct animator *animator, const struct pose *pose,
                         struct awake_node *awake) {
    const size_t lane = awake->node % LANES;
    uint32_t driven = 0;
    for (int path = 0; path < PATH_COUNT; path++)
        driven |= (uint32_t)(pose->weights[awake->node / LANES].paths[path][lane] > 0) << path;
    const uint32_t written = driven | awake->driven;
    awake->driven = driven;
    if (!written || !tkr__is_attached(animator, awake->node))
        return;
    const tkr_transform sampled = tkr__lane_get(&pose->locals[awake->node / LANES], lane);
    tkr_transform transform = *tkr__object_transform(animator->rows[awake->node]);
    if (written >> CHANNEL_TRANSLATION & 1)
        transform.position = sampled.position;
    if (written >> CHANNEL_ROTATION & 1)
        transform.rotation = glms_quat_normalize(sampled.rotation);
    if (written >> CHANNEL_SCALE & 1)
        transform.scale = sampled.scale;
    tkr__object_set_transform(animator->rows[awake->node], &transform);
}

// Those from `first` on in the list of awake nodes.
static void write_objects(struct animator *animator, size_t first) {
    bool is_any_driven = false;
    for (size_t i = first; i < animator->awake.count; i++) {
        const struct awake_node *awake = &animator->awake.items[i];
        is_any_driven |= awake->driven || (animator->playbacks.count > 0 &&
                                           animator->rig->limits[awake->node].is_driven);
    }
    if (!is_any_driven)
        return;
    const struct pose pose = tkr__pose_memory(animator->rig->skeleton, 0);
    tkr__pose_sample(animator, &pose);
    for (size_t i = first; i < animator->awake.count; i++)
        write_object(animator, &pose, &animator->awake.items[i]);
}

void tkr__animator_refresh(struct animator *animator) {
    ASSERT(animator->place > 0);
    animator->changed_at = tkr__now();
    write_objects(animator, 0);
}

static void note_moved(uint32_t row) {
    const struct node_link link = links.items[row];
    link.animator->changed_at = tkr__now();
    tkr__rig_allow_transform(link.animator->rig, link.node, tkr__object_transform(row));
}

// ---- Waking

// The list has room.
static void list_awake(struct animator *animator, uint32_t node) {
    const uint32_t row = animator->rows[node];
    animator->awake.items[animator->awake.count++] = (struct awake_node){node};
    if (animator->rig->skeleton->bones.count > 0) {
        tkr__row_set(row, ROW_JOINT, true);
        note_moved(row);
    }
}

// Its parents wake first.
static void wake_row(struct animator *animator, uint32_t row) {
    if (row == NO_ROW || !tkr__row_has(row, ROW_DORMANT))
        return;
    wake_row(animator, tkr__object_parent(row));
    tkr__object_set_dormant(row, false);
    list_awake(animator, links.items[row].node);
}

static void wake(uint32_t row) {
    struct animator *animator = links.items[row].animator;
    const size_t first = animator->awake.count;
    if (tkr__call.in_callback ||
        !ARRAY_RESERVE(&animator->awake, animator->rig->skeleton->node_count)) {
        animator->owes_waking = true;
        return;
    }
    wake_row(animator, row);
    write_objects(animator, first);
}

static void wake_handed_out(struct animator *animator) {
    animator->owes_waking = false;
    for (size_t node = 1; node < animator->rig->skeleton->node_count; node++) {
        const uint32_t row = animator->rows[node];
        if (row != NO_ROW && tkr__row_has(row, ROW_DORMANT) && tkr__row_has(row, ROW_HANDED_OUT))
            wake(row);
    }
}

// An object that carries a mesh stays awake, and so do those above it, since a program can get to
// them from a ray's hit. Returns how many are awake.
static size_t mark_needed(const struct animator *animator) {
    const struct skeleton *skeleton = animator->rig->skeleton;
    size_t count = 0;
    for (size_t node = skeleton->node_count; node-- > 1;) {
        const uint32_t row = animator->rows[node];
        const uint32_t parent = animator->rows[skeleton->nodes[node].parent];
        if (row == NO_ROW || (!tkr__row_has(row, ROW_HANDED_OUT) &&
                              skeleton->data->nodes.items[node].meshes.count == 0))
            continue;
        count++;
        tkr__row_set(row, ROW_HANDED_OUT, true);
        if (parent != NO_ROW)
            tkr__row_set(parent, ROW_HANDED_OUT, true);
    }
    return count;
}

// ---- Activating

static bool pose_hosts(const struct animator *animator, bool are_posed) {
    const struct rig *rig = animator->rig;
    bool ok = true;
    for (size_t i = 0; i < rig->reaches.count; i++) {
        const uint32_t row = animator->rows[rig->skeleton->hosts.items[i].node];
        if (row != NO_ROW)
            ok &= tkr__object_set_reach(row, are_posed ? rig->reaches.items[i] : NULL);
    }
    return ok;
}

bool tkr__animator_activate(struct animator *animator) {
    if (animator->place > 0)
        return true;
    const struct skeleton *skeleton = animator->rig->skeleton;
    const size_t awake_count = mark_needed(animator);
    if (!tkr__rig_start_limits(animator->rig) || !tkr__pose_reserve(skeleton) ||
        !tkr__upload_admit(animator) || !ARRAY_RESERVE(&animator->awake, awake_count) ||
        !ARRAY_RESERVE(&active, active.count + 1) || !pose_hosts(animator, true))
        return false;
    active.items[active.count++] = animator;
    animator->place = (uint32_t)active.count;
    animator->changed_at = tkr__now();
    for (uint32_t node = 1; node < skeleton->node_count; node++) {
        const uint32_t row = animator->rows[node];
        if (row != NO_ROW && tkr__row_has(row, ROW_HANDED_OUT))
            list_awake(animator, node);
        else if (row != NO_ROW)
            tkr__object_set_dormant(row, true);
    }
    return true;
}

static void advance(const struct scene *scene, double seconds) {
    ARRAY_EACH (struct animator *, each, &active) {
        struct animator *animator = *each;
        if (tkr__object_scene(animator->rows[0]) != scene)
            continue;
        if (animator->owes_waking)
            wake_handed_out(animator);
        if (tkr__playbacks_advance(animator, seconds))
            animator->changed_at = tkr__now();
        // A clip that stands still writes too, so that what a program adds to it does not add up.
        if (animator->awake.count > 0)
            write_objects(animator, 0);
    }
}

static void locate(uint32_t row, float place[4]) {
    if (!tkr__row_has(row, ROW_ANIMATED))
        return;
    const struct animator *animator = links.items[row].animator;
    const struct skeleton *skeleton = animator->rig->skeleton;
    const uint32_t first_bone = tkr__first_bone(row);
    place[0] = (float)(animator->range.first + BONE_TEXELS * first_bone);
    place[1] = (float)((uint32_t)skeleton->bones.count - first_bone);
    place[2] = place[0] + (float)BONE_TEXELS * place[1];
    place[3] = (float)skeleton->changes_range.first;
}

// ---- Beginning and ending

// The objects that are left were moved out of the copy, and become ordinary ones.
static void free_animator(struct animator *animator) {
    pose_hosts(animator, false);
    for (size_t node = 1; node < animator->rig->skeleton->node_count; node++) {
        const uint32_t row = animator->rows[node];
        if (row != NO_ROW && tkr__row_has(row, ROW_DORMANT))
            tkr__object_set_dormant(row, false);
        if (row != NO_ROW)
            tkr__row_set(row, ROW_ANIMATED | ROW_HANDED_OUT | ROW_JOINT, false);
    }
    if (animator->place > 0) {
        active.items[animator->place - 1] = active.items[--active.count];
        active.items[animator->place - 1]->place = animator->place;
    }
    tkr__upload_dismiss(animator);
    tkr__release(&animator->rig->resource);
    ARRAY_FREE(&animator->playbacks);
    ARRAY_FREE(&animator->awake);
    tkr__free(animator->morphs);
    tkr__free(animator);
}

static void forget(uint32_t row) {
    const struct node_link link = links.items[row];
    link.animator->rows[link.node] = NO_ROW;
    link.animator->changed_at = tkr__now();
    if (link.node == 0)
        free_animator(link.animator);
}

static void free_lists(void) {
    ARRAY_FREE(&links);
    ARRAY_FREE(&active);
    tkr__pose_hooks = NULL;
}

bool tkr__animator_new(struct rig *rig, const tkr_object *objects) {
    static const struct pose_hooks hooks = {advance, forget,         wake,       note_moved,
                                            locate,  tkr__read_bone, tkr__deform};
    AT_CLOSE(free_lists);
    tkr__pose_hooks = &hooks;
    const size_t count = rig->skeleton->node_count;
    struct animator *animator = ARRAY_RESERVE(&links, tkr__row_count())
                                    ? tkr__allocate(1, sizeof *animator + count * sizeof(uint32_t))
                                    : NULL;
    if (!animator)
        return false;
    tkr__retain(&rig->resource);
    animator->rig = rig;
    animator->speed = 1;
    for (uint32_t node = 0; node < count; node++) {
        animator->rows[node] = tkr__id_index(objects[node].id);
        links.items[animator->rows[node]] = (struct node_link){animator, node};
        tkr__row_set(animator->rows[node], ROW_ANIMATED, true);
    }
    return true;
}
