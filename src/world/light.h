#ifndef TUKOR_WORLD_LIGHT_H
#define TUKOR_WORLD_LIGHT_H

#include <tukor/handle.h>

// Destroys the lights that were made in a scene.
void tkr__destroy_lights_of(tkr_id scene);

#endif
