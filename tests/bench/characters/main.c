// Races Tukor against raw GL on crowds of animated characters. doc/animation.md has the figures.
#include "character.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
};

static int run_race(const char *title, size_t count, bool walks, int rounds) {
    bench_open(WIDTH, HEIGHT);
    struct contender contenders[] = {
        {"hand-written GL", by_hand_draw, by_hand_new(count, walks)},
        {"Tukor, with the same shaders", with_tukor_draw, with_tukor_new(count, walks, OWN_SHADERS),
         0.5},
        {"Tukor, with stock shaders", with_tukor_draw, with_tukor_new(count, walks, STOCK_SHADERS),
         0.5},
    };
    bench_race(title, contenders, 3, bench_is_null_driver() ? rounds : 1);
    for (size_t i = 1; i < 3 && !bench_is_null_driver(); i++) {
        tkr_set_time_scale(0); // all have played the same number of frames
        printf("  %s: the picture differs from the first in %.3f%% of its pixels\n",
               contenders[i].name, 100 * bench_difference(&contenders[0], &contenders[i], 2));
    }
    printf("\n");
    by_hand_free(contenders[0].state);
    with_tukor_free(contenders[1].state);
    with_tukor_free(contenders[2].state);
    return tkr_close();
}

// It comes first, since memory that was freed may stay with the process.
static int print_memory(size_t count) {
    bench_open(WIDTH, HEIGHT);
    struct with_tukor *few = with_tukor_new(8, false, STOCK_SHADERS);
    with_tukor_draw(few, 0);
    const size_t before = bench_memory();
    const double start = bench_milliseconds();
    struct with_tukor *many = with_tukor_new(count, false, STOCK_SHADERS);
    const double milliseconds = bench_milliseconds() - start;
    with_tukor_draw(many, 0);
    printf("Each of %zu characters takes %zu resident bytes, and %.1f microseconds to make\n\n",
           count, (bench_memory() - before) / count, 1000 * milliseconds / (double)count);
    with_tukor_free(few);
    with_tukor_free(many);
    return tkr_close();
}

// An argument gives the size of one crowd to race, in place of the usual ones.
int main(int argc, char **argv) {
    if (argc > 1)
        return run_race(argv[1], strtoul(argv[1], NULL, 10), false, 2);
    int status = print_memory(10000);
    status |= run_race("1,000 characters", 1000, false, 100);
    status |= run_race("10,000 characters", 10000, false, 20);
    return status | run_race("10,000 characters that also move", 10000, true, 20);
}
