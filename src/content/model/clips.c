// Giving a model its clips: those of its own file, of another file, or from keys in code.
#include "content/model/origin.h"

#include "animation/rig.h"
#include "asset/model/rigging.h"
#include "base/message.h"

bool tkr__model_start_rig(struct model *model) {
    struct model_source *source = model->source;
    if (!model->rig && tkr__source_skeleton(source))
        model->rig = tkr__rig_new(source->skeleton, &source->resource);
    return model->rig != NULL;
}

// ---- From the data of a source

// Mixamo and Maya put a namespace first, as in "mixamorig:Hips", and it differs from file to file.
static const char *without_namespace(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static uint32_t match_node(const struct skeleton *skeleton, const char *name) {
    const uint32_t exact = tkr__skeleton_find(skeleton, name);
    const char *bare = without_namespace(name);
    for (uint32_t i = 1; exact == MODEL_NONE && *bare && i < skeleton->node_count; i++)
        if (strcmp(without_namespace(skeleton->data->nodes.items[i].name), bare) == 0)
            return i;
    return exact;
}

static bool has_channel(const channel_list *channels, uint32_t node, enum channel_path path) {
    ARRAY_EACH (const struct model_channel, channel, channels)
        if (channel->node == node && channel->path == path)
            return true;
    return false;
}

// The model's node for a channel of another file. MODEL_NONE if there is none that is still free.
static uint32_t match_channel(const struct skeleton *skeleton, const struct model_data *other,
                              const struct model_channel *channel, const channel_list *taken) {
    const uint32_t node = match_node(skeleton, other->nodes.items[channel->node].name);
    const bool fits = node != MODEL_NONE && !has_channel(taken, node, channel->path) &&
                      (channel->path == CHANNEL_WEIGHTS
                           ? channel->width == skeleton->data->nodes.items[node].morph_weights.count
                           : node != 0);
    return fits ? node : MODEL_NONE;
}

// The clip is one of the source's. False if memory ran out.
static bool add_clip(struct rig *rig, struct model_source *source, const struct model_clip *clip,
                     const char *name) {
    const bool is_own = &source->data == rig->skeleton->data;
    if (rig->skeleton->data->lacks_tree && !source->data.lacks_tree && !is_own)
        clip = tkr__model_flat_clip(&source->data, (size_t)(clip - source->data.clips.items));
    channel_list channels = {0};
    const struct model_channel *lost = NULL;
    if (!clip || !ARRAY_RESERVE(&channels, clip->channels.count))
        return false;
    ARRAY_EACH (const struct model_channel, channel, &clip->channels) {
        struct model_channel matched = *channel;
        if (!is_own)
            matched.node = match_channel(rig->skeleton, &source->data, channel, &channels);
        if (matched.node != MODEL_NONE)
            channels.items[channels.count++] = matched;
        else
            lost = channel;
    }
    if (lost && channels.count > 0)
        tkr__report_in_file(source->data.path, 0, TKR_NOTE, TKR_CODE_BAD_MODEL,
                            "%zu channels of the clip \"%s\" are left out, since \"%s\" has no "
                            "joint for them; one is for \"%s\"",
                            clip->channels.count - channels.count, name, rig->skeleton->data->path,
                            source->data.nodes.items[lost->node].name);
    if (channels.count > 0)
        return tkr__rig_add_clip(rig, name, &channels, &source->resource);
    ARRAY_FREE(&channels);
    return true;
}

bool tkr__model_add_own_clips(struct model *model) {
    const struct model_data *data = &model->source->data;
    if (!model->source->skeleton && data->clips.count == 0)
        return true;
    bool ok = tkr__model_start_rig(model);
    ARRAY_EACH (const struct model_clip, clip, &data->clips)
        ok = ok && add_clip(model->rig, model->source, clip, clip->name);
    return ok;
}

// False in silence for a failed load.
static bool can_take_clip(struct model *model, const char *name) {
    return model && model->source && REQUIRE(!name || *name, "the name of the clip is empty") &&
           tkr__model_start_rig(model) &&
           REQUIRE(!name || !tkr__rig_find_clip(model->rig, name),
                   "\"%s\" has a clip called \"%s\" already", model->source->data.path, name);
}

static bool add_clips_of(struct rig *rig, struct model_source *other, const char *name) {
    const struct model_data *data = &other->data;
    const size_t before = rig->clips.count;
    if (data->clips.count == 0)
        return MODEL_FAIL(data->path, 0, "the file has no clips; export it with its animations");
    for (size_t i = 0; i < (name ? 1 : data->clips.count); i++)
        if (!add_clip(rig, other, &data->clips.items[i], name ? name : data->clips.items[i].name))
            return false;
    return rig->clips.count > before ||
           MODEL_FAIL(data->path, 0,
                      "its clips move \"%s\" and other nodes, but \"%s\" has no joints of those "
                      "names; both files need the same skeleton",
                      data->nodes.items[data->clips.items->channels.items->node].name,
                      rig->skeleton->data->path);
}

bool tkr_model_load_clips_(tkr_site site, tkr_model model, const char *path, const char *name) {
    struct model *self = ENTER(site) ? tkr__model_resolve(model) : NULL;
    struct model_source *other = can_take_clip(self, name) && REQUIRE(path, "the path is NULL")
                                     ? tkr__model_source_load(path, MODEL_USE_SHAPES)
                                     : NULL;
    const bool is_added = other && add_clips_of(self->rig, other, name);
    tkr__release((struct resource *)other);
    return is_added && tkr__model_remember_clips(self, path, name);
}

size_t tkr_model_get_clips_(tkr_site site, tkr_model model, tkr_clip_info *clips, size_t capacity) {
    const struct model *self = ENTER_QUERY(site) ? tkr__model_resolve(model) : NULL;
    return tkr__rig_list_clips(self ? self->rig : NULL, clips, capacity);
}

// ---- From keys in code

// Fills in all but the keys. False after a message.
static bool describe_channel(const struct skeleton *skeleton, const tkr_channel *given,
                             struct model_channel *form) {
    static const enum channel_path paths[] = {CHANNEL_TRANSLATION, CHANNEL_ROTATION, CHANNEL_SCALE,
                                              CHANNEL_WEIGHTS};
    static const enum channel_interpolation interpolations[] = {
        INTERPOLATION_LINEAR, INTERPOLATION_STEP, INTERPOLATION_CUBIC};
    const uint32_t node = tkr__skeleton_require(skeleton, given->joint);
    if (node == MODEL_NONE ||
        !REQUIRE((size_t)given->path < COUNT_OF(paths), "%d is no tkr_channel_path",
                 (int)given->path) ||
        !REQUIRE((size_t)given->interpolation < COUNT_OF(interpolations),
                 "%d is no tkr_interpolation", (int)given->interpolation) ||
        !REQUIRE(given->times && given->values && given->key_count > 0 &&
                     given->key_count <= MODEL_KEY_NUMBER_LIMIT,
                 "a channel of \"%s\" needs times, values and a key_count", given->joint))
        return false;
    const size_t widths[] = {3, 4, 3, skeleton->data->nodes.items[node].morph_weights.count};
    *form = (struct model_channel){node, paths[given->path], interpolations[given->interpolation],
                                   widths[given->path], given->key_count};
    return REQUIRE(form->width > 0, "\"%s\" has no morph targets", given->joint) &&
           REQUIRE(node != 0 || form->path == CHANNEL_WEIGHTS,
                   "\"%s\" is the root, which a program places and no clip can move", given->joint);
}

// `keys` holds the copy.
static bool copy_channel(const struct skeleton *skeleton, const tkr_channel *given,
                         struct model_data *keys, channel_list *channels) {
    struct model_channel form;
    if (!describe_channel(skeleton, given, &form) ||
        !REQUIRE(!has_channel(channels, form.node, form.path),
                 "two channels change the same property of \"%s\"", given->joint))
        return false;
    struct model_channel *copy = tkr__clip_add_channel(keys, keys->clips.items, &form);
    if (!copy)
        return false;
    memcpy(copy->times, given->times, form.key_count * sizeof(float));
    memcpy(copy->values, given->values,
           form.key_count * tkr__floats_per_key(&form) * sizeof(float));
    const char *fault = tkr__channel_repair(copy);
    return REQUIRE(!fault, "a channel of \"%s\" cannot be used: %s", given->joint, fault) &&
           ARRAY_PUSH(channels, *copy);
}

bool tkr_model_add_clip_(tkr_site site, tkr_model model, const char *name,
                         const tkr_channel *channels, size_t channel_count) {
    struct model *self = ENTER(site) ? tkr__model_resolve(model) : NULL;
    if (!can_take_clip(self, name) || !REQUIRE(name, "the name of the clip is NULL") ||
        !REQUIRE(channels && channel_count > 0, "a clip needs at least one channel"))
        return false;
    struct model_source *keys = tkr__model_source_new(name);
    channel_list copies = {0};
    bool ok = keys && tkr__model_add_clip(&keys->data, name);
    for (size_t i = 0; ok && i < channel_count; i++)
        ok = copy_channel(self->rig->skeleton, &channels[i], &keys->data, &copies);
    if (ok)
        ok = tkr__rig_add_clip(self->rig, name, &copies, &keys->resource);
    else
        ARRAY_FREE(&copies);
    tkr__release((struct resource *)keys);
    return ok && tkr__model_remember_clips(self, NULL, name);
}
