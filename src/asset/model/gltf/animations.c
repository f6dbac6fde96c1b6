// glTF's skins and animations as those of a model. A model is of use without them, so here damage
// gives a warning, and only the damaged part is left out.
#include "asset/model/gltf/reader.h"
#include "asset/model/rigging.h"

// ---- Which nodes move

static bool find_path(const char *name, enum channel_path *path) {
    static const char *const names[] = {"translation", "rotation", "scale", "weights"};
    for (*path = 0; *path < COUNT_OF(names); (*path)++) {
        if (strcmp(name, names[*path]) == 0)
            return true;
    }
    return false;
}

void tkr__gltf_mark_moving_nodes(struct gltf_reader *reader) {
    const size_t node_count = reader->gltf.nodes.count;
    ARRAY_EACH (const struct gltf_skin, skin, &reader->gltf.skins) {
        ARRAY_EACH (const uint32_t, joint, &skin->joints) {
            if (*joint < node_count)
                reader->nodes[*joint].can_move = true;
        }
    }
    ARRAY_EACH (const struct gltf_animation, animation, &reader->gltf.animations) {
        ARRAY_EACH (const struct gltf_animation_channel, channel, &animation->channels) {
            enum channel_path path;
            if (channel->target.node >= node_count || !find_path(channel->target.path, &path))
                continue;
            struct gltf_node_state *node = &reader->nodes[channel->target.node];
            node->can_move |= path != CHANNEL_WEIGHTS;
            node->has_animated_weights |= path == CHANNEL_WEIGHTS;
        }
    }
}

// ---- Skins

static bool add_joints(struct gltf_reader *reader, const struct gltf_skin *source,
                       struct model_skin *skin) {
    struct matrix *inverses = tkr__gltf_read_inverse_binds(reader, source);
    bool is_fine = inverses != NULL;
    for (size_t i = 0; is_fine && i < source->joints.count; i++) {
        const uint32_t node = tkr__gltf_place_joint(reader, source->joints.items[i]);
        is_fine = node != MODEL_NONE &&
                  ARRAY_PUSH(&skin->joints, (struct model_joint){node, inverses[i]});
    }
    tkr__free(inverses);
    return is_fine;
}

// A skin that a mesh uses has been read once already, so only the others can turn out damaged.
static bool add_skins(struct gltf_reader *reader) {
    struct model_data *model = reader->model;
    reader->optional_part = "a skin";
    ARRAY_EACH (const struct gltf_skin, source, &reader->gltf.skins) {
        reader->is_part_damaged = false;
        if (!ARRAY_PUSH(&model->skins, (struct model_skin){0}) ||
            !(add_joints(reader, source, &model->skins.items[model->skins.count - 1]) ||
              reader->is_part_damaged))
            return false;
    }
    return true;
}

// ---- Animations

static bool find_interpolation(struct gltf_reader *reader, const char *name,
                               enum channel_interpolation *interpolation) {
    static const char *const names[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    for (*interpolation = 0; *interpolation < COUNT_OF(names); (*interpolation)++) {
        if (strcmp(name, names[*interpolation]) == 0)
            return true;
    }
    return GLTF_FAIL(reader, "an animation has an unknown interpolation");
}

// `form` has the channel's node, path and width.
static bool read_keys(struct gltf_reader *reader, const struct gltf_animation_sampler *sampler,
                      struct model_channel form, struct model_clip *clip) {
    const struct gltf_accessor *input = GLTF_AT(reader, accessors, sampler->input);
    const struct gltf_accessor *output = input ? GLTF_AT(reader, accessors, sampler->output) : NULL;
    if (!output || !find_interpolation(reader, sampler->interpolation, &form.interpolation))
        return false;
    form.key_count = input->count;
    const size_t element_width = form.path == CHANNEL_WEIGHTS ? 1 : form.width;
    const uint64_t float_count = (uint64_t)form.key_count * tkr__floats_per_key(&form);
    if (float_count != (uint64_t)output->count * element_width ||
        (form.path == CHANNEL_ROTATION && strcmp(output->type, "VEC4") != 0))
        return GLTF_FAIL(reader, "the values of an animation do not match its times");
    struct model_channel *channel = tkr__gltf_charge(reader, form.key_count + float_count)
                                        ? tkr__clip_add_channel(reader->model, clip, &form)
                                        : NULL;
    if (!channel)
        return false;
    const struct gltf_selection times = {input->count, input->count};
    const struct gltf_selection values = {output->count, output->count};
    if (tkr__gltf_read_floats(reader, sampler->input, &times, 1, channel->times) &&
        tkr__gltf_read_floats(reader, sampler->output, &values, element_width, channel->values))
        return true;
    tkr__clip_drop_channel(clip);
    return false;
}

static bool add_channel(struct gltf_reader *reader, const struct gltf_animation *animation,
                        const struct gltf_animation_channel *source, struct model_clip *clip) {
    // Such a channel belongs to an extension, which gets a note of its own.
    if (source->target.node == MODEL_NONE)
        return true;
    struct model_channel form = {0};
    if (!GLTF_HAS(reader, nodes, source->target.node) ||
        !tkr__gltf_check_index(reader, "samplers", source->sampler, animation->samplers.count))
        return false;
    if (!find_path(source->target.path, &form.path))
        return GLTF_FAIL(reader, "an animation changes an unknown property");
    form.node = reader->nodes[source->target.node].placed;
    if (form.node == MODEL_NONE)
        return true; // it is in another scene
    form.width = form.path == CHANNEL_ROTATION ? 4 : 3;
    if (form.path == CHANNEL_WEIGHTS)
        form.width = reader->model->nodes.items[form.node].morph_weights.count;
    if (form.width == 0)
        return GLTF_FAIL(reader, "an animation gives weights to a node with no morph targets");
    return read_keys(reader, &animation->samplers.items[source->sampler], form, clip);
}

static bool add_clips(struct gltf_reader *reader) {
    reader->optional_part = "a channel of a clip";
    ARRAY_EACH (const struct gltf_animation, animation, &reader->gltf.animations) {
        struct model_clip *clip = tkr__model_add_clip(reader->model, animation->name);
        if (!clip)
            return false;
        ARRAY_EACH (const struct gltf_animation_channel, channel, &animation->channels) {
            reader->is_part_damaged = false;
            if (!add_channel(reader, animation, channel, clip) && !reader->is_part_damaged)
                return false;
        }
    }
    return true;
}

bool tkr__gltf_add_animations(struct gltf_reader *reader) {
    reader->model->has_animations = reader->gltf.animations.count > 0;
    const bool is_fine = add_skins(reader) && add_clips(reader);
    reader->optional_part = NULL;
    return is_fine;
}
