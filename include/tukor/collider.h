/** @file
 * Colliders: simple shapes that say where an object is solid. They find contacts, report what
 * enters a trigger, stop casts, and let a character walk without passing through walls.
 *
 *     tkr_object_set_collider(wall, &(tkr_collider_desc){TKR_COLLIDER_BOX});
 *     tkr_object_set_collider(player, &(tkr_collider_desc){TKR_COLLIDER_CAPSULE});
 *     ...
 *     velocity.y -= 9.8f * time_step;
 *     if (tkr_object_walk(player, glms_vec3_scale(velocity, time_step), NULL).is_on_ground)
 *         velocity.y = 0;
 *
 * A collider follows the world transform of its object. The object may be hidden, and it needs no
 * mesh. There are no forces or masses: nothing moves unless you move it. To see the colliders, call
 * tkr_lines_add_colliders.
 */
#ifndef TUKOR_COLLIDER_H
#define TUKOR_COLLIDER_H

#include <tukor/camera.h>
#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** The shape of a collider. */
typedef enum tkr_collider_kind {
    TKR_COLLIDER_NONE,    ///< There is no collider.
    TKR_COLLIDER_PLANE,   ///< It has no edges, and everything behind it is solid.
    TKR_COLLIDER_SPHERE,  ///< A solid ball. It stays round: the object's largest scale counts.
    TKR_COLLIDER_BOX,     ///< It turns and stretches with the object. It may be flat.
    TKR_COLLIDER_CAPSULE, ///< A cylinder with round ends, along the object's y axis.
    TKR_COLLIDER_MESH,    ///< Triangles, which stop things on both sides. It is hollow.
} tkr_collider_kind;

/**
 * A collider, in the space of its object. A shape ignores the fields of other shapes.
 *
 * If you leave `radius` or `half_size` at zero, the shape is fitted to the box around the object's
 * own meshes, and the middle of that box is added to `center`. For a spawned model, these are the
 * meshes of all its parts. An object with no mesh counts as a cube from -1 to 1.
 */
typedef struct tkr_collider_desc {
    tkr_collider_kind kind; ///< Which shape it has.
    vec3s center;           ///< Moves the shape away from the object's origin.
    float radius;           ///< Of a sphere or a capsule.
    float height;           ///< Of a capsule, with both ends. At least twice the radius.
    vec3s half_size;        ///< Of a box: from its centre to its sides.
    vec3s normal;           ///< Of a plane: it points out of the solid side. Zero means +y.
    /// The triangles of a mesh collider. If it is empty, the collider takes the object's own
    /// meshes, or those of all the parts of a spawned model, as they are placed now.
    tkr_geometry geometry;
    int layer; ///< 0 to 31. It has nothing to do with the layer in which the object is drawn.
    /// Has the bit `1u << n` for each layer n that it passes through. Two colliders meet only if
    /// neither ignores the layer of the other.
    uint32_t ignored_layers;
    bool is_trigger; ///< It stops nothing, and reports what enters and leaves it.
    /// The collider is pressed flat into the plane z = 0, wherever the object is. Its contacts and
    /// its moves then have no z. A flat box or mesh that faces z, like a quad, acts in this way by
    /// itself towards the colliders that are at the same z.
    bool is_2d;
} tkr_collider_desc;

/**
 * Gives the object a collider, in place of any that it had. NULL or TKR_COLLIDER_NONE takes the
 * collider away. For a shape of several pieces, give colliders to transform children.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a size that is negative or not finite, a capsule that is lower
 * than it is wide, or a layer that is out of range; TKR_CODE_BAD_GEOMETRY for a mesh collider with
 * no triangles or with infinite ones. After an error, the object keeps its old collider.
 * Lifetime: the description is copied, and the collider keeps its geometries alive.
 */
TKR_API bool tkr_object_set_collider_(tkr_site site, tkr_object object,
                                      const tkr_collider_desc *desc);
#define tkr_object_set_collider(...) tkr_object_set_collider_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object's collider, with the fitted sizes filled in. Setting the result again gives
 * the same collider. If the object has none, all fields are zero.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_collider_desc tkr_object_get_collider_(tkr_site site, tkr_object object);
#define tkr_object_get_collider(...) tkr_object_get_collider_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many points outline the object's collider in the world, and writes the first
 * `capacity` of them to `points`. Each pair of points is one line. tkr_lines_add_collider draws
 * these lines.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the array is NULL and the capacity is not 0.
 */
TKR_API size_t tkr_object_get_collider_outline_(tkr_site site, tkr_object object, vec3s *points,
                                                size_t capacity);
#define tkr_object_get_collider_outline(...) tkr_object_get_collider_outline_(TKR_HERE, __VA_ARGS__)

/** The place where two colliders overlap most deeply. */
typedef struct tkr_contact {
    tkr_object object; ///< One of the two.
    tkr_object other;  ///< The one that it overlaps.
    vec3s point;       ///< In the world, halfway between the two surfaces.
    vec3s normal;      ///< Of length 1. It points out of `other`, towards `object`.
    float depth;       ///< If `object` moves this far along the normal, the two only touch.
} tkr_contact;

/**
 * Returns how many colliders overlap the collider of this object, and writes the first `capacity`
 * contacts to `contacts`, in no particular order. In each contact, `object` is the one that you
 * passed. Triggers are left out, unless this collider is a trigger itself.
 *
 * Errors: TKR_CODE_WRONG_STATE if the object has no collider; TKR_CODE_BAD_ARGUMENT if the array is
 * NULL and the capacity is not 0.
 */
TKR_API size_t tkr_object_find_contacts_(tkr_site site, tkr_object object, tkr_contact *contacts,
                                         size_t capacity);
#define tkr_object_find_contacts(...) tkr_object_find_contacts_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many pairs of colliders overlap in the scene, and writes the first `capacity`
 * contacts to `contacts`, in no particular order. Each pair comes once, with the older object as
 * `object`. Triggers are left out, and two planes never have a contact.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the array is NULL and the capacity is not 0.
 */
TKR_API size_t tkr_scene_find_contacts_(tkr_site site, tkr_scene scene, tkr_contact *contacts,
                                        size_t capacity);
#define tkr_scene_find_contacts(...) tkr_scene_find_contacts_(TKR_HERE, __VA_ARGS__)

/** A collider has entered or left a trigger. */
typedef struct tkr_trigger_event {
    tkr_object trigger; ///< The object whose collider is the trigger.
    tkr_object object;  ///< The one that has entered or left. It may be another trigger.
    /// If true, both objects exist. If false, the object has left, and either of the two may have
    /// been destroyed; test them with tkr_ok.
    bool has_entered;
} tkr_trigger_event;

/**
 * Gives the next change to what is inside the scene's triggers. Call it in a loop, once in each
 * frame, until it returns false. You may make any call in that loop.
 *
 *     tkr_trigger_event event;
 *     while (tkr_scene_poll_trigger(scene, &event))
 *         if (event.has_entered && event.object.id == player.id)
 *             tkr_destroy(event.trigger);
 *
 * Each entering is followed by one leaving, also if an object is destroyed, loses its collider or
 * leaves the scene. An object that slides or walks right through a trigger enters it too.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `event` is NULL.
 */
TKR_API bool tkr_scene_poll_trigger_(tkr_site site, tkr_scene scene, tkr_trigger_event *event);
#define tkr_scene_poll_trigger(...) tkr_scene_poll_trigger_(TKR_HERE, __VA_ARGS__)

/** What a cast may hit. */
typedef struct tkr_cast_options {
    tkr_object ignore;       ///< The cast passes through this object and its transform children.
    float max_distance;      ///< The cast goes no further. 0 means no limit.
    uint32_t ignored_layers; ///< Has the bit `1u << n` for each layer n that it passes through.
    bool include_triggers;   ///< If false, it passes through triggers.
} tkr_cast_options;

/** Where a cast stops. After a miss, the distance is infinite and all other fields are zero. */
typedef struct tkr_cast_hit {
    tkr_object object; ///< Empty after a miss; test it with tkr_ok.
    vec3s point;       ///< On the collider's surface, in the world.
    vec3s normal;      ///< Of length 1. It points out of the collider.
    float distance;    ///< How far the cast went. It is 0 if it started inside the collider.
} tkr_cast_hit;

/**
 * Returns the first collider that a ray hits. The ray's direction may have any length, and the
 * options may be NULL. To hit the triangles that are drawn instead, use tkr_scene_pick.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the ray is not finite or has no direction, or for a negative
 * distance.
 */
TKR_API tkr_cast_hit tkr_scene_cast_ray_(tkr_site site, tkr_scene scene, tkr_ray ray,
                                         const tkr_cast_options *options);
#define tkr_scene_cast_ray(...) tkr_scene_cast_ray_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the first collider that a sphere hits when its centre moves along the ray.
 *
 * Errors: as tkr_scene_cast_ray; TKR_CODE_BAD_ARGUMENT if the radius is negative or not finite.
 */
TKR_API tkr_cast_hit tkr_scene_cast_sphere_(tkr_site site, tkr_scene scene, tkr_ray ray,
                                            float radius, const tkr_cast_options *options);
#define tkr_scene_cast_sphere(...) tkr_scene_cast_sphere_(TKR_HERE, __VA_ARGS__)

/** What happened in a move. Fields about things that it did not touch are zero. */
typedef struct tkr_move_result {
    vec3s moved;         ///< How far the object really moved, in the world.
    bool is_on_ground;   ///< It ends on a surface that is flat enough to stand on.
    bool hit_wall;       ///< Something steeper than that was in its way.
    bool hit_ceiling;    ///< Something above it was in its way.
    tkr_object ground;   ///< What it stands on.
    vec3s ground_normal; ///< The normal there.
    tkr_object obstacle; ///< The first thing that was in its way. For a walk, never the ground.
    vec3s normal;        ///< The normal there. Reflect a velocity in it to bounce.
} tkr_move_result;

/**
 * Moves the object by `offset`, in the world, as far as other colliders let it. Where it meets one,
 * it slides along the surface. It never passes through anything, however long the offset is. If it
 * starts inside a collider, it is pushed out first. Use this for things that fly, and for games
 * that are seen from above.
 *
 * The object needs a sphere, box or capsule collider. It passes through triggers and through its
 * own transform children. It stops a very small gap away from a surface, so that it makes no
 * contact. The result takes +y as up.
 *
 * Errors: TKR_CODE_WRONG_STATE if the object has no such collider, or if a parent has a scale of
 * zero; TKR_CODE_BAD_ARGUMENT if the offset is not finite.
 */
TKR_API tkr_move_result tkr_object_slide_(tkr_site site, tkr_object object, vec3s offset);
#define tkr_object_slide(...) tkr_object_slide_(TKR_HERE, __VA_ARGS__)

/** Where a character can walk. */
typedef struct tkr_walk_options {
    vec3s up;          ///< Away from the ground, of any length. Zero means +y.
    float max_slope;   ///< The steepest ground, in radians, below pi / 2. Zero means 50 degrees.
    float step_height; ///< It walks up and down stairs whose steps are no higher than this.
} tkr_walk_options;

/**
 * Like tkr_object_slide, but for a character under gravity, which you put in the offset yourself.
 * The character stands still on a slope, follows the ground up and down, and cannot climb what is
 * too steep. It leaves the ground when the offset points up. If its ground has moved since its last
 * walk, and it has not, it is carried along first. The options may be NULL.
 *
 * Errors: as tkr_object_slide; TKR_CODE_BAD_ARGUMENT if an option is out of range.
 */
TKR_API tkr_move_result tkr_object_walk_(tkr_site site, tkr_object object, vec3s offset,
                                         const tkr_walk_options *options);
#define tkr_object_walk(...) tkr_object_walk_(TKR_HERE, __VA_ARGS__)

/**
 * Adds the outline of the object's collider, if it has one, to the lines of this frame. See
 * <tukor/lines.h> for how to draw them.
 *
 * Errors: as tkr_lines_add.
 */
TKR_API void tkr_lines_add_collider_(tkr_site site, tkr_object object, vec3s color);
#define tkr_lines_add_collider(...) tkr_lines_add_collider_(TKR_HERE, __VA_ARGS__)

/**
 * Adds the outlines of all colliders in the scene. Triggers are yellow, and the others are green.
 *
 * Errors: as tkr_lines_add.
 */
TKR_API void tkr_lines_add_colliders_(tkr_site site, tkr_scene scene);
#define tkr_lines_add_colliders(...) tkr_lines_add_colliders_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
