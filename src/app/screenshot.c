#include "app/screenshot.h"

#include "app/settings.h"
#include "asset/image.h"
#include "base/memory.h"
#include "gpu/device/screen.h"

#include <math.h>

enum {
    CHANNELS = 4,
    ALPHA = 3
};

struct picture {
    uint8_t *rgba; // bottom row first
    int width, height;
};

static struct picture kept;

static size_t byte_count(const struct picture *picture) {
    return (size_t)picture->width * (size_t)picture->height * CHANNELS;
}

static void free_picture(struct picture *picture) {
    tkr__free(picture->rgba);
    *picture = (struct picture){0};
}

static bool read_screen(struct picture *picture) {
    if (!tkr__settings.screenshot_path)
        return false;
    const int width = tkr__screen.width;
    const int height = tkr__screen.height;
    if (picture->width != width || picture->height != height) {
        free_picture(picture);
        uint8_t *rgba = tkr__allocate((size_t)height, (size_t)width * CHANNELS);
        if (!rgba)
            return false;
        *picture = (struct picture){rgba, width, height};
    }
    tkr__screen_read(picture->rgba);
    return true;
}

static bool is_blank(const struct picture *picture, const float background[4]) {
    for (int channel = 0; channel < ALPHA; channel++) {
        const float level = 255 * fminf(fmaxf(background[channel], 0), 1);
        for (size_t i = (size_t)channel; i < byte_count(picture); i += CHANNELS)
            if (fabsf((float)picture->rgba[i] - level) >= 1)
                return false;
    }
    return true;
}

bool tkr__screenshot_rehearse(void) {
    struct picture picture = {0};
    const bool was_read = read_screen(&picture);
    free_picture(&picture);
    return was_read;
}

void tkr__screenshot_keep(void) {
    read_screen(&kept);
}

void tkr__screenshot_keep_if_drawn(const float background[4]) {
    struct picture latest = {0};
    if (!read_screen(&latest))
        return;
    if (kept.rgba && is_blank(&latest, background)) {
        free_picture(&latest);
        return;
    }
    free_picture(&kept);
    kept = latest;
}

static void turn_upright(struct picture *picture) {
    const size_t row_size = (size_t)picture->width * CHANNELS;
    uint8_t *low = picture->rgba;
    uint8_t *high = picture->rgba + byte_count(picture) - row_size;
    for (; low < high; low += row_size, high -= row_size)
        for (size_t i = 0; i < row_size; i++) {
            const uint8_t swapped = low[i];
            low[i] = high[i];
            high[i] = swapped;
        }
}

// A window ignores the alpha that blending leaves behind, so its picture must too.
static void make_opaque(struct picture *picture) {
    for (size_t i = ALPHA; i < byte_count(picture); i += CHANNELS)
        picture->rgba[i] = UINT8_MAX;
}

void tkr__screenshot_save(void) {
    if (!kept.rgba)
        return;
    turn_upright(&kept);
    make_opaque(&kept);
    tkr__image_save_png(tkr__settings.screenshot_path, kept.width, kept.height, kept.rgba);
    free_picture(&kept);
}
