// Races Tukor against plain loops on the scenes that students write. doc/performance.md explains
// the table.
#include "scenes.h"

#include "bench/median.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    ROUNDS = 5,
    WARM_FRAMES = 3,
    TIMED_FRAMES = 12,
    QUICK_FRAMES = 4,
    MOST_GROWTH = 20, // for ten times the objects; above 10, since a larger scene fits no cache
};

static const struct row {
    const char *name; // the part before the first dash names its group
    const struct pair *pair;
    size_t count;
    double target; // the ratio to the plain loop that Tukor must not pass
    unsigned features;
} rows[] = {
    {"cubes-still", &cube_pair, 10000, 0.1},
    {"cubes-lit", &cube_pair, 10000, 0.1, IS_LIT},
    {"cubes-recolored", &cube_pair, 10000, 0.5, IS_MOVING | IS_RECOLORED},
    {"cubes-replaced", &cube_pair, 10000, 0.3, IS_REPLACED},
    {"cubes-light-switched", &cube_pair, 10000, 0.5, IS_LIT | SWITCHES_LIGHT},
    {"queries-still", &query_pair, 10000, 0.5},
    {"queries-moving", &neighbor_pair, 5000, 0.3},
    {"queries-moving-one-mesh", &neighbor_pair, 5000, 0.3, SHARES_MESH},
    {"contacts", &sphere_pair, 10000, 2},
    {"singly-unlit", &cube_pair, 10000, 4, IS_MOVING | IS_DRAWN_SINGLY},
    {"singly-lit", &cube_pair, 10000, 4, IS_MOVING | IS_DRAWN_SINGLY | IS_LIT},
    {"singly-unlit-no-raw-gl", &cube_pair, 10000, 2, IS_MOVING | IS_DRAWN_SINGLY | HAS_NO_RAW_GL},
    {"singly-lit-no-raw-gl", &cube_pair, 10000, 2,
     IS_MOVING | IS_DRAWN_SINGLY | IS_LIT | HAS_NO_RAW_GL},
    {"each-geometry", &cube_pair, 10000, 1.3, HAS_GEOMETRY_EACH},
    {"each-program", &cube_pair, 500, 1.5, HAS_PROGRAM_EACH},
    {"tiles-still", &flat_pair, 50000, 0.1},
    {"tiles-replaced", &flat_pair, 50000, 0.3, IS_REPLACED},
    {"sprites", &flat_pair, 50000, 1.2, IS_SPRITE},
    {"chain", &chain_pair, 2000, 2},
    {"labels-default", &label_pair, 2000, 3},
    {"labels-no-raw-gl", &label_pair, 2000, 3, HAS_NO_RAW_GL},
};
#define ROW_COUNT (sizeof rows / sizeof *rows)

struct options {
    bool is_quick, is_tenth, is_tukor_only, is_check;
    bool is_chosen[ROW_COUNT];
};

// ---- One program, from tkr_open to tkr_close

struct turn {
    int frame_count;  // to time, after the warm ones
    uint8_t *picture; // receives the last frame, unless it is NULL
    bool no_raw_gl;
    double times[TIMED_FRAMES];
    double answer;
    size_t draw_calls;
};

// The time includes tkr_frame, so that work which Tukor puts off until then is counted.
static double time_frame(const struct side *side, void *state, int frame, struct turn *turn) {
    const double start = bench_milliseconds();
    turn->answer += side->run_frame(state, frame);
    turn->draw_calls = tkr_get_stats().draw_calls;
    uint8_t pixel[4];
    if (turn->picture)
        tkr_read_pixels(0, 0, WIDTH, HEIGHT, turn->picture);
    else if (!bench_is_null_driver())
        tkr_read_pixels(0, 0, 1, 1, pixel); // waits for the GPU with no GL call of our own
    tkr_frame();
    return bench_milliseconds() - start;
}

// It stays a function, so that a profiler can count these frames alone.
__attribute__((noinline)) static void timed_frames(const struct side *side, void *state,
                                                   struct turn *turn) {
    for (int i = 0; i < turn->frame_count; i++)
        turn->times[i] = time_frame(side, state, WARM_FRAMES + i, turn);
}

static void take_turn(const struct side *side, const struct workload *workload, struct turn *turn) {
    const tkr_config config = {
        .headless = true, .width = WIDTH, .height = HEIGHT, .no_raw_gl = turn->no_raw_gl};
    if (!tkr_open(&config))
        exit(EXIT_FAILURE);
    void *state = side->start(workload);
    tkr_frame();
    for (int i = 0; i < WARM_FRAMES; i++)
        time_frame(side, state, i, turn);
    timed_frames(side, state, turn);
    if (tkr_close() != 0)
        exit(EXIT_FAILURE);
    free(state);
}

static struct workload workload_of(const struct row *row, size_t count) {
    return (struct workload){row->features, crowd_new(count, STILL)}; // so the camera moves
}

static bool answers_agree(const struct row *row, const struct turn *plain,
                          const struct turn *tukor) {
    return fabs(plain->answer - tukor->answer) <= row->pair->answer_tolerance * plain->answer;
}

// ---- Timing

struct result {
    double plain, tukor; // milliseconds
    size_t draw_calls;
};

static struct result race(const struct row *row, size_t count, const struct options *options) {
    const struct workload workload = workload_of(row, count);
    const size_t rounds = options->is_quick ? 1 : ROUNDS;
    const int frames = options->is_quick ? QUICK_FRAMES : TIMED_FRAMES;
    double plain_times[ROUNDS];
    double tukor_times[ROUNDS];
    size_t draw_calls = 0;
    for (size_t round = 0; round < rounds; round++) {
        struct turn plain = {.frame_count = frames};
        struct turn tukor = {.frame_count = frames, .no_raw_gl = has(&workload, HAS_NO_RAW_GL)};
        if (!options->is_tukor_only)
            take_turn(row->pair->plain, &workload, &plain);
        take_turn(row->pair->tukor, &workload, &tukor);
        if (!options->is_tukor_only && !answers_agree(row, &plain, &tukor))
            printf("%s: the answers are DIFFERENT\n", row->name);
        plain_times[round] = median_of(plain.times, (size_t)frames);
        tukor_times[round] = median_of(tukor.times, (size_t)frames);
        draw_calls = tukor.draw_calls;
    }
    free(workload.crowd.cubes);
    return (struct result){median_of(plain_times, rounds), median_of(tukor_times, rounds),
                           draw_calls};
}

static void print_race(const struct row *row, const struct options *options) {
    const size_t count = options->is_tenth ? row->count / 10 : row->count;
    const struct result full = race(row, count, options);
    printf("%-24s %7zu %6zu %9.3f", row->name, count, full.draw_calls, full.tukor);
    if (options->is_tukor_only)
        return;
    const double ratio = full.tukor / full.plain;
    printf(" %9.3f %8.3f", full.plain, ratio);
    if (options->is_tenth)
        return;
    printf(" %6g %-6s", row->target, ratio <= row->target ? "met" : "MISSED");
    if (options->is_quick)
        return;
    const struct result tenth = race(row, count / 10, options);
    const double growth = full.tukor / tenth.tukor;
    printf(" %8.3f %6.1f%s", tenth.tukor / tenth.plain, growth,
           growth <= MOST_GROWTH ? "" : " NOT LINEAR");
}

// ---- Checking that both programs do the same

static bool check_pictures(const struct row *row, const uint8_t *plain, const uint8_t *tukor) {
    const size_t count = (size_t)WIDTH * HEIGHT;
    size_t drawn = 0; // the first pixel shows the background
    for (size_t i = 0; i < count; i++)
        drawn += memcmp(&tukor[4 * i], tukor, 3) != 0;
    printf("   %zu pixels drawn", drawn);
    if (row->pair->picture == DRAWS_MORE_WITH_TUKOR)
        return drawn > 0;
    // Matrices that round differently move an edge across a few pixels.
    const size_t different = bench_count_different(plain, tukor, count, 2);
    printf(", %zu differ", different);
    return drawn > 0 && different <= drawn / 100;
}

static bool check(const struct row *row, const struct options *options) {
    const struct workload workload =
        workload_of(row, options->is_tenth ? row->count / 10 : row->count);
    struct turn plain = {.frame_count = 1, .picture = bench_allocate(WIDTH, (size_t)4 * HEIGHT)};
    struct turn tukor = {.frame_count = 1,
                         .no_raw_gl = has(&workload, HAS_NO_RAW_GL),
                         .picture = bench_allocate(WIDTH, (size_t)4 * HEIGHT)};
    take_turn(row->pair->plain, &workload, &plain);
    take_turn(row->pair->tukor, &workload, &tukor);
    printf("%-24s", row->name);
    if (plain.answer != 0 || tukor.answer != 0)
        printf("   answers %.0f and %.0f", plain.answer, tukor.answer);
    bool is_same = answers_agree(row, &plain, &tukor);
    if (row->pair->picture != DRAWS_NOTHING)
        is_same &= check_pictures(row, plain.picture, tukor.picture);
    printf("   %s", is_same ? "ok" : "DIFFERENT");
    free(plain.picture);
    free(tukor.picture);
    free(workload.crowd.cubes);
    return is_same;
}

// ---- The command line

static bool choose_rows(struct options *options, const char *name) {
    const size_t length = strlen(name);
    bool is_known = false;
    for (size_t i = 0; i < ROW_COUNT; i++) {
        const char *row = rows[i].name;
        if (strcmp(row, name) == 0 || (strcspn(row, "-") == length && !strncmp(row, name, length)))
            is_known = options->is_chosen[i] = true;
    }
    return is_known;
}

static bool read_argument(struct options *options, const char *argument) {
    if (strcmp(argument, "--quick") == 0)
        options->is_quick = true;
    else if (strcmp(argument, "--tenth") == 0)
        options->is_tenth = true;
    else if (strcmp(argument, "--tukor") == 0)
        options->is_tukor_only = true;
    else if (strcmp(argument, "--check") == 0)
        options->is_check = true;
    else
        return choose_rows(options, argument);
    return true;
}

static int print_usage(const char *command) {
    fprintf(stderr,
            "usage: %s [OPTION...] [ROW or GROUP...]\n"
            "  --quick  one round of %d frames, at one size\n"
            "  --tenth  only a tenth of the objects\n"
            "  --tukor  without the plain loop\n"
            "  --check  compares pictures and answers, and times nothing\n"
            "The part of a row's name before the first dash is its group. The rows are:\n",
            command, QUICK_FRAMES);
    for (size_t i = 0; i < ROW_COUNT; i++)
        fprintf(stderr, "  %s\n", rows[i].name);
    return 2;
}

int main(int argc, char **argv) {
    struct options options = {0};
    bool is_all = true;
    for (int i = 1; i < argc; i++) {
        if (!read_argument(&options, argv[i]))
            return print_usage(argv[0]);
        is_all &= argv[i][0] == '-';
    }
    bench_open(WIDTH, HEIGHT);
    tkr_close();
    if (!options.is_check)
        printf("\n%-24s %7s %6s %9s %9s %8s %6s %15s %6s\n", "row", "objects", "draws", "Tukor ms",
               "plain ms", "ratio", "target", "at a tenth", "growth");
    bool is_same = true;
    for (size_t i = 0; i < ROW_COUNT; i++) {
        if (!is_all && !options.is_chosen[i])
            continue;
        if (options.is_check)
            is_same &= check(&rows[i], &options);
        else
            print_race(&rows[i], &options);
        printf("\n");
        fflush(stdout);
    }
    return is_same ? EXIT_SUCCESS : EXIT_FAILURE;
}
