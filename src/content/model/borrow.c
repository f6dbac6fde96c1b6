// Copying a clip of another file for the skeleton of a model.
//
// The two files may hold one skeleton in different ways. For example, an FBX file often has it in
// centimetres with z up, below a node that turns and scales it. The keys of bones are then
// converted.
#include "animation/skeleton.h"
#include "asset/model/rigging.h"
#include "base/message.h"
#include "content/model/model.h"

// Sizes that differ by less than this factor are those of two characters, and not of two units.
#define UNIT_FACTOR 1.5F

struct borrower {
    const struct skeleton *skeleton;
    const struct model_data *other;
    uint32_t *matches; // for each channel of the clip, the model's node or MODEL_NONE
    float unit;        // what a length of 1 in the other skeleton is in the model's
    bool is_held_alike;
};

// ---- Matching channels to nodes

// Mixamo and Maya put a namespace first, as in "mixamorig:Hips", and it differs from file to file.
static const char *without_namespace(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static uint32_t match_node(const struct skeleton *skeleton, const char *name,
                           enum channel_path path) {
    const uint32_t exact = tkr__skeleton_find(skeleton, name, path);
    const char *bare = without_namespace(name);
    for (uint32_t i = 1; exact == MODEL_NONE && *bare && i < skeleton->node_count; i++)
        if (strcmp(without_namespace(skeleton->data->nodes.items[i].name), bare) == 0)
            return tkr__skeleton_find(skeleton, skeleton->data->nodes.items[i].name, path);
    return exact;
}

// Of several nodes with one name, tkr__skeleton_find prefers the bone, and so must the other file.
static bool is_outranked(const struct model_data *other, const struct model_clip *clip,
                         const struct model_channel *channel) {
    const struct model_node *node = &other->nodes.items[channel->node];
    for (size_t i = 0; node->meshes.count > 0 && i < clip->channels.count; i++) {
        const struct model_node *rival = &other->nodes.items[clip->channels.items[i].node];
        if (clip->channels.items[i].path == channel->path && rival->meshes.count == 0 &&
            strcmp(rival->name, node->name) == 0)
            return true;
    }
    return false;
}

static uint32_t match_channel(const struct borrower *borrower, const struct model_clip *clip,
                              size_t index) {
    const struct model_channel *channel = &clip->channels.items[index];
    const struct skeleton *skeleton = borrower->skeleton;
    const uint32_t node =
        match_node(skeleton, borrower->other->nodes.items[channel->node].name, channel->path);
    for (size_t i = 0; i < index; i++)
        if (borrower->matches[i] == node && clip->channels.items[i].path == channel->path)
            return MODEL_NONE;
    const bool fits = node != MODEL_NONE &&
                      (channel->path == CHANNEL_WEIGHTS
                           ? channel->width == skeleton->data->nodes.items[node].morph_weights.count
                           : node != 0 && !is_outranked(borrower->other, clip, channel));
    return fits ? node : MODEL_NONE;
}

// ---- Comparing the files

struct node_axes {
    vec3s up; // the axis of a node that is nearest to the model's y axis
    float scale;
};

static struct node_axes axes_of(const struct model_data *data, uint32_t node) {
    versors rotation = glms_quat_identity();
    struct node_axes axes = {.scale = 1};
    for (; node != 0; node = data->nodes.items[node].parent) {
        const tkr_transform *transform = &data->nodes.items[node].transform;
        rotation = glms_quat_mul(transform->rotation, rotation);
        axes.scale *= glms_vec3_max(glms_vec3_abs(transform->scale));
    }
    const vec3s up = glms_quat_rotatev(glms_quat_conjugate(rotation), GLMS_YUP);
    int axis = 0;
    for (int i = 1; i < 3; i++)
        axis = fabsf(up.raw[i]) > fabsf(up.raw[axis]) ? i : axis;
    axes.up.raw[axis] = up.raw[axis] < 0 ? -1 : 1;
    return axes;
}

static bool is_other_unit(float a, float b) {
    return a > UNIT_FACTOR * b || b > UNIT_FACTOR * a;
}

static uint32_t parent_or_root(const struct model_data *data, uint32_t node) {
    return node == 0 ? 0 : data->nodes.items[node].parent;
}

static bool have_like_ancestors(const struct borrower *borrower, uint32_t from, uint32_t to) {
    while (from != 0 || to != 0) {
        from = parent_or_root(borrower->other, from);
        to = parent_or_root(borrower->skeleton->data, to);
        const struct node_axes theirs = axes_of(borrower->other, from);
        const struct node_axes ours = axes_of(borrower->skeleton->data, to);
        if (!glms_vec3_eqv(theirs.up, ours.up) || is_other_unit(theirs.scale, ours.scale))
            return false;
    }
    return true;
}

static bool is_below_bone(const struct skeleton *skeleton, uint32_t node) {
    do
        node = skeleton->nodes[node].parent;
    while (node != 0 && !skeleton->nodes[node].is_bone);
    return node != 0;
}

// The lengths of the bones tell the unit, since a node above them may also scale a character.
static void compare_files(struct borrower *borrower, const struct model_clip *clip) {
    float theirs = 0;
    float ours = 0;
    for (size_t i = 0; i < clip->channels.count; i++) {
        const uint32_t from = clip->channels.items[i].node;
        const uint32_t to = borrower->matches[i];
        if (to == MODEL_NONE || !borrower->skeleton->nodes[to].is_bone)
            continue;
        if (is_below_bone(borrower->skeleton, to)) {
            theirs += glms_vec3_norm(borrower->other->nodes.items[from].transform.position);
            ours += glms_vec3_norm(borrower->skeleton->data->nodes.items[to].transform.position);
        } else {
            borrower->is_held_alike &= have_like_ancestors(borrower, from, to);
        }
    }
    if (isnormal(ours / theirs) && is_other_unit(ours, theirs)) {
        borrower->unit = ours / theirs;
        borrower->is_held_alike = false;
    }
}

// ---- Converting keys

// FBX exporters write keys for every node, even if it stands still.
static bool stands_still(const struct model_channel *channel) {
    const size_t stride = tkr__floats_per_key(channel);
    for (size_t i = stride; i < channel->key_count * stride; i++) {
        const float first = channel->values[i % stride];
        if (fabsf(channel->values[i] - first) > 1e-4F * fmaxf(fabsf(first), 1))
            return false;
    }
    return true;
}

// Only a bone that has no other above it needs one.
static versors turn_of(const struct borrower *borrower, uint32_t from, uint32_t to) {
    const struct model_data *own = borrower->skeleton->data;
    if (is_below_bone(borrower->skeleton, to))
        return glms_quat_identity();
    const vec3s theirs = axes_of(borrower->other, parent_or_root(borrower->other, from)).up;
    const vec3s ours = axes_of(own, parent_or_root(own, to)).up;
    return glms_vec3_dot(theirs, ours) < 0
               ? glms_quatv(GLM_PIf, theirs.x == 0 ? GLMS_XUP : GLMS_YUP)
               : glms_quat_from_vecs(theirs, ours);
}

// Both changes are linear, so they suit the slopes of cubic keys too.
static void convert_keys(const struct model_channel *channel, versors turn, float unit) {
    const float *end = channel->values + channel->key_count * tkr__floats_per_key(channel);
    for (float *value = channel->values; value < end; value += channel->width) {
        if (channel->path == CHANNEL_ROTATION) {
            const versors key = {{value[0], value[1], value[2], value[3]}};
            memcpy(value, glms_quat_mul(turn, key).raw, sizeof key.raw);
        } else if (channel->path == CHANNEL_TRANSLATION) {
            glm_quat_rotatev(turn.raw, value, value);
            glm_vec3_scale(value, unit, value);
        }
    }
}

// Formats agree on the axes of a bone, but not on those of other nodes. An end bone may have no
// vertices, and is then known only by its place and its movement.
static bool can_convert(const struct borrower *borrower, const struct model_channel *channel,
                        uint32_t node) {
    const struct skeleton *skeleton = borrower->skeleton;
    return borrower->is_held_alike || channel->path == CHANNEL_WEIGHTS ||
           skeleton->nodes[node].is_bone ||
           (is_below_bone(skeleton, node) && skeleton->data->nodes.items[node].meshes.count == 0 &&
            !stands_still(channel));
}

// ---- The whole

static bool copy_channel(const struct borrower *borrower, const struct model_channel *channel,
                         uint32_t node, struct model_data *keys) {
    struct model_channel form = *channel;
    form.node = node;
    form.times = form.values = NULL;
    struct model_channel *copy =
        tkr__clip_copy_channel(keys, &form, channel->times, channel->values);
    if (!copy || borrower->is_held_alike)
        return copy != NULL;
    convert_keys(copy, turn_of(borrower, channel->node, node), borrower->unit);
    const char *fault = tkr__channel_repair(copy);
    return !fault || MODEL_FAIL(borrower->other->path, 0, "a clip cannot be used, since %s", fault);
}

static bool copy_channels(const struct borrower *borrower, const struct model_clip *clip,
                          struct model_data *keys) {
    const struct model_data *other = borrower->other;
    const char *unmatched = NULL;
    const char *unconverted = NULL;
    for (size_t i = 0; i < clip->channels.count; i++) {
        const struct model_channel *channel = &clip->channels.items[i];
        if (borrower->matches[i] == MODEL_NONE)
            unmatched = other->nodes.items[channel->node].name;
        else if (!can_convert(borrower, channel, borrower->matches[i]))
            unconverted =
                stands_still(channel) ? unconverted : other->nodes.items[channel->node].name;
        else if (!copy_channel(borrower, channel, borrower->matches[i], keys))
            return false;
    }
    if (unmatched && keys->clips.items->channels.count > 0)
        tkr__report_in_file(other->path, 0, TKR_NOTE, TKR_CODE_BAD_MODEL,
                            "some channels of the clip \"%s\" are left out, since \"%s\" has no "
                            "joint for them; one is for \"%s\"",
                            keys->path, borrower->skeleton->data->path, unmatched);
    if (unconverted)
        MODEL_WARN(
            other->path, 0,
            "\"%s\" has other axes or units, so the clip \"%s\" moves only its bones, and not "
            "\"%s\"; export both files in the same way",
            borrower->skeleton->data->path, keys->path, unconverted);
    return true;
}

bool tkr__borrow_clip(const struct skeleton *skeleton, struct model_data *other, size_t index,
                      struct model_data *keys) {
    const bool is_flat = skeleton->data->lacks_tree || other->lacks_tree;
    const struct model_clip *clip = is_flat && !other->lacks_tree
                                        ? tkr__model_flat_clip(other, index)
                                        : &other->clips.items[index];
    struct borrower borrower = {skeleton, other, .unit = 1, .is_held_alike = true};
    if (!clip || !(borrower.matches = tkr__allocate(clip->channels.count, sizeof(uint32_t))))
        return false;
    for (size_t i = 0; i < clip->channels.count; i++)
        borrower.matches[i] = match_channel(&borrower, clip, i);
    if (!is_flat)
        compare_files(&borrower, clip);
    const bool is_copied = copy_channels(&borrower, clip, keys);
    tkr__free(borrower.matches);
    return is_copied;
}
