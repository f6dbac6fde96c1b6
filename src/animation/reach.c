// Bounds that hold for every pose, so that culling needs none.
//
// A blend of two clips can swing an arm to where neither clip takes it, so boxes around the clips
// would not do. But no rotation makes a chain of joints longer. So a joint stays within the length
// of its chain from the first ancestor that turns, and a vertex within its radius from the joint.
#include "animation/channel.h"
#include "animation/rig.h"

#define ROUNDING 1e-5F
#define MARGIN 1e-3F // of a reach, for all that is within ROUNDING
#define FURTHEST 1e15F

// A change of the reaches makes every scene walk its groups again. So where a call pushes a limit,
// the limit goes further than it must, and that soon stops happening.
#define ROOM_TO_GROW 0.25F

static tkr_box padded(tkr_box box, float padding) {
    return (tkr_box){glms_vec3_subs(box.min, padding), glms_vec3_adds(box.max, padding)};
}

static float furthest_of(const tkr_box *box) {
    return glms_vec3_norm(tkr__box_furthest(box));
}

static tkr_transform rest_of(const struct rig *rig, size_t node) {
    return tkr__lane_get(&rig->skeleton->rest[node / LANES], node % LANES);
}

// ---- From limits to reaches

static void follow_parent(const struct rig *rig, size_t node) {
    struct node_limits *own = &rig->limits[node];
    const struct node_limits *parent = &rig->limits[rig->skeleton->nodes[node].parent];
    own->origins = parent->origins;
    own->radius = parent->radius;
    if (parent->is_fixed) {
        const tkr_box offsets = tkr__box_transform(&own->positions, &parent->axes);
        own->origins.min = glms_vec3_add(own->origins.min, offsets.min);
        own->origins.max = glms_vec3_add(own->origins.max, offsets.max);
    } else {
        own->radius += parent->most_stretch * furthest_of(&own->positions);
    }
    own->least_stretch = parent->least_stretch * own->least_scale;
    own->most_stretch = parent->most_stretch * own->most_scale;
    own->is_fixed = parent->is_fixed && !own->turns;
    if (!own->is_fixed)
        return;
    tkr_transform turn = rest_of(rig, node);
    turn.position = GLMS_VEC3_ZERO;
    tkr__compose(&turn, &own->axes);
    own->axes = tkr__matrix_mul(&parent->axes, &own->axes);
}

// Around the vertices that follow a bone, in the space of its host.
static tkr_box box_of_bone(const struct rig *rig, const struct bone *bone) {
    const struct node_limits *joint = &rig->limits[bone->node];
    const struct node_limits *host = &rig->limits[bone->host];
    const float radius =
        joint->radius + host->radius +
        joint->most_stretch * (bone->radius + rig->most_morph * bone->morph_radius);
    const tkr_box offsets = padded((tkr_box){glms_vec3_sub(joint->origins.min, host->origins.max),
                                             glms_vec3_sub(joint->origins.max, host->origins.min)},
                                   radius);
    if (!host->is_fixed || !(host->least_stretch > 0))
        return padded((tkr_box){0}, fminf(furthest_of(&offsets) / host->least_stretch, FURTHEST));
    struct matrix inverse;
    const mat4s inverted = glms_mat4_inv(tkr__matrix_load(&host->axes));
    tkr__matrix_store(&inverse, &inverted);
    return tkr__box_transform(&offsets, &inverse);
}

static tkr_box box_of_host(const struct rig *rig, const struct host_node *host) {
    tkr_box box = padded(host->unskinned, rig->most_morph * host->morph_radius);
    ARRAY_EACH (const struct bone, bone, &rig->skeleton->bones) {
        if (!host->is_skinned || bone->radius < 0 ||
            (host->bone_host != MODEL_NONE && host->bone_host != bone->host))
            continue;
        const tkr_box own = box_of_bone(rig, bone);
        tkr__box_include(&box, &own);
    }
    const float furthest = furthest_of(&box);
    return furthest < FURTHEST ? padded(box, MARGIN * furthest) : padded((tkr_box){0}, FURTHEST);
}

static void update_reaches(const struct rig *rig) {
    if (rig->reaches.count == 0)
        return;
    for (size_t node = 1; node < rig->skeleton->node_count; node++)
        follow_parent(rig, node);
    for (size_t i = 0; i < rig->reaches.count; i++) {
        struct reach *reach = rig->reaches.items[i];
        const tkr_box box = box_of_host(rig, &rig->skeleton->hosts.items[i]);
        const bool is_in_use = reach->resource.references > 1;
        if (is_in_use &&
            !(glms_vec3_eqv(box.min, reach->box.min) && glms_vec3_eqv(box.max, reach->box.max)))
            tkr__shared_restructured_at = tkr__now();
        reach->box = box;
    }
}

// ---- Widening the limits. Each function tells whether they have changed.

static bool widen_positions(struct node_limits *limits, vec3s position, float room) {
    const tkr_box allowed = padded(limits->positions, ROUNDING * furthest_of(&limits->positions));
    if (glms_vec3_eqv(glms_vec3_minv(glms_vec3_maxv(position, allowed.min), allowed.max), position))
        return false;
    tkr__box_include_point(&limits->positions, position);
    limits->positions = padded(
        limits->positions, room * glms_vec3_distance(limits->positions.min, limits->positions.max));
    return true;
}

static bool widen_scales(struct node_limits *limits, vec3s scale, float room) {
    const float least = glms_vec3_min(glms_vec3_abs(scale));
    const float most = glms_vec3_max(glms_vec3_abs(scale));
    const bool is_less = least < limits->least_scale * (1 - ROUNDING);
    const bool is_more = most > limits->most_scale * (1 + ROUNDING);
    if (is_less)
        limits->least_scale = least * (1 - room);
    if (is_more)
        limits->most_scale = most * (1 + room);
    return is_less || is_more;
}

static bool widen_turns(struct node_limits *limits, const tkr_transform *rest,
                        const tkr_transform *transform) {
    if (limits->turns)
        return false;
    const float sign = glms_quat_dot(rest->rotation, transform->rotation) < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++)
        limits->turns |=
            fabsf(sign * transform->rotation.raw[i] - rest->rotation.raw[i]) > ROUNDING;
    for (int i = 0; i < 3; i++) {
        const float scale = rest->scale.raw[i];
        limits->turns |= fabsf(transform->scale.raw[i] - scale) > ROUNDING * fabsf(scale);
    }
    return limits->turns;
}

static bool widen(const struct rig *rig, size_t node, const tkr_transform *transform, float room) {
    struct node_limits *limits = &rig->limits[node];
    const tkr_transform rest = rest_of(rig, node);
    bool has_changed = widen_positions(limits, transform->position, room);
    has_changed |= widen_scales(limits, transform->scale, room);
    has_changed |= widen_turns(limits, &rest, transform);
    // On its way to the other sign, a scale passes through zero.
    if (limits->least_scale > 0 && glms_vec3_min(glms_vec3_mul(transform->scale, rest.scale)) < 0) {
        limits->least_scale = 0;
        has_changed = true;
    }
    return has_changed;
}

void tkr__rig_allow_transform(struct rig *rig, uint32_t node, const tkr_transform *transform) {
    if (widen(rig, node, transform, ROOM_TO_GROW))
        update_reaches(rig);
}

void tkr__rig_allow_morph(struct rig *rig, float weight) {
    if (!(fabsf(weight) > rig->most_morph))
        return;
    rig->most_morph = fabsf(weight) * (1 + ROOM_TO_GROW);
    update_reaches(rig);
}

static void allow_track(const struct rig *rig, const struct track *track) {
    for (size_t node = (size_t)track->block * LANES;
         node < ((size_t)track->block + 1) * LANES && node < rig->skeleton->node_count; node++) {
        for (int path = 0; path < PATH_COUNT; path++)
            rig->limits[node].is_driven |= track->drives.paths[path][node % LANES] > 0;
        ARRAY_EACH (const struct pose_block, frame, &track->frames) {
            const tkr_transform transform = tkr__lane_get(frame, node % LANES);
            widen(rig, node, &transform, 0);
        }
    }
}

void tkr__rig_allow_clip(struct rig *rig, const struct clip *clip) {
    ASSERT(clip->is_baked && rig->limits);
    ARRAY_EACH (const struct track, track, &clip->tracks)
        allow_track(rig, track);
    for (size_t i = clip->first_morph_channel; i < clip->channels.count; i++)
        rig->most_morph = fmaxf(rig->most_morph, tkr__channel_extent(&clip->channels.items[i]));
    update_reaches(rig);
}

// ---- Starting

static void free_reach(struct resource *resource) {
    tkr__free(resource);
}

static bool make_reaches(struct rig *rig) {
    static const struct resource_class class = {.free = free_reach};
    if (!ARRAY_RESERVE(&rig->reaches, rig->skeleton->hosts.count))
        return false;
    while (rig->reaches.count < rig->skeleton->hosts.count) {
        struct reach *reach = tkr__resource_new(sizeof *reach, &class);
        if (!reach)
            return false;
        rig->reaches.items[rig->reaches.count++] = reach;
    }
    return true;
}

bool tkr__rig_start_limits(struct rig *rig) {
    if (rig->limits)
        return true;
    const struct skeleton *skeleton = rig->skeleton;
    if (!make_reaches(rig) ||
        !(rig->limits = tkr__allocate(skeleton->node_count, sizeof *rig->limits)))
        return false;
    for (size_t node = 0; node < skeleton->node_count; node++) {
        const tkr_transform rest = rest_of(rig, node);
        const vec3s scale = glms_vec3_abs(rest.scale);
        rig->limits[node] = (struct node_limits){{rest.position, rest.position},
                                                 glms_vec3_min(scale),
                                                 glms_vec3_max(scale),
                                                 .least_stretch = 1,
                                                 .most_stretch = 1,
                                                 .is_fixed = true,
                                                 .axes = IDENTITY_MATRIX};
    }
    rig->most_morph = 1;
    ARRAY_EACH (const struct morph_weight, morph, &skeleton->morphs)
        rig->most_morph = fmaxf(rig->most_morph, fabsf(morph->value));
    update_reaches(rig);
    return true;
}
