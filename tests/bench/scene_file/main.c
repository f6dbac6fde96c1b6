// Saves and loads scenes of growing size, to show that the time for each object stays the same.
//
// Every object has a name, a transform, a mesh and a material of its own, a value and a component
// that refers to another object. One in ten is a copy of a prefab instead, and half of all are in
// one long chain.
#include <tukor/tukor.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SCENE_PATH "bench-scene.json"
#define PREFAB_PATH "bench-prefab.json"
#define MOST_GROWTH 3.0 // of the time for each object, from the smallest scene to the largest

typedef struct {
    float speed;
    tkr_object target;
} chaser;
TKR_COMPONENT(chaser);

static tkr_scene make_scene(int count, tkr_program program) {
    const tkr_scene scene = tkr_scene_new();
    tkr_object last = {0};
    for (int i = 0; i < count; i++) {
        const tkr_object object =
            i % 10 == 9 ? tkr_prefab_spawn(PREFAB_PATH, scene)
                        : tkr_object_new(
                              scene, tkr_mesh_new(tkr_material_new(program), tkr_geometry_cube()));
        char name[32];
        snprintf(name, sizeof name, "thing %d", i / 3);
        tkr_object_set_name(object, name);
        tkr_object_set_position(object, (vec3s){{sinf((float)i), 0.5F, (float)i / 7}});
        tkr_object_set_euler(object, 0, 0, (float)i);
        tkr_component_add(object, chaser, {(float)i / 3, last});
        if (i % 10 != 9)
            tkr_set(object, "tint", 1, 0.5F, cosf((float)i));
        if (i < count / 2)
            tkr_object_set_parent(object, last);
        last = object;
    }
    return scene;
}

static double seconds_since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

// Returns the seconds for each object.
static double measure(int count, tkr_program program) {
    const tkr_scene scene = make_scene(count, program);
    clock_t start = clock();
    tkr_scene_save(scene, SCENE_PATH);
    const double saving = seconds_since(start);
    tkr_destroy(scene);
    start = clock();
    const tkr_scene loaded = tkr_scene_load(SCENE_PATH);
    const double loading = seconds_since(start);
    tkr_destroy(loaded);
    printf("%8d %8.0f %8.0f\n", count, 1000 * saving, 1000 * loading);
    return (saving + loading) / count;
}

int main(void) {
    if (!tkr_open(&(tkr_config){.headless = true}))
        return EXIT_FAILURE;
    tkr_component_describe(chaser, TKR_FIELD(chaser, speed), TKR_FIELD(chaser, target));
    const tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    tkr_scene_save(make_scene(2, program), PREFAB_PATH);
    printf("%8s %8s %8s\n", "objects", "save ms", "load ms");
    const double smallest = measure(10000, program);
    measure(30000, program);
    const double largest = measure(100000, program);
    remove(SCENE_PATH);
    remove(PREFAB_PATH);
    return tkr_close() == 0 && largest < MOST_GROWTH * smallest ? EXIT_SUCCESS : EXIT_FAILURE;
}
