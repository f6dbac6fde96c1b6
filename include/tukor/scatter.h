/** @file
 * Scattering: many copies of something, at random but repeatably, over a surface or at given
 * points.
 *
 *     tkr_scatter_objects(scene, mesh, &(tkr_scatter_desc){
 *         .surface = object, .count = 5000, .seed = 7, .max_slope = glm_rad(30),
 *         .min_scale = 0.8f, .max_scale = 1.3f, .random_turn = true}, NULL, 0);
 *
 * The same descriptor over the same numbers gives the same places on every platform, and a higher
 * count only adds to them.
 */
#ifndef TUKOR_SCATTER_H
#define TUKOR_SCATTER_H

#include <tukor/transform.h>

TKR_BEGIN_DECLS

/**
 * Returns the chance, from 0 to 1, that a place is used. Both vectors are in the world. It may call
 * Tukor's getters and queries but nothing else of it.
 */
typedef float (*tkr_scatter_density)(vec3s point, vec3s normal, void *user_data);

/**
 * Where and how to scatter. Give either a surface or points.
 *
 * Over a surface, random places are tried, evenly by area, until `count` have passed the slope, the
 * density and the spacing, or 10,000 in a row have not. Of points, each is tried once, in order.
 */
typedef struct tkr_scatter_desc {
    tkr_object surface;          ///< Its triangles and its transform children's, as they are now.
    const vec3s *points;         ///< `count` places in the world.
    const vec3s *normals;        ///< One for each of the points; NULL for +y.
    size_t count;                ///< How many are wanted, or how many points there are.
    uint64_t seed;               ///< Another seed gives other places, sizes and turns.
    float max_slope;             ///< The greatest angle between a normal and +y; 0 for any.
    float spacing;               ///< No two come nearer than this.
    tkr_scatter_density density; ///< NULL for the same everywhere.
    void *user_data;             ///< For `density`.
    float min_scale;             ///< The smallest size; 0 for 1.
    float max_scale;             ///< The largest; 0 for `min_scale`.
    bool random_turn;            ///< Each is turned about its own y by a random angle.
    float alignment;             ///< From 0, upright like a tree, to 1, with its y on the normal.
    float offset;                ///< How far each is then moved along its own y, times its size.
} tkr_scatter_desc;

/**
 * Writes a transform for each place found to `transforms`, which has room for the descriptor's
 * `count`, and returns how many those are.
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
