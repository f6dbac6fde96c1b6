// The public calls on the joints and the morph targets of a spawned copy.
#include "animation/pose.h"

#include "base/message.h"
#include "base/spelling.h"
#include "world/transform.h"

// NULL unless there is something to list. `pose` is then filled, if there is any room.
static const struct animator *start_listing(tkr_object root, const void *items, size_t capacity,
                                            struct pose *pose) {
    const struct animator *animator = tkr__animator_find(root);
    return animator && REQUIRE(items || !capacity, "the array to fill is NULL") &&
                   (capacity == 0 || tkr__pose_of(animator, pose))
               ? animator
               : NULL;
}

// ---- Joints

tkr_object tkr_animation_find_joint_(tkr_site site, tkr_object root, const char *name) {
    struct animator *animator = ENTER(site) ? tkr__animator_require(root) : NULL;
    const uint32_t node =
        animator ? tkr__skeleton_require(animator->rig->skeleton, name, CHANNEL_ROTATION)
                 : MODEL_NONE;
    if (node == MODEL_NONE ||
        !REQUIRE(animator->rows[node] != NO_ROW, "the object of \"%s\" was destroyed", name) ||
        !tkr__animator_activate(animator))
        return (tkr_object){FAILED_ID};
    return (tkr_object){tkr__hand_out(animator->rows[node])};
}

size_t tkr_animation_get_joints_(tkr_site site, tkr_object root, tkr_joint_info *joints,
                                 size_t capacity) {
    struct pose pose = {0};
    const struct animator *animator =
        ENTER_QUERY(site) ? start_listing(root, joints, capacity, &pose) : NULL;
    if (!animator)
        return 0;
    const struct skeleton *skeleton = animator->rig->skeleton;
    const struct matrix *placed = tkr__current_world_matrix(animator->rows[0]);
    for (size_t node = 1; node < skeleton->node_count && node <= capacity; node++) {
        const struct matrix in_model = tkr__affine_matrix(&pose.worlds[node]);
        const struct matrix world = tkr__matrix_mul(placed, &in_model);
        joints[node - 1] =
            (tkr_joint_info){skeleton->data->nodes.items[node].name,
                             (int)skeleton->nodes[node].parent - 1, skeleton->nodes[node].is_bone};
        memcpy(joints[node - 1].world_matrix, &world, sizeof world);
    }
    return skeleton->node_count - 1;
}

// ---- Morph targets

static bool require_morph(const struct skeleton *skeleton, const char *name) {
    struct spelling spelling = {.typed = name, .length = strlen(name)};
    ARRAY_EACH (const struct morph_weight, morph, &skeleton->morphs) {
        if (strcmp(morph->name, name) == 0)
            return true;
        tkr__spelling_offer(&spelling, morph->name);
    }
    if (spelling.best)
        return REQUIRE(false, "\"%s\" has no morph target \"%s\"; did you mean \"%s\"?",
                       skeleton->data->path, name, spelling.best);
    return REQUIRE(false, "\"%s\" has no morph target \"%s\"; tkr_animation_get_morphs lists them",
                   skeleton->data->path, name);
}

static bool make_morphs(struct animator *animator) {
    const size_t count = animator->rig->skeleton->morphs.count;
    if (animator->morphs)
        return true;
    animator->morphs = tkr__allocate(count, sizeof *animator->morphs);
    for (size_t i = 0; animator->morphs && i < count; i++)
        animator->morphs[i] = NAN;
    return animator->morphs != NULL;
}

bool tkr_animation_set_morph_(tkr_site site, tkr_object root, const char *name, float weight) {
    struct animator *animator = ENTER(site) ? tkr__animator_require(root) : NULL;
    if (!animator || !REQUIRE(name, "the name is NULL") ||
        !REQUIRE(!isinf(weight), "the weight is infinite") ||
        !require_morph(animator->rig->skeleton, name) || !make_morphs(animator) ||
        !tkr__animator_activate(animator))
        return false;
    const struct skeleton *skeleton = animator->rig->skeleton;
    for (size_t i = 0; i < skeleton->morphs.count; i++)
        if (strcmp(skeleton->morphs.items[i].name, name) == 0)
            animator->morphs[i] = weight;
    tkr__rig_allow_morph(animator->rig, weight);
    animator->changed_at = tkr__now();
    return true;
}

size_t tkr_animation_get_morphs_(tkr_site site, tkr_object root, tkr_morph_info *morphs,
                                 size_t capacity) {
    struct pose pose = {0};
    const struct animator *animator =
        ENTER_QUERY(site) ? start_listing(root, morphs, capacity, &pose) : NULL;
    if (!animator)
        return 0;
    const struct skeleton *skeleton = animator->rig->skeleton;
    for (size_t i = 0; i < skeleton->morphs.count && i < capacity; i++)
        morphs[i] = (tkr_morph_info){skeleton->morphs.items[i].name, pose.morphs[i],
                                     animator->morphs && !isnan(animator->morphs[i])};
    return skeleton->morphs.count;
}
