// The options of `tukor view` that look inside a fragment shader: --watch, --pass and --pixel.
#ifndef TUKOR_CLI_VIEW_WATCH_H
#define TUKOR_CLI_VIEW_WATCH_H

#include "cli/command.h"

struct watch_options {
    tkr_watch watch; // its expression is NULL without --watch; its file is the next field
    char file[1024];
    const word_list *pixels; // each "X,Y"
};

// False after a message about the command line.
bool watch_read_options(const struct arguments *arguments, struct watch_options *options);

// Gives the watch, if there is one, to every program. False after a message.
bool watch_apply(const struct watch_options *options);

// Prints the watched value at each of the pixels.
void watch_print_pixels(const struct watch_options *options, tkr_scene scene, tkr_camera camera);

#endif
