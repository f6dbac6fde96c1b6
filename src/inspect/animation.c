// The clips, the morph targets and the skeleton of the animated copy that the selection belongs to.
#include "inspect/panels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CLIPS = 1024,
    MOST_PLAYBACKS = 64,
    MOST_MORPHS = 256,
    VISIBLE_ROWS = 8,
    JOINT_RADIUS = 3,
};

static bool is_animated(tkr_object object) {
    return tkr_animation_get_joints(object, NULL, 0) > 0 ||
           tkr_animation_get_morphs(object, NULL, 0) > 0;
}

// A click in the picture selects a part, so the root is looked for above it. Empty if there is
// none.
static tkr_object find_root(tkr_object object) {
    while (object.id && !is_animated(object))
        object = tkr_object_get_parent(object);
    return object;
}

static size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

// ---- Clips

struct clip_list {
    tkr_object root;
    tkr_clip_info clips[MOST_CLIPS];
    tkr_playback playbacks[MOST_PLAYBACKS];
    size_t clip_count, playback_count;
};

static bool is_playing(const struct clip_list *list, const tkr_clip_info *clip) {
    for (size_t i = 0; i < list->playback_count; i++)
        if (strcmp(list->playbacks[i].clip, clip->name) == 0)
            return true;
    return false;
}

static void show_clip(size_t index, void *context) {
    const struct clip_list *list = context;
    const tkr_clip_info *clip = &list->clips[index];
    const unsigned flags = UI_NODE_LEAF | (is_playing(list, clip) ? UI_NODE_SELECTED : 0);
    char label[256];
    snprintf(label, sizeof label, "%.200s (%.2f s)", clip->name, clip->duration);
    bool is_clicked = false;
    if (tkr_ui_node(index + 1, label, flags, &is_clicked))
        tkr_ui_node_end();
    if (is_clicked)
        tkr_animation_play(list->root, clip->name);
}

// Pausing stops the program's clock and not the copy, so it is never saved with the scene.
static void show_playing(const struct clip_list *list) {
    double duration = 0;
    for (size_t i = 0; i < list->clip_count; i++)
        if (is_playing(list, &list->clips[i]))
            duration = fmax(duration, list->clips[i].duration);
    for (size_t i = 0; i < list->playback_count; i++)
        tkr_ui_text(UI_FAINT, "playing %s, with a weight of %.2g", list->playbacks[i].clip,
                    (double)list->playbacks[i].weight);
    double time = tkr_animation_get_time(list->root);
    tkr_ui_field("time", UI_PLAIN, NULL);
    if (tkr_ui_doubles(&time, 1, false, 0, duration) && isfinite(time)) {
        // At its very end, a loop would be at its start again.
        tkr_animation_set_time(list->root, fmin(fmax(time, 0), nextafter(duration, 0)));
        tkr_set_paused(true);
    }
    tkr_ui_field_end(false);
    float speed = tkr_animation_get_speed(list->root);
    if (tkr_edit_floats("speed", &speed, 1, 0.01F))
        tkr_animation_set_speed(list->root, speed);
    if (tkr_ui_button(tkr_is_paused() ? "Play" : "Pause"))
        tkr_set_paused(!tkr_is_paused());
    tkr_ui_same_line();
    if (tkr_ui_button("Stop"))
        tkr_animation_stop(list->root, NULL, 0);
}

static void show_clips(tkr_object root) {
    struct clip_list list = {root};
    const size_t count = tkr_animation_get_clips(root, list.clips, MOST_CLIPS);
    list.clip_count = at_most(count, MOST_CLIPS);
    list.playback_count =
        at_most(tkr_animation_get_playbacks(root, list.playbacks, MOST_PLAYBACKS), MOST_PLAYBACKS);
    tkr_ui_rows(list.clip_count, VISIBLE_ROWS, show_clip, &list);
    if (count > MOST_CLIPS)
        tkr_ui_text(UI_FAINT, "and %zu more", count - MOST_CLIPS);
    if (list.playback_count > 0)
        show_playing(&list);
    else
        tkr_ui_text(UI_FAINT, count > 0 ? "Click a clip to play it." : "It has no clips.");
}

// ---- Morph targets

static void show_morph(tkr_object root, const tkr_morph_info *morph) {
    double weight = morph->weight;
    tkr_ui_field(morph->name, morph->is_set ? UI_PLAIN : UI_FAINT, NULL);
    if (tkr_ui_doubles(&weight, 1, false, 0, 1) && isfinite((float)weight))
        tkr_animation_set_morph(root, morph->name, (float)weight);
    if (tkr_ui_field_end(morph->is_set))
        tkr_animation_set_morph(root, morph->name, NAN);
}

// Targets with the same name are set together, so they share a slider.
static void show_morphs(tkr_object root) {
    tkr_morph_info morphs[MOST_MORPHS];
    const size_t count = tkr_animation_get_morphs(root, morphs, MOST_MORPHS);
    if (count == 0 || !tkr_ui_node(0, "Morph targets", 0, NULL))
        return;
    for (size_t i = 0; i < at_most(count, MOST_MORPHS); i++) {
        size_t first = 0;
        while (strcmp(morphs[first].name, morphs[i].name) != 0)
            first++;
        if (first == i)
            show_morph(root, &morphs[i]);
    }
    if (count > MOST_MORPHS)
        tkr_ui_text(UI_FAINT, "and %zu more", count - MOST_MORPHS);
    tkr_ui_node_end();
}

void tkr_show_animation(struct selection_panel *panel, tkr_object object) {
    const tkr_object root = find_root(object);
    if (!root.id || !tkr_ui_node(0, "Animation", UI_NODE_HEADER | UI_NODE_OPEN, NULL))
        return;
    show_clips(root);
    tkr_edit_flag("skeleton", &panel->shows_skeleton);
    show_morphs(root);
    tkr_ui_node_end();
}

// ---- The skeleton

static vec3s place_of(const tkr_joint_info *joint) {
    const float *column = joint->world_matrix[3];
    return (vec3s){{column[0], column[1], column[2]}};
}

// A model with no skin has no bones, so all of its joints are shown.
static void outline_joints(const struct draws *draws, tkr_object root, const tkr_joint_info *joints,
                           size_t count, float scale) {
    const vec3s cyan = {{0.3F, 0.9F, 1}};
    bool has_skin = false;
    for (size_t i = 0; i < count; i++)
        has_skin |= joints[i].is_bone;
    for (const tkr_joint_info *joint = joints; joint < joints + count; joint++) {
        if (has_skin && !joint->is_bone)
            continue;
        int above = joint->parent;
        while (above >= 0 && has_skin && !joints[above].is_bone)
            above = joints[above].parent;
        if (above >= 0)
            tkr_draws_line(draws, root, place_of(&joints[above]), place_of(joint), scale, cyan);
        vec2s pixel;
        if (tkr_draws_project(draws, root, place_of(joint), &pixel))
            tkr_ui_dot(joint->name, glms_vec2_divs(pixel, scale), JOINT_RADIUS, cyan);
    }
}

void tkr_outline_skeleton(const struct draws *draws, tkr_object object, float scale) {
    const tkr_object root = find_root(object);
    const size_t count = root.id ? tkr_animation_get_joints(root, NULL, 0) : 0;
    tkr_joint_info *joints = count ? calloc(count, sizeof *joints) : NULL;
    if (joints)
        outline_joints(draws, root, joints, tkr_animation_get_joints(root, joints, count), scale);
    free(joints);
}
