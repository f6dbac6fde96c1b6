/** @file
 * Ways to move a camera. A controller is a struct of your own, in which zero means the default and
 * any field may be changed at any time. Call its update once a frame, before drawing:
 *
 *     tkr_orbit orbit = {.distance = 8, .pitch = 0.4f};
 *     while (tkr_frame()) {
 *         tkr_orbit_update(&orbit, camera);
 *         tkr_draw(scene, camera);
 *     }
 *
 * Controllers set the camera's position and rotation, so they work in the space of its parent.
 */
#ifndef TUKOR_CONTROLLERS_H
#define TUKOR_CONTROLLERS_H

#include <tukor/handle.h>
#include <tukor/input.h>

TKR_BEGIN_DECLS

/**
 * Circles a target. Dragging turns, dragging with the right or middle button moves the target, and
 * the wheel zooms: by the distance, or by an orthographic camera's height.
 */
typedef struct tkr_orbit {
    vec3s target;       ///< The point that stays in the middle.
    float distance;     ///< From the target. Default: 5.
    float yaw;          ///< About y: 0 puts the camera on the +z side, and pi/2 on the +x side.
    float pitch;        ///< Above the horizon. It stops at the poles, where the view stays steady.
    float min_distance; ///< How near the wheel can go. Default: the camera's near plane.
    float max_distance; ///< How far. Default: the camera's far plane.
    float sensitivity;  ///< The angle for a drag across the viewport's height. Default: pi.
    tkr_button button;  ///< The one that turns. Default: the left.
    bool ignore_input;  ///< Only the fields place the camera.
} tkr_orbit;

/**
 * Takes in this frame's mouse input, and places the camera.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, an unknown button, a number that is not finite, or
 * distances that are negative or in the wrong order.
 */
TKR_API void tkr_orbit_update_(tkr_site site, tkr_orbit *orbit, tkr_camera camera);
#define tkr_orbit_update(...) tkr_orbit_update_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the target and the distance so that a box is in view from every side, and places the camera.
 * The lens stays as it is, except for an orthographic camera's height.
 *
 * Errors: as tkr_orbit_update; TKR_CODE_BAD_ARGUMENT if the box is not finite.
 */
TKR_API void tkr_orbit_fit_(tkr_site site, tkr_orbit *orbit, tkr_camera camera, vec3s min,
                            vec3s max);
#define tkr_orbit_fit(...) tkr_orbit_fit_(TKR_HERE, __VA_ARGS__)

/**
 * Flies on from wherever the camera is. W, A, S and D move, E and Q rise and sink, Shift is four
 * times as fast, and dragging looks around.
 */
typedef struct tkr_fly {
    float speed;       ///< In units a second. Default: 5.
    float sensitivity; ///< The angle for a drag across the viewport's height. Default: pi/2.
    tkr_button button; ///< The one that looks around. Default: the left.
    bool always_look;  ///< No button is needed, as suits tkr_set_cursor_captured.
} tkr_fly;

/**
 * Takes in this frame's keys and mouse input, and moves the camera. NULL means the defaults.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for an unknown button or a number that is not finite.
 */
TKR_API void tkr_fly_update_(tkr_site site, const tkr_fly *fly, tkr_camera camera);
#define tkr_fly_update(...) tkr_fly_update_(TKR_HERE, __VA_ARGS__)

/** A smooth curve through points: a Catmull-Rom spline that allows for uneven spacing. */
typedef struct tkr_path {
    const vec3s *points; ///< They stay yours, and may change between calls.
    size_t count;        ///< At least 1.
    bool closed;         ///< The last point leads back to the first.
} tkr_path;

/** A place on a path. */
typedef struct tkr_path_point {
    vec3s position;  ///< Where it is.
    vec3s direction; ///< Onwards, of length 1; -z on a path of no length.
} tkr_path_point;

/**
 * Returns the length of the curve.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, no points or one that is not finite, and then 0.
 */
TKR_API float tkr_path_get_length_(tkr_site site, const tkr_path *path);
#define tkr_path_get_length(...) tkr_path_get_length_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the place that lies `distance` along the curve, so equal steps give a steady speed. A
 * closed path repeats both ways, and an open one stops at its ends. Each call measures the whole
 * path.
 *
 * Errors: as tkr_path_get_length; TKR_CODE_BAD_ARGUMENT if the distance is not finite.
 */
TKR_API tkr_path_point tkr_path_sample_(tkr_site site, const tkr_path *path, float distance);
#define tkr_path_sample(...) tkr_path_sample_(TKR_HERE, __VA_ARGS__)

/** Carries a camera along a path. */
typedef struct tkr_follow {
    tkr_path path;   ///< The way to go.
    float speed;     ///< In units a second. Zero stands still, and a negative one backs up.
    float distance;  ///< How far along the path the camera is.
    bool has_target; ///< It looks at `target`, in place of the way ahead.
    vec3s target;    ///< A point to keep in the middle.
} tkr_follow;

/**
 * Moves on by one time step, and places the camera. Returns false once it has run into an end of
 * an open path.
 *
 * Errors: as tkr_path_sample, and then false.
 */
TKR_API bool tkr_follow_update_(tkr_site site, tkr_follow *follow, tkr_camera camera);
#define tkr_follow_update(...) tkr_follow_update_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
