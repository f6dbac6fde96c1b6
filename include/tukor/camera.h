/** @file
 * Cameras. A camera supplies `camera`, gathers from every program, and computes `viewProjMatrix`,
 * `viewProjMatrixInverse`, `viewMatrix`, `projMatrix`, `rayDirMatrix` and `position`.
 *
 * It starts at the origin, looking along -z with +y up, and its aspect follows whatever is drawn
 * into.
 */
#ifndef TUKOR_CAMERA_H
#define TUKOR_CAMERA_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A camera's projection. */
typedef struct tkr_lens {
    bool orthographic; ///< Parallel rays, in place of perspective.
    float fov_y;       ///< Perspective: the angle from the bottom of the view to its top.
    float height;      ///< Orthographic: how much of the world the view spans, bottom to top.
    float z_near;      ///< Distance to the near plane; above zero under perspective.
    float z_far;       ///< Distance to the far plane.
    float aspect;      ///< Width over height; 0 follows the viewport.
} tkr_lens;

/** A half-line in the world. */
typedef struct tkr_ray {
    vec3s origin;    ///< Where it starts.
    vec3s direction; ///< Of length 1, where Tukor made the ray.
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
 * Makes a perspective camera.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless 0 < fov < pi and 0 < near < far.
 */
TKR_API tkr_camera tkr_camera_perspective_(tkr_site site, float fov_y_radians, float z_near,
                                           float z_far);
#define tkr_camera_perspective(...) tkr_camera_perspective_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a camera with parallel rays that sees `height` units from bottom to top. For a 2D scene in
 * the plane z = 0, use a near of -1 and a far of 1.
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
 * Errors: none beyond a bad handle.
 */
TKR_API tkr_lens tkr_camera_get_lens_(tkr_site site, tkr_camera camera);
#define tkr_camera_get_lens(...) tkr_camera_get_lens_(TKR_HERE, __VA_ARGS__)

/**
 * Puts the camera at `eye` and turns it to `target`, with +y up. Straight up or down is fine. For
 * another up, give tkr_rotation_towards to tkr_camera_set_rotation.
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
 * Errors: none beyond a bad handle.
 */
TKR_API vec3s tkr_camera_get_position_(tkr_site site, tkr_camera camera);
#define tkr_camera_get_position(...) tkr_camera_get_position_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the rotation, relative to the parent if there is one.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API versors tkr_camera_get_rotation_(tkr_site site, tkr_camera camera);
#define tkr_camera_get_rotation(...) tkr_camera_get_rotation_(TKR_HERE, __VA_ARGS__)

/**
 * Mounts the camera on an object: its position and rotation are then in that object's space. The
 * object's scale moves the camera but does not stretch the view. An empty handle, or destroying the
 * object, frees it.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_camera_set_parent_(tkr_site site, tkr_camera camera, tkr_object parent);
#define tkr_camera_set_parent(...) tkr_camera_set_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Says whether a scene may reorder opaque objects to draw faster, which leaves it open who wins at
 * equal depth. Until this is called, only a perspective camera allows it.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_camera_set_reordering_(tkr_site site, tkr_camera camera, bool allow);
#define tkr_camera_set_reordering(...) tkr_camera_set_reordering_(TKR_HERE, __VA_ARGS__)

/**
 * Writes one of the camera's matrices, for the present viewport, into a cglm `mat4`. Members set by
 * hand do not change it.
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
 * Returns the ray through a point of the present viewport, in pixels from its top left corner, as
 * the cursor is given. It starts on the near plane.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the point is not finite.
 */
TKR_API tkr_ray tkr_camera_ray_(tkr_site site, tkr_camera camera, vec2s point);
#define tkr_camera_ray(...) tkr_camera_ray_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where a point of the world is seen: x and y as tkr_camera_ray takes them, and as z the
 * distance in front of the camera, which is negative behind it.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API vec3s tkr_camera_project_(tkr_site site, tkr_camera camera, vec3s point);
#define tkr_camera_project(...) tkr_camera_project_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
