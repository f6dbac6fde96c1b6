/** @file
 * Render targets and viewports, which decide where draws go. This header also has the calls that
 * clear them and read their pixels.
 *
 *     tkr_target mirror = tkr_target_new(&(tkr_target_desc){.width = 512, .height = 256});
 *     tkr_set(glass, "colorTexture", tkr_target_get_color(mirror, 0));
 *     ...
 *     tkr_target_begin(mirror);
 *     tkr_draw(scene, rear_camera);
 *     tkr_target_end();
 *
 * You can nest targets and viewports up to 32 deep. Every begin needs a matching end, even if the
 * begin failed. After a failed begin, nothing is drawn until that end. A target's textures have
 * `v = 0` at the bottom. tkr_geometry_fullscreen and tkr_geometry_target_quad show them upright.
 */
#ifndef TUKOR_TARGET_H
#define TUKOR_TARGET_H

#include <tukor/math.h>
#include <tukor/texture.h>

TKR_BEGIN_DECLS

/** The most colour textures that a target can have. Every driver allows at least 4. */
#define TKR_MAX_TARGET_COLORS 8

/**
 * Describes a target to make. If all fields are zero, the target follows the window's size, and has
 * RGBA8 colour, depth and stencil.
 */
typedef struct tkr_target_desc {
    int width;   ///< In pixels. With both sizes zero, the target follows the window's size.
    int height;  ///< In pixels.
    float scale; ///< The target's size relative to the window that it follows; zero means 1.
    /// The format of each fragment output, by location. The first is RGBA8 by default. Set it to
    /// TKR_FORMAT_NONE for a target that has only depth. After the first, the list ends at an entry
    /// that is zero.
    tkr_format colors[TKR_MAX_TARGET_COLORS];
    tkr_format depth;      ///< TKR_FORMAT_DEPTH24_STENCIL8 by default; may be TKR_FORMAT_NONE.
    tkr_texture_kind kind; ///< 2D, cube or array.
    int layers;            ///< The number of layers, if it is an array.
    int samples;           ///< A number above 1 smooths edges. It is reduced to the driver's limit.
    /// The colour that tkr_target_begin clears to. Default: transparent black.
    vec4s clear_color;
    tkr_texture_options options; ///< For the colour textures: clamped, with no mipmaps, by default.
} tkr_target_desc;

/** How to begin drawing into a target. */
typedef struct tkr_begin_options {
    int layer; ///< The layer of an array, or the face of a cube: 0 to 5 for +x -x +y -y +z -z.
    bool keep; ///< If true, the target is not cleared, so you draw over its contents.
    /// Supplies its values to every draw into the target until the end, as if it were the first of
    /// the draw's extras. It may be empty.
    tkr_provider extra;
    /// The mipmap level to draw into; 0 is the full size. Any other needs a target with mipmaps and
    /// no multisampling, and has a depth buffer that lasts until the end. From then on Tukor does
    /// not make the target's mipmaps again, unless it is resized.
    int level;
} tkr_begin_options;

/** Information about a target. To get the formats, call tkr_texture_get_info for its textures. */
typedef struct tkr_target_info {
    int width;       ///< The current width in pixels.
    int height;      ///< The current height in pixels.
    int layers;      ///< 1 for 2D, and 6 for a cube.
    int samples;     ///< 1 if it is not multisampled.
    int color_count; ///< How many colour textures it has.
    bool has_depth;  ///< Whether it has a depth texture.
} tkr_target_info;

/** A rectangle of pixels, measured from the top left. */
typedef struct tkr_rect {
    int x;      ///< Its left edge.
    int y;      ///< Its top edge.
    int width;  ///< In pixels.
    int height; ///< In pixels.
} tkr_rect;

/**
 * Makes a target and clears it. If `desc` is NULL, the defaults are used.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_LIMIT if it is too large or has too many colours for the
 * driver; TKR_CODE_UNSUPPORTED if the driver cannot draw into such formats.
 */
TKR_API tkr_target tkr_target_new_(tkr_site site, const tkr_target_desc *desc);
#define tkr_target_new(...) tkr_target_new_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether this driver can draw into a format. OpenGL ES and WebGL may not support the float
 * formats.
 *
 * Errors: none. It returns false for a number that is not a format.
 */
TKR_API bool tkr_target_supports_(tkr_site site, tkr_format format);
#define tkr_target_supports(...) tkr_target_supports_(TKR_HERE, __VA_ARGS__)

/**
 * Gives a target a fixed size, and clears it if the size has changed. Its texture handles stay
 * valid.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_LIMIT; TKR_CODE_WRONG_STATE between its begin and end.
 */
TKR_API bool tkr_target_resize_(tkr_site site, tkr_target target, int width, int height);
#define tkr_target_resize(...) tkr_target_resize_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the texture into which fragment output `index` is drawn. Tukor resolves multisampling and
 * makes mipmaps automatically. A draw that samples this texture while it draws into it reports
 * TKR_CODE_FEEDBACK_LOOP.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the target has no such texture.
 * Lifetime: the handle belongs to the target, so tkr_destroy does nothing with it. It becomes stale
 * when the target is destroyed, but materials that hold the texture keep its picture.
 */
TKR_API tkr_texture tkr_target_get_color_(tkr_site site, tkr_target target, int index);
#define tkr_target_get_color(...) tkr_target_get_color_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the depth texture, for a shadow sampler or a plain one.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the target has none.
 * Lifetime: as for tkr_target_get_color.
 */
TKR_API tkr_texture tkr_target_get_depth_(tkr_site site, tkr_target target);
#define tkr_target_get_depth(...) tkr_target_get_depth_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_target_get_color, but the handle then belongs to you. So you can draw a picture once,
 * take the texture, and destroy the target.
 *
 * Errors: those of tkr_target_get_color.
 * Lifetime: the handle lasts until you destroy it.
 */
TKR_API tkr_texture tkr_target_take_color_(tkr_site site, tkr_target target, int index);
#define tkr_target_take_color(...) tkr_target_take_color_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a target.
 *
 * Errors: only a bad handle. The result is then all zero.
 */
TKR_API tkr_target_info tkr_target_get_info_(tkr_site site, tkr_target target);
#define tkr_target_get_info(...) tkr_target_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the OpenGL framebuffer of a layer or face; a 2D target has only layer 0. Draw into it
 * with raw OpenGL only between tkr_target_begin and tkr_target_end, so that Tukor knows that it
 * must update the target's textures.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such layer. The result is then 0.
 * Lifetime: the name lasts until the target is destroyed.
 */
TKR_API uint32_t tkr_target_get_gl_name_(tkr_site site, tkr_target target, int layer);
#define tkr_target_get_gl_name(...) tkr_target_get_gl_name_(TKR_HERE, __VA_ARGS__)

/**
 * Clears a target and directs drawing into it, until tkr_target_end.
 *
 * Errors: TKR_CODE_LIMIT if targets and viewports are nested too deep. If you forget the end,
 * tkr_frame ends the target and warns with TKR_CODE_WRONG_STATE.
 */
TKR_API bool tkr_target_begin_(tkr_site site, tkr_target target);
#define tkr_target_begin(...) tkr_target_begin_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_target_begin, but you can choose a cube face or an array layer, or skip the clearing. If
 * `options` is NULL, the defaults are used.
 *
 * Errors: those of tkr_target_begin; TKR_CODE_BAD_ARGUMENT if there is no such layer or level.
 */
TKR_API bool tkr_target_begin_with_(tkr_site site, tkr_target target,
                                    const tkr_begin_options *options);
#define tkr_target_begin_with(...) tkr_target_begin_with_(TKR_HERE, __VA_ARGS__)

/** How a camera must look to draw one face of a cube map. */
typedef struct tkr_cube_view {
    vec3s forward; ///< Towards the middle of the face.
    vec3s up;      ///< -y for most faces, because of OpenGL's layout of cube maps.
} tkr_cube_view;

/**
 * Returns the view for a face, 0 to 5. Give the camera a field of view of 90 degrees.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such face; the view is then that of face 0.
 */
TKR_API tkr_cube_view tkr_cube_face_view_(tkr_site site, int face);
#define tkr_cube_face_view(...) tkr_cube_face_view_(TKR_HERE, __VA_ARGS__)

/**
 * Restores the framebuffer and the viewport that were in use before the latest tkr_target_begin.
 *
 * Errors: TKR_CODE_WRONG_STATE if no target is begun, or if a viewport inside it is not ended.
 */
TKR_API void tkr_target_end_(tkr_site site);
#define tkr_target_end() tkr_target_end_(TKR_HERE)

/**
 * Limits drawing and clearing to a part of the current viewport, until tkr_viewport_end. Use it for
 * a split screen, a rear-view mirror or a tile of a shadow atlas. Cameras use the aspect ratio of
 * the new viewport. This call clears nothing. The rectangle may extend outside the current
 * viewport.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a negative size or numbers beyond 65,536; those of
 * tkr_target_begin.
 */
TKR_API bool tkr_viewport_begin_(tkr_site site, tkr_rect area);
#define tkr_viewport_begin(...) tkr_viewport_begin_(TKR_HERE, __VA_ARGS__)

/**
 * Restores the viewport that was in use before the latest tkr_viewport_begin.
 *
 * Errors: TKR_CODE_WRONG_STATE if no viewport is begun, or if a target inside it is not ended.
 */
TKR_API void tkr_viewport_end_(tkr_site site);
#define tkr_viewport_end() tkr_viewport_end_(TKR_HERE)

/**
 * Returns the part of the screen or target that draws go to now.
 *
 * Errors: none.
 */
TKR_API tkr_rect tkr_get_viewport_(tkr_site site);
#define tkr_get_viewport() tkr_get_viewport_(TKR_HERE)

/**
 * Fills the viewport with a colour, and resets its depth and stencil. Write masks and the scissor
 * test do not affect this call. Integer textures get the colour rounded to whole numbers.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the colour is not finite.
 */
TKR_API void tkr_clear_(tkr_site site, vec4s color);
#define tkr_clear(...) tkr_clear_(TKR_HERE, __VA_ARGS__)

/**
 * Resets only the depth and the stencil of the viewport, so that whatever you draw next appears in
 * front.
 *
 * Errors: none.
 */
TKR_API void tkr_clear_depth_(tkr_site site);
#define tkr_clear_depth() tkr_clear_depth_(TKR_HERE)

/**
 * Copies a depth texture into the depth buffer of the viewport, so that later draws are hidden by
 * what was drawn into that texture: `tkr_copy_depth(tkr_target_get_depth(gbuffer))`. The formats,
 * sizes and samples may differ. The colours and the stencil stay as they are.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless it is a 2D depth texture; TKR_CODE_FEEDBACK_LOOP.
 */
TKR_API void tkr_copy_depth_(tkr_site site, tkr_texture depth);
#define tkr_copy_depth(...) tkr_copy_depth_(TKR_HERE, __VA_ARGS__)

/**
 * Reads pixels that this frame has drawn so far. It reads the first colour texture of the current
 * target, or the screen if there is no target. `rgba` needs four bytes for each pixel. The origin
 * and the first row are at the top, and the viewport makes no difference.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the rectangle goes outside the picture, or `rgba` is NULL;
 * TKR_CODE_WRONG_STATE if the target has no colour, or holds integers.
 */
TKR_API bool tkr_read_pixels_(tkr_site site, int x, int y, int width, int height, uint8_t *rgba);
#define tkr_read_pixels(...) tkr_read_pixels_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_read_pixels, but gives four floats for each pixel. With a float target, the values are
 * not limited to the range 0 to 1. To read the target's other textures, use
 * tkr_texture_read_floats.
 *
 * Errors: those of tkr_read_pixels.
 */
TKR_API bool tkr_read_floats_(tkr_site site, int x, int y, int width, int height, float *rgba);
#define tkr_read_floats(...) tkr_read_floats_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
