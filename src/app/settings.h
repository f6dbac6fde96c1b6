// What a run was asked to be: tkr_config and the TUKOR_ variables, with every default filled in.
#ifndef TUKOR_APP_SETTINGS_H
#define TUKOR_APP_SETTINGS_H

#include <tukor/app.h>

#define NO_FRAME_LIMIT UINT64_MAX

struct settings {
    const char *title; // the caller's, so valid only during tkr_open
    tkr_gl_loader gl_loader;
    char *screenshot_path; // NULL for none
    char *input_path;      // likewise
    char *record_path;     // likewise
    uint64_t frame_limit;
    int width, height, samples;
    bool headless, fixed_size, vsync, row_vectors, common_names, strict, instancing;
    bool explain;                // at the end of the run, say why objects left no pixel
    bool reload;                 // watch files, and load them again when they change
    bool try_desktop_gl, try_es; // the kinds of context to ask for, in this order
    bool fixed_step;             // time steps do not come from the system's clock
    bool has_exact_size;         // TUKOR_SIZE or a script gives the screen's pixels
    bool limit_is_a_guard;       // nobody asked for `frame_limit`, so reaching it is worth a note
};

// Those of the run in progress.
extern struct settings tkr__settings;

// Reports every value that means nothing, and then returns false.
bool tkr__settings_read(const tkr_config *config);
void tkr__settings_free(void);

// The kinds of context that will do, in words.
const char *tkr__settings_gl_kinds(const struct settings *settings);

#endif
