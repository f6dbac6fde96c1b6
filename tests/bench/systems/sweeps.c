// Systems, against loops over plain arrays.
#include "races.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MILLION = 1000000,
    CROWD = 100000,
};
static const float time_step = 1.0F / 60;

typedef struct {
    float x, y, z;
} position;
TKR_COMPONENT(position);

typedef struct {
    float x, y, z;
} velocity;
TKR_COMPONENT(velocity);

typedef struct {
    int points;
} health;
TKR_COMPONENT(health);

typedef struct {
    vec3s color;
} paint;
TKR_COMPONENT(paint);

// ---- Two components

// Both sides run this very loop.
static void integrate(position *positions, const velocity *velocities, size_t count) {
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * time_step;
        positions[i].y += velocities[i].y * time_step;
        positions[i].z += velocities[i].z * time_step;
    }
}

struct arrays {
    position *positions;
    velocity *velocities;
};

static void sweep_arrays(void *state, int frame) {
    (void)frame;
    const struct arrays *arrays = state;
    integrate(arrays->positions, arrays->velocities, MILLION);
}

static void integrate_chunk(const tkr_chunk *chunk) {
    integrate(tkr_chunk_column(chunk, position), tkr_chunk_column(chunk, velocity), chunk->count);
}

static void run_system(void *state, int frame) {
    (void)frame;
    tkr_system_run(*(const tkr_system *)state, time_step);
}

static void shuffle(tkr_object *objects, size_t count) {
    for (size_t i = count - 1; i > 0; i--) {
        const size_t other = (size_t)((double)next_random() * (double)(i + 1));
        const tkr_object swapped = objects[i];
        objects[i] = objects[other];
        objects[other] = swapped;
    }
}

// A million objects get both components. In a mixed scene they do so in two different orders, half
// a million more get only one, and a third of all get another.
static void populate(tkr_scene scene, bool is_mixed) {
    const size_t count = is_mixed ? MILLION + MILLION / 2 : MILLION;
    tkr_object *objects = bench_allocate(count, sizeof *objects);
    for (size_t i = 0; i < count; i++)
        objects[i] = tkr_object_new(scene, (tkr_mesh){0});
    if (is_mixed)
        shuffle(objects, count);
    for (size_t i = 0; i < count; i++) {
        if (i < MILLION || i % 2)
            tkr_component_add(objects[i], position, {1, 2, 3});
        else
            tkr_component_add(objects[i], velocity, {1, 1, 1});
        if (is_mixed && i % 3 == 0)
            tkr_component_add(objects[i], health, {100});
    }
    if (is_mixed)
        shuffle(objects, MILLION);
    for (size_t i = 0; i < MILLION; i++)
        tkr_component_add(objects[i], velocity, {1, 1, 1});
    free(objects);
}

static void race_two_components(const char *title, bool is_mixed) {
    struct arrays arrays = {bench_allocate(MILLION, sizeof(position)),
                            bench_allocate(MILLION, sizeof(velocity))};
    for (size_t i = 0; i < MILLION; i++) {
        arrays.positions[i] = (position){1, 2, 3};
        arrays.velocities[i] = (velocity){1, 1, 1};
    }
    const tkr_scene scene = tkr_scene_new();
    populate(scene, is_mixed);
    tkr_system system = tkr_system_new(
        scene, &(tkr_system_desc){integrate_chunk, {TKR_TYPE(position), TKR_TYPE(velocity)}});
    struct contender contenders[] = {
        {"plain arrays", sweep_arrays, &arrays},
        {"system", run_system, &system, 1.5},
    };
    bench_race(title, contenders, 2, 20);
    tkr_destroy(scene);
    free(arrays.positions);
    free(arrays.velocities);
}

// ---- Transforms and bound fields, against a call for each object

struct crowd {
    tkr_scene scene;
    tkr_camera camera;
    tkr_system system;
    tkr_object *objects;
};

static struct crowd crowd_new(tkr_mesh mesh) {
    const struct crowd crowd = {tkr_scene_new(), tkr_camera_perspective(1, 1, 1000),
                                .objects = bench_allocate(CROWD, sizeof(tkr_object))};
    tkr_camera_set_position(crowd.camera, (vec3s){{0, 0, 500}});
    for (size_t i = 0; i < CROWD; i++)
        crowd.objects[i] = tkr_object_new(crowd.scene, mesh);
    return crowd;
}

static void move_by_calls(void *state, int frame) {
    (void)frame;
    const struct crowd *crowd = state;
    for (size_t i = 0; i < CROWD; i++) {
        const velocity *speed = tkr_component_get(crowd->objects[i], velocity);
        tkr_object_translate(crowd->objects[i],
                             glms_vec3_scale((vec3s){{speed->x, speed->y, speed->z}}, time_step));
    }
    tkr_draw(crowd->scene, crowd->camera);
}

static void move_chunk(const tkr_chunk *chunk) {
    const velocity *speeds = tkr_chunk_column(chunk, velocity);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        transforms[i].position.x += speeds[i].x * time_step;
        transforms[i].position.y += speeds[i].y * time_step;
        transforms[i].position.z += speeds[i].z * time_step;
    }
}

static void tint_by_calls(void *state, int frame) {
    const struct crowd *crowd = state;
    for (size_t i = 0; i < CROWD; i++)
        tkr_set(crowd->objects[i], "tint", (float)frame * time_step, 1, 1);
    tkr_draw(crowd->scene, crowd->camera);
}

static void tint_chunk(const tkr_chunk *chunk) {
    paint *paints = tkr_chunk_column(chunk, paint);
    for (size_t i = 0; i < chunk->count; i++)
        paints[i].color.x += time_step;
}

static void run_and_draw(void *state, int frame) {
    (void)frame;
    const struct crowd *crowd = state;
    tkr_system_run(crowd->system, time_step);
    tkr_draw(crowd->scene, crowd->camera);
}

static void race_transforms(tkr_mesh mesh) {
    struct crowd crowd = crowd_new(mesh);
    for (size_t i = 0; i < CROWD; i++)
        tkr_component_add(crowd.objects[i], velocity, {next_random(), next_random(), 0});
    crowd.system =
        tkr_system_new(crowd.scene, &(tkr_system_desc){move_chunk, {TKR_TYPE(velocity)}});
    struct contender contenders[] = {
        {"a call for each", move_by_calls, &crowd},
        {"system", run_and_draw, &crowd},
    };
    bench_race("100,000 cubes moved by their velocities, and drawn", contenders, 2, 20);
    tkr_destroy(crowd.scene);
    free(crowd.objects);
}

static void race_bindings(tkr_mesh mesh) {
    struct crowd set = crowd_new(mesh);
    struct crowd bound = crowd_new(mesh);
    tkr_component_bind(paint, color, "tint");
    for (size_t i = 0; i < CROWD; i++)
        tkr_component_add(bound.objects[i], paint, {{{0, 1, 1}}});
    bound.system = tkr_system_new(bound.scene, &(tkr_system_desc){tint_chunk, {TKR_TYPE(paint)}});
    struct contender contenders[] = {
        {"tkr_set for each", tint_by_calls, &set},
        {"system and bound field", run_and_draw, &bound},
    };
    bench_race("100,000 cubes tinted, and drawn", contenders, 2, 20);
    tkr_destroy(set.scene);
    tkr_destroy(bound.scene);
    free(set.objects);
    free(bound.objects);
}

// First of all, since memory that was freed may stay with the process.
static void print_costs(void) {
    tkr_object *objects = bench_allocate(MILLION, sizeof *objects);
    for (size_t i = 0; i < MILLION; i++)
        objects[i] = (tkr_object){1};
    const size_t memory = bench_memory();
    const tkr_scene scene = tkr_scene_new();
    for (size_t i = 0; i < MILLION; i++)
        objects[i] = tkr_object_new(scene, (tkr_mesh){0});
    double times[3] = {bench_milliseconds()};
    for (size_t i = 0; i < MILLION; i++) {
        tkr_component_add(objects[i], position, {1, 2, 3});
        tkr_component_add(objects[i], velocity, {1, 1, 1});
    }
    times[1] = bench_milliseconds();
    for (size_t i = 0; i < MILLION; i++)
        tkr_component_get(objects[i], position)->x++;
    times[2] = bench_milliseconds();
    printf(
        "\n1,000,000 pivots with two components: %.0f ns an add, %.1f ns a get, %.0f bytes each\n",
        (times[1] - times[0]) / 2, times[2] - times[1],
        (double)(bench_memory() - memory) / MILLION);
    tkr_destroy(scene);
    free(objects);
}

static void start_afresh(void) {
    if (tkr_close() != 0)
        exit(EXIT_FAILURE);
    bench_open(1280, 720);
}

void race_systems(void) {
    print_costs();
    start_afresh();
    race_transforms(stock_mesh(tkr_geometry_cube()));
    start_afresh();
    race_bindings(stock_mesh(tkr_geometry_cube()));
    race_two_components("position += velocity over 1,000,000 objects", false);
    race_two_components("The same among 1,500,000, with components added in shuffled orders", true);
}
