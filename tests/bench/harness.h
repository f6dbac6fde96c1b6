// What the drawing benchmarks share. Contenders take turns within one run, so that whatever else
// the machine is doing slows them alike, and only their ratios are meant to be compared.
#ifndef TUKOR_BENCH_HARNESS_H
#define TUKOR_BENCH_HARNESS_H

#include <tukor/gl.h>
#include <tukor/tukor.h>

enum {
    MOST_SAMPLES = 1024
};

struct contender {
    const char *name;
    void (*draw)(void *state, int frame); // all the work of one frame
    void *state;
    double target; // the ratio to the first contender that it must not pass; 0 for none

    double milliseconds; // the median frame
    size_t draw_calls;   // that Tukor made in its last frame
    size_t sample_count;
    double samples[MOST_SAMPLES];
};

// Opens Tukor headless, and prints the driver's name. Exits if that fails.
void bench_open(int width, int height);
bool bench_is_null_driver(void);

// This thread's CPU time on the null driver. Otherwise the time on the wall, since the rasteriser
// works elsewhere.
double bench_milliseconds(void);

// Gives each contender `rounds` turns of a few frames, and prints a table of the medians.
void bench_race(const char *title, struct contender *contenders, size_t count, int rounds);

// The share of pixels, from 0 to 1, in which one frame of each differs by more than `levels`.
double bench_difference(const struct contender *a, const struct contender *b, int levels);

// How many of the pixels of two RGBA pictures differ in that way.
size_t bench_count_different(const uint8_t *a, const uint8_t *b, size_t pixel_count, int levels);

// The process's resident memory, now and at most, in bytes; 0 where the system does not tell.
size_t bench_memory(void);
size_t bench_peak_memory(void);

// For the baselines. These exit on failure.
GLuint bench_program(const char *vertex_text, const char *fragment_text);
void *bench_allocate(size_t count, size_t size);

// The buffer lasts until the context goes.
void bench_bind_new_buffer(GLenum target, const void *bytes, size_t size);

// The screen's width divided by its height.
float bench_aspect(void);

#endif
