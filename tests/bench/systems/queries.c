// Picks and region queries, against trying every object.
#include "races.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 1000,
    SEGMENTS = 500,
    TREE_COUNT = 80000,
    QUERY_COUNT = 20000,
    BRUTE_COUNT = 20,
};

static vec3s hills(float u, float v, void *user_data) {
    (void)user_data;
    return (vec3s){{SIDE * u, 20 * sinf(30 * u) * cosf(23 * v), -SIDE * v}};
}

static vec3s random_place(void) {
    const float u = next_random();
    return hills(u, next_random(), NULL);
}

// From above one corner, so most rays graze the hills.
static tkr_ray random_ray(void) {
    const vec3s eye = {{0, 100, 0}};
    return (tkr_ray){eye, glms_vec3_normalize(glms_vec3_sub(random_place(), eye))};
}

static void print_line(const char *what, double indexed_ms, double brute_ms, double found) {
    const double each = indexed_ms * 1000 / QUERY_COUNT;
    printf("  %-44s %7.2f us, %6.2f found", what, each, found / QUERY_COUNT);
    if (brute_ms > 0)
        printf(", %.5f x a plain loop", each / (brute_ms * 1000 / BRUTE_COUNT));
    printf("\n");
}

static double time_plain_picks(void) {
    vec3s(*grid)[SEGMENTS + 1] = bench_allocate(SEGMENTS + 1, sizeof *grid);
    for (int v = 0; v <= SEGMENTS; v++)
        for (int u = 0; u <= SEGMENTS; u++)
            grid[v][u] = hills((float)u / SEGMENTS, (float)v / SEGMENTS, NULL);
    static volatile int hits;
    const double start = bench_milliseconds();
    for (int i = 0; i < BRUTE_COUNT; i++) {
        tkr_ray ray = random_ray();
        for (int cell = 0; cell < 2 * SEGMENTS * SEGMENTS; cell++) {
            const int v = cell / 2 / SEGMENTS;
            const int u = cell / 2 % SEGMENTS;
            if (glm_ray_triangle(ray.origin.raw, ray.direction.raw, grid[v][u].raw,
                                 grid[v + cell % 2][u + 1 - cell % 2].raw, grid[v + 1][u + 1].raw,
                                 NULL))
                hits++;
        }
    }
    const double milliseconds = bench_milliseconds() - start;
    free(grid);
    return milliseconds;
}

static void time_picks(const char *what, tkr_scene scene, double brute_ms) {
    double start = bench_milliseconds();
    tkr_scene_pick(scene, random_ray());
    const double first = bench_milliseconds() - start;
    start = bench_milliseconds();
    size_t hits = 0;
    for (int i = 0; i < QUERY_COUNT; i++)
        hits += tkr_ok(tkr_scene_pick(scene, random_ray()).object);
    print_line(what, bench_milliseconds() - start, brute_ms, (double)hits);
    printf("  %-44s %7.2f ms\n", "  the first", first);
}

static void time_spheres(tkr_scene scene, const tkr_object *trees) {
    const float radius = 8;
    vec3s *places = bench_allocate(TREE_COUNT, sizeof *places);
    for (size_t i = 0; i < TREE_COUNT; i++)
        places[i] = tkr_object_get_position(trees[i]);
    static volatile int near;
    double start = bench_milliseconds();
    for (int i = 0; i < BRUTE_COUNT; i++) {
        const vec3s center = random_place();
        for (size_t j = 0; j < TREE_COUNT; j++)
            if (glms_vec3_distance2(center, places[j]) < radius * radius)
                near++;
    }
    const double brute_ms = bench_milliseconds() - start;
    start = bench_milliseconds();
    size_t found = 0;
    for (int i = 0; i < QUERY_COUNT; i++)
        found += tkr_scene_find_in_sphere(scene, random_place(), radius, NULL, 0);
    print_line("sphere among the 80,000 trees", bench_milliseconds() - start, brute_ms,
               (double)found);
    free(places);
}

void race_queries(void) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object terrain = tkr_object_new(
        scene, stock_mesh(tkr_geometry_surface(&(tkr_surface_desc){
                   .position = hills, .u_segments = SEGMENTS, .v_segments = SEGMENTS})));
    printf("\nEach query, as the mean of %d\n", QUERY_COUNT);
    time_picks("pick on a terrain of 500,000 triangles", scene, time_plain_picks());

    tkr_object *trees = bench_allocate(TREE_COUNT, sizeof *trees);
    const tkr_mesh tree = stock_mesh(tkr_geometry_cone(8));
    const double start = bench_milliseconds();
    const tkr_scatter_desc desc = {
        .surface = terrain, .count = TREE_COUNT, .spacing = 1, .random_turn = true};
    tkr_scatter_objects(scene, tree, &desc, trees, TREE_COUNT);
    printf("  %-44s %7.2f ms\n", "scattering 80,000 trees over it, spaced",
           bench_milliseconds() - start);
    time_picks("pick on the terrain and the trees", scene, 0);
    time_spheres(scene, trees);
    free(trees);
}
