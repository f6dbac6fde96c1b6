/** @file
 * Where draws go: render targets and viewports; clearing them and reading them back.
 *
 *     tkr_target mirror = tkr_target_new(&(tkr_target_desc){.width = 512, .height = 256});
 *     tkr_set(glass, "colorTexture", tkr_target_get_color(mirror, 0));
 *     ...
 *     tkr_target_begin(mirror);
 *     tkr_draw(scene, rear_camera);
 *     tkr_target_end();
 *
 * Targets and viewports nest, up to 32 deep. Give every begin its end, even if it failed: what is
 * drawn in between is then dropped. A target's textures have `v = 0` at the bottom;
 * tkr_geometry_fullscreen and tkr_geometry_target_quad show them upright.
 */
#ifndef TUKOR_TARGET_H
#define TUKOR_TARGET_H

#include <tukor/math.h>
#include <tukor/texture.h>

TKR_BEGIN_DECLS

/** The most colour textures that a target can have. Every driver allows at least 4. */
#define TKR_MAX_TARGET_COLORS 8

/** A target to make. All zero follows the window, with RGBA8 colour, depth and stencil. */
typedef struct tkr_target_desc {
    int width;   ///< In pixels. With both sizes zero, the target follows the window's size.
    int height;  ///< In pixels.
    float scale; ///< The share of the window's width and height that it follows; zero means 1.
    /// The format for each fragment output, by location. The first is RGBA8 by default, or
    /// TKR_FORMAT_NONE for depth alone. The list ends at the next one left zero.
    tkr_format colors[TKR_MAX_TARGET_COLORS];
    tkr_format depth;      ///< TKR_FORMAT_DEPTH24_STENCIL8 by default; may be TKR_FORMAT_NONE.
    tkr_texture_kind kind; ///< 2D, cube or array.
    int layers;            ///< Of an array.
    int samples;           ///< Above 1 smooths edges. Cut down to what the driver has.
    vec4s clear_color;     ///< What tkr_target_begin fills with; transparent black by default.
    tkr_texture_options options; ///< For the colour textures: clamped, with no mipmaps, by default.
} tkr_target_desc;

/** How to begin drawing into a target. */
typedef struct tkr_begin_options {
    int layer; ///< The layer of an array, or the face of a cube: 0 to 5 for +x -x +y -y +z -z.
    bool keep; ///< Draws over what it holds, with no clearing.
} tkr_begin_options;

/** What a target is. Its textures tell their own formats. */
typedef struct tkr_target_info {
    int width;       ///< In pixels, at present.
    int height;      ///< In pixels, at present.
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
 * Makes a target, cleared. NULL means the defaults.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_LIMIT if it is too large or has too many colours for the
 * driver; TKR_CODE_UNSUPPORTED if the driver cannot draw into such formats.
 */
TKR_API tkr_target tkr_target_new_(tkr_site site, const tkr_target_desc *desc);
#define tkr_target_new(...) tkr_target_new_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether this driver can draw into a format. OpenGL ES and WebGL may lack the float ones.
 *
 * Errors: none; what is no format gives false.
 */
TKR_API bool tkr_target_supports_(tkr_site site, tkr_format format);
#define tkr_target_supports(...) tkr_target_supports_(TKR_HERE, __VA_ARGS__)

/**
 * Gives a target a fixed size, and clears it if that is new. Its texture handles stay valid.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_LIMIT; TKR_CODE_WRONG_STATE between its begin and end.
 */
TKR_API bool tkr_target_resize_(tkr_site site, tkr_target target, int width, int height);
#define tkr_target_resize(...) tkr_target_resize_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the texture that fragment output `index` goes to. Multisampling is resolved and mipmaps
 * are made with no call of yours. Sampling it while drawing into it is TKR_CODE_FEEDBACK_LOOP.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the target has no such texture.
 * Lifetime: the handle is the target's. tkr_destroy leaves it alone, and it goes stale with the
 * target, though materials that hold it keep the picture.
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
 * The same as tkr_target_get_color, but the handle becomes yours: bake a picture, take it, and
 * destroy the target.
 *
 * Errors: those of tkr_target_get_color.
 * Lifetime: the handle lasts until you destroy it.
 */
TKR_API tkr_texture tkr_target_take_color_(tkr_site site, tkr_target target, int index);
#define tkr_target_take_color(...) tkr_target_take_color_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a target.
 *
 * Errors: a bad handle gives all zero.
 */
TKR_API tkr_target_info tkr_target_get_info_(tkr_site site, tkr_target target);
#define tkr_target_get_info(...) tkr_target_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the OpenGL framebuffer of a layer or face; a 2D target has only layer 0. Use raw
 * OpenGL on it between a begin and its end, so that its textures are brought up to date.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such layer, and then 0.
 * Lifetime: the name lasts until the target is destroyed.
 */
TKR_API uint32_t tkr_target_get_gl_name_(tkr_site site, tkr_target target, int layer);
#define tkr_target_get_gl_name(...) tkr_target_get_gl_name_(TKR_HERE, __VA_ARGS__)

/**
 * Clears a target and sends draws to it, until tkr_target_end.
 *
 * Errors: TKR_CODE_LIMIT if begins nest too deep. tkr_frame ends what was left begun, with a
 * TKR_CODE_WRONG_STATE warning.
 */
TKR_API bool tkr_target_begin_(tkr_site site, tkr_target target);
#define tkr_target_begin(...) tkr_target_begin_(TKR_HERE, __VA_ARGS__)

/**
 * The same for one cube face or array layer, or with no clearing. NULL means the defaults.
 *
 * Errors: those of tkr_target_begin; TKR_CODE_BAD_ARGUMENT if there is no such layer.
 */
TKR_API bool tkr_target_begin_with_(tkr_site site, tkr_target target,
                                    const tkr_begin_options *options);
#define tkr_target_begin_with(...) tkr_target_begin_with_(TKR_HERE, __VA_ARGS__)

/** How a camera must look to draw one face of a cube map. */
typedef struct tkr_cube_view {
    vec3s forward; ///< Towards the middle of the face.
    vec3s up;      ///< Mostly -y, as OpenGL lays cube maps out.
} tkr_cube_view;

/**
 * Returns the view for a face, 0 to 5. Give the camera a field of view of 90 degrees.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such face; the view is then that of face 0.
 */
TKR_API tkr_cube_view tkr_cube_face_view_(tkr_site site, int face);
#define tkr_cube_face_view(...) tkr_cube_face_view_(TKR_HERE, __VA_ARGS__)

/**
 * Goes back to the framebuffer and the viewport from before the latest tkr_target_begin.
 *
 * Errors: TKR_CODE_WRONG_STATE if no target is begun, or if a viewport inside it is not ended.
 */
TKR_API void tkr_target_end_(tkr_site site);
#define tkr_target_end() tkr_target_end_(TKR_HERE)

/**
 * Confines draws and clears to a part of the present viewport, until tkr_viewport_end: for a split
 * screen, a rear-view mirror or a tile of a shadow atlas. Cameras take its aspect. It clears
 * nothing, and it may stick out.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a negative size or numbers beyond 65,536; those of
 * tkr_target_begin.
 */
TKR_API bool tkr_viewport_begin_(tkr_site site, tkr_rect area);
#define tkr_viewport_begin(...) tkr_viewport_begin_(TKR_HERE, __VA_ARGS__)

/**
 * Goes back to the viewport from before the latest tkr_viewport_begin.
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
 * test have no say in it. Integer textures take the colour rounded.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the colour is not finite.
 */
TKR_API void tkr_clear_(tkr_site site, vec4s color);
#define tkr_clear(...) tkr_clear_(TKR_HERE, __VA_ARGS__)

/**
 * Resets the viewport's depth and stencil alone, so that what comes next is drawn in front.
 *
 * Errors: none.
 */
TKR_API void tkr_clear_depth_(tkr_site site);
#define tkr_clear_depth() tkr_clear_depth_(TKR_HERE)

/**
 * Reads what this frame has drawn so far, from the first colour of the target that is begun, or
 * else from the screen. `rgba` takes four bytes a pixel. The origin and the first row are at the
 * top, whatever the viewport is.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the rectangle sticks out or `rgba` is NULL;
 * TKR_CODE_WRONG_STATE if the target has no colour, or holds integers.
 */
TKR_API bool tkr_read_pixels_(tkr_site site, int x, int y, int width, int height, uint8_t *rgba);
#define tkr_read_pixels(...) tkr_read_pixels_(TKR_HERE, __VA_ARGS__)

/**
 * The same as four floats a pixel, which a float target does not cut off at 0 and 1. For its other
 * textures, see tkr_texture_read_floats.
 *
 * Errors: those of tkr_read_pixels.
 */
TKR_API bool tkr_read_floats_(tkr_site site, int x, int y, int width, int height, float *rgba);
#define tkr_read_floats(...) tkr_read_floats_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
