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

// The rig holds on to the source, which keeps the keys. False if memory ran out.
static bool add_clip(struct rig *rig, struct model_source *source, const struct model_clip *clip) {
    channel_list channels = {0};
    if (!ARRAY_RESERVE(&channels, clip->channels.count))
        return false;
    ARRAY_EACH (const struct model_channel, channel, &clip->channels)
        channels.items[channels.count++] = *channel;
    return tkr__rig_add_clip(rig, clip->name, &channels, &source->resource);
}

// A source that has only one clip, with no channels yet. NULL if memory ran out.
static struct model_source *new_keys(const char *name) {
    struct model_source *keys = tkr__model_source_new(name);
    if (keys && tkr__model_add_clip(&keys->data, name))
        return keys;
    tkr__release((struct resource *)keys);
    return NULL;
}

// ---- From files

bool tkr__model_add_own_clips(struct model *model) {
    const struct model_data *data = &model->source->data;
    if (!model->source->skeleton && data->clips.count == 0)
        return true;
    bool ok = tkr__model_start_rig(model);
    ARRAY_EACH (const struct model_clip, clip, &data->clips)
        ok = ok && add_clip(model->rig, model->source, clip);
    return ok;
}

// False in silence for a failed load.
static bool can_take_clip(struct model *model, const char *name) {
    return model && model->source && REQUIRE(!name || *name, "the name of the clip is empty") &&
           tkr__model_start_rig(model) &&
           REQUIRE(!name || !tkr__rig_find_clip(model->rig, name),
                   "\"%s\" has a clip called \"%s\" already", model->source->data.path, name);
}

// A clip that moves nothing of the model is left out.
static bool add_clip_of(struct rig *rig, struct model_source *other, size_t index,
                        const char *name) {
    struct model_source *keys = new_keys(name);
    const bool ok = keys && tkr__borrow_clip(rig->skeleton, &other->data, index, &keys->data) &&
                    (keys->data.clips.items->channels.count == 0 ||
                     add_clip(rig, keys, keys->data.clips.items));
    tkr__release((struct resource *)keys);
    return ok;
}

static bool add_clips_of(struct rig *rig, struct model_source *other, const char *name) {
    const struct model_data *data = &other->data;
    const size_t before = rig->clips.count;
    if (data->clips.count == 0)
        return MODEL_FAIL(data->path, 0, "the file has no clips; export it with its animations");
    for (size_t i = 0; i < (name ? 1 : data->clips.count); i++)
        if (!add_clip_of(rig, other, i, name ? name : data->clips.items[i].name))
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
    const uint32_t node = tkr__skeleton_require(
        skeleton, given->joint,
        given->path == TKR_CHANNEL_MORPHS ? CHANNEL_WEIGHTS : CHANNEL_ROTATION);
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

static bool has_channel(const struct model_clip *clip, const struct model_channel *form) {
    ARRAY_EACH (const struct model_channel, channel, &clip->channels)
        if (channel->node == form->node && channel->path == form->path)
            return true;
    return false;
}

static bool copy_channel(const struct skeleton *skeleton, const tkr_channel *given,
                         struct model_data *keys) {
    struct model_channel form;
    if (!describe_channel(skeleton, given, &form) ||
        !REQUIRE(!has_channel(keys->clips.items, &form),
                 "two channels change the same property of \"%s\"", given->joint))
        return false;
    struct model_channel *copy = tkr__clip_copy_channel(keys, &form, given->times, given->values);
    const char *fault = copy ? tkr__channel_repair(copy) : NULL;
    return copy && REQUIRE(!fault, "a channel of \"%s\" cannot be used: %s", given->joint, fault);
}

bool tkr_model_add_clip_(tkr_site site, tkr_model model, const char *name,
                         const tkr_channel *channels, size_t channel_count) {
    struct model *self = ENTER(site) ? tkr__model_resolve(model) : NULL;
    if (!can_take_clip(self, name) || !REQUIRE(name, "the name of the clip is NULL") ||
        !REQUIRE(channels && channel_count > 0, "a clip needs at least one channel"))
        return false;
    struct model_source *keys = new_keys(name);
    bool ok = keys != NULL;
    for (size_t i = 0; ok && i < channel_count; i++)
        ok = copy_channel(self->rig->skeleton, &channels[i], &keys->data);
    ok = ok && add_clip(self->rig, keys, keys->data.clips.items);
    tkr__release((struct resource *)keys);
    return ok && tkr__model_remember_clips(self, NULL, name);
}
