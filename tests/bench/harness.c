// Runs the contenders of a race in turns, and prints their times.
#include "harness.h"

#include "median.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WARM_FRAMES = 2, // of each turn, which refill the caches that the others used
    TIMED_FRAMES = 3,
};

static bool is_null_driver;

static void fail(const char *reason) {
    fprintf(stderr, "benchmark: %s\n", reason);
    exit(EXIT_FAILURE);
}

void bench_open(int width, int height) {
    if (!tkr_open(&(tkr_config){.headless = true, .width = width, .height = height}))
        fail("there is no OpenGL context");
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    is_null_driver = strcmp(renderer, "NOOP") == 0;
    if (getenv("GALLIUM_NOOP") && !is_null_driver)
        printf("The null driver is Mesa's, and is not here; these times include the GPU's.\n");
    printf("%s, %s, %dx%d\n", renderer, (const char *)glGetString(GL_VERSION), width, height);
}

bool bench_is_null_driver(void) {
    return is_null_driver;
}

double bench_milliseconds(void) {
    struct timespec now;
    clock_gettime(is_null_driver ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// ---- Racing

static double time_frame(const struct contender *contender, int frame) {
    tkr_frame();
    glFinish();
    const double start = bench_milliseconds();
    contender->draw(contender->state, frame);
    glFinish();
    return bench_milliseconds() - start;
}

static void take_turn(struct contender *contender, int round) {
    for (int i = 0; i < WARM_FRAMES + TIMED_FRAMES; i++) {
        const double milliseconds = time_frame(contender, round * (WARM_FRAMES + TIMED_FRAMES) + i);
        if (i >= WARM_FRAMES && contender->sample_count < MOST_SAMPLES)
            contender->samples[contender->sample_count++] = milliseconds;
    }
}

static void print_row(const struct contender *contender, const struct contender *first) {
    const double ratio = contender->milliseconds / first->milliseconds;
    printf("  %-34s %9.3f ms %7.3f x", contender->name, contender->milliseconds, ratio);
    if (contender->draw_calls)
        printf(" %7zu draws", contender->draw_calls);
    if (contender->target > 0)
        printf("   target %g: %s", contender->target,
               ratio <= contender->target ? "met" : "MISSED");
    printf("\n");
}

void bench_race(const char *title, struct contender *contenders, size_t count, int rounds) {
    for (int round = 0; round < rounds; round++)
        for (size_t i = 0; i < count; i++)
            take_turn(&contenders[i], round);
    printf("\n%s\n", title);
    for (struct contender *contender = contenders; contender < contenders + count; contender++) {
        time_frame(contender, 0);
        contender->draw_calls = tkr_get_stats().draw_calls;
        contender->milliseconds = median_of(contender->samples, contender->sample_count);
        print_row(contender, contenders);
    }
    fflush(stdout);
}

// ---- Pictures and memory

static uint8_t *picture_of(const struct contender *contender, tkr_size size) {
    uint8_t *rgba = bench_allocate((size_t)size.width * (size_t)size.height, 4);
    time_frame(contender, 1);
    tkr_read_pixels(0, 0, size.width, size.height, rgba);
    return rgba;
}

size_t bench_count_different(const uint8_t *a, const uint8_t *b, size_t pixel_count, int levels) {
    size_t different = 0;
    for (size_t i = 0; i < 4 * pixel_count; i += 4)
        different += abs(a[i] - b[i]) > levels || abs(a[i + 1] - b[i + 1]) > levels ||
                     abs(a[i + 2] - b[i + 2]) > levels;
    return different;
}

double bench_difference(const struct contender *a, const struct contender *b, int levels) {
    const tkr_size size = tkr_get_screen_size();
    const size_t count = (size_t)size.width * (size_t)size.height;
    uint8_t *first = picture_of(a, size);
    uint8_t *second = picture_of(b, size);
    const size_t different = bench_count_different(first, second, count, levels);
    free(first);
    free(second);
    return (double)different / (double)count;
}

static size_t read_status(const char *key) {
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        return 0;
    char line[256];
    size_t kibibytes = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, key, strlen(key)) == 0)
            kibibytes = strtoul(line + strlen(key), NULL, 10);
    fclose(status);
    return kibibytes * 1024;
}

size_t bench_memory(void) {
    return read_status("VmRSS:");
}

size_t bench_peak_memory(void) {
    return read_status("VmHWM:");
}

// ---- For the baselines

static void attach(GLuint program, GLenum stage, const char *text) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint bench_program(const char *vertex_text, const char *fragment_text) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_text);
    attach(program, GL_FRAGMENT_SHADER, fragment_text);
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked)
        fail("a baseline's shaders did not link");
    return program;
}

void *bench_allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block)
        fail("memory ran out");
    return block;
}

void bench_bind_new_buffer(GLenum target, const void *bytes, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

float bench_aspect(void) {
    const tkr_size size = tkr_get_screen_size();
    return (float)size.width / (float)size.height;
}
