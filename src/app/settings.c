// Reads tkr_config and the environment into the settings of a run.
#include "app/settings.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/platform/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_WIDTH = 960,
    DEFAULT_HEIGHT = 540,
    GUARD_FRAMES = 600,
    MAX_FRAME_DIGITS = 18, // any such number fits in 64 bits
    MAX_SIDE_DIGITS = 9,   // and any such number in an int
};

struct settings tkr__settings;

// An empty variable counts as unset.
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool reject(const char *name, const char *choices) {
    tkr__error(TKR_CODE_BAD_ENVIRONMENT, "%s is \"%.100s\"; set it to %s, or unset it", name,
               variable(name), choices);
    return false;
}

static bool read_flag(const char *name, bool *flag) {
    const char *value = variable(name);
    if (!value)
        return true;
    if (strcmp(value, "0") != 0 && strcmp(value, "1") != 0)
        return reject(name, "0 or 1");
    *flag = *value == '1';
    return true;
}

static bool read_frame_limit(struct settings *settings) {
    const char *value = variable("TUKOR_FRAMES");
    if (!value)
        return true;
    const size_t digits = strspn(value, "0123456789");
    if (value[digits] != '\0' || digits > MAX_FRAME_DIGITS)
        return reject("TUKOR_FRAMES", "a whole number of frames, such as 60");
    settings->frame_limit = strtoull(value, NULL, 10);
    return true;
}

// Returns the end of the number, or NULL.
static const char *read_side(const char *text, int *side) {
    const size_t digits = strspn(text, "0123456789");
    *side = digits <= MAX_SIDE_DIGITS ? (int)strtol(text, NULL, 10) : 0;
    return digits > 0 && *side > 0 ? text + digits : NULL;
}

static bool read_size(struct settings *settings) {
    const char *value = variable("TUKOR_SIZE");
    if (!value)
        return true;
    const char *end = read_side(value, &settings->width);
    end = end && (*end == 'x' || *end == 'X') ? read_side(end + 1, &settings->height) : NULL;
    settings->has_exact_size = true;
    return (end && !*end) || reject("TUKOR_SIZE", "a width and a height, such as 800x600");
}

static bool read_gl_kind(struct settings *settings) {
    const char *value = variable("TUKOR_GL");
    settings->try_desktop_gl = !value || strcmp(value, "desktop") == 0;
    settings->try_es = !value || strcmp(value, "es") == 0;
    return settings->try_desktop_gl || settings->try_es || reject("TUKOR_GL", "desktop or es");
}

// On Windows, getenv does not give UTF-8.
static bool read_path(const char *name, char **path) {
    *path = variable(name) ? tkr__platform_variable(name) : NULL;
    return *path || !variable(name) || (errno != ENOMEM && reject(name, "a shorter path"));
}

static bool is_on(tkr_toggle toggle, bool by_default) {
    return toggle == TKR_TOGGLE_DEFAULT ? by_default : toggle == TKR_TOGGLE_ON;
}

static bool is_valid(const tkr_config *config) {
    return REQUIRE(config->width >= 0 && config->height >= 0,
                   "the size is %d by %d; give positive numbers, or 0 for the default",
                   config->width, config->height) &&
           REQUIRE(config->samples >= 0, "samples is %d; give a number such as 4, or 0 for one",
                   config->samples) &&
           REQUIRE((unsigned)config->vsync <= TKR_TOGGLE_OFF &&
                       (unsigned)config->reload <= TKR_TOGGLE_OFF,
                   "vsync and reload must be TKR_TOGGLE_DEFAULT, TKR_TOGGLE_ON or TKR_TOGGLE_OFF");
}

bool tkr__settings_read(const tkr_config *config) {
    struct settings *settings = &tkr__settings;
    *settings = (struct settings){
        .title = config->title ? config->title : "Tukor",
        .gl_loader = config->gl_loader,
        .frame_limit = NO_FRAME_LIMIT,
        .width = config->width ? config->width : DEFAULT_WIDTH,
        .height = config->height ? config->height : DEFAULT_HEIGHT,
        .samples = config->samples,
        .fixed_size = config->fixed_size,
        .row_vectors = config->row_vectors,
        .common_names = config->common_names,
        .instancing = true,
    };
    bool forced_headless = false;
    bool ok = is_valid(config);
    ok &= read_flag("TUKOR_HEADLESS", &forced_headless);
    ok &= read_flag("TUKOR_STRICT", &settings->strict);
    ok &= read_flag("TUKOR_EXPLAIN", &settings->explain);
    ok &= read_flag("TUKOR_INSTANCING", &settings->instancing);
    ok &= read_frame_limit(settings);
    ok &= read_gl_kind(settings);
    ok &= read_path("TUKOR_SCREENSHOT", &settings->screenshot_path);
    ok &= read_path("TUKOR_INPUT", &settings->input_path);
    ok &= read_path("TUKOR_RECORD", &settings->record_path);
    ok &= read_size(settings);

    const bool has_limit = settings->frame_limit != NO_FRAME_LIMIT;
    settings->headless = !config->gl_loader && (config->headless || forced_headless);
    settings->fixed_step = settings->headless || has_limit || settings->input_path;
    settings->vsync = is_on(config->vsync, !has_limit);
    settings->reload = is_on(config->reload, !settings->headless && !config->gl_loader);
    ok &= read_flag("TUKOR_RELOAD", &settings->reload);

    // A program written for a window waits to be closed, and without one nobody can close it.
    settings->limit_is_a_guard = settings->headless && !config->headless && !has_limit;
    if (settings->limit_is_a_guard)
        settings->frame_limit = GUARD_FRAMES;
    return ok;
}

void tkr__settings_free(void) {
    tkr__free(tkr__settings.screenshot_path);
    tkr__free(tkr__settings.input_path);
    tkr__free(tkr__settings.record_path);
    tkr__settings = (struct settings){0};
}

const char *tkr__settings_gl_kinds(const struct settings *settings) {
    if (settings->try_desktop_gl && settings->try_es)
        return "OpenGL 3.3 or OpenGL ES 3.0";
    return settings->try_es ? "OpenGL ES 3.0 (which TUKOR_GL asks for)"
                            : "OpenGL 3.3 (which TUKOR_GL asks for)";
}
