// Opening and closing the library, and its frames.
#include "app/app.h"

#include "app/host.h"
#include "app/input/input.h"
#include "app/replay/replay.h"
#include "base/assert.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/platform/platform.h"
#include "components/run.h"
#include "gpu/device/gl_cache.h"
#include "gpu/device/screen.h"
#include "gpu/target/target.h"
#include "gpu/watch.h"
#include "render/explain/explain.h"

#include <tukor/input.h>

#include <math.h>
#include <stdlib.h>

static struct app {
    const struct host *host; // never NULL while the library is open
    vec4s clear_color;
    vec4s background;   // the clear colour as it was when this frame started
    double frame_start; // in seconds, on the system's clock
    bool wants_to_quit;
    bool has_finished; // tkr_frame has returned false
} app;

// ---- Frames

static void clear_screen(void) {
    if (tkr__screen.is_attached)
        return;
    app.background = app.clear_color;
    tkr__screen_clear(app.background.raw);
}

static void bind_screen(void) {
    if (tkr__screen.is_attached)
        tkr__screen_use_bound();
    else
        tkr__screen_bind();
}

static void advance_clock(void) {
    const double now = tkr__platform_seconds();
    const bool is_first = tkr_get_frame_count() == 0;
    const double measured = is_first ? 0 : now - app.frame_start;
    const double step =
        tkr__record_step(tkr__settings.fixed_step || is_first ? tkr__replay_step() : measured);
    tkr__clock_advance(step);
    tkr__state.last_frame_ms = 1000 * (tkr__state.is_repeatable && !is_first ? step : measured);
    app.frame_start = now;
}

static void prepare_screen(void) {
    tkr__target_begin_frame(); // for the screen's new size
    bind_screen();
    clear_screen();
}

static void start_frame(void) {
    tkr__replay_send_events();
    advance_clock();
    tkr__input_start_frame();
    tkr__reload_poll(app.frame_start);
    prepare_screen();
    tkr__record_start_frame();
    tkr__extensions_start_frame();
    tkr__input_share_cursor();
}

static void leave_program_state(void) {
    tkr__target_begin_frame(); // ends any pass left open, which would take the overlays' draws
    if (app.host->check_frame)
        app.host->check_frame();
    bind_screen();
}

static void end_frame(void) {
    leave_program_state();
    tkr__extensions_end_frame();
    tkr__finish_deferred_draw();
    tkr__target_begin_frame(); // ends any pass that they left open, before the screen changes
    tkr__replay_take_screenshots();
}

// False if the user wants to quit.
static bool show_frame(void) {
    return !app.host->next_frame || app.host->next_frame();
}

static bool show_frame_and_resize(void) {
    const tkr_size size = tkr__replay_next_size();
    if (size.width && app.host->set_size && tkr__screen_size_fits(size.width, size.height))
        app.host->set_size(size.width, size.height);
    return show_frame();
}

static void end_run(void) {
    tkr__screenshot_save();
    tkr__replay_end();
    tkr__record_end();
}

static bool has_run_all_frames(void) {
    if (tkr_get_frame_count() < tkr__settings.frame_limit)
        return false;
    if (tkr__settings.limit_is_a_guard)
        tkr__note(TKR_CODE_LIMIT,
                  "stopping after %d frames, since TUKOR_HEADLESS leaves no window to close; set "
                  "TUKOR_FRAMES to choose the number",
                  (int)tkr_get_frame_count());
    return true;
}

// The calls that run extensions' callbacks cannot be made from one.
static bool is_outside_extensions(void) {
    if (tkr__extension_is_running())
        tkr__error(TKR_CODE_WRONG_STATE,
                   "%s cannot be called from an extension's callback; tkr_quit can",
                   tkr__call_name());
    return !tkr__extension_is_running();
}

bool tkr_frame_(tkr_site site) {
    if (!ENTER(site) || !is_outside_extensions() || app.has_finished)
        return false;
    end_frame();
    tkr__screenshot_keep();
    app.has_finished = app.wants_to_quit || has_run_all_frames() || !show_frame_and_resize();
    if (app.has_finished) {
        end_run();
        tkr__explain_last_frame();
    } else {
        start_frame();
    }
    return !app.has_finished;
}

bool tkr_show_loading_screen_(tkr_site site) {
    if (!ENTER(site) || !is_outside_extensions() || app.has_finished)
        return false;
    leave_program_state();
    app.wants_to_quit |= !show_frame();
    app.frame_start = tkr__platform_seconds(); // the next time step leaves the loading out
    tkr__state.frame++;
    tkr__state.loading_screens++;
    prepare_screen();
    return !app.wants_to_quit;
}

void tkr_quit_(tkr_site site) {
    if (ENTER_QUERY(site))
        app.wants_to_quit = true;
}

// ---- Opening and closing

// For a program that ends with neither a last tkr_frame nor tkr_close.
static void finish_at_exit(void) {
    if (!tkr__state.is_open || app.has_finished)
        return;
#ifndef _WIN32 // there the driver's threads are gone by now
    if (glGetString(GL_VERSION)) {
        tkr__replay_take_screenshots();
        tkr__screenshot_keep_if_drawn(app.background.raw);
    }
#endif
    end_run();
}

// Exit handlers run last first, so ours must be registered after the driver's. Mesa adds one at
// its first glReadPixels, which frees a table that every later one needs.
static void watch_for_exit(void) {
    static bool is_watching;
    if (is_watching)
        return;
    uint8_t *rgba = tkr__allocate((size_t)tkr__screen.height, (size_t)tkr__screen.width * 4);
    if (!rgba)
        return;
    tkr__screen_read(rgba);
    tkr__free(rgba);
    is_watching = atexit(finish_at_exit) == 0;
}

static void close_host(void) {
    tkr__screen_close();
    tkr__device_close();
    if (app.host && app.host->close)
        app.host->close();
    tkr__record_close();
    tkr__replay_unload();
    tkr__settings_free();
    tkr__input_reset();
    tkr__clock_reset();
    app = (struct app){0};
}

// The application's own context. It swaps, polls and owns the window, which leaves little to do.
static bool attach(const struct settings *settings) {
    if (!tkr__device_open(settings->gl_loader))
        return false;
    tkr__screen_use_bound();
    const tkr_size size = tkr_get_screen_size();
    if (settings->has_exact_size &&
        (size.width != settings->width || size.height != settings->height))
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "TUKOR_SIZE or TUKOR_INPUT asks for a screen of %d by %d, but the program has "
                     "its own window, of %d by %d",
                     settings->width, settings->height, size.width, size.height);
    return true;
}

static bool open_host(const tkr_config *config) {
    ASSERT(!app.host); // close_host has followed every earlier call
    if (!tkr__settings_read(config) || !tkr__replay_load(&tkr__settings) ||
        !tkr__record_open(&tkr__settings))
        return false;
    static const struct host attached_host = {.open = attach};
    app.host = tkr__settings.gl_loader ? &attached_host : tkr__choose_host(&tkr__settings);
    app.clear_color = (vec4s){{0, 0, 0, 1}};
    return app.host->open(&tkr__settings);
}

bool tkr_open_(tkr_site site, const tkr_config *config) {
    if (!ENTER_ANY_TIME(site))
        return false;
    if (tkr__state.is_open || tkr__call.in_callback) {
        tkr__error(TKR_CODE_WRONG_STATE, "Tukor is open already; call tkr_close before another "
                                         "tkr_open, and neither from a callback");
        return false;
    }
    tkr__platform_prepare_console();
    if (!open_host(config ? config : &(const tkr_config){0})) {
        close_host();
        tkr__state.open_failed = true;
        return false;
    }
    tkr__state = (struct state){
        .is_open = true,
        .row_vectors = tkr__settings.row_vectors,
        .common_names = tkr__settings.common_names,
        .instancing = tkr__settings.instancing,
        .is_repeatable = tkr__settings.input_path || tkr__settings.record_path,
    };
    tkr__gl_cache.is_foreign = tkr__settings.gl_loader != NULL;
    if (config && config->no_raw_gl)
        tkr__gl_cache_start();
    tkr__watches.is_on = tkr__settings.reload;
    tkr__explains_frames = tkr__settings.explain;
    bind_screen();
    clear_screen();
    tkr__replay_send_events();
    tkr__record_start_frame();
    if (tkr__settings.screenshot_path || tkr__state.is_repeatable)
        watch_for_exit();
    return true;
}

static void close_library(void) {
    tkr__target_begin_frame(); // ends any pass left open
    if (!app.has_finished) {
        end_frame();
        tkr__screenshot_keep_if_drawn(app.background.raw);
        end_run();
    }
    tkr__explain_last_frame();
    tkr__extensions_close();
    tkr__free_everything();
    tkr__extensions_free();
    close_host();
}

int tkr_close_(tkr_site site) {
    const bool strict = tkr__settings.strict;
    if (tkr__state.is_open) {
        if (!ENTER(site) || !is_outside_extensions() || !tkr__require_no_system())
            return EXIT_FAILURE;
        close_library();
    }
    tkr__state = (struct state){0};
    const bool failed = tkr__messages_failed(strict);
    tkr__reset_messages();
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

bool tkr_is_open(void) {
    return tkr__state.is_open;
}

// ---- The screen and its window

void tkr_set_clear_color_(tkr_site site, float red, float green, float blue, float alpha) {
    if (!ENTER(site) ||
        !REQUIRE(isfinite(red) && isfinite(green) && isfinite(blue) && isfinite(alpha),
                 "a channel is infinite or not a number; give numbers from 0 to 1"))
        return;
    app.clear_color = (vec4s){{red, green, blue, alpha}};
    if (tkr_get_frame_count() == 0)
        clear_screen();
}

vec4s tkr_get_clear_color(void) {
    return glms_vec4(glms_vec3(app.clear_color), tkr__state.is_open ? app.clear_color.w : 1);
}

tkr_size tkr_get_screen_size(void) {
    return (tkr_size){tkr__screen.width, tkr__screen.height};
}

float tkr_get_pixel_ratio(void) {
    if (tkr__settings.has_exact_size)
        return tkr__replay_pixel_ratio();
    return tkr__state.is_open && app.host->pixel_ratio ? app.host->pixel_ratio() : 1;
}

void tkr_set_window_size_(tkr_site site, int width, int height) {
    if (ENTER(site) &&
        REQUIRE(width > 0 && height > 0, "the size is %d by %d; give positive numbers", width,
                height) &&
        tkr__screen_size_fits(width, height) && app.host->set_size && !tkr__settings.has_exact_size)
        app.host->set_size(width, height);
}

void tkr_set_fullscreen_(tkr_site site, bool fullscreen) {
    if (ENTER(site) && app.host->set_fullscreen && !tkr__settings.has_exact_size)
        app.host->set_fullscreen(fullscreen);
}

void tkr_set_window_title_(tkr_site site, const char *title) {
    if (ENTER(site) && REQUIRE(title, "the title is NULL") && app.host->set_title)
        app.host->set_title(title);
}

void tkr_set_cursor_captured_(tkr_site site, bool captured) {
    if (ENTER(site) && app.host->capture_cursor)
        app.host->capture_cursor(captured);
}

bool tkr_gl_is_es(void) {
    return tkr__device.is_es;
}

const char *tkr_get_version(void) {
    return TUKOR_VERSION;
}

void tkr_arguments_to_utf8(int argc, char **argv) {
    tkr__platform_prepare_console();
    if (argv)
        tkr__platform_convert_arguments(argc, argv);
}
