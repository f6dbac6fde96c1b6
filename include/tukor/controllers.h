/** @file
 * Controllers, which move a camera. A controller is a struct that you keep in your own program. A
 * field that is zero gets its default, and you may change any field at any time. Call the
 * controller's update function once in each frame, before you draw:
 *
 *     tkr_orbit orbit = {.distance = 8, .pitch = 0.4f};
 *     while (tkr_frame()) {
 *         tkr_orbit_update(&orbit, camera);
 *         tkr_draw(scene, camera);
 *     }
 *
 * A controller sets the camera's position and rotation. So if the camera has a parent, the
 * controller works relative to that parent.
 */
#ifndef TUKOR_CONTROLLERS_H
#define TUKOR_CONTROLLERS_H

#include <tukor/handle.h>
#include <tukor/input.h>

TKR_BEGIN_DECLS

/**
 * Moves the camera around a target. Dragging turns the camera, and dragging with the right or
 * middle button moves the target. The wheel or a pinch zooms: it changes the distance, or the
 * height of an orthographic camera's view.
 */
typedef struct tkr_orbit {
    vec3s target;       ///< The point that stays in the middle of the view.
    float distance;     ///< The distance from the target. Default: 5.
    float yaw;          ///< The angle about y: 0 is on the +z side, and pi/2 on the +x side.
    float pitch;        ///< The angle above the horizon. It stops at the poles.
    float min_distance; ///< The nearest that the wheel can zoom. Default: the near plane.
    float max_distance; ///< The furthest that the wheel can zoom. Default: the far plane.
    float sensitivity;  ///< The angle for a drag across the viewport's height. Default: pi.
    tkr_button button;  ///< The button that turns the camera. Default: the left button.
    bool ignore_input;  ///< If true, only these fields move the camera.
} tkr_orbit;

/**
 * Reads this frame's mouse input, and places the camera.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, an unknown button, a number that is not finite, or
 * distances that are negative or in the wrong order.
 */
TKR_API void tkr_orbit_update_(tkr_site site, tkr_orbit *orbit, tkr_camera camera);
#define tkr_orbit_update(...) tkr_orbit_update_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the target and the distance so that the whole box is in view from every side, and places the
 * camera. The lens does not change, except for the height of an orthographic camera.
 *
 * Errors: as tkr_orbit_update; TKR_CODE_BAD_ARGUMENT if the box is not finite.
 */
TKR_API void tkr_orbit_fit_(tkr_site site, tkr_orbit *orbit, tkr_camera camera, vec3s min,
                            vec3s max);
#define tkr_orbit_fit(...) tkr_orbit_fit_(TKR_HERE, __VA_ARGS__)

/**
 * Flies the camera, starting from its current position. W, A, S and D move it, E and Q move it up
 * and down, Shift makes it four times as fast, and dragging looks around. It uses real time, so you
 * can fly through a paused scene.
 */
typedef struct tkr_fly {
    float speed;       ///< In units per second. Default: 5.
    float sensitivity; ///< The angle for a drag across the viewport's height. Default: pi/2.
    tkr_button button; ///< The button that looks around. Default: the left button.
    bool always_look;  ///< Looks around without a button. Use it with tkr_set_cursor_captured.
} tkr_fly;

/**
 * Reads this frame's key and mouse input, and moves the camera. If the controller is NULL, the
 * defaults are used.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for an unknown button or a number that is not finite.
 */
TKR_API void tkr_fly_update_(tkr_site site, const tkr_fly *fly, tkr_camera camera);
#define tkr_fly_update(...) tkr_fly_update_(TKR_HERE, __VA_ARGS__)

/**
 * Follows an object from behind and looks at it, as in a racing game or a third-person game. The
 * camera moves in the same way at any frame rate.
 */
typedef struct tkr_chase {
    tkr_object target; ///< The object to follow.
    /// Where the camera wants to be, seen from the target: to its right, above it and behind it.
    /// The target's scale does not count. Default: (0, 2, 6). A model that faces +z needs a
    /// negative z.
    vec3s offset;
    vec3s aim; ///< The point that stays in the middle of the view, measured like `offset`.
    /// How many seconds the camera trails behind its place. Default: 0.25. Use a tiny number for a
    /// rigid camera.
    float lag;
    bool ignore_rotation; ///< The offsets are along the world's axes, however the target turns.
    bool follow_tilt;     ///< The camera also pitches and rolls with the target, as for a plane.
    /// If this is above 0, the camera comes nearer to the aim rather than get behind a collider or
    /// nearer to one than this. Make it larger than the near plane. Triggers, the target and its
    /// transform children do not count, and nothing counts while the aim is inside a collider.
    float clearance;
    uint32_t ignored_layers; ///< Has the bit `1u << n` for each layer n of colliders to ignore.
    /// Set by the first update. Clear it after a teleport, and the camera jumps to its place.
    bool has_started;
    vec3s position; ///< Where the last update put the camera.
    vec3s goal;     ///< Where the camera wanted to be then.
} tkr_chase;

/**
 * Advances by one time step, and places the camera. Call it after you have moved the target.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, a number that is not finite, or a negative lag or
 * clearance.
 */
TKR_API void tkr_chase_update_(tkr_site site, tkr_chase *chase, tkr_camera camera);
#define tkr_chase_update(...) tkr_chase_update_(TKR_HERE, __VA_ARGS__)

/**
 * A smooth curve through points. It is a Catmull-Rom spline, and the points may be unevenly spaced.
 */
typedef struct tkr_path {
    const vec3s *points; ///< Tukor does not copy them. You may change them between calls.
    size_t count;        ///< At least 1.
    bool closed;         ///< The last point leads back to the first.
} tkr_path;

/** A place on a path. */
typedef struct tkr_path_point {
    vec3s position;  ///< Where it is.
    vec3s direction; ///< The forward direction, of length 1. It is -z if the path has no length.
} tkr_path_point;

/**
 * Returns the length of the curve.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, for a path with no points, or for a point that is not
 * finite. The result is then 0.
 */
TKR_API float tkr_path_get_length_(tkr_site site, const tkr_path *path);
#define tkr_path_get_length(...) tkr_path_get_length_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the place at `distance` along the curve, so equal steps give a constant speed. A closed
 * path repeats in both directions, and an open path stops at its ends. Each call measures the whole
 * path.
 *
 * Errors: as tkr_path_get_length; TKR_CODE_BAD_ARGUMENT if the distance is not finite.
 */
TKR_API tkr_path_point tkr_path_sample_(tkr_site site, const tkr_path *path, float distance);
#define tkr_path_sample(...) tkr_path_sample_(TKR_HERE, __VA_ARGS__)

/** Moves a camera along a path. */
typedef struct tkr_follow {
    tkr_path path;   ///< The path to follow.
    float speed;     ///< In units per second. A negative speed moves backwards.
    float distance;  ///< How far along the path the camera is.
    bool has_target; ///< If true, the camera looks at `target` instead of forwards.
    vec3s target;    ///< The point that stays in the middle of the view.
} tkr_follow;

/**
 * Advances by one time step, and places the camera. Returns false when the camera has reached an
 * end of an open path.
 *
 * Errors: as tkr_path_sample. The result is then false.
 */
TKR_API bool tkr_follow_update_(tkr_site site, tkr_follow *follow, tkr_camera camera);
#define tkr_follow_update(...) tkr_follow_update_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
