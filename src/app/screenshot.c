// Saves the screen, for TUKOR_SCREENSHOT and for input scripts. Nobody knows which frame is the
// last until it has gone from the screen, so each is kept until the next.
#include "app/app.h"
#include "app/settings.h"
#include "asset/image.h"
#include "base/io/file.h"
#include "base/memory.h"
#include "gpu/device/screen.h"

#include <tukor/texture.h>

#include <math.h>

enum {
    CHANNELS = 4,
    ALPHA = 3
};

static tkr_image kept; // bottom row first, as GL gives it

static size_t byte_count(const tkr_image *picture) {
    return (size_t)picture->width * (size_t)picture->height * CHANNELS;
}

static bool read_screen(tkr_image *picture) {
    if (picture->width != tkr__screen.width || picture->height != tkr__screen.height) {
        tkr_image_free(picture);
        uint8_t *rgba =
            tkr__allocate((size_t)tkr__screen.height, (size_t)tkr__screen.width * CHANNELS);
        if (!rgba)
            return false;
        *picture = (tkr_image){tkr__screen.width, tkr__screen.height, rgba};
    }
    tkr__screen_read(picture->rgba);
    return true;
}

static bool is_blank(const tkr_image *picture, const float background[4]) {
    for (int channel = 0; channel < ALPHA; channel++) {
        const float level = 255 * glm_clamp_zo(background[channel]);
        for (size_t i = (size_t)channel; i < byte_count(picture); i += CHANNELS)
            if (fabsf((float)picture->rgba[i] - level) >= 1)
                return false;
    }
    return true;
}

void tkr__screenshot_keep(void) {
    if (tkr__settings.screenshot_path)
        read_screen(&kept);
}

void tkr__screenshot_keep_if_drawn(const float background[4]) {
    tkr_image latest = {0};
    if (!tkr__settings.screenshot_path || !read_screen(&latest))
        return;
    if (kept.rgba && is_blank(&latest, background)) {
        tkr_image_free(&latest);
        return;
    }
    tkr_image_free(&kept);
    kept = latest;
}

// A window ignores the alpha that blending leaves behind, so its picture must too.
static void make_opaque(tkr_image *picture) {
    for (size_t i = ALPHA; i < byte_count(picture); i += CHANNELS)
        picture->rgba[i] = UINT8_MAX;
}

static void save_and_free(tkr_image *picture, const char *path) {
    tkr__flip_rows(picture->rgba, (size_t)picture->width * CHANNELS, (size_t)picture->height);
    make_opaque(picture);
    tkr__image_save_png(path, picture->width, picture->height, picture->rgba);
    tkr_image_free(picture);
}

void tkr__screenshot_save(void) {
    if (kept.rgba)
        save_and_free(&kept, tkr__settings.screenshot_path);
}

void tkr__screenshot_take(const char *name) {
    const char *neighbour = tkr__settings.screenshot_path;
    char *path = tkr__path_beside(neighbour ? neighbour : "", name);
    tkr_image picture = {0};
    if (path && read_screen(&picture))
        save_and_free(&picture, path);
    tkr__free(path);
}
