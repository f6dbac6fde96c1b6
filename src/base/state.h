// What holds between tkr_open and tkr_close. app/ writes it; every layer may read it.
#ifndef TUKOR_BASE_STATE_H
#define TUKOR_BASE_STATE_H

#include <tukor/api.h>

// The last drag with the left button, in pixels from the top left corner.
struct drag {
    float start[2];
    float end[2];
    bool has_started; // there has been one
    bool is_held;     // it goes on
    bool is_new;      // it began in this frame
};

struct state {
    bool is_open;                // between tkr_open and tkr_close
    bool open_failed;            // and said why, so later calls stay silent
    bool is_closing;             // handles are being destroyed, in no useful order
    bool is_parallel;            // a parallel system has control, so nothing shared may be written
    bool row_vectors;            // tkr_config.row_vectors
    bool common_names;           // tkr_config.common_names
    bool instancing;             // false if the environment or the program switched it off
    bool caches_gl;              // tkr_config.no_raw_gl was set, and no raw GL has been noticed
    void (*deferred_draw)(void); // may be NULL; see tkr__finish_deferred_draw
    bool is_repeatable;          // input is recorded or replayed, so no real clock may show
    uint64_t frame;              // counts the pictures begun, which caches and budgets go by
    uint64_t loading_screens;    // those among them that tkr_get_frame_count leaves out
    double time;                 // seconds from the first frame to this one
    double time_step;            // seconds from the frame before to this one
    double last_frame_ms;        // how long the frame before really took
    int viewport[2];  // the width and the height that the current draw fills; world/ writes it
    float cursor[2];  // as tkr_get_cursor gives it
    struct drag drag; // for Shadertoy's iMouse
};
extern struct state tkr__state;

// A module that keeps static state registers a function that frees and zeroes it. Registering
// again does nothing, so the place for it is wherever the state is first filled.
struct cleanup {
    void (*run)(void);
    struct cleanup *next;
    bool is_registered;
};
void tkr__at_close(struct cleanup *cleanup);

#define AT_CLOSE(function)                                   \
    do {                                                     \
        static struct cleanup cleanup = {.run = (function)}; \
        tkr__at_close(&cleanup);                             \
    } while (0)

// Likewise, for work that needs every handle still live. It runs first.
void tkr__before_close(struct cleanup *cleanup);

// Destroys every handle and then runs the cleanups, latest first. GL must still be current.
void tkr__free_everything(void);

#endif
