/** @file
 * Looking inside a draw: why an object cannot be seen, and what value an expression has in a
 * fragment shader.
 *
 * The calls that answer these questions draw into a hidden target of the size of the current
 * viewport, so they are slow. They leave the picture and the statistics as they were. They draw
 * every mesh at its finest level of detail.
 */
#ifndef TUKOR_EXPLAIN_H
#define TUKOR_EXPLAIN_H

#include <tukor/reflect.h>

TKR_BEGIN_DECLS

/** Why an object leaves no pixel. */
typedef enum tkr_reason {
    TKR_REASON_UNKNOWN,          ///< The call failed.
    TKR_REASON_VISIBLE,          ///< It does leave pixels.
    TKR_REASON_NO_MESH,          ///< It has nothing to draw.
    TKR_REASON_HIDDEN,           ///< It, or a parent, was hidden with tkr_object_set_visible.
    TKR_REASON_SKIPPED_LAYER,    ///< The camera does not draw its layer.
    TKR_REASON_BEHIND_CAMERA,    ///< Every vertex is behind the camera.
    TKR_REASON_OUTSIDE_VIEW,     ///< It is beside, above or below the view.
    TKR_REASON_TOO_NEAR,         ///< It is nearer than the near plane.
    TKR_REASON_TOO_FAR,          ///< It is beyond the far plane.
    TKR_REASON_ZERO_SCALE,       ///< It, or a parent, has a scale of zero.
    TKR_REASON_NAN,              ///< A shader gives a position or a colour that is not a number.
    TKR_REASON_NO_AREA,          ///< It covers the centre of no pixel.
    TKR_REASON_FACES_CULLED,     ///< The material culls every face that is in view.
    TKR_REASON_DISCARDED,        ///< The fragment shader discards every fragment.
    TKR_REASON_COVERED,          ///< It is hidden behind something else.
    TKR_REASON_FAILED_TEST,      ///< Every fragment fails the material's depth or stencil test.
    TKR_REASON_TRANSPARENT,      ///< Its alpha is zero, or its material writes no colour.
    TKR_REASON_BACKGROUND_COLOR, ///< It has the colour of what is behind it.
} tkr_reason;

/** What tkr_explain found out. */
typedef struct tkr_explanation {
    tkr_reason reason; ///< The first reason on the way from the object to its pixels.
    tkr_object cover;  ///< For TKR_REASON_COVERED, the object in front, if that is an object.
    char text[512];    ///< The same in a sentence, with what to try. Its wording may change.
} tkr_explanation;

/**
 * Finds out why an object leaves no pixel when its scene is drawn with this camera:
 * `puts(tkr_explain(ship, camera).text)`. The camera may be an empty handle. An object that has no
 * mesh, such as the root of a model, stands for all of its transform children.
 *
 * Errors: those of tkr_draw; TKR_CODE_UNSUPPORTED if Tukor cannot add its test code to a shader.
 */
TKR_API tkr_explanation tkr_explain_(tkr_site site, tkr_object object, tkr_camera camera);
#define tkr_explain(...) tkr_explain_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_explain, for a draw that has any extras.
 *
 * Errors: those of tkr_explain.
 */
TKR_API tkr_explanation tkr_explain_with_(tkr_site site, tkr_object object,
                                          const tkr_provider *extra, size_t count);
#define tkr_explain_with(...) tkr_explain_with_(TKR_HERE, __VA_ARGS__)

/** A value for `pass` in tkr_watch: the last time that the shader comes to the line. */
#define TKR_LAST_PASS (-1)

/** An expression to show, and the place in a fragment shader where it is evaluated. */
typedef struct tkr_watch {
    /// The fragment shader or a file that it includes. The end of the path is enough. NULL means
    /// the fragment shader.
    const char *file;
    int line;               ///< The value is taken just before the statement on this line.
    const char *expression; ///< GLSL of type float, int, uint or bool, or a vector of those.
    /// If the shader comes to the line several times, as in a loop, the time that counts. 0 and 1
    /// both mean the first. It may be TKR_LAST_PASS.
    int pass;
} tkr_watch;

/**
 * Makes the program draw the value of an expression in place of its colour, until you pass NULL. No
 * file is changed, and the watch stays after a reload.
 *
 * A number from 0 to 1 is drawn from black to white, and a vector's x, y and z as red, green and
 * blue. NaN is drawn as magenta stripes, infinity as cyan stripes, and a pixel that does not come
 * to the line as dark blue stripes. A `discard` after the line has no effect.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such file, or the line is in no function;
 * TKR_CODE_SHADER_COMPILE if the expression is wrong. The program then stays as it was.
 * Lifetime: the strings are copied.
 */
TKR_API bool tkr_program_set_watch_(tkr_site site, tkr_program program, const tkr_watch *watch);
#define tkr_program_set_watch(...) tkr_program_set_watch_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the program's watch. Its expression is NULL if there is none.
 *
 * Errors: only a bad handle.
 * Lifetime: the strings last until tkr_close.
 */
TKR_API tkr_watch tkr_program_get_watch_(tkr_site site, tkr_program program);
#define tkr_program_get_watch(...) tkr_program_get_watch_(TKR_HERE, __VA_ARGS__)

/** The value of a watched expression at one pixel. */
typedef struct tkr_watch_value {
    int count;         ///< From 1 to 4; or 0 if no watched line was reached at that pixel.
    tkr_scalar scalar; ///< The type of the numbers in the shader.
    double numbers[4]; ///< Exactly as the shader had them. A bool is 0 or 1.
    bool has_nan;      ///< One of them is not a number.
    bool has_infinity; ///< One of them is infinite.
    char text[128];    ///< For people: "vec2(0.5, NaN)".
} tkr_watch_value;

/**
 * Reads the exact value that `tkr_draw(drawable, camera)` would show for a watch, at a pixel that
 * is counted from the top left of the current viewport. The camera may be an empty handle.
 *
 * Errors: those of tkr_explain; TKR_CODE_BAD_ARGUMENT if the pixel is outside the viewport.
 */
TKR_API tkr_watch_value tkr_read_watch_(tkr_site site, tkr_id drawable, tkr_camera camera, int x,
                                        int y);
#define tkr_read_watch(drawable, ...) tkr_read_watch_(TKR_HERE, (drawable).provider_id, __VA_ARGS__)

/**
 * Like tkr_read_watch, for a draw that has any extras.
 *
 * Errors: those of tkr_read_watch.
 */
TKR_API tkr_watch_value tkr_read_watch_with_(tkr_site site, tkr_id drawable,
                                             const tkr_provider *extra, size_t count, int x, int y);
#define tkr_read_watch_with(drawable, ...) \
    tkr_read_watch_with_(TKR_HERE, (drawable).provider_id, __VA_ARGS__)

TKR_END_DECLS

#endif
