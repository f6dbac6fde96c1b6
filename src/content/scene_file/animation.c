// The animation state of a spawned model in a scene file: its playing clips and its morph weights.
// The pose itself is not saved, since it follows from those.
#include "animation/animator.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"

static struct animator *animator_at(uint32_t row) {
    return row == NO_ROW ? NULL : tkr__animator_find((tkr_object){tkr__object_id(row)});
}

// ---- Loading

static const char *get_name(struct json_reader *reader, const struct json_value *entry,
                            const char *key) {
    const struct json_value *value = tkr__json_get(entry, key);
    return value ? tkr__json_name(reader, value, "the name of a clip or a joint") : NULL;
}

static tkr_playback read_playback(struct scene_load *load, const struct json_value *entry) {
    static const char *const keys[] = {"clip", "time", "speed",         "weight", "once",
                                       "mask", "fade", "target_weight", NULL};
    struct json_reader *reader = &load->reader;
    if (entry->kind == JSON_STRING)
        return (tkr_playback){entry->string, .speed = 1, .weight = 1, .target_weight = 1};
    tkr__check_entry(load, entry, "a playing clip", keys);
    const struct json_value *time = tkr__json_get(entry, "time");
    const float weight = tkr__json_get_float(reader, entry, "weight", 1);
    return (tkr_playback){
        .clip = get_name(reader, entry, "clip"),
        .mask = get_name(reader, entry, "mask"),
        .time = time ? tkr__read_real(reader, time, "time", false) : 0,
        .speed = tkr__json_get_float(reader, entry, "speed", 1),
        .weight = weight,
        .fade = tkr__json_get_float(reader, entry, "fade", 0),
        .target_weight = tkr__json_get_float(reader, entry, "target_weight", weight),
        .once = tkr__json_get_flag(reader, entry, "once", false),
    };
}

// `items` is the first of `count` values.
static void load_playbacks(struct scene_load *load, const struct json_value *items, size_t count,
                           tkr_object root) {
    ARRAY(tkr_playback) playbacks = {0};
    for (const struct json_value *item = items; count-- > 0; item += item->span) {
        const tkr_playback playback = read_playback(load, item);
        tkr__load_check(load, ARRAY_PUSH(&playbacks, playback));
    }
    tkr__load_check(load, !load->reader.failed &&
                              tkr_animation_set_playbacks_(tkr__call.site, root, playbacks.items,
                                                           playbacks.count));
    ARRAY_FREE(&playbacks);
}

static void load_state(struct scene_load *load, const struct json_value *entry, tkr_object root) {
    static const char *const keys[] = {"playing", "speed", "morphs", NULL};
    struct json_reader *reader = &load->reader;
    if (!tkr__check_entry(load, entry, "\"animation\"", keys))
        return;
    const struct json_value *playing = tkr__get_list(load, entry, "playing");
    const float speed = tkr__json_get_float(reader, entry, "speed", 1);
    load_playbacks(load, playing + 1, playing->count, root);
    tkr__load_check(load, !reader->failed && tkr_animation_set_speed_(tkr__call.site, root, speed));
    const struct json_value *morphs =
        tkr__json_get_or(reader, entry, "morphs", &tkr__json_empty_object);
    JSON_EACH (key, morphs) {
        const float weight =
            (float)tkr__read_real(reader, tkr__json_value_of(key), key->string, true);
        tkr__load_check(load,
                        !reader->failed && tkr_animation_set_morph_(tkr__at_line(load, key), root,
                                                                    key->string, weight));
    }
}

void tkr__load_animation(struct scene_load *load, const struct object_entry *entry) {
    const struct json_value *value = tkr__json_get(entry->json, "animation");
    struct animator *animator = value ? animator_at(tkr__id_index(entry->object.id)) : NULL;
    if (value && !animator)
        READ_FAIL(&load->reader, value,
                  "only an object whose \"model\" has clips, a skin or morph targets can have "
                  "\"animation\"");
    if (!animator || load->reader.failed)
        return;
    tkr__at_line(load, value);
    if (value->kind == JSON_STRING)
        load_playbacks(load, value, 1, entry->object);
    else
        load_state(load, value, entry->object);
    // Even with no clip, the skin then follows the joints.
    tkr__load_check(load, !load->reader.failed && tkr__animator_activate(animator));
}

// ---- Saving

bool tkr__is_animating(uint32_t row) {
    return animator_at(row) && animator_at(row)->place > 0;
}

tkr_transform tkr__unanimated_transform(uint32_t row, const tkr_transform *baseline) {
    tkr_transform transform =
        tkr__row_has(row, ROW_DORMANT) ? *baseline : *tkr__object_transform(row);
    const struct animator *animator =
        tkr__row_has(row, ROW_ANIMATED) ? tkr__animator_of(row) : NULL;
    for (size_t i = 0; animator && i < animator->awake.count; i++) {
        const struct awake_node *awake = &animator->awake.items[i];
        if (animator->rows[awake->node] != row || !tkr__is_attached(animator, awake->node))
            continue;
        if (awake->driven >> CHANNEL_TRANSLATION & 1)
            transform.position = baseline->position;
        if (awake->driven >> CHANNEL_ROTATION & 1)
            transform.rotation = baseline->rotation;
        if (awake->driven >> CHANNEL_SCALE & 1)
            transform.scale = baseline->scale;
    }
    return transform;
}

// NAN unless it was set. `animator` may be NULL.
static float morph_weight(const struct animator *animator, size_t index) {
    return animator && animator->morphs ? animator->morphs[index] : NAN;
}

static bool has_changed_morph(const struct animator *animator, const struct animator *baseline,
                              size_t index) {
    const float now = morph_weight(animator, index);
    const float before = morph_weight(baseline, index);
    return now != before && !(isnan(now) && isnan(before));
}

static bool are_same_playback(const struct playback *a, const struct playback *b) {
    return a->clip == b->clip && a->mask == b->mask && a->time == b->time && a->speed == b->speed &&
           a->weight == b->weight && a->fade == b->fade && a->target_weight == b->target_weight &&
           a->once == b->once;
}

static bool is_untouched(const struct animator *animator, const struct animator *baseline) {
    if (!baseline || baseline->place == 0)
        return animator->place == 0 && animator->speed == 1;
    bool is_same = animator->speed == baseline->speed &&
                   animator->playbacks.count == baseline->playbacks.count;
    for (size_t i = 0; is_same && i < animator->playbacks.count; i++)
        is_same = are_same_playback(&animator->playbacks.items[i], &baseline->playbacks.items[i]);
    for (size_t i = 0; is_same && i < animator->rig->skeleton->morphs.count; i++)
        is_same = !has_changed_morph(animator, baseline, i);
    return is_same;
}

static void write_playback(struct scene_save *save, const struct skeleton *skeleton,
                           const struct playback *playback) {
    struct json_writer *writer = tkr__save_writer(save);
    tkr__json_open_inline(writer, NULL, '{');
    tkr__json_string(writer, "clip", playback->clip->name);
    if (playback->mask)
        tkr__json_string(writer, "mask", skeleton->data->nodes.items[playback->mask->node].name);
    if (playback->time != 0)
        tkr__json_double(writer, "time", playback->time);
    tkr__write_float(writer, "speed", playback->speed, 1);
    tkr__write_float(writer, "weight", playback->weight, 1);
    tkr__write_float(writer, "fade", playback->fade, 0);
    tkr__write_float(writer, "target_weight", playback->target_weight, playback->weight);
    tkr__write_flag(&save->out, "once", playback->once, false);
    tkr__json_close(writer, '}');
}

static bool was_made_in_code(const struct model_origin *model, const struct clip *clip) {
    ARRAY_EACH (const struct added_clips, added, &model->clips)
        if (!added->path && strcmp(added->name, clip->name) == 0)
            return true;
    return false;
}

// Several targets may have one name, and are then set together.
static void write_morphs(struct scene_save *save, const struct animator *animator,
                         const struct animator *baseline) {
    const struct skeleton *skeleton = animator->rig->skeleton;
    const struct optional_entry entry = tkr__entry_open(save, "morphs", '{');
    for (size_t i = 0; i < skeleton->morphs.count; i++) {
        const char *name = skeleton->morphs.items[i].name;
        bool is_wanted = has_changed_morph(animator, baseline, i);
        for (size_t earlier = 0; is_wanted && earlier < i; earlier++)
            is_wanted = strcmp(skeleton->morphs.items[earlier].name, name) != 0;
        if (is_wanted)
            tkr__json_number(tkr__save_writer(save), name, morph_weight(animator, i));
    }
    tkr__entry_close(save, &entry, '}');
}

void tkr__write_animation(struct scene_save *save, uint32_t row, const struct baseline *baseline) {
    const struct animator *animator = animator_at(row);
    const struct spawned_copy *copy = animator ? tkr__copy_at(row) : NULL;
    if (animator && !copy)
        tkr__report_unsaved(save, "the skeleton and the clips", NULL,
                            "its model came from no file, so only its meshes are saved");
    if (!copy || is_untouched(animator, animator_at(baseline->row)))
        return;
    tkr__json_open(tkr__save_writer(save), "animation", '{');
    const struct optional_entry playing = tkr__entry_open(save, "playing", '[');
    ARRAY_EACH (const struct playback, playback, &animator->playbacks)
        if (!was_made_in_code((const struct model_origin *)copy->original, playback->clip))
            write_playback(save, animator->rig->skeleton, playback);
    tkr__entry_close(save, &playing, ']');
    tkr__write_float(tkr__save_writer(save), "speed", animator->speed, 1);
    write_morphs(save, animator, animator_at(baseline->row));
    tkr__json_close(tkr__save_writer(save), '}');
}
