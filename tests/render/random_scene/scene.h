// A random scene, changed at random between frames, must look the same drawn whole as drawn object
// by object. A draw of one object is never culled or instanced. This folder uses the public API
// alone, so the browser tests can build it as a user's project.
#ifndef TUKOR_TESTS_RANDOM_SCENE_H
#define TUKOR_TESTS_RANDOM_SCENE_H

#include <tukor/tukor.h>

enum {
    RANDOM_SCENE_COUNT = 30
};

// What Tukor must be opened with for that scene.
tkr_config random_scene_config(int number);

// NULL if all is well, or else what went wrong.
const char *check_random_scene(int number);

#endif
