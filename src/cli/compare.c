// `tukor compare` tells whether two pictures are alike.
#include "cli/command.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CHANNELS = 4,
    MOST_RECTANGLES = 64, // of each option
};

struct rectangles {
    tkr_rect items[MOST_RECTANGLES];
    size_t count;
};

struct compare_options {
    int tolerance;    // in levels of one channel
    double allowance; // how many pixels may be further off
    bool is_percentage;
    struct rectangles regions; // none means the whole picture
    struct rectangles ignored;
    const char *diff_path;
};

struct difference {
    size_t compared; // pixels
    size_t count;    // of pixels beyond the tolerance
    int largest;
    size_t largest_at;
};

static bool is_whole_up_to(double number, double limit) {
    return number >= 0 && number <= limit && number == floor(number);
}

static bool read_allowance(const char *text, struct compare_options *options) {
    options->is_percentage = read_number(text, "%", &options->allowance);
    if (options->is_percentage)
        return options->allowance >= 0 && options->allowance <= 100;
    return read_number(text, "", &options->allowance) &&
           is_whole_up_to(options->allowance, INFINITY);
}

// "X,Y,W,H", which may follow a name and "=".
static bool read_rectangle(const char *text, tkr_rect *rectangle) {
    int *const fields[] = {&rectangle->x, &rectangle->y, &rectangle->width, &rectangle->height};
    const char *at = strchr(text, '=') ? strrchr(text, '=') + 1 : text;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        char *end = NULL;
        const long number = strtol(at, &end, 10);
        if (end == at || *end != (i + 1 < COUNT_OF(fields) ? ',' : '\0') || number < 0 ||
            number > INT_MAX / 2)
            return false;
        *fields[i] = (int)number;
        at = end + 1;
    }
    return rectangle->width > 0 && rectangle->height > 0;
}

static enum status read_rectangles(const struct arguments *arguments, const char *option,
                                   struct rectangles *rectangles) {
    ARRAY_EACH (const char *, text, arguments_all(arguments, option)) {
        if (rectangles->count == MOST_RECTANGLES)
            return usage_error(arguments->command, "give %s at most %d times", option,
                               MOST_RECTANGLES);
        if (!read_rectangle(*text, &rectangles->items[rectangles->count++]))
            return usage_error(arguments->command,
                               "%s takes the left, top, width and height in pixels, such as "
                               "0,0,200,40, not \"%s\"",
                               option, *text);
    }
    return STATUS_OK;
}

static enum status read_options(const struct arguments *arguments,
                                struct compare_options *options) {
    const char *tolerance = arguments_last(arguments, "--tolerance");
    const char *allowance = arguments_last(arguments, "--allow");
    double levels = 0;
    if (tolerance && !(read_number(tolerance, "", &levels) && is_whole_up_to(levels, UINT8_MAX)))
        return usage_error(arguments->command,
                           "--tolerance takes whole levels from 0 to 255, not \"%s\"", tolerance);
    if (allowance && !read_allowance(allowance, options))
        return usage_error(arguments->command,
                           "--allow takes a number of pixels, or a share such as 0.5%%, not \"%s\"",
                           allowance);
    options->tolerance = (int)levels;
    if (read_rectangles(arguments, "--region", &options->regions) != STATUS_OK)
        return STATUS_TROUBLE;
    return read_rectangles(arguments, "--ignore", &options->ignored);
}

bool check_compare_options(const struct arguments *arguments) {
    return read_options(arguments, &(struct compare_options){0}) == STATUS_OK;
}

static bool covers(const struct rectangles *rectangles, int x, int y) {
    for (const tkr_rect *r = rectangles->items; r < rectangles->items + rectangles->count; r++)
        if (x >= r->x && x < r->x + r->width && y >= r->y && y < r->y + r->height)
            return true;
    return false;
}

static bool is_compared(const struct compare_options *options, const tkr_image *image,
                        size_t index) {
    const int x = (int)(index % (size_t)image->width);
    const int y = (int)(index / (size_t)image->width);
    return (options->regions.count == 0 || covers(&options->regions, x, y)) &&
           !covers(&options->ignored, x, y);
}

static size_t pixel_count(const tkr_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static int distance(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        if (abs(a[channel] - b[channel]) > largest)
            largest = abs(a[channel] - b[channel]);
    return largest;
}

// Turns `first` into the picture of the differences: red on a dim copy, and blue where nothing is
// compared.
static struct difference mark_differences(tkr_image *first, const tkr_image *second,
                                          const struct compare_options *options) {
    const int tolerance = options->tolerance;
    struct difference difference = {0};
    for (size_t i = 0; i < pixel_count(first); i++) {
        uint8_t *pixel = first->rgba + CHANNELS * i;
        const bool counts = is_compared(options, first, i);
        const int levels = counts ? distance(pixel, second->rgba + CHANNELS * i) : 0;
        difference.compared += counts;
        if (levels > difference.largest) {
            difference.largest = levels;
            difference.largest_at = i;
        }
        difference.count += levels > tolerance;
        const uint8_t dim = (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 9);
        const uint8_t marks[][CHANNELS] = {
            {dim, dim, counts ? dim : (uint8_t)(dim + 80), UINT8_MAX},
            {UINT8_MAX, 0, 0, UINT8_MAX}};
        memcpy(pixel, marks[levels > tolerance], CHANNELS);
    }
    return difference;
}

static enum status compare_images(tkr_image *first, const tkr_image *second,
                                  const struct compare_options *options) {
    if (first->width != second->width || first->height != second->height) {
        printf("different: the sizes are %dx%d and %dx%d\n", first->width, first->height,
               second->width, second->height);
        return STATUS_FAILED;
    }
    const struct difference difference = mark_differences(first, second, options);
    if (difference.compared == 0)
        return usage_error(&compare_command,
                           "--region and --ignore leave no pixel of the %dx%d to compare",
                           first->width, first->height);
    const double share = 100 * (double)difference.count / (double)difference.compared;
    const bool is_alike =
        (options->is_percentage ? share : (double)difference.count) <= options->allowance;
    printf("%s: %zu of %zu pixels (%.3g%%) differ by more than %d",
           is_alike ? "alike" : "different", difference.count, difference.compared, share,
           options->tolerance);
    if (difference.largest > 0)
        printf("; the most is %d, at (%zu, %zu)", difference.largest,
               difference.largest_at % (size_t)first->width,
               difference.largest_at / (size_t)first->width);
    putchar('\n');
    if (options->diff_path && !tkr_image_save(options->diff_path, first))
        return STATUS_TROUBLE;
    return is_alike ? STATUS_OK : STATUS_FAILED;
}

static enum status run(const struct arguments *arguments) {
    struct compare_options options = {.diff_path = arguments_last(arguments, "--diff")};
    if (read_options(arguments, &options) != STATUS_OK)
        return STATUS_TROUBLE;
    const char *const *paths = arguments->operands.items;
    if (options.diff_path &&
        (!strcmp(options.diff_path, paths[0]) || !strcmp(options.diff_path, paths[1])))
        return usage_error(&compare_command, "--diff would overwrite \"%s\"; name a new file",
                           options.diff_path);
    tkr_image first = tkr_image_load(paths[0]);
    tkr_image second = tkr_image_load(paths[1]);
    const enum status status =
        first.rgba && second.rgba ? compare_images(&first, &second, &options) : STATUS_TROUBLE;
    tkr_image_free(&first);
    tkr_image_free(&second);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .operands = "A.png B.png",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Tells whether two pictures are alike",
    .details = "The exit status is 0 if they are, 1 if not, and 2 if one cannot be read.",
    .options =
        {
            {"--tolerance", "LEVELS", "how far a channel may be off, from 0 (the default) to 255"},
            {"--allow", "COUNT", "how many pixels may be further off, such as 20 or 0.5%"},
            {"--region", "X,Y,W,H", "compares only this rectangle; may be repeated"},
            {"--ignore", "X,Y,W,H", "leaves this rectangle out; may be repeated"},
            {"--diff", "OUT.png", "writes a picture with those pixels in red"},
        },
    .run = run,
};
