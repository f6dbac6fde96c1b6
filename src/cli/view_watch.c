// Reads and applies the options of `tukor view` that look inside a fragment shader.
#include "cli/view_watch.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_DIGITS = 9 // any such number fits an int
};

// Reads digits that are followed by `end`. Returns where that is, or NULL.
static const char *read_count(const char *text, char end, int *number) {
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > MOST_DIGITS || text[digits] != end)
        return NULL;
    *number = (int)strtol(text, NULL, 10);
    return text + digits;
}

// Both the file and the expression may have colons, so the line is the first number between two.
static bool read_watch(const char *text, struct watch_options *options) {
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *next = read_count(colon + 1, ':', &options->watch.line);
        if (!next)
            continue;
        snprintf(options->file, sizeof options->file, "%.*s", (int)(colon - text), text);
        options->watch.file = options->file;
        options->watch.expression = next + 1;
        return colon > text && options->watch.line > 0 && next[1];
    }
    return false;
}

static bool read_pass(const char *text, int *pass) {
    *pass = TKR_LAST_PASS;
    return strcmp(text, "last") == 0 || (read_count(text, '\0', pass) && *pass > 0);
}

static bool read_pixel(const char *text, int *x, int *y) {
    const char *comma = read_count(text, ',', x);
    return comma && read_count(comma + 1, '\0', y);
}

static bool refuse(const char *complaint, const char *text) {
    usage_error(&view_command, "%s, not \"%s\"", complaint, text);
    return false;
}

bool watch_read_options(const struct arguments *arguments, struct watch_options *options) {
    const char *watch = arguments_last(arguments, "--watch");
    const char *pass = arguments_last(arguments, "--pass");
    options->pixels = arguments_all(arguments, "--pixel");
    if (!watch && (pass || options->pixels->count > 0)) {
        usage_error(&view_command, "--pass and --pixel need --watch");
        return false;
    }
    if (watch && !read_watch(watch, options))
        return refuse("--watch takes FILE:LINE:EXPRESSION, such as lit.frag:12:normal", watch);
    if (pass && !read_pass(pass, &options->watch.pass))
        return refuse("--pass takes a number from 1, or the word last", pass);
    int x = 0;
    int y = 0;
    ARRAY_EACH (const char *const, pixel, options->pixels)
        if (!read_pixel(*pixel, &x, &y))
            return refuse("--pixel takes X,Y, such as 480,270", *pixel);
    return true;
}

bool watch_apply(const struct watch_options *options) {
    tkr_provider next = {0};
    while (options->watch.expression && tkr_next_provider(TKR_PROVIDER_PROGRAM, &next))
        if (!tkr_program_set_watch((tkr_program){next.id}, &options->watch))
            return false;
    return true;
}

void watch_print_pixels(const struct watch_options *options, tkr_scene scene, tkr_camera camera) {
    ARRAY_EACH (const char *const, pixel, options->pixels) {
        int x = 0;
        int y = 0;
        read_pixel(*pixel, &x, &y);
        const tkr_watch_value value = tkr_read_watch(scene, camera, x, y);
        if (*value.text)
            printf("%d,%d: %s\n", x, y, value.text);
    }
}
