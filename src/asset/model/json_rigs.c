// Reads "bones" and "animations" as assimp2json writes them. Both find their nodes by name.
#include "asset/model/json_rigs.h"

#include "asset/model/rigging.h"

struct json_rig_reader {
    struct model_data *model;
    struct name_table nodes;
    bool has_tree;   // the file has a "rootnode"
    bool has_warned; // one warning is enough for a file
};

// ---- Values

// Yields true, since the reading goes on.
static bool leave_out(struct json_rig_reader *reader, const struct json_value *value,
                      const char *complaint) {
    if (!reader->has_warned)
        MODEL_WARN(reader->model->path, value->line, "%s, so it is left out", complaint);
    reader->has_warned = true;
    return true;
}

const char *tkr__json_name_of(const struct json_value *object) {
    const struct json_value *name = tkr__json_get(object, "name");
    return tkr__json_is(name, JSON_STRING) ? name->string : "";
}

// An empty array stands in for one that is absent or is something else.
static const struct json_value *get_array(struct json_rig_reader *reader,
                                          const struct json_value *object, const char *key) {
    static const struct json_value empty = {JSON_ARRAY, .span = 1};
    const struct json_value *value = tkr__json_get(object, key);
    if (value && value->kind != JSON_ARRAY && value->kind != JSON_NULL)
        leave_out(reader, value, "a list of bones, weights, animations or keys is not an array");
    return tkr__json_is(value, JSON_ARRAY) ? value : &empty;
}

static bool read_numbers(const struct json_value *array, size_t count, float *numbers) {
    if (!tkr__json_is(array, JSON_ARRAY) || array->count != count)
        return false;
    JSON_EACH (item, array) {
        if (item->kind != JSON_NUMBER)
            return false;
        *numbers++ = (float)item->number;
    }
    return true;
}

bool tkr__json_read_matrix(const struct json_value *array, struct matrix *matrix) {
    float rows[16] = {0};
    const bool has_numbers = read_numbers(array, COUNT_OF(rows), rows);
    *matrix = tkr__matrix_from_rows(rows);
    return has_numbers &&
           fabsf(rows[12]) + fabsf(rows[13]) + fabsf(rows[14]) + fabsf(rows[15] - 1) < 1e-3F;
}

// Whether it is an array of a number and one more value.
static bool is_pair(const struct json_value *value) {
    return value->kind == JSON_ARRAY && value->count == 2 && value[1].kind == JSON_NUMBER;
}

// ---- Bones

static bool read_bone(struct json_rig_reader *reader, const struct json_value *bone,
                      const struct model_mesh *mesh) {
    struct matrix inverse_bind;
    if (!tkr__json_read_matrix(tkr__json_get(bone, "offsetmatrix"), &inverse_bind))
        return leave_out(reader, bone,
                         "the \"offsetmatrix\" of a bone is not 16 numbers, row by row");
    const uint32_t joint =
        tkr__model_add_joint(reader->model, &reader->nodes, tkr__json_name_of(bone), &inverse_bind);
    if (joint == MODEL_NONE)
        return false;
    const struct json_value *weights = get_array(reader, bone, "weights");
    JSON_EACH (pair, weights) {
        if (is_pair(pair) && pair[2].kind == JSON_NUMBER && pair[1].number >= 0 &&
            pair[1].number < (double)mesh->vertex_count)
            tkr__rig_add_influence(mesh->rig, (size_t)pair[1].number, joint, (float)pair[2].number);
        else
            leave_out(reader, pair, "a weight of a bone is not a vertex of its mesh and a number");
    }
    return true;
}

static bool read_skin(struct json_rig_reader *reader, const struct json_value *object,
                      struct model_mesh *mesh) {
    const struct json_value *bones = get_array(reader, object, "bones");
    if (bones->count == 0 || mesh->vertex_count == 0)
        return true;
    if (!tkr__model_begin_skin(reader->model, mesh))
        return false;
    JSON_EACH (bone, bones) {
        if (!read_bone(reader, bone, mesh))
            return false;
    }
    tkr__model_end_skin(reader->model, mesh);
    return true;
}

// ---- Animations

// Each key is [tick, [numbers]], and a rotation has w first.
static bool fill_keys(const struct json_value *keys, double ticks_per_second,
                      const struct model_channel *channel) {
    const bool is_rotation = channel->path == CHANNEL_ROTATION;
    size_t place = 0;
    JSON_EACH (key, keys) {
        float numbers[4] = {0};
        if (!is_pair(key) || !read_numbers(key + 2, channel->width, numbers))
            return false;
        channel->times[place] = (float)(key[1].number / ticks_per_second);
        for (size_t i = 0; i < channel->width; i++)
            channel->values[place * channel->width + i] = numbers[(i + is_rotation) % 4];
        place++;
    }
    return true;
}

// A file with no tree may have only animations, and then they are all that names its nodes.
static bool read_channel(struct json_rig_reader *reader, const struct json_value *object,
                         double ticks_per_second, struct model_clip *clip) {
    static const char *const names[] = {"positionkeys", "rotationkeys", "scalingkeys"};
    const char *name = tkr__json_name_of(object);
    if (!*name || (reader->has_tree && tkr__find_node(&reader->nodes, name) == MODEL_NONE))
        return leave_out(reader, object, "a channel of an animation names no node of the file");
    const uint32_t node = tkr__model_need_node(reader->model, &reader->nodes, name, NULL);
    for (enum channel_path path = 0; node != MODEL_NONE && path < COUNT_OF(names); path++) {
        const struct json_value *keys = get_array(reader, object, names[path]);
        if (keys->count == 0)
            continue;
        const struct model_channel *channel =
            tkr__clip_add_linear(reader->model, clip, node, path, keys->count);
        if (!channel)
            return false;
        if (!fill_keys(keys, ticks_per_second, channel)) {
            tkr__clip_drop_channel(clip);
            leave_out(reader, keys, "a list of keys has one that is not [tick, [numbers]]");
        }
    }
    return node != MODEL_NONE;
}

static bool read_animation(struct json_rig_reader *reader, const struct json_value *object) {
    const struct json_value *rate = tkr__json_get(object, "tickspersecond");
    const double ticks_per_second = tkr__json_is(rate, JSON_NUMBER) && rate->number > 0
                                        ? rate->number
                                        : (double)DEFAULT_TICKS_PER_SECOND;
    struct model_clip *clip = tkr__model_add_clip(reader->model, tkr__json_name_of(object));
    if (!clip)
        return false;
    const struct json_value *channels = get_array(reader, object, "channels");
    JSON_EACH (channel, channels) {
        if (!read_channel(reader, channel, ticks_per_second, clip))
            return false;
    }
    return true;
}

bool tkr__json_read_rigs(struct model_data *model, const struct json *json) {
    struct json_rig_reader reader = {model, .has_tree = model->nodes.count > 1};
    bool is_fine = tkr__model_index_nodes(model, &reader.nodes);
    const struct json_value *meshes = get_array(&reader, json->root, "meshes");
    size_t number = 0;
    JSON_EACH (object, meshes)
        is_fine = is_fine && read_skin(&reader, object, &model->meshes.items[number++]);
    const struct json_value *animations = get_array(&reader, json->root, "animations");
    JSON_EACH (object, animations)
        is_fine = is_fine && read_animation(&reader, object);
    model->has_animations = animations->count > 0;
    model->lacks_tree = !reader.has_tree && model->nodes.count > 1;
    tkr__names_free(&reader.nodes);
    return is_fine;
}
