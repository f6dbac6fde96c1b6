// What `tukor view` does for the animated copies in its scene: --clip, --time and --skeleton.
#ifndef TUKOR_CLI_VIEW_ANIMATION_H
#define TUKOR_CLI_VIEW_ANIMATION_H

#include "cli/command.h"

struct animation_options {
    const char *clip; // may be NULL
    double time;      // NAN if it was not given
    bool shows_skeleton;
};

// False after a message.
bool animation_read_options(const struct arguments *arguments, struct animation_options *options);

// Plays the clip on every copy that has it, and sets the time. False after a message.
bool animation_apply(const struct animation_options *options, tkr_scene scene);

bool is_any_playing(tkr_scene scene);
void print_clips(tkr_object root);

// Around the poses of the clip that is playing, so that every time is seen from the same place.
tkr_box animation_bounds(tkr_object root);

void draw_skeletons(tkr_scene scene, tkr_camera camera);

#endif
