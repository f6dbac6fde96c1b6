/** @file
 * Ready-made geometry.
 *
 * Every shape has `vertexPosition`, `vertexNormal`, `vertexTexCoord`, `vertexTangent` and
 * `vertexBitangent`. The tangent points to the right of the image and the bitangent to its top, so
 * normal maps whose green channel points up need no change. Fronts face outwards. To change the
 * size of a shape, scale its object.
 *
 * Some shapes are shared: every call returns the same handle, you cannot update the shape, and
 * tkr_destroy does not destroy it. For the other shapes, every call makes a new geometry.
 * `segments` is the number of steps around the y axis, from 3 to 2,048. Zero means 48.
 */
#ifndef TUKOR_SHAPES_H
#define TUKOR_SHAPES_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/**
 * A shared square from -1 to 1 in x and y. It faces +z and shows a loaded image upright.
 *
 * Errors: none.
 */
TKR_API tkr_geometry tkr_geometry_quad_(tkr_site site);
#define tkr_geometry_quad() tkr_geometry_quad_(TKR_HERE)

/**
 * A shared square like tkr_geometry_quad, but with `v = 0` at the bottom, so that it shows a render
 * target upright.
 *
 * Errors: none.
 */
TKR_API tkr_geometry tkr_geometry_target_quad_(tkr_site site);
#define tkr_geometry_target_quad() tkr_geometry_target_quad_(TKR_HERE)

/**
 * A shared triangle that covers the view when its positions go straight to `gl_Position`. It shows
 * a render target upright.
 *
 * Errors: none.
 */
TKR_API tkr_geometry tkr_geometry_fullscreen_(tkr_site site);
#define tkr_geometry_fullscreen() tkr_geometry_fullscreen_(TKR_HERE)

/**
 * A shared cube from -1 to 1, of 24 vertices. Each face shows the whole image.
 *
 * Errors: none.
 */
TKR_API tkr_geometry tkr_geometry_cube_(tkr_site site);
#define tkr_geometry_cube() tkr_geometry_cube_(TKR_HERE)

/**
 * A sphere of radius 1. An image wraps around it like a map around a globe, with the middle of the
 * image at +z.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `segments` is out of range.
 */
TKR_API tkr_geometry tkr_geometry_sphere_(tkr_site site, int segments);
#define tkr_geometry_sphere(...) tkr_geometry_sphere_(TKR_HERE, __VA_ARGS__)

/**
 * A floor from -1 to 1 in x and z, cut into `divisions` squares along each side. Zero means 1. It
 * faces +y, with the top of the image towards -z.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `divisions` is negative or above 2,048.
 */
TKR_API tkr_geometry tkr_geometry_plane_(tkr_site site, int divisions);
#define tkr_geometry_plane(...) tkr_geometry_plane_(TKR_HERE, __VA_ARGS__)

/**
 * The whole plane y = 0, facing +y. Its outer vertices have w = 0, so declare `vertexPosition` as a
 * vec4. Texture coordinates are homogeneous too: with `textureProj`, an image repeats once in each
 * unit of length.
 *
 * Errors: none.
 */
TKR_API tkr_geometry tkr_geometry_infinite_plane_(tkr_site site);
#define tkr_geometry_infinite_plane() tkr_geometry_infinite_plane_(TKR_HERE)

/**
 * A closed cylinder of radius 1, from y = -1 to y = 1.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `segments` is out of range.
 */
TKR_API tkr_geometry tkr_geometry_cylinder_(tkr_site site, int segments);
#define tkr_geometry_cylinder(...) tkr_geometry_cylinder_(TKR_HERE, __VA_ARGS__)

/**
 * A closed cone with a base of radius 1 at y = -1, and its tip at y = 1.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `segments` is out of range.
 */
TKR_API tkr_geometry tkr_geometry_cone_(tkr_site site, int segments);
#define tkr_geometry_cone(...) tkr_geometry_cone_(TKR_HERE, __VA_ARGS__)

/**
 * A tube of `tube_radius` along the circle of radius 1 around the y axis.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `tube_radius` is not above 0 and at most 1, or if `segments` is
 * out of range.
 */
TKR_API tkr_geometry tkr_geometry_torus_(tkr_site site, float tube_radius, int segments);
#define tkr_geometry_torus(...) tkr_geometry_torus_(TKR_HERE, __VA_ARGS__)

/**
 * A function that returns a vector for one place on a surface. It is called only with `u` and `v`
 * from 0 to 1.
 */
typedef vec3s (*tkr_surface_function)(float u, float v, void *user_data);

/** A parametric surface. Seen from its front, `u` runs to the right of the image and `v` up. */
typedef struct tkr_surface_desc {
    tkr_surface_function position; ///< Required.
    tkr_surface_function normal;   ///< Of any length. If NULL, it is computed from `position`.
    void *user_data;               ///< Passed to both functions.
    int u_segments;                ///< 1 to 2,048; zero means 48.
    int v_segments;                ///< 1 to 2,048; zero means 48.
} tkr_surface_desc;

/**
 * Makes a geometry by evaluating a parametric surface on a grid. The normal is the cross product of
 * the derivative along `u` and the derivative along `v`. This also works at poles. Your functions
 * may call Tukor's getters, but no other Tukor functions.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_BAD_GEOMETRY if a function gives NaN or infinity.
 */
TKR_API tkr_geometry tkr_geometry_surface_(tkr_site site, const tkr_surface_desc *desc);
#define tkr_geometry_surface(...) tkr_geometry_surface_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
