// Runs the driver on inputs that are made from seeds.
//
//     api-seeds FIRST COUNT     runs so many seeds, and names each one that fails
//     api-seeds --write SEED    writes a seed's input to stdout, for libFuzzer to shorten
#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): asks for MAP_ANONYMOUS
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier): the same on macOS

#include "driver.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STEP_COUNT = 600,
    FAVOURITE_COUNT = 24,
    SECONDS_FOR_A_SEED = 120, // only a guard against hangs
};

// Half of the steps repeat a few calls, so each seed goes deep into some corner.
static void make_input(uint64_t seed, struct step steps[STEP_COUNT]) {
    for (size_t i = 0; i < STEP_COUNT; i++) {
        const uint64_t bits = tkr__random_bits(&seed);
        steps[i] = (struct step){{(uint8_t)bits, (uint8_t)(bits >> 8)},
                                 {(uint8_t)(bits >> 16), (uint8_t)(bits >> 24)}};
        if (i > FAVOURITE_COUNT && bits >> 63)
            memcpy(steps[i].call, steps[(bits >> 32) % FAVOURITE_COUNT].call, sizeof steps->call);
    }
}

static void run_seeds(unsigned long *seed, unsigned long end) {
    for (; *seed < end; ++*seed) {
        struct step steps[STEP_COUNT];
        make_input(*seed, steps);
        alarm(SECONDS_FOR_A_SEED);
        LLVMFuzzerTestOneInput((const uint8_t *)steps, sizeof steps);
    }
}

// A child runs the seeds, so that its parent can name the one that ended it, and go on after it.
static bool run_in_child(unsigned long *seed, unsigned long end) {
    const pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        run_seeds(seed, end);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    CHECK(waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status))
        fprintf(stderr, "%s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}

static int run_all(const char *program, unsigned long first, unsigned long count) {
    unsigned long *seed =
        mmap(NULL, sizeof *seed, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(seed != MAP_FAILED);
    unsigned long failures = 0;
    const unsigned long end = first + count;
    for (*seed = first; *seed < end && !run_in_child(seed, end); ++*seed) {
        failures++;
        if (*seed == end)
            fprintf(stderr, "The check at exit failed, after the last seed.\n");
        else
            fprintf(stderr, "Seed %lu failed. To list its calls: LIST_CALLS=1 %s %lu 1\n", *seed,
                    program, *seed);
    }
    fprintf(stderr, "%lu of %lu seeds failed\n", failures, count);
    return failures == 0 && count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: api-seeds FIRST COUNT, or api-seeds --write SEED\n");
        return EXIT_FAILURE;
    }
    const unsigned long last_argument = strtoul(argv[2], NULL, 10);
    if (strcmp(argv[1], "--write") == 0) {
        struct step steps[STEP_COUNT];
        make_input(last_argument, steps);
        return fwrite(steps, sizeof steps, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    LLVMFuzzerInitialize(&argc, &argv);
    return run_all(argv[0], strtoul(argv[1], NULL, 10), last_argument);
}
