/** @file
 * Opening, the frame loop, the clock and the window.
 *
 *     tkr_open(NULL);
 *     while (tkr_frame())
 *         tkr_draw(scene, camera);
 *     return tkr_close();
 *
 * Make every call from the thread that called tkr_open; for a window that is the main thread.
 */
#ifndef TUKOR_APP_H
#define TUKOR_APP_H

#include <tukor/api.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A setting that is on, off, or left to Tukor. */
typedef enum tkr_toggle {
    TKR_TOGGLE_DEFAULT, ///< As the setting's own description says.
    TKR_TOGGLE_ON,      ///< On.
    TKR_TOGGLE_OFF,     ///< Off.
} tkr_toggle;

/** An OpenGL function of any type. */
typedef void (*tkr_gl_function)(void);

/** Finds an OpenGL function by name, as glfwGetProcAddress and eglGetProcAddress do. */
typedef tkr_gl_function (*tkr_gl_loader)(const char *name);

/** How to open. Zero means the default in every field. */
typedef struct tkr_config {
    const char *title;       ///< The window's title, in UTF-8. Default: "Tukor".
    int width;               ///< Default: 960. A window has tkr_get_pixel_ratio times more pixels.
    int height;              ///< Default: 540.
    bool headless;           ///< Draw off screen, with no window and no need for a display.
    bool row_vectors;        ///< The application's shaders multiply `v * M`.
    bool fixed_size;         ///< The user cannot resize the window.
    int samples;             ///< Samples per pixel, as far as the driver goes. Default: one.
    tkr_toggle vsync;        ///< Wait for the monitor. Default: on, unless TUKOR_FRAMES is set.
    tkr_toggle reload;       ///< Load changed files again. Default: on in a window.
    tkr_gl_loader gl_loader; ///< Attach to the context that is current, in place of making one.
} tkr_config;

/** A size in pixels. */
typedef struct tkr_size {
    int width;  ///< At least 1 while Tukor is open.
    int height; ///< At least 1 while Tukor is open.
} tkr_size;

/**
 * Opens a window, a headless context, or attaches to the application's own context. `config` may
 * be NULL. Drawing works at once, on a cleared screen.
 *
 * If it fails, later calls do nothing, tkr_frame returns false and tkr_close returns nonzero, so
 * a program need not test the result.
 *
 * Errors: TKR_CODE_NO_DISPLAY; TKR_CODE_NO_CONTEXT without OpenGL 3.3 or ES 3.0;
 * TKR_CODE_BAD_ENVIRONMENT; TKR_CODE_BAD_ARGUMENT for a negative number; TKR_CODE_LIMIT for a size
 * beyond the driver; TKR_CODE_WRONG_STATE if Tukor is open already, which it then stays.
 * Lifetime: nothing in `config` is kept.
 */
TKR_API bool tkr_open_(tkr_site site, const tkr_config *config);
#define tkr_open(...) tkr_open_(TKR_HERE, __VA_ARGS__)

/**
 * Ends the last frame and starts the next: shows the picture, polls input, moves the clock on,
 * makes the screen the target and clears it. While the window is minimised, it waits.
 *
 * Returns false, from then on, once the window is closed, tkr_quit is called or TUKOR_FRAMES have
 * run. Attached to the application's context, it never swaps, polls or clears.
 *
 * Errors: TKR_CODE_FILE_ACCESS if TUKOR_SCREENSHOT cannot be written.
 */
TKR_API bool tkr_frame_(tkr_site site);
#define tkr_frame() tkr_frame_(TKR_HERE)

/**
 * Makes the next tkr_frame return false.
 *
 * Errors: none.
 */
TKR_API void tkr_quit_(tkr_site site);
#define tkr_quit() tkr_quit_(TKR_HERE)

/**
 * Frees everything and makes every handle stale. tkr_open may follow.
 *
 * Returns an exit status: 1 if an error (or, under TUKOR_STRICT=1, a warning) was reported since
 * the last tkr_close, else 0. While reloading is on, a fault in a shader or an image stops counting
 * once a save has mended it.
 *
 * Errors: TKR_CODE_FILE_ACCESS if TUKOR_SCREENSHOT cannot be written; TKR_CODE_WRONG_STATE from
 * inside any callback.
 */
TKR_API int tkr_close_(tkr_site site);
#define tkr_close() tkr_close_(TKR_HERE)

/**
 * Tells whether tkr_open has succeeded and tkr_close has not followed.
 *
 * Errors: none.
 */
TKR_API bool tkr_is_open(void);

/**
 * Sets the colour to which tkr_frame clears the screen; at first it is opaque black. Before the
 * first tkr_frame, it also clears the screen at once.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if a number is not finite.
 */
TKR_API void tkr_set_clear_color_(tkr_site site, float red, float green, float blue, float alpha);
#define tkr_set_clear_color(...) tkr_set_clear_color_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the colour to which tkr_frame clears the screen. It is opaque black while Tukor is not
 * open.
 *
 * Errors: none.
 */
TKR_API vec4s tkr_get_clear_color(void);

/**
 * Returns the seconds from the first frame to this one: the sum of the time steps between them.
 *
 * Errors: none; 0 while Tukor is not open.
 */
TKR_API double tkr_get_time(void);

/**
 * Returns the seconds from the last frame to this one, at most 0.25, so that a pause does not
 * throw things across the scene. It is 1/60 in the first frame, and in every frame of a run that
 * is headless or has TUKOR_FRAMES set.
 *
 * Errors: none; 0 before the first frame.
 */
TKR_API float tkr_get_time_step(void);

/**
 * Returns how many frames tkr_frame has started: 1 in the first.
 *
 * Errors: none; 0 while Tukor is not open.
 */
TKR_API uint64_t tkr_get_frame_count(void);

/**
 * Returns the screen's size in the pixels that tkr_read_pixels and the cursor count.
 *
 * Errors: none; 0 by 0 while Tukor is not open.
 */
TKR_API tkr_size tkr_get_screen_size(void);

/**
 * Returns the pixels to one unit of the window's size, such as 2 on a high-density monitor. Scale
 * text and lines by it. It is 1 without a window.
 *
 * Errors: none.
 */
TKR_API float tkr_get_pixel_ratio(void);

/**
 * Asks for a new size, in the units of tkr_config. It shows from the next frame at the earliest,
 * and a window manager may refuse it. Attached to the application's context, it does nothing.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless both are positive; TKR_CODE_LIMIT.
 */
TKR_API void tkr_set_window_size_(tkr_site site, int width, int height);
#define tkr_set_window_size(...) tkr_set_window_size_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the window's title, in UTF-8. Without a window it does nothing.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 * Lifetime: the text is copied.
 */
TKR_API void tkr_set_window_title_(tkr_site site, const char *title);
#define tkr_set_window_title(...) tkr_set_window_title_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether the context is OpenGL ES or WebGL2 rather than desktop OpenGL.
 *
 * Errors: none; false while Tukor is not open.
 */
TKR_API bool tkr_gl_is_es(void);

/**
 * Returns the version of the library that is running, such as "1.2.3".
 *
 * Errors: none.
 * Lifetime: the text is static.
 */
TKR_API const char *tkr_get_version(void);

TKR_END_DECLS

#endif
