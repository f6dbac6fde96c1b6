// assimp's animations as clips. It has only linear keys, which it times in ticks.
#include "asset/model/assimp/import.h"
#include "asset/model/mesh.h"
#include "asset/model/rigging.h"
#include "math/transform.h"

enum {
    LINK_LIMIT = 20, // an FBX node has at most 17 parts
};

struct clip_copier {
    const struct scene_nodes *nodes;
    const struct aiAnimation *animation;
    struct model_clip *clip;
    struct name_table channels; // the number of each of the animation's, by the name of its node
    struct name_table morphed;  // the nodes that have morph weights; a bone may have the same name
    uint32_t *last_clips;       // for each node, the last clip that moved it
    bool has_stray_channel;
};

static float to_seconds(const struct clip_copier *copier, double ticks) {
    const double rate = copier->animation->mTicksPerSecond;
    return (float)(ticks / (rate > 0 ? rate : (double)DEFAULT_TICKS_PER_SECOND));
}

// The node that a channel belongs to, whether it names that or one of its pivots.
static uint32_t find_owner(const struct clip_copier *copier, const char *name) {
    const char *mark = strstr(name, PIVOT_MARK);
    const uint32_t node =
        tkr__names_find(&copier->nodes->names, name, mark ? (size_t)(mark - name) : strlen(name));
    return node < copier->nodes->sources.count ? node : MODEL_NONE;
}

// ---- Transforms

static bool copy_vectors(const struct clip_copier *copier, struct model_clip *clip, uint32_t node,
                         enum channel_path path, const struct aiVectorKey *keys, size_t count) {
    if (count == 0)
        return true;
    struct model_channel *channel =
        tkr__clip_add_linear(copier->nodes->model, clip, node, path, count);
    for (size_t key = 0; channel && key < count; key++) {
        channel->times[key] = to_seconds(copier, keys[key].mTime);
        memcpy(channel->values + 3 * key, &keys[key].mValue, sizeof(vec3));
    }
    return channel != NULL;
}

// Each rotation is multiplied by `after`.
static bool copy_rotations(const struct clip_copier *copier, struct model_clip *clip, uint32_t node,
                           const struct aiNodeAnim *source, versors after) {
    if (source->mNumRotationKeys == 0)
        return true;
    struct model_channel *channel = tkr__clip_add_linear(
        copier->nodes->model, clip, node, CHANNEL_ROTATION, source->mNumRotationKeys);
    for (size_t key = 0; channel && key < channel->key_count; key++) {
        const struct aiQuaternion given = source->mRotationKeys[key].mValue;
        const versors rotation =
            glms_quat_mul((versors){{given.x, given.y, given.z, given.w}}, after);
        channel->times[key] = to_seconds(copier, source->mRotationKeys[key].mTime);
        memcpy(channel->values + 4 * key, rotation.raw, sizeof rotation.raw);
    }
    return channel != NULL;
}

static bool copy_keys(const struct clip_copier *copier, struct model_clip *clip, uint32_t node,
                      const struct aiNodeAnim *source, versors after) {
    return copy_vectors(copier, clip, node, CHANNEL_TRANSLATION, source->mPositionKeys,
                        source->mNumPositionKeys) &&
           copy_rotations(copier, clip, node, source, after) &&
           copy_vectors(copier, clip, node, CHANNEL_SCALE, source->mScalingKeys,
                        source->mNumScalingKeys);
}

static tkr_transform rest_of(const struct aiNode *source) {
    const struct matrix matrix = tkr__assimp_matrix(&source->mTransformation);
    return tkr__decompose(&matrix);
}

// Lists the pivots that shapes.c has multiplied into a node, from the outermost. Returns how many.
static size_t list_pivots(const struct aiNode *source, const struct aiNode *pivots[LINK_LIMIT]) {
    const bool has_geometric = !tkr__assimp_has_child_nodes(source);
    size_t count = 0;
    for (const struct aiNode *pivot = source->mParent; pivot && count < LINK_LIMIT;
         pivot = pivot->mParent) {
        const char *kind = strstr(pivot->mName.data, PIVOT_MARK);
        if (!kind)
            break;
        if (strstr(kind, "Geometric") && (!has_geometric || strstr(kind, "Inverse")))
            continue;
        memmove((void *)(pivots + 1), (const void *)pivots, count++ * sizeof(void *));
        pivots[0] = pivot;
    }
    return count;
}

// Keys for the node itself include its pre-rotation and its post-rotation. assimp applies the
// second the wrong way round there, and the right way in its pivot, so the pivot goes on twice.
static versors correction_of(const struct aiNode *const *pivots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strstr(pivots[i]->mName.data, PIVOT_MARK "PostRotation"))
            return glms_quat_mul(rest_of(pivots[i]).rotation, rest_of(pivots[i]).rotation);
    }
    return glms_quat_identity();
}

// `parts` takes the channels of the pivots, and has room for all of them.
static bool fill_link(const struct clip_copier *copier, const struct aiNode *pivot, uint32_t node,
                      struct model_clip *parts, struct chain_link *link) {
    *link = (struct chain_link){rest_of(pivot)};
    const uint32_t number = tkr__find_node(&copier->channels, pivot->mName.data);
    const size_t first = parts->channels.count;
    if (number != MODEL_NONE &&
        !copy_keys(copier, parts, node, copier->animation->mChannels[number], glms_quat_identity()))
        return false;
    for (size_t i = first; i < parts->channels.count; i++) {
        struct model_channel *channel = &parts->channels.items[i];
        if (!tkr__channel_repair(channel))
            link->channels[channel->path] = channel;
    }
    return true;
}

static bool copy_node_channels(const struct clip_copier *copier, uint32_t node) {
    const struct aiNode *source = copier->nodes->sources.items[node];
    const struct aiNode *pivots[LINK_LIMIT];
    const size_t count = list_pivots(source, pivots);
    const uint32_t own = tkr__find_node(&copier->channels, source->mName.data);
    if (own != MODEL_NONE) {
        return copy_keys(copier, copier->clip, node, copier->animation->mChannels[own],
                         correction_of(pivots, count));
    }
    struct chain_link links[LINK_LIMIT];
    struct model_clip parts = {0};
    bool is_fine = ARRAY_RESERVE(&parts.channels, count * TRANSFORM_PATH_COUNT);
    for (size_t i = 0; is_fine && i < count; i++)
        is_fine = fill_link(copier, pivots[i], node, &parts, &links[i]);
    is_fine =
        is_fine && tkr__clip_add_chain(copier->nodes->model, copier->clip, node, links, count);
    tkr__model_clip_free(&parts);
    return is_fine;
}

static bool copy_transform_channels(struct clip_copier *copier) {
    const struct aiAnimation *animation = copier->animation;
    const uint32_t clip = (uint32_t)(copier->clip - copier->nodes->model->clips.items);
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const char *name = animation->mChannels[i]->mNodeName.data;
        uint32_t *slot = tkr__names_slot(&copier->channels, name, strlen(name));
        if (!slot)
            return false;
        *slot = i;
    }
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const uint32_t node = find_owner(copier, animation->mChannels[i]->mNodeName.data);
        const bool is_there = node != MODEL_NONE && copier->nodes->sources.items[node];
        copier->has_stray_channel |= !is_there;
        if (!is_there || copier->last_clips[node] == clip)
            continue;
        copier->last_clips[node] = clip;
        if (!copy_node_channels(copier, node))
            return false;
    }
    return true;
}

// ---- Morph weights

// Sets one weight at `key`, and at the keys since `*last`, where it was set before.
static void set_weight(const struct model_channel *channel, size_t weight, size_t key, float value,
                       uint32_t *last) {
    float *column = channel->values + weight;
    const bool is_first = *last == MODEL_NONE;
    for (size_t i = is_first ? 0 : *last + 1; i < key; i++) {
        const float span = is_first ? 0 : channel->times[key] - channel->times[*last];
        column[i * channel->width] =
            span > 0 ? glm_lerp(column[*last * channel->width], value,
                                (channel->times[i] - channel->times[*last]) / span)
                     : value;
    }
    column[key * channel->width] = value;
    *last = (uint32_t)key;
}

// Each weight has keys at its own times, where a channel has all the weights at each time.
static bool fill_weights(const struct clip_copier *copier, const struct aiMeshMorphAnim *source,
                         const struct model_channel *channel) {
    uint32_t *last_keys = tkr__new_index_table(channel->width);
    if (!last_keys)
        return false;
    for (size_t key = 0; key < channel->key_count; key++) {
        const struct aiMeshMorphKey *given = &source->mKeys[key];
        channel->times[key] = to_seconds(copier, given->mTime);
        for (unsigned i = 0; i < given->mNumValuesAndWeights; i++) {
            const unsigned weight = given->mValues[i];
            if (weight < channel->width)
                set_weight(channel, weight, key, (float)given->mWeights[i], &last_keys[weight]);
        }
    }
    for (size_t weight = 0; weight < channel->width; weight++) {
        if (last_keys[weight] != MODEL_NONE) {
            set_weight(channel, weight, channel->key_count - 1,
                       channel->values[last_keys[weight] * channel->width + weight],
                       &last_keys[weight]);
        }
    }
    tkr__free(last_keys);
    return true;
}

static bool index_morphed_nodes(struct clip_copier *copier) {
    const struct model_data *model = copier->nodes->model;
    for (uint32_t node = (uint32_t)model->nodes.count; node-- > 0;) {
        const char *name = model->nodes.items[node].name;
        if (model->nodes.items[node].morph_weights.count == 0)
            continue;
        uint32_t *slot = tkr__names_slot(&copier->morphed, name, strlen(name));
        if (!slot)
            return false;
        *slot = node;
    }
    return true;
}

// For FBX, the name is that of the node followed by "*0".
static bool copy_weight_channel(struct clip_copier *copier, const struct aiMeshMorphAnim *source) {
    struct model_data *model = copier->nodes->model;
    const char *name = source->mName.data;
    const char *star = strrchr(name, '*');
    uint32_t node = tkr__find_node(&copier->morphed, name);
    if (node == MODEL_NONE && star)
        node = tkr__names_find(&copier->morphed, name, (size_t)(star - name));
    const size_t width = node == MODEL_NONE ? 0 : model->nodes.items[node].morph_weights.count;
    copier->has_stray_channel |= width == 0;
    if (width == 0 || source->mNumKeys == 0)
        return true;
    const struct model_channel form = {node, CHANNEL_WEIGHTS, INTERPOLATION_LINEAR, width,
                                       source->mNumKeys};
    const struct model_channel *channel = tkr__clip_add_channel(model, copier->clip, &form);
    return channel && fill_weights(copier, source, channel);
}

// ---- Clips

// Whether the animation moves a node that the last clip moves.
static bool overlaps_last_clip(const struct clip_copier *copier) {
    for (unsigned i = 0; i < copier->animation->mNumChannels; i++) {
        const uint32_t node = find_owner(copier, copier->animation->mChannels[i]->mNodeName.data);
        if (node != MODEL_NONE && copier->last_clips[node] == copier->nodes->model->clips.count - 1)
            return true;
    }
    return false;
}

static bool copy_animation(struct clip_copier *copier, bool may_join) {
    const struct aiAnimation *animation = copier->animation;
    if (!copier->clip || !may_join || overlaps_last_clip(copier))
        copier->clip = tkr__model_add_clip(copier->nodes->model, animation->mName.data);
    bool is_fine = copier->clip && copy_transform_channels(copier);
    for (unsigned i = 0; is_fine && i < animation->mNumMorphMeshChannels; i++)
        is_fine = copy_weight_channel(copier, animation->mMorphMeshChannels[i]);
    tkr__names_free(&copier->channels);
    return is_fine;
}

bool tkr__assimp_copy_clips(const struct scene_nodes *nodes, const struct aiScene *scene,
                            const struct import_extras *extras) {
    if (scene->mNumAnimations == 0)
        return true;
    struct clip_copier copier = {nodes, .last_clips = tkr__new_index_table(nodes->sources.count)};
    bool is_fine = copier.last_clips && index_morphed_nodes(&copier);
    for (unsigned i = 0; is_fine && i < scene->mNumAnimations; i++) {
        copier.animation = scene->mAnimations[i];
        is_fine = copy_animation(&copier, extras->plays_together);
    }
    tkr__free(copier.last_clips);
    tkr__names_free(&copier.morphed);
    if (is_fine && copier.has_stray_channel) {
        MODEL_WARN(nodes->model->path, 0,
                   "a clip moves a node or a morph target that is not there, so that channel is "
                   "left out; export the model again");
    }
    return is_fine;
}
