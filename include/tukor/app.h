/** @file
 * Opening and closing Tukor, the frame loop, the clock and the window.
 *
 *     tkr_open(NULL);
 *     while (tkr_frame())
 *         tkr_draw(scene, camera);
 *     return tkr_close();
 *
 * Make every call from the thread that called tkr_open. If you open a window, this must be the main
 * thread.
 */
#ifndef TUKOR_APP_H
#define TUKOR_APP_H

#include <tukor/api.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A setting that is on, off, or chosen by Tukor. */
typedef enum tkr_toggle {
    TKR_TOGGLE_DEFAULT, ///< The default that the setting's description gives.
    TKR_TOGGLE_ON,      ///< On.
    TKR_TOGGLE_OFF,     ///< Off.
} tkr_toggle;

/** An OpenGL function of any type. */
typedef void (*tkr_gl_function)(void);

/** Finds an OpenGL function by name, as glfwGetProcAddress and eglGetProcAddress do. */
typedef tkr_gl_function (*tkr_gl_loader)(const char *name);

/** The settings for tkr_open. A field that is zero gets its default. */
typedef struct tkr_config {
    const char *title; ///< The window's title, in UTF-8. Default: "Tukor".
    /// Default: 960. The window's width in pixels is this times tkr_get_pixel_ratio.
    int width;
    int height;              ///< Default: 540.
    bool headless;           ///< Draws off screen, with no window and no need for a display.
    bool row_vectors;        ///< The application's shaders multiply `v * M`.
    bool fixed_size;         ///< The user cannot resize the window.
    int samples;             ///< Samples per pixel, up to the driver's limit. Default: 1.
    tkr_toggle vsync;        ///< Waits for the monitor. Default: on, unless TUKOR_FRAMES is set.
    tkr_toggle reload;       ///< Reloads files when they change. Default: on in a window.
    tkr_gl_loader gl_loader; ///< If set, Tukor uses the current context and creates none.
    /// The program promises to make no OpenGL call of its own, which makes separate draws and text
    /// cheaper. If it calls OpenGL through <tukor/gl.h> all the same, it gets a note and the right
    /// picture.
    bool no_raw_gl;
    /// Supplies the uniforms and attributes of shaders from tutorials, such as `model`, `u_mvp` and
    /// `aPos`, without aliases. A value that you set under the shader's own name wins.
    bool common_names;
} tkr_config;

/** A size in pixels. */
typedef struct tkr_size {
    int width;  ///< At least 1 while Tukor is open.
    int height; ///< At least 1 while Tukor is open.
} tkr_size;

/**
 * Opens a window or a headless context (one with no window), or attaches to the application's own
 * context. `config` may be NULL. The screen is cleared, and you can draw at once.
 *
 * You do not need to test the result. If this call fails, later calls do nothing, tkr_frame returns
 * false and tkr_close returns nonzero.
 *
 * Errors: TKR_CODE_NO_DISPLAY; TKR_CODE_NO_CONTEXT without OpenGL 3.3 or ES 3.0;
 * TKR_CODE_BAD_ENVIRONMENT, also for a bad line in the file that TUKOR_INPUT names;
 * TKR_CODE_BAD_ARGUMENT for a negative number; TKR_CODE_LIMIT for a size that is too large for the
 * driver; TKR_CODE_WRONG_STATE if Tukor is already open, and it then stays open.
 * Lifetime: Tukor keeps no pointer into `config`.
 */
TKR_API bool tkr_open_(tkr_site site, const tkr_config *config);
#define tkr_open(...) tkr_open_(TKR_HERE, __VA_ARGS__)

/**
 * Ends the previous frame and starts the next one. It shows the picture, reads the input, advances
 * the clock, directs drawing to the screen and clears the screen. While the window is minimised, it
 * waits.
 *
 * It returns false after the window was closed, tkr_quit was called, or TUKOR_FRAMES frames have
 * run. All later calls return false too. If Tukor is attached to the application's context, this
 * call never swaps buffers, polls events or clears.
 *
 * Errors: TKR_CODE_FILE_ACCESS if TUKOR_SCREENSHOT cannot be written.
 */
TKR_API bool tkr_frame_(tkr_site site);
#define tkr_frame() tkr_frame_(TKR_HERE)

/**
 * Shows what you have drawn, and clears the screen, without starting a frame. Use it for a loading
 * screen: draw the progress, call this, and load some more. The clock and the frame count stand
 * still, and input waits for the next tkr_frame. So TUKOR_FRAMES and TUKOR_INPUT mean the same
 * however long the loading takes.
 *
 * It returns false if the user wants to quit. The next tkr_frame then returns false too.
 *
 * Errors: TKR_CODE_WRONG_STATE from an extension's callback.
 */
TKR_API bool tkr_show_loading_screen_(tkr_site site);
#define tkr_show_loading_screen() tkr_show_loading_screen_(TKR_HERE)

/**
 * Makes the next tkr_frame return false.
 *
 * Errors: none.
 */
TKR_API void tkr_quit_(tkr_site site);
#define tkr_quit() tkr_quit_(TKR_HERE)

/**
 * Frees everything and makes every handle stale. You may call tkr_open again afterwards.
 *
 * Returns an exit status for `main`. It is 1 if an error was reported since the last tkr_close, and
 * 0 otherwise. With TUKOR_STRICT=1, a warning counts as an error. While reloading is on, a mistake
 * in a shader or an image no longer counts after you have saved a corrected file.
 *
 * Errors: TKR_CODE_FILE_ACCESS if TUKOR_SCREENSHOT cannot be written; TKR_CODE_WRONG_STATE from
 * inside any callback.
 */
TKR_API int tkr_close_(tkr_site site);
#define tkr_close() tkr_close_(TKR_HERE)

/**
 * Tells whether Tukor is open: tkr_open has succeeded, and tkr_close has not been called since.
 *
 * Errors: none.
 */
TKR_API bool tkr_is_open(void);

/**
 * Sets the colour to which tkr_frame clears the screen. The initial colour is opaque black. If you
 * call this before the first tkr_frame, it also clears the screen at once.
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
 * Returns the time in seconds from the first frame to this one. It is the sum of the time steps
 * between them, so it follows the time scale and stands still during a pause.
 *
 * Errors: none. It returns 0 while Tukor is not open.
 */
TKR_API double tkr_get_time(void);

/**
 * Returns the time in seconds from the previous frame to this one. It is at most 0.25, so that
 * objects do not jump across the scene after a pause. It is 1/60 in the first frame, and in every
 * frame of a run that is headless or has TUKOR_FRAMES set. It is then multiplied by the time scale,
 * and it is 0 during a pause.
 *
 * Errors: none. It returns 0 before the first frame.
 */
TKR_API float tkr_get_time_step(void);

/**
 * Like tkr_get_time, but it ignores the time scale and pauses. Use it for menus.
 *
 * Errors: none. It returns 0 while Tukor is not open.
 */
TKR_API double tkr_get_real_time(void);

/**
 * Like tkr_get_time_step, but it ignores the time scale and pauses.
 *
 * Errors: none. It returns 0 before the first frame.
 */
TKR_API float tkr_get_real_time_step(void);

/**
 * Sets how fast time runs, from the next frame on: 0.5 is slow motion, and 1 is the initial speed.
 * Update callbacks, systems, animations and `scene.time` all follow it.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless the scale is between 0 and 1000.
 */
TKR_API void tkr_set_time_scale_(tkr_site site, float scale);
#define tkr_set_time_scale(...) tkr_set_time_scale_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the time scale. A pause does not change it.
 *
 * Errors: none. It returns 1 while Tukor is not open.
 */
TKR_API float tkr_get_time_scale(void);

/**
 * Stops time from the next frame on, or lets it run again. During a pause, tkr_scene_update still
 * runs your callbacks and systems, with a time step of 0.
 *
 * Errors: none.
 */
TKR_API void tkr_set_paused_(tkr_site site, bool paused);
#define tkr_set_paused(...) tkr_set_paused_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what tkr_set_paused last set.
 *
 * Errors: none. It returns false while Tukor is not open.
 */
TKR_API bool tkr_is_paused(void);

/**
 * Cuts time into steps of equal length, so that a simulation gives the same results at any frame
 * rate. Set the first two fields, or leave them zero. Tukor writes the others.
 *
 *     tkr_fixed_step physics = {.rate = 120};
 *     while (tkr_frame()) {
 *         while (tkr_fixed_step_next(&physics))
 *             tkr_scene_update(scene);
 *         tkr_draw(scene, camera);
 *     }
 */
typedef struct tkr_fixed_step {
    float rate; ///< Steps in a second, at most 10,000. Default: 60.
    /// The most steps in one frame. The time of further steps is dropped, so on a slow computer the
    /// game slows down and does not freeze. Default: no limit but that of the time step, 0.25 s.
    int max_steps;
    /// After the loop: how far the frame is between the last step and the next, from 0 to 1. For
    /// smooth motion, mix the last two positions by this fraction when you draw.
    double fraction;
    double time;    ///< The time at which the latest step started.
    uint64_t count; ///< How many steps there have been.
    uint64_t frame; ///< The frame whose time was last taken.
} tkr_fixed_step;

/**
 * Returns true if another step is due in this frame. Call it in a loop, once in each frame. Inside
 * the loop, tkr_get_time, tkr_get_time_step and tkr_scene_update use the fixed step's time. A frame
 * may have no step or several, so test for key presses outside the loop.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, or a number that is out of its range.
 */
TKR_API bool tkr_fixed_step_next_(tkr_site site, tkr_fixed_step *fixed);
#define tkr_fixed_step_next(...) tkr_fixed_step_next_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many frames tkr_frame has started. In the first frame, that is 1.
 *
 * Errors: none. It returns 0 while Tukor is not open.
 */
TKR_API uint64_t tkr_get_frame_count(void);

/**
 * Returns the screen's size in pixels. tkr_read_pixels and the cursor use the same pixels.
 *
 * Errors: none. It returns 0 by 0 while Tukor is not open.
 */
TKR_API tkr_size tkr_get_screen_size(void);

/**
 * Returns the number of pixels in one unit of the window's size, such as 2 on a high-density
 * monitor. Use it to scale your own text and lines. It is 1 if there is no window.
 *
 * Errors: none.
 */
TKR_API float tkr_get_pixel_ratio(void);

/**
 * Asks for a new window size, in the same units as the size in tkr_config. The size changes in the
 * next frame at the earliest, and the window manager may refuse the change. If Tukor is attached to
 * the application's context, or TUKOR_SIZE or a replay sets the size, this does nothing.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless both numbers are positive; TKR_CODE_LIMIT.
 */
TKR_API void tkr_set_window_size_(tkr_site site, int width, int height);
#define tkr_set_window_size(...) tkr_set_window_size_(TKR_HERE, __VA_ARGS__)

/**
 * Makes the window fill its monitor, or gives it back its earlier size. The size changes in the
 * next frame at the earliest. A browser waits for the next click or key press. Without a window,
 * or if TUKOR_SIZE or a replay sets the size, this does nothing.
 *
 * Errors: none.
 */
TKR_API void tkr_set_fullscreen_(tkr_site site, bool fullscreen);
#define tkr_set_fullscreen(...) tkr_set_fullscreen_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether the window fills its monitor in this frame. In a browser, the user can leave full
 * screen at any time.
 *
 * Errors: none.
 */
TKR_API bool tkr_is_fullscreen(void);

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
 * Errors: none. It returns false while Tukor is not open.
 */
TKR_API bool tkr_gl_is_es(void);

/**
 * Returns the version of the library that is running, such as "1.2.3".
 *
 * Errors: none.
 * Lifetime: the text is static.
 */
TKR_API const char *tkr_get_version(void);

/**
 * Makes the arguments of `main` UTF-8, as every path in Tukor is. Call it at the start of `main` if
 * an argument can be a path.
 *
 * Windows gives a program its arguments in the user's code page, which lacks the letters of most
 * other languages. There this call replaces the pointers in `argv`, and sets the console to UTF-8.
 * On other systems it does nothing. Tukor does not need to be open.
 *
 * Errors: none. If `argv` is NULL, it is left alone.
 * Lifetime: the new texts last until the program ends.
 */
TKR_API void tkr_arguments_to_utf8(int argc, char **argv);

TKR_END_DECLS

#endif
