// Loading programs and textures again when their files are saved.
#ifndef TUKOR_APP_RELOAD_RELOAD_H
#define TUKOR_APP_RELOAD_RELOAD_H

#include <stdbool.h>

// Decides, for all that is loaded from now on, whether it is watched.
void tkr__reload_switch(bool is_on);

// For the start of each frame. `now` is in seconds, on a clock that never goes back.
void tkr__reload_poll(double now);

#endif
