// What the tests of scene files share.
#ifndef TUKOR_TESTS_CONTENT_SCENES_H
#define TUKOR_TESTS_CONTENT_SCENES_H

#include "models.h"
#include "support/material_files.h"
#include "support/vectors.h"

typedef enum {
    CALM,
    ANGRY = 5,
    ASLEEP = -1
} mood;

typedef struct {
    float speed;
    double fuel;
    int8_t step;
    uint64_t seed;
    bool is_armed;
    vec3s color;
    versors aim;
    mood mood;
    char greeting[12];
    tkr_object target;
    tkr_object route[6];
    vec2s corners[2];
    struct {
        int16_t count;
    } bag;
} guard;
TKR_COMPONENT(guard);

void describe_guard(void);

// Writes a scene file. `keys` follow the version, on line 2, and have ' in place of ".
void write_scene(const char *path, const char *keys);
tkr_scene load_scene_of(const char *keys);

// Saves "first.json", loads it, and saves that scene. The bytes must be the same. Gives that scene.
tkr_scene round_trip(tkr_scene scene);

// Whether the file has this text, again with ' in place of ". Runs of white space count as one.
bool file_has(const char *path, const char *text);

// A cheap program that shows `solidColor`.
#define FLAT_PROGRAM \
    "'programs': {'flat': {'vertex': 'tukor/unlit.vert', 'fragment': 'tukor/solid.frag'}}"

// "car.gltf": a "body" with a "door" and two parts called "wheel". All show one triangle.
void write_car(void);

size_t count_objects(tkr_scene scene);
size_t count_providers(tkr_provider_kind kind);
tkr_mesh mesh_of(tkr_object object);

#endif
