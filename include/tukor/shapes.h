/** @file
 * Ready-made geometry.
 *
 * Every shape has `vertexPosition`, `vertexNormal`, `vertexTexCoord`, `vertexTangent` and
 * `vertexBitangent`. The tangent points to the right of the image and the bitangent to its top, so
 * normal maps whose green is up work as they are. Fronts face outwards. Size a shape by scaling its
 * object.
 *
 * A shared shape is the same handle at every call, cannot be updated, and outlives tkr_destroy.
 * The others are new at every call. `segments` counts the steps around the y axis, from 3 to 2,048;
 * zero means 48.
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
 * The same square with `v = 0` at the bottom, so that it shows a render target upright. Shared.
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
 * A sphere of radius 1. An image wraps it as a world map does, with its middle at +z.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `segments` is out of range.
 */
TKR_API tkr_geometry tkr_geometry_sphere_(tkr_site site, int segments);
#define tkr_geometry_sphere(...) tkr_geometry_sphere_(TKR_HERE, __VA_ARGS__)

/**
 * A floor from -1 to 1 in x and z, cut into `divisions` squares each way; zero means 1. It faces
 * +y, with the top of the image towards -z.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `divisions` is negative or above 2,048.
 */
TKR_API tkr_geometry tkr_geometry_plane_(tkr_site site, int divisions);
#define tkr_geometry_plane(...) tkr_geometry_plane_(TKR_HERE, __VA_ARGS__)

/**
 * The whole plane y = 0, facing +y. Its outer vertices have w = 0, so declare `vertexPosition` as
 * a vec4. Texture coordinates are homogeneous too: `textureProj` repeats an image once a unit.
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

/** A vector at one place on a surface. It is only asked for `u` and `v` from 0 to 1. */
typedef vec3s (*tkr_surface_function)(float u, float v, void *user_data);

/** A parametric surface. Seen from its front, `u` runs to the right of the image and `v` up. */
typedef struct tkr_surface_desc {
    tkr_surface_function position; ///< Required.
    tkr_surface_function normal;   ///< Of any length. NULL derives it from `position`.
    void *user_data;               ///< Passed to both.
    int u_segments;                ///< 1 to 2,048; zero means 48.
    int v_segments;                ///< The same.
} tkr_surface_desc;

/**
 * Samples a parametric surface on a grid. Its normal is the derivative along `u` crossed with that
 * along `v`, also at poles. The functions may call Tukor's getters, but nothing else of it.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_BAD_GEOMETRY if a function gives NaN or infinity.
 */
TKR_API tkr_geometry tkr_geometry_surface_(tkr_site site, const tkr_surface_desc *desc);
#define tkr_geometry_surface(...) tkr_geometry_surface_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
