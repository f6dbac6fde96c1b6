/** @file
 * Cameras. A camera supplies `camera`, gathers from every program, and computes `viewProjMatrix`,
 * `viewProjMatrixInverse`, `viewMatrix`, `projMatrix`, `rayDirMatrix` and `position`.
 *
 * A new camera is at the origin and looks along -z, with +y up. By default, it takes the aspect
 * ratio of the viewport that it draws into.
 */
#ifndef TUKOR_CAMERA_H
#define TUKOR_CAMERA_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A camera's projection. */
typedef struct tkr_lens {
    bool orthographic; ///< True for parallel rays, false for perspective.
    float fov_y;       ///< Perspective: the angle from the bottom of the view to its top.
    float height;      ///< Orthographic: the height of the view, in world units.
    float z_near;      ///< Distance to the near plane. It must be above 0 for perspective.
    float z_far;       ///< Distance to the far plane. It may be INFINITY for perspective.
    float aspect;      ///< Width divided by height. 0 means the viewport's aspect ratio.
} tkr_lens;

/** A ray: a line in the world that starts at a point and has no end. */
typedef struct tkr_ray {
    vec3s origin;    ///< Where it starts.
    vec3s direction; ///< It has length 1 if Tukor made the ray.
} tkr_ray;

/** One of the matrices that a camera computes. */
typedef enum tkr_camera_matrix {
    TKR_CAMERA_VIEW_PROJ,         ///< World to clip space.
    TKR_CAMERA_VIEW_PROJ_INVERSE, ///< Clip space to world.
    TKR_CAMERA_VIEW,              ///< World to camera space.
    TKR_CAMERA_PROJ,              ///< Camera to clip space.
    TKR_CAMERA_RAY_DIR,           ///< Clip position to the direction of its ray in the world.
} tkr_camera_matrix;

/**
 * Makes a perspective camera. If `z_far` is INFINITY, nothing is too far away to be drawn.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless 0 < fov < pi and 0 < near < far.
 */
TKR_API tkr_camera tkr_camera_perspective_(tkr_site site, float fov_y_radians, float z_near,
                                           float z_far);
#define tkr_camera_perspective(...) tkr_camera_perspective_(TKR_HERE, __VA_ARGS__)

/**
 * Makes an orthographic camera, which has parallel rays. Its view is `height` units high. For a 2D
 * scene in the plane z = 0, put the near plane at -1 and the far plane at 1.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless height > 0 and near < far.
 */
TKR_API tkr_camera tkr_camera_orthographic_(tkr_site site, float height, float z_near, float z_far);
#define tkr_camera_orthographic(...) tkr_camera_orthographic_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces the projection.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT as for the constructors, or for NULL or a negative aspect.
 */
TKR_API bool tkr_camera_set_lens_(tkr_site site, tkr_camera camera, const tkr_lens *lens);
#define tkr_camera_set_lens(...) tkr_camera_set_lens_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the projection, as it was set.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_lens tkr_camera_get_lens_(tkr_site site, tkr_camera camera);
#define tkr_camera_get_lens(...) tkr_camera_get_lens_(TKR_HERE, __VA_ARGS__)

/**
 * Puts the camera at `eye` and turns it towards `target`, with +y up. Looking straight up or down
 * works too. For another up direction, pass the result of tkr_rotation_towards to
 * tkr_camera_set_rotation.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the points are equal or not finite.
 */
TKR_API void tkr_camera_look_at_(tkr_site site, tkr_camera camera, vec3s eye, vec3s target);
#define tkr_camera_look_at(...) tkr_camera_look_at_(TKR_HERE, __VA_ARGS__)

/**
 * Moves the camera.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API void tkr_camera_set_position_(tkr_site site, tkr_camera camera, vec3s position);
#define tkr_camera_set_position(...) tkr_camera_set_position_(TKR_HERE, __VA_ARGS__)

/**
 * Turns the camera.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the quaternion is zero or not finite.
 */
TKR_API void tkr_camera_set_rotation_(tkr_site site, tkr_camera camera, versors rotation);
#define tkr_camera_set_rotation(...) tkr_camera_set_rotation_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the position, relative to the parent if there is one.
 *
 * Errors: only a bad handle.
 */
TKR_API vec3s tkr_camera_get_position_(tkr_site site, tkr_camera camera);
#define tkr_camera_get_position(...) tkr_camera_get_position_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the rotation, relative to the parent if there is one.
 *
 * Errors: only a bad handle.
 */
TKR_API versors tkr_camera_get_rotation_(tkr_site site, tkr_camera camera);
#define tkr_camera_get_rotation(...) tkr_camera_get_rotation_(TKR_HERE, __VA_ARGS__)

/**
 * Attaches the camera to an object. The camera's position and rotation are then relative to that
 * object. The object's scale moves the camera, but does not stretch the view. The camera is
 * detached if you pass an empty handle or destroy the object.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_camera_set_parent_(tkr_site site, tkr_camera camera, tkr_object parent);
#define tkr_camera_set_parent(...) tkr_camera_set_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object that the camera is attached to, or an empty handle.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_object tkr_camera_get_parent_(tkr_site site, tkr_camera camera);
#define tkr_camera_get_parent(...) tkr_camera_get_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Sets whether a scene may change the order of opaque objects in order to draw faster. If it may,
 * and two objects are at the same depth, either one may be shown. By default, a perspective camera
 * allows reordering and an orthographic camera does not.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_camera_set_reordering_(tkr_site site, tkr_camera camera, bool allow);
#define tkr_camera_set_reordering(...) tkr_camera_set_reordering_(TKR_HERE, __VA_ARGS__)

/**
 * Writes one of the camera's matrices into a cglm `mat4`. The matrix is computed for the current
 * viewport. Members that you have set with tkr_set do not change it.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL or an unknown `which`. A failure gives the identity.
 */
TKR_API void tkr_camera_read_matrix_(tkr_site site, tkr_camera camera, tkr_camera_matrix which,
                                     float matrix[4][4]);
#define tkr_camera_read_matrix(...) tkr_camera_read_matrix_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what tkr_camera_read_matrix writes.
 *
 * Errors: as tkr_camera_read_matrix.
 */
static inline mat4s tkr_camera_get_matrix_(tkr_site site, tkr_camera camera,
                                           tkr_camera_matrix which) {
    mat4s matrix;
    tkr_camera_read_matrix_(site, camera, which, matrix.raw);
    return matrix;
}
#define tkr_camera_get_matrix(...) tkr_camera_get_matrix_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the ray through a point of the current viewport. The point is in pixels from the top left
 * corner, like the cursor's position. The ray starts on the near plane.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the point is not finite.
 */
TKR_API tkr_ray tkr_camera_ray_(tkr_site site, tkr_camera camera, vec2s point);
#define tkr_camera_ray(...) tkr_camera_ray_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where a point of the world appears in the viewport. x and y are in pixels, as for
 * tkr_camera_ray. z is the distance in front of the camera, and is negative for a point behind the
 * camera.
 *
 * Errors: only a bad handle.
 */
TKR_API vec3s tkr_camera_project_(tkr_site site, tkr_camera camera, vec3s point);
#define tkr_camera_project(...) tkr_camera_project_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
