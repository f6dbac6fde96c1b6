// The program with which the packager tries a project's models and images. It runs in Node.js on
// the web build's own readers, so it refuses just what the page would.
#include "asset/image.h"
#include "asset/model.h"
#include "base/call.h"

#include <emscripten.h>

// These report what is wrong, and give false if the file cannot be loaded.
bool check_model(const char *path);
bool check_image(const char *path);

EMSCRIPTEN_KEEPALIVE bool check_model(const char *path) {
    struct model_data model;
    const bool is_loaded =
        ENTER_ANY_TIME(path) && tkr__model_data_load(&model, path, MODEL_USE_ALL);
    if (is_loaded)
        tkr__model_data_free(&model);
    return is_loaded;
}

EMSCRIPTEN_KEEPALIVE bool check_image(const char *path) {
    struct image image;
    const bool is_loaded = ENTER_ANY_TIME(path) && tkr__image_load(&image, path);
    if (is_loaded)
        tkr__image_free(&image);
    return is_loaded;
}
