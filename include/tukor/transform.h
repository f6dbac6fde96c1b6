/** @file
 * Transforms, which say where objects are. An object is scaled, then rotated, then moved, and then
 * its parent's transform is applied. Cameras and objects look along their own -z axis, with +y up.
 */
#ifndef TUKOR_TRANSFORM_H
#define TUKOR_TRANSFORM_H

#include <tukor/detail/overloads.h>

TKR_BEGIN_DECLS

/** An object's place relative to its parent, or to the world if it has none. */
typedef struct tkr_transform {
    versors rotation; ///< A quaternion of any length but zero.
    vec3s position;   ///< Where the object's origin is.
    vec3s scale;      ///< The scale along the object's own axes. A negative scale mirrors.
} tkr_transform;

/**
 * Returns the rotation that rolls about z, then pitches about x, then yaws about y.
 *
 * Errors: none.
 */
TKR_API versors tkr_rotation_from_euler(float roll, float pitch, float yaw);

/**
 * Returns the rotation that turns -z into `direction` and keeps +y as near to `up` as possible. If
 * `direction` and `up` are parallel, another up direction is chosen. A `direction` of zero gives no
 * rotation.
 *
 * Errors: none.
 */
TKR_API versors tkr_rotation_towards(vec3s direction, vec3s up);

/**
 * Sets the position, relative to the parent.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API void tkr_object_set_position_(tkr_site site, tkr_object object, vec3s position);
#define tkr_object_set_position(...) tkr_object_set_position_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the rotation, relative to the parent. The quaternion need not be normalised.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is zero or not finite.
 */
static inline void tkr_object_set_rotation_(tkr_site site, tkr_object object, versors rotation) {
    tkr_object_set_quaternion_(site, object, rotation.raw[0], rotation.raw[1], rotation.raw[2],
                               rotation.raw[3]);
}
#define tkr_object_set_rotation(...) tkr_object_set_rotation_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the scale along the object's own axes.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API void tkr_object_set_scale_(tkr_site site, tkr_object object, vec3s scale);
#define tkr_object_set_scale(...) tkr_object_set_scale_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the rotation as tkr_rotation_from_euler makes it.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if an angle is not finite.
 */
TKR_API void tkr_object_set_euler_(tkr_site site, tkr_object object, float roll, float pitch,
                                   float yaw);
#define tkr_object_set_euler(...) tkr_object_set_euler_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the position, the rotation and the scale at once.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, a rotation of zero or a number that is not finite.
 */
TKR_API void tkr_object_set_transform_(tkr_site site, tkr_object object,
                                       const tkr_transform *transform);
#define tkr_object_set_transform(...) tkr_object_set_transform_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the position, the rotation and the scale, relative to the parent.
 *
 * Errors: only a bad handle. The result is then the identity.
 */
TKR_API tkr_transform tkr_object_get_transform_(tkr_site site, tkr_object object);
#define tkr_object_get_transform(...) tkr_object_get_transform_(TKR_HERE, __VA_ARGS__)

/**
 * Adds to the position.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the result is not finite.
 */
TKR_API void tkr_object_translate_(tkr_site site, tkr_object object, vec3s offset);
#define tkr_object_translate(...) tkr_object_translate_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a rotation about an axis that is given in the parent's space. The object's position does not
 * change.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the axis is zero or a number is not finite.
 */
TKR_API void tkr_object_rotate_(tkr_site site, tkr_object object, float angle, vec3s axis);
#define tkr_object_rotate(...) tkr_object_rotate_(TKR_HERE, __VA_ARGS__)

/**
 * Turns the object so that its -z axis points at a point in the world, with the world's +y up.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API void tkr_object_look_at_(tkr_site site, tkr_object object, vec3s target);
#define tkr_object_look_at(...) tkr_object_look_at_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the position, relative to the parent.
 *
 * Errors: only a bad handle.
 */
TKR_API vec3s tkr_object_get_position_(tkr_site site, tkr_object object);
#define tkr_object_get_position(...) tkr_object_get_position_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the rotation, relative to the parent, as it was set.
 *
 * Errors: only a bad handle.
 */
TKR_API versors tkr_object_get_rotation_(tkr_site site, tkr_object object);
#define tkr_object_get_rotation(...) tkr_object_get_rotation_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the scale.
 *
 * Errors: only a bad handle.
 */
TKR_API vec3s tkr_object_get_scale_(tkr_site site, tkr_object object);
#define tkr_object_get_scale(...) tkr_object_get_scale_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where the object's origin is in the world.
 *
 * Errors: only a bad handle.
 */
TKR_API vec3s tkr_object_get_world_position_(tkr_site site, tkr_object object);
#define tkr_object_get_world_position(...) tkr_object_get_world_position_(TKR_HERE, __VA_ARGS__)

/**
 * Writes the matrix from the object's space to world space into a cglm `mat4`. If you have set
 * `modelMatrix` with tkr_set, that does not change this matrix.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL. A bad handle gives the identity.
 */
TKR_API void tkr_object_read_world_matrix_(tkr_site site, tkr_object object, float matrix[4][4]);
#define tkr_object_read_world_matrix(...) tkr_object_read_world_matrix_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what tkr_object_read_world_matrix writes.
 *
 * Errors: only a bad handle. The result is then the identity.
 */
static inline mat4s tkr_object_get_world_matrix_(tkr_site site, tkr_object object) {
    mat4s matrix;
    tkr_object_read_world_matrix_(site, object, matrix.raw);
    return matrix;
}
#define tkr_object_get_world_matrix(...) tkr_object_get_world_matrix_(TKR_HERE, __VA_ARGS__)

/**
 * Makes the object a transform child of another object. The child moves with its parent, and is
 * hidden and destroyed with it. It does not get the parent's values. The child keeps its own
 * position, rotation and scale, which are now relative to the parent, so it may jump to another
 * place. Pass an empty parent handle to detach the object.
 *
 * Errors: TKR_CODE_CYCLE.
 */
TKR_API bool tkr_object_set_parent_(tkr_site site, tkr_object object, tkr_object parent);
#define tkr_object_set_parent(...) tkr_object_set_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_object_set_parent, but the object stays where it is in the world. A rotated object under
 * an unevenly scaled parent is sheared (slanted), and this call loses that shear.
 *
 * Errors: TKR_CODE_CYCLE; TKR_CODE_BAD_ARGUMENT if the parent has a scale of zero.
 */
TKR_API bool tkr_object_reparent_(tkr_site site, tkr_object object, tkr_object parent);
#define tkr_object_reparent(...) tkr_object_reparent_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the transform parent, or an empty handle.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_object tkr_object_get_parent_(tkr_site site, tkr_object object);
#define tkr_object_get_parent(...) tkr_object_get_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many transform children the object has, and writes the first `capacity` of them to
 * `children`. They are in the order in which they were attached.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the array is NULL and the capacity is not 0.
 */
TKR_API size_t tkr_object_get_children_(tkr_site site, tkr_object object, tkr_object *children,
                                        size_t capacity);
#define tkr_object_get_children(...) tkr_object_get_children_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
