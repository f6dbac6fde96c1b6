// Plays clips and draws skeletons for `tukor view`.
#include "cli/view_animation.h"

#include "base/memory.h"
#include "cli/view_scene.h"
#include "math/box.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    BOUNDS_SAMPLES = 16,
};

typedef ARRAY(tkr_clip_info) clip_list;

bool animation_read_options(const struct arguments *arguments, struct animation_options *options) {
    const char *time = arguments_last(arguments, "--time");
    *options = (struct animation_options){arguments_last(arguments, "--clip"), NAN,
                                          arguments_last(arguments, "--skeleton") != NULL};
    if (!time || read_number(time, "", &options->time))
        return true;
    usage_error(&view_command, "--time takes seconds, such as 0.5, not \"%s\"", time);
    return false;
}

// ---- Clips

// The caller frees the list. It is empty if memory ran out.
static clip_list list_clips(tkr_object root) {
    clip_list clips = {0};
    const size_t count = tkr_animation_get_clips(root, NULL, 0);
    if (count > 0 && ARRAY_RESERVE(&clips, count))
        clips.count = tkr_animation_get_clips(root, clips.items, count);
    return clips;
}

// The clip's length, or NAN if the copy has no such clip. NULL means its first one.
static double duration_of(tkr_object root, const char *name) {
    clip_list clips = list_clips(root);
    double duration = NAN;
    ARRAY_EACH (const tkr_clip_info, clip, &clips)
        if (isnan(duration) && (!name || strcmp(clip->name, name) == 0))
            duration = clip->duration;
    ARRAY_FREE(&clips);
    return duration;
}

void print_clips(tkr_object root) {
    clip_list clips = list_clips(root);
    ARRAY_EACH (const tkr_clip_info, clip, &clips)
        printf("clip \"%s\": %g s\n", clip->name, (double)(float)clip->duration);
    ARRAY_FREE(&clips);
}

bool is_any_playing(tkr_scene scene) {
    object_list objects = list_objects(scene);
    size_t count = 0;
    ARRAY_EACH (const tkr_object, object, &objects)
        count += tkr_animation_get_playbacks(*object, NULL, 0);
    ARRAY_FREE(&objects);
    return count > 0;
}

// False after a message.
static bool play_everywhere(const object_list *objects, const char *clip) {
    tkr_object animated = {0};
    bool is_found = false;
    ARRAY_EACH (const tkr_object, object, objects) {
        if (!isnan(duration_of(*object, NULL)))
            animated = *object;
        if (!isnan(duration_of(*object, clip)))
            is_found |= tkr_animation_play(*object, clip);
    }
    if (!animated.id)
        tkr_report(TKR_ERROR, TKR_CODE_BAD_ARGUMENT,
                   "--clip and --time need a model that has clips");
    // That call fails, with a suggestion for the name.
    return is_found || (animated.id && tkr_animation_play(animated, clip));
}

bool animation_apply(const struct animation_options *options, tkr_scene scene) {
    const bool has_time = !isnan(options->time);
    const bool must_play = options->clip || (has_time && !is_any_playing(scene));
    object_list objects = list_objects(scene);
    const bool is_applied = !must_play || play_everywhere(&objects, options->clip);
    ARRAY_EACH (const tkr_object, object, &objects)
        if (has_time && tkr_animation_get_playbacks(*object, NULL, 0) > 0)
            tkr_animation_set_time(*object, options->time);
    ARRAY_FREE(&objects);
    return is_applied;
}

tkr_box animation_bounds(tkr_object root) {
    tkr_playback playback;
    if (tkr_animation_get_playbacks(root, &playback, 1) == 0)
        return tkr_object_get_tree_bounds(root);
    const double last = nextafter(duration_of(root, playback.clip), 0);
    tkr_box all = EMPTY_BOX;
    for (int i = 0; i <= BOUNDS_SAMPLES; i++) {
        tkr_animation_set_time(root, last * i / (double)BOUNDS_SAMPLES);
        const tkr_box box = tkr_object_get_tree_bounds(root);
        tkr__box_include(&all, &box);
    }
    tkr_animation_set_time(root, playback.time);
    return all;
}

// ---- Skeletons

static vec3s place_of(const tkr_joint_info *joint) {
    const float *column = joint->world_matrix[3];
    return (vec3s){{column[0], column[1], column[2]}};
}

// Each bone is joined to the nearest bone above it. In a model with no skin, every joint counts.
static void add_bones(const tkr_joint_info *joints, size_t count) {
    bool has_skin = false;
    for (size_t i = 0; i < count; i++)
        has_skin |= joints[i].is_bone;
    for (size_t i = 0; i < count; i++) {
        int above = joints[i].is_bone || !has_skin ? joints[i].parent : -1;
        while (above >= 0 && has_skin && !joints[above].is_bone)
            above = joints[above].parent;
        if (above >= 0)
            tkr_lines_add(place_of(&joints[above]), place_of(&joints[i]), (vec3s){{0, 1, 1}});
    }
}

void draw_skeletons(tkr_scene scene, tkr_camera camera) {
    object_list objects = list_objects(scene);
    ARRAY(tkr_joint_info) joints = {0};
    ARRAY_EACH (const tkr_object, object, &objects) {
        const size_t count = tkr_animation_get_joints(*object, NULL, 0);
        if (count > 0 && ARRAY_RESERVE(&joints, count))
            add_bones(joints.items, tkr_animation_get_joints(*object, joints.items, count));
    }
    tkr_lines_draw(camera, &(tkr_line_style){.on_top = true});
    ARRAY_FREE(&joints);
    ARRAY_FREE(&objects);
}
