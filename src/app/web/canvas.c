// A canvas in a browser. Its other half is tools/web/page/canvas.js, given as Module.screen.
#include "app/host.h"
#include "app/input/input.h"
#include "base/message.h"
#include "gpu/device/screen.h"

#include <tukor/extension.h>

#include <emscripten.h>
#include <emscripten/html5.h>

#include <stdlib.h>

static const char canvas_selector[] = "#tukor-canvas";

static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;

// ---- Calls to the page

// Emscripten 3.1's minifier cannot read `?.`.
// clang-format off
EM_JS(bool, tkr__page_open, (int width, int height, bool exact), {
    if (Module["screen"]) Module["screen"].open(Module, width, height, exact);
    return Module["screen"] !== undefined;
})
EM_JS(void, tkr__page_close, (void), { if (Module["screen"]) Module["screen"].close(); })
EM_JS(void, tkr__page_set_size, (int width, int height), { Module["screen"].setSize(width, height); })
EM_JS(void, tkr__page_set_title, (const char *title), { Module["screen"].setTitle(UTF8ToString(title)); })
EM_JS(void, tkr__page_capture_cursor, (bool captured), { Module["screen"].captureCursor(captured); })
EM_JS(float, tkr__page_pixel_ratio, (void), { return Module["screen"].pixelRatio; })
// Once main has waited for the browser, Emscripten drops its result and never ends the program.
// So this asks for the result, which is allowed only while main is waiting.
EM_ASYNC_JS(void, tkr__page_next_frame, (void), {
    await Module["screen"].nextFrame();
    if (!Asyncify.asyncPromiseHandlers)
        Asyncify.whenDone().then((status) => ABORT || Module["_tkr__on_return"](status));
})
// clang-format on

// ---- Calls from the page

FOR_THE_PAGE(void tkr__on_key(int key, bool down)) {
    tkr__input_key(key, down);
}

FOR_THE_PAGE(void tkr__on_button(int button, bool down)) {
    tkr__input_button(button, down);
}

FOR_THE_PAGE(void tkr__on_cursor(float x, float y, bool is_jump)) {
    if (is_jump)
        tkr__input_forget_cursor();
    tkr__input_cursor(x, y);
}

FOR_THE_PAGE(void tkr__on_wheel(float x, float y)) {
    tkr__input_wheel(x, y);
}

FOR_THE_PAGE(void tkr__on_blur(void)) {
    tkr__input_release_all();
}

FOR_THE_PAGE(void tkr__on_return(int status)) {
    exit(status);
}

// ---- The host

static void follow_canvas_size(void) {
    int width = 0;
    int height = 0;
    emscripten_webgl_get_drawing_buffer_size(context, &width, &height);
    if (width > 0 && height > 0)
        tkr__screen = (struct screen){.width = width, .height = height};
}

static bool create_context(const struct settings *settings) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false; // like a window, the canvas must not show what lies behind it
    attributes.stencil = true;
    attributes.antialias = settings->samples > 1;
    context = emscripten_webgl_create_context(canvas_selector, &attributes);
    return context && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

static bool open_canvas(const struct settings *settings) {
    if (!tkr__page_open(settings->width, settings->height,
                        settings->headless || settings->has_exact_size)) {
        tkr__error(TKR_CODE_NO_DISPLAY, "the page gave no Module.screen to draw on; start the "
                                        "program from Tukor's page, as ./run web does");
        return false;
    }
    tkr__page_set_title(settings->title);
    if (!create_context(settings)) {
        tkr__error(TKR_CODE_NO_CONTEXT,
                   "this browser has no WebGL2, or has it turned off; turn on hardware "
                   "acceleration in its settings, or use a current Firefox, Chrome or Safari");
        return false;
    }
    follow_canvas_size();
    return tkr__device_open(NULL) && tkr__screen_size_fits(settings->width, settings->height);
}

static void close_canvas(void) {
    if (context)
        emscripten_webgl_destroy_context(context);
    context = 0;
    tkr__page_close();
}

static bool next_frame(void) {
    tkr__panel_start();
    tkr__page_next_frame();
    if (emscripten_is_webgl_context_lost(context)) {
        tkr__error(TKR_CODE_NO_CONTEXT,
                   "the browser took the WebGL2 context away, as it does when a frame takes too "
                   "long, memory runs out or the graphics driver restarts; reload the page");
        return false;
    }
    follow_canvas_size();
    return true;
}

const struct host *tkr__choose_host(const struct settings *settings) {
    static const struct host canvas_host = {
        .open = open_canvas,
        .close = close_canvas,
        .next_frame = next_frame,
        .set_size = tkr__page_set_size,
        .set_fullscreen = tkr__page_set_fullscreen,
        .set_title = tkr__page_set_title,
        .capture_cursor = tkr__page_capture_cursor,
        .pixel_ratio = tkr__page_pixel_ratio,
    };
    (void)settings;
    return &canvas_host;
}

struct GLFWwindow *tkr_get_glfw_window(void) {
    return NULL;
}
