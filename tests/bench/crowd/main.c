// Races Tukor against raw GL on the crowd. doc/performance.md explains the tables.
#include "crowd.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
};

struct race {
    const char *title;
    size_t count;
    enum motion motion;
    int rounds;
    double target;             // for Tukor
    double uninstanced_target; // 0 leaves that contender out
};

static void print_differences(const struct contender *contenders, size_t count) {
    for (size_t i = 1; i < count && !bench_is_null_driver(); i++)
        printf("  %s: the picture differs from the first in %.3f%% of its pixels\n",
               contenders[i].name, 100 * bench_difference(&contenders[0], &contenders[i], 2));
}

static void run_race(const struct race *race) {
    bench_open(WIDTH, HEIGHT);
    const struct crowd crowd = crowd_new(race->count, race->motion);
    struct by_hand *by_hand = by_hand_new(&crowd);
    struct with_tukor *with_tukor = with_tukor_new(&crowd);
    struct contender contenders[4] = {
        {"hand-tuned GL", by_hand_draw, by_hand},
        {"Tukor", with_tukor_draw, with_tukor, race->target},
    };
    size_t count = 2;
    if (race->uninstanced_target > 0)
        contenders[count++] =
            (struct contender){"Tukor, instancing off", with_tukor_draw_uninstanced, with_tukor,
                               race->uninstanced_target};
    contenders[count++] = (struct contender){"hand-instanced GL", by_hand_draw_instanced, by_hand};
    bench_race(race->title, contenders, count, race->rounds);
    print_differences(contenders, count);
    printf("\n");
    with_tukor_free(with_tukor);
    by_hand_free(by_hand);
    free(crowd.cubes);
}

// Against the fastest program that raw GL allows.
static int run_instanced_race(const char *title, size_t count, enum motion motion, int rounds) {
    bench_open(WIDTH, HEIGHT);
    const struct crowd crowd = crowd_new(count, motion);
    struct by_hand *by_hand = by_hand_new(&crowd);
    struct with_tukor *by_setters = with_tukor_new(&crowd);
    struct with_tukor *by_system = with_tukor_new_system(&crowd);
    struct contender contenders[] = {
        {"hand-instanced GL", by_hand_draw_instanced, by_hand},
        {"Tukor, by setters", with_tukor_draw, by_setters, 1.8},
        {"Tukor, by a system", with_tukor_draw, by_system, 1.2},
    };
    bench_race(title, contenders, 3, rounds);
    print_differences(contenders, 3);
    printf("\n");
    with_tukor_free(by_system);
    with_tukor_free(by_setters);
    by_hand_free(by_hand);
    free(crowd.cubes);
    return tkr_close();
}

static int run_instanced(bool is_quick) {
    const int rounds = is_quick ? 2 : 100;
    int status = run_instanced_race("10,000 moving cubes", 10000, MOVING, rounds);
    status |= run_instanced_race("10,000 moving, tinted cubes", 10000, TINTED, rounds);
    if (is_quick)
        return status;
    status |= run_instanced_race("100,000 moving cubes", 100000, MOVING, rounds / 5);
    return status | run_instanced_race("100,000 moving, tinted cubes", 100000, TINTED, rounds / 5);
}

static void print_life(size_t count) {
    const struct crowd crowd = crowd_new(count, MOVING);
    const size_t memory_before = bench_memory();
    double times[5] = {bench_milliseconds()};
    struct with_tukor *with_tukor = with_tukor_new(&crowd);
    times[1] = bench_milliseconds();
    with_tukor_draw(with_tukor, 0);
    times[2] = bench_milliseconds();
    with_tukor_draw(with_tukor, 1);
    times[3] = bench_milliseconds();
    const size_t memory = bench_memory() - memory_before;
    with_tukor_free(with_tukor);
    times[4] = bench_milliseconds();

    printf("%9zu", count);
    for (int i = 1; i < 5; i++)
        printf(" %11.0f", (times[i] - times[i - 1]) * 1e6 / (double)count);
    printf(" %11.0f\n", (double)memory / (double)count);
    free(crowd.cubes);
}

// Largest last, since memory that was freed may stay with the process.
static int run_million(void) {
    bench_open(WIDTH, HEIGHT);
    printf("\nNanoseconds and resident bytes for each object; the target is 400 bytes\n");
    printf("%9s %11s %11s %11s %11s %11s\n", "objects", "create", "first frame", "next frame",
           "destroy", "bytes");
    for (size_t count = 62500; count <= 1000000; count *= 4)
        print_life(count);
    return tkr_close();
}

static int run_races(const struct race *races, size_t count) {
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < count; i++) {
        run_race(&races[i]);
        status |= tkr_close();
    }
    return status;
}

int main(int argc, char **argv) {
    static const struct race cpu[] = {
        {"10,000 moving cubes", 10000, MOVING, 100, 0.4, 1.3},
        {"100,000 moving cubes", 100000, MOVING, 20, 0.4, 1.3},
        {"10,000 moving cubes, each tinted by name", 10000, TINTED, 100, 0.5},
        {"100,000 moving cubes, each tinted by name", 100000, TINTED, 20, 0.5},
        {"100,000 still cubes, and a moving camera", 100000, STILL, 20, 0.05},
    };
    static const struct race pixels = {"10,000 moving cubes, rasterised", 10000, MOVING, 8, 1};
    const char *which = argc == 2 ? argv[1] : "";
    if (strcmp(which, "instanced") == 0 || strcmp(which, "instanced-quick") == 0)
        return run_instanced(strcmp(which, "instanced-quick") == 0);
    if (strcmp(which, "cpu") == 0)
        return run_races(cpu, sizeof cpu / sizeof cpu[0]);
    if (strcmp(which, "pixels") == 0)
        return run_races(&pixels, 1);
    if (strcmp(which, "million") == 0)
        return run_million();
    fprintf(stderr, "usage: %s cpu|instanced|instanced-quick|pixels|million\n", argv[0]);
    return 2;
}
