/** @file
 * Finding objects: along a ray, near a point, in a box, or by name.
 *
 *     tkr_hit hit = tkr_scene_pick(scene, tkr_camera_ray(camera, (vec2s){{320, 240}}));
 *     if (tkr_ok(hit.object))
 *         tkr_destroy(hit.object);
 *
 * Queries find an object's meshes at the place where its `modelMatrix` puts them, even if you have
 * set that matrix yourself. They do not know about vertices that a shader moves, or fragments that
 * a shader discards. They also ignore a geometry's own instances, and a scene or an object that is
 * nested in an object.
 *
 * These calls are about what is drawn. To find out whether things collide, use <tukor/collider.h>.
 */
#ifndef TUKOR_QUERY_H
#define TUKOR_QUERY_H

#include <tukor/camera.h>
#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A box whose sides are parallel to the axes of the world. */
typedef struct tkr_box {
    vec3s min; ///< Its low corner.
    vec3s max; ///< Its high corner.
} tkr_box;

/**
 * The place where a ray hits a triangle. If the ray hits nothing, the distance is infinite and all
 * other fields are zero.
 */
typedef struct tkr_hit {
    tkr_object object; ///< Empty after a miss; test it with tkr_ok.
    tkr_mesh mesh;     ///< The mesh of the object that was hit.
    vec3s point;       ///< In the world.
    vec3s normal;      ///< The flat triangle's normal, of length 1, on the ray's side.
    float distance;    ///< From the ray's origin to the point.
    size_t triangle;   ///< The index of the triangle in the mesh's geometry.
    vec3s weights;     ///< The weight of each corner at the point, for interpolating attributes.
    bool is_back_face; ///< The ray came from behind the triangle.
} tkr_hit;

/**
 * A function that says whether an object may be hit. It may call Tukor's getters, but no other
 * Tukor functions.
 */
typedef bool (*tkr_pick_filter)(tkr_object object, void *user_data);

/** What a ray may hit. */
typedef struct tkr_pick_options {
    /// The ray passes through this object and its transform children. Use it for an object that is
    /// being dragged.
    tkr_object ignore;
    float max_distance;     ///< Nothing further away is hit. 0 means no limit.
    tkr_pick_filter filter; ///< Called for objects near the ray. If NULL, any object may be hit.
    void *user_data;        ///< Passed to the filter.
} tkr_pick_options;

/**
 * Returns the nearest place where the ray hits a triangle of the scene's objects. The ray passes
 * through hidden objects, objects that are not pickable, and faces that are culled by their
 * material. The ray's direction may have any length. To hit colliders, use tkr_scene_cast_ray.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the ray is not finite or has no direction.
 */
TKR_API tkr_hit tkr_scene_pick_(tkr_site site, tkr_scene scene, tkr_ray ray);
#define tkr_scene_pick(...) tkr_scene_pick_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_scene_pick, but with options, which may be NULL.
 *
 * Errors: as tkr_scene_pick; TKR_CODE_BAD_ARGUMENT for a negative distance.
 */
TKR_API tkr_hit tkr_scene_pick_with_(tkr_site site, tkr_scene scene, tkr_ray ray,
                                     const tkr_pick_options *options);
#define tkr_scene_pick_with(...) tkr_scene_pick_with_(TKR_HERE, __VA_ARGS__)

/**
 * Tests the ray against only one object, such as the ground, and its transform children. They can
 * be hit even if they are hidden or not pickable.
 *
 * Errors: as tkr_scene_pick.
 */
TKR_API tkr_hit tkr_object_pick_(tkr_site site, tkr_object object, tkr_ray ray);
#define tkr_object_pick(...) tkr_object_pick_(TKR_HERE, __VA_ARGS__)

/**
 * Sets whether tkr_scene_pick can hit this object. Pass false for a sky, for example.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_object_set_pickable_(tkr_site site, tkr_object object, bool pickable);
#define tkr_object_set_pickable(...) tkr_object_set_pickable_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the value that tkr_object_set_pickable last set. The default is true.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_object_is_pickable_(tkr_site site, tkr_object object);
#define tkr_object_is_pickable(...) tkr_object_is_pickable_(TKR_HERE, __VA_ARGS__)

/**
 * Finds where a ray hits the plane that passes through `point` and is at right angles to `normal`.
 * If the ray is parallel to the plane or points away from it, the call returns false and does not
 * change `where`.
 *
 * Errors: none; `where` may be NULL.
 */
TKR_API bool tkr_ray_hit_plane(tkr_ray ray, vec3s point, vec3s normal, vec3s *where);

/**
 * Returns a box in world space that contains the boxes of the object's own meshes. If the object
 * has no mesh of finite size, the box is a single point at the object's position.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_box tkr_object_get_bounds_(tkr_site site, tkr_object object);
#define tkr_object_get_bounds(...) tkr_object_get_bounds_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_object_get_bounds, but the box also contains the meshes of the object's transform
 * children at any depth. Use it for a whole model, for example.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_box tkr_object_get_tree_bounds_(tkr_site site, tkr_object object);
#define tkr_object_get_tree_bounds(...) tkr_object_get_tree_bounds_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many objects have bounds, as tkr_object_get_bounds gives them, within `radius` of
 * `center`. It writes the first `capacity` of them, in no particular order, to `objects`, which may
 * be NULL with a capacity of 0. Hidden objects do not count.
 *
 * This is no test for collisions. The bounds of a turned wall are much larger than the wall, and an
 * infinite plane has none. Give the objects colliders, and call tkr_object_find_contacts.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a centre that is not finite, a negative radius, or a NULL array
 * with a capacity above 0.
 */
TKR_API size_t tkr_scene_find_in_sphere_(tkr_site site, tkr_scene scene, vec3s center, float radius,
                                         tkr_object *objects, size_t capacity);
#define tkr_scene_find_in_sphere(...) tkr_scene_find_in_sphere_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_scene_find_in_sphere, but finds the objects whose bounds touch a box. The box may be
 * infinite.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless min <= max, or if the array is NULL and the capacity is not
 * 0.
 */
TKR_API size_t tkr_scene_find_in_box_(tkr_site site, tkr_scene scene, tkr_box box,
                                      tkr_object *objects, size_t capacity);
#define tkr_scene_find_in_box(...) tkr_scene_find_in_box_(TKR_HERE, __VA_ARGS__)

/**
 * Names the object. The text is copied, and many objects may share it. NULL or "" takes the name
 * away.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_object_set_name_(tkr_site site, tkr_object object, const char *name);
#define tkr_object_set_name(...) tkr_object_set_name_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object's name, or "" if it has none.
 *
 * Errors: only a bad handle.
 * Lifetime: the text lasts until the object is renamed or destroyed.
 */
TKR_API const char *tkr_object_get_name_(tkr_site site, tkr_object object);
#define tkr_object_get_name(...) tkr_object_get_name_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object of the scene that has this name, or an empty handle if there is none. If
 * several objects have the name, it returns the one that got the name first.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the name is NULL.
 */
TKR_API tkr_object tkr_scene_find_(tkr_site site, tkr_scene scene, const char *name);
#define tkr_scene_find(...) tkr_scene_find_(TKR_HERE, __VA_ARGS__)

/**
 * Searches `root` and its transform children, at any depth, and returns the first object that has
 * this name. It returns an empty handle if there is none. Use it to find the "front wheel" of one
 * car, for example.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the name is NULL.
 */
TKR_API tkr_object tkr_object_find_(tkr_site site, tkr_object root, const char *name);
#define tkr_object_find(...) tkr_object_find_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
