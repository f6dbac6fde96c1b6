/** @file
 * Finding objects: along a ray, near a point, in a box, or by name.
 *
 *     tkr_hit hit = tkr_scene_pick(scene, tkr_camera_ray(camera, (vec2s){{320, 240}}));
 *     if (tkr_ok(hit.object))
 *         tkr_destroy(hit.object);
 *
 * Queries see an object's meshes where its `modelMatrix` puts them, also if that was set by hand.
 * They do not see what a vertex shader moves or a fragment shader discards, a geometry's own
 * instances, or a scene or object that is nested in an object.
 */
#ifndef TUKOR_QUERY_H
#define TUKOR_QUERY_H

#include <tukor/camera.h>
#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A box along the world's axes. */
typedef struct tkr_box {
    vec3s min; ///< Its low corner.
    vec3s max; ///< Its high corner.
} tkr_box;

/** Where a ray meets a triangle. After a miss it is all zero, but for an infinite distance. */
typedef struct tkr_hit {
    tkr_object object; ///< Empty after a miss; test it with tkr_ok.
    tkr_mesh mesh;     ///< Which of the object's meshes.
    vec3s point;       ///< In the world.
    vec3s normal;      ///< Of the flat triangle, of length 1, on the side that the ray came from.
    float distance;    ///< From the ray's origin to the point.
    size_t triangle;   ///< Its number in the mesh's geometry.
    vec3s weights;     ///< Of the triangle's corners at the point, to interpolate attributes.
    bool is_back_face; ///< The ray came from behind the triangle.
} tkr_hit;

/** Says whether an object may be hit. It may call Tukor's getters but nothing else of it. */
typedef bool (*tkr_pick_filter)(tkr_object object, void *user_data);

/** What a ray may hit. */
typedef struct tkr_pick_options {
    tkr_object ignore;      ///< Not this one or its transform children: one being dragged, say.
    float max_distance;     ///< Nothing further away; 0 for no limit.
    tkr_pick_filter filter; ///< Asked about objects near the ray; NULL lets all be hit.
    void *user_data;        ///< For the filter.
} tkr_pick_options;

/**
 * Returns the nearest triangle of the scene's objects that the ray meets. It passes through hidden
 * objects, those that are not pickable, and faces that their material culls. The ray's direction
 * may have any length.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the ray is not finite or has no direction.
 */
TKR_API tkr_hit tkr_scene_pick_(tkr_site site, tkr_scene scene, tkr_ray ray);
#define tkr_scene_pick(...) tkr_scene_pick_(TKR_HERE, __VA_ARGS__)

/**
 * The same, with options. NULL means none.
 *
 * Errors: as tkr_scene_pick; TKR_CODE_BAD_ARGUMENT for a negative distance.
 */
TKR_API tkr_hit tkr_scene_pick_with_(tkr_site site, tkr_scene scene, tkr_ray ray,
                                     const tkr_pick_options *options);
#define tkr_scene_pick_with(...) tkr_scene_pick_with_(TKR_HERE, __VA_ARGS__)

/**
 * Tries the ray on one object and its transform children alone, such as the ground, even if they
 * are hidden or not pickable.
 *
 * Errors: as tkr_scene_pick.
 */
TKR_API tkr_hit tkr_object_pick_(tkr_site site, tkr_object object, tkr_ray ray);
#define tkr_object_pick(...) tkr_object_pick_(TKR_HERE, __VA_ARGS__)

/**
 * With false, lets the rays of tkr_scene_pick pass through this object: a sky, say.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_object_set_pickable_(tkr_site site, tkr_object object, bool pickable);
#define tkr_object_set_pickable(...) tkr_object_set_pickable_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what tkr_object_set_pickable last set; true at first.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API bool tkr_object_is_pickable_(tkr_site site, tkr_object object);
#define tkr_object_is_pickable(...) tkr_object_is_pickable_(TKR_HERE, __VA_ARGS__)

/**
 * Finds where a ray meets the plane through `point` that is at right angles to `normal`. Returns
 * false, and leaves `where` alone, if it runs along the plane or away from it.
 *
 * Errors: none; `where` may be NULL.
 */
TKR_API bool tkr_ray_hit_plane(tkr_ray ray, vec3s point, vec3s normal, vec3s *where);

/**
 * Returns the box in the world around the boxes of the object's own meshes. For an object with no
 * mesh of finite size, that is the point where it is.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API tkr_box tkr_object_get_bounds_(tkr_site site, tkr_object object);
#define tkr_object_get_bounds(...) tkr_object_get_bounds_(TKR_HERE, __VA_ARGS__)

/**
 * The same, with the meshes of its transform children at any depth: a whole model, say.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API tkr_box tkr_object_get_tree_bounds_(tkr_site site, tkr_object object);
#define tkr_object_get_tree_bounds(...) tkr_object_get_tree_bounds_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many objects have bounds, as tkr_object_get_bounds gives them, within `radius` of
 * `center`. It writes the first `capacity` of them, in no stated order, to `objects`, which may be
 * NULL with a capacity of 0. Hidden objects do not count.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a centre that is not finite, a negative radius, or NULL with a
 * capacity.
 */
TKR_API size_t tkr_scene_find_in_sphere_(tkr_site site, tkr_scene scene, vec3s center, float radius,
                                         tkr_object *objects, size_t capacity);
#define tkr_scene_find_in_sphere(...) tkr_scene_find_in_sphere_(TKR_HERE, __VA_ARGS__)

/**
 * The same for the objects whose bounds touch a box, which may be infinite.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless min <= max, or for NULL with a capacity.
 */
TKR_API size_t tkr_scene_find_in_box_(tkr_site site, tkr_scene scene, tkr_box box,
                                      tkr_object *objects, size_t capacity);
#define tkr_scene_find_in_box(...) tkr_scene_find_in_box_(TKR_HERE, __VA_ARGS__)

/**
 * Names the object. The text is copied, and many objects may share it. NULL or "" takes the name
 * away.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API bool tkr_object_set_name_(tkr_site site, tkr_object object, const char *name);
#define tkr_object_set_name(...) tkr_object_set_name_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object's name, or "" if it has none.
 *
 * Errors: none beyond a bad handle.
 * Lifetime: the text lasts until the object is renamed or destroyed.
 */
TKR_API const char *tkr_object_get_name_(tkr_site site, tkr_object object);
#define tkr_object_get_name(...) tkr_object_get_name_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object of the scene that has had this name the longest, or else an empty handle.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the name is NULL.
 */
TKR_API tkr_object tkr_scene_find_(tkr_site site, tkr_scene scene, const char *name);
#define tkr_scene_find(...) tkr_scene_find_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the first of `root` and its transform children, at any depth, that has this name, or else
 * an empty handle: one car's "front wheel", say.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the name is NULL.
 */
TKR_API tkr_object tkr_object_find_(tkr_site site, tkr_object root, const char *name);
#define tkr_object_find(...) tkr_object_find_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
