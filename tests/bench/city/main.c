// Races the example's city against a plain one in raw GL. doc/large-scenes.md explains the tables.
#include "plain.h"

#include "bench/median.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    CHANNELS = 4 * WIDTH * HEIGHT,
    FLIGHT_FRAMES = 600,
    PLACINGS = 15,
    AFTERMATH_FRAMES = 20,
};

static const char *verdict(bool is_met) {
    return is_met ? "met" : "MISSED";
}

static void draw_city(void *state, int frame) {
    const struct flight *flight = state;
    flight_go_to(flight, frame);
    tkr_scene_update(flight->city->scene);
    city_draw(flight->city, flight->camera);
}

static void draw_without_hlod(void *state, int frame) {
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, false);
    draw_city(state, frame);
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, true);
}

static double time_frame(struct flight *flight, int frame) {
    tkr_frame();
    glFinish();
    const double start = bench_milliseconds();
    draw_city(flight, frame);
    glFinish();
    return bench_milliseconds() - start;
}

static struct flight take_off(struct city_options options) {
    bench_open(WIDTH, HEIGHT);
    const struct flight flight = {.city = city_new(&options), .camera = view_camera()};
    if (!flight.city)
        exit(EXIT_FAILURE);
    return flight;
}

static void start_view(struct flight *flight, enum view view) {
    flight->view = view;
    flight_go_to(flight, 0);
    tkr_frame();
    city_warm_up(flight->city, flight->camera);
}

static int land(const struct flight *flight) {
    printf("\nPeak resident memory: %zu MB\n", bench_peak_memory() >> 20);
    if (flight->plain)
        plain_free(flight->plain);
    city_free(flight->city);
    return tkr_close();
}

static void print_counts(const struct flight *flight) {
    const tkr_stats stats = tkr_get_stats();
    printf("  %zu triangles; %zu culled, %zu simplified, %zu too small, %zu merged in %zu draws; "
           "%zu MB of proxies\n",
           stats.triangles, stats.culled, stats.simplified, stats.too_small, stats.merged,
           stats.proxy_draws, tkr_scene_get_hlod_info(flight->city->scene).bytes >> 20);
}

// ---- Placing a building

// A click on free land, as the example handles it. Returns the time that it took.
static double click(const struct flight *flight, int *attempt) {
    for (;; ++*attempt) {
        const vec2s cursor = {
            {WIDTH * random_at(*attempt, 0, 0), HEIGHT * random_at(*attempt, 1, 0)}};
        const double start = bench_milliseconds();
        const tkr_hit hit =
            tkr_scene_pick(flight->city->scene, tkr_camera_ray(flight->camera, cursor));
        if (tkr_ok(hit.object) && tkr_ok(town_place(flight->city, hit.point)))
            return bench_milliseconds() - start;
    }
}

// The camera stands still, so that all that differs from a usual frame is due to the building.
static void race_placing(struct flight *flight, size_t placings) {
    double usual[PLACINGS];
    double worst_usual[PLACINGS];
    double worst[PLACINGS];
    int attempt = 0;
    bool is_whole = true;
    start_view(flight, VIEW_HIGH);
    for (size_t placing = 0; placing < placings; placing++) {
        double times[AFTERMATH_FRAMES];
        for (int i = 0; i < AFTERMATH_FRAMES; i++)
            times[i] = time_frame(flight, 0);
        usual[placing] = median_of(times, AFTERMATH_FRAMES);
        worst_usual[placing] = times[AFTERMATH_FRAMES - 1];
        worst[placing] = click(flight, &attempt);
        worst[placing] += time_frame(flight, 0);
        for (int i = 0; i < AFTERMATH_FRAMES; i++)
            worst[placing] = fmax(worst[placing], time_frame(flight, 0));
        is_whole &= tkr_scene_get_hlod_info(flight->city->scene).pending == 0;
    }
    const double frame = median_of(usual, placings);
    const double extra = median_of(worst, placings) - frame;
    printf("\nPlacing a building, from the view \"high\"; medians of %zu\n", placings);
    printf("  a usual frame takes %.3f ms, and the worst after a click %.3f ms more: %.2f frames"
           "   target 1: %s\n",
           frame, extra, extra / frame, verdict(extra <= frame));
    printf("  with no click, the worst of as many frames takes %.3f ms more; proxies were %s after "
           "%d frames\n",
           median_of(worst_usual, placings) - frame, is_whole ? "whole" : "NOT WHOLE",
           AFTERMATH_FRAMES);
}

// ---- The null driver

// A median hides the frames that build proxies or redraw a cascade.
static void print_flight(struct flight *flight, double baseline) {
    static double times[FLIGHT_FRAMES];
    double sum = 0;
    start_view(flight, flight->view);
    for (int i = 0; i < FLIGHT_FRAMES; i++)
        sum += times[i] = time_frame(flight, i);
    median_of(times, FLIGHT_FRAMES);
    printf("  over %d frames on end: mean %.3f ms, %.3f x; 99 in 100 within %.3f ms\n",
           FLIGHT_FRAMES, sum / FLIGHT_FRAMES, sum / FLIGHT_FRAMES / baseline,
           times[FLIGHT_FRAMES * 99 / 100]);
}

static int run_cpu(void) {
    static const enum view views[] = {VIEW_WHOLE, VIEW_HIGH, VIEW_STREET};
    struct flight flight = take_off(full_city);
    flight.plain = plain_new(flight.city);
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        start_view(&flight, views[i]);
        struct contender contenders[] = {
            {"plain city, one draw an object", plain_draw_one_by_one, &flight},
            {"plain city, hand-instanced", plain_draw_instanced, &flight},
            {"Tukor, with effects, proxies off", draw_without_hlod, &flight},
            {"Tukor, with effects", draw_city, &flight, views[i] == VIEW_WHOLE ? 0.3 : 0},
        };
        bench_race(view_names[views[i]], contenders, 4, 20);
        print_counts(&flight);
        print_flight(&flight, contenders[0].milliseconds);
    }
    race_placing(&flight, PLACINGS);
    return land(&flight);
}

// ---- The rasteriser

static void print_difference(const uint8_t *a, const uint8_t *b) {
    double sum = 0;
    size_t different = 0;
    for (size_t i = 0; i < CHANNELS; i += 4) {
        int most = 0;
        for (size_t k = i; k < i + 3; k++) {
            sum += abs(a[k] - b[k]);
            most = abs(a[k] - b[k]) > most ? abs(a[k] - b[k]) : most;
        }
        different += most > 32;
    }
    printf("  the pictures differ by %.2f of 255 on average, and by over 32 in %.2f%% of pixels\n",
           sum / (3.0 * WIDTH * HEIGHT), 100.0 * (double)different / (WIDTH * HEIGHT));
}

// Such a frame takes seconds, so there is just one.
static void compare_with_full_detail(struct flight *flight, double milliseconds) {
    static uint8_t pictures[2][CHANNELS];
    start_view(flight, flight->view);
    time_frame(flight, 0);
    tkr_read_pixels(0, 0, WIDTH, HEIGHT, pictures[0]);
    tkr_set_optimization(TKR_OPTIMIZE_LOD, false);
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, false);
    const double full = time_frame(flight, 0);
    tkr_read_pixels(0, 0, WIDTH, HEIGHT, pictures[1]);
    printf("  with LOD and HLOD off: %.0f ms, %.1f times as long; %zu triangles, %zu culled", full,
           full / milliseconds, tkr_get_stats().triangles, tkr_get_stats().culled);
    if (flight->view == VIEW_WHOLE)
        printf("   target 3.4: %s", verdict(full >= 3.4 * milliseconds));
    printf("\n");
    print_difference(pictures[0], pictures[1]);
    tkr_set_optimization(TKR_OPTIMIZE_LOD, true);
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, true);
}

static int run_pixels(void) {
    static const enum view views[] = {VIEW_STREET, VIEW_HIGH, VIEW_WHOLE};
    struct city_options options = full_city;
    options.has_effects = false;
    struct flight flight = take_off(options);
    flight.plain = plain_new(flight.city);
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        start_view(&flight, views[i]);
        struct contender contenders[] = {
            {"plain city, hand-instanced", plain_draw_instanced, &flight},
            {"Tukor, proxies off", draw_without_hlod, &flight},
            {"Tukor", draw_city, &flight, views[i] == VIEW_WHOLE ? 1 : 0},
        };
        bench_race(view_names[views[i]], contenders, 3, 3);
        print_counts(&flight);
        compare_with_full_detail(&flight, contenders[2].milliseconds);
    }
    race_placing(&flight, 1);
    return land(&flight);
}

// ---- Starting

static double start_time;

static double seconds_so_far(void) {
    return (bench_milliseconds() - start_time) / 1000;
}

static void print_step(const char *step, float done) {
    printf("  %5.2f s  %5.2f s of CPU  %3.0f%%  %s\n", seconds_so_far(),
           (double)clock() / CLOCKS_PER_SEC, 100 * done, step);
    tkr_frame();
    tkr_text_draw(0, 0, NULL, step);
}

static int run_start(void) {
    start_time = bench_milliseconds();
    struct city_options options = full_city;
    options.show_progress = print_step;
    struct flight flight = take_off(options);
    start_view(&flight, VIEW_BAY);
    print_step("Drawing the first frame", 1);
    time_frame(&flight, 0);
    printf("  %5.2f s  %5.2f s of CPU  in all   target 5: %s\n", seconds_so_far(),
           (double)clock() / CLOCKS_PER_SEC, verdict(seconds_so_far() < 5));
    printf("\n%zu buildings, of which %zu are detailed, and %zu trees\n",
           flight.city->building_count, flight.city->detailed_count, flight.city->tree_count);
    for (int kind = 0; kind < BUILDING_KINDS; kind++) {
        printf("  vertices in the models of kind %d:", kind);
        for (int i = 0; i < MODELS_OF_A_KIND; i++) {
            const tkr_geometry geometry = tkr_mesh_get_geometry(flight.city->models[kind][i]);
            printf(" %5zu", tkr_geometry_get_info(geometry).vertex_count);
        }
        printf("\n");
    }
    return land(&flight);
}

int main(int argc, char **argv) {
    const char *which = argc == 2 ? argv[1] : "";
    if (strcmp(which, "cpu") == 0)
        return run_cpu();
    if (strcmp(which, "pixels") == 0)
        return run_pixels();
    if (strcmp(which, "start") == 0)
        return run_start();
    fprintf(stderr, "usage, from examples/city: %s cpu|pixels|start\n", argv[0]);
    return 2;
}
