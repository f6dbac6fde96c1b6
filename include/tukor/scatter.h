/** @file
 * Scattering: placing many copies of something over a surface or at given points. The places are
 * random, but they are the same in every run.
 *
 *     tkr_scatter_objects(scene, mesh, &(tkr_scatter_desc){
 *         .surface = object, .count = 5000, .seed = 7, .max_slope = glm_rad(30),
 *         .min_scale = 0.8f, .max_scale = 1.3f, .random_turn = true}, NULL, 0);
 *
 * The same descriptor and the same input data give the same places on every platform. A higher
 * `count` keeps those places and adds more.
 */
#ifndef TUKOR_SCATTER_H
#define TUKOR_SCATTER_H

#include <tukor/transform.h>

TKR_BEGIN_DECLS

/**
 * A function that returns the probability, from 0 to 1, that a place is used. Both vectors are in
 * world space. It may call Tukor's getters and queries, but no other Tukor functions.
 */
typedef float (*tkr_scatter_density)(vec3s point, vec3s normal, void *user_data);

/**
 * Where and how to scatter. Give either a surface or points.
 *
 * On a surface, Tukor tries random places that are spread evenly by area. It tests each place
 * against the slope, the density and the spacing. It stops when `count` places have passed, or when
 * 10,000 places in a row have failed. If you give points, it tries each point once, in order.
 */
typedef struct tkr_scatter_desc {
    /// Uses the current triangles of this object and its transform children.
    tkr_object surface;
    const vec3s *points;         ///< `count` places in the world.
    const vec3s *normals;        ///< One for each of the points; NULL for +y.
    size_t count;                ///< How many places are wanted, or how many points there are.
    uint64_t seed;               ///< Another seed gives other places, sizes and turns.
    float max_slope;             ///< The largest angle between a normal and +y; 0 means no limit.
    float spacing;               ///< The smallest distance between two places.
    tkr_scatter_density density; ///< NULL means the same density everywhere.
    void *user_data;             ///< Passed to `density`.
    float min_scale;             ///< The smallest scale; 0 means 1.
    float max_scale;             ///< The largest scale; 0 means `min_scale`.
    bool random_turn;            ///< Turns each copy about its own y axis by a random angle.
    /// 0 keeps each copy upright, like a tree. 1 turns its y axis to the normal.
    float alignment;
    float offset; ///< Moves each copy along its own y axis by this times its scale.
} tkr_scatter_desc;

/**
 * Finds the places, writes a transform for each of them to `transforms`, and returns how many it
 * found. `transforms` must have room for the descriptor's `count`.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, a number out of range, a point or normal that is not
 * finite, a normal of zero, or a surface with no area.
 */
TKR_API size_t tkr_scatter_(tkr_site site, const tkr_scatter_desc *desc, tkr_transform *transforms);
#define tkr_scatter(...) tkr_scatter_(TKR_HERE, __VA_ARGS__)

/**
 * Makes an object with the mesh at each place found, and returns how many it made. It writes the
 * first `capacity` of them to `objects`, which may be NULL with a capacity of 0.
 *
 * Errors: as tkr_scatter and tkr_object_new.
 */
TKR_API size_t tkr_scatter_objects_(tkr_site site, tkr_scene scene, tkr_mesh mesh,
                                    const tkr_scatter_desc *desc, tkr_object *objects,
                                    size_t capacity);
#define tkr_scatter_objects(...) tkr_scatter_objects_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
