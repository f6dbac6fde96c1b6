/** @file
 * Less detail for things that are far away: levels of detail (LOD) for a mesh, and merged proxies
 * (HLOD) for a scene. A proxy is one simplified mesh that replaces many objects. Both methods gain
 * speed by changing the picture a little, so they are off until you ask for them:
 *
 *     tkr_mesh_generate_lod(statue);
 *     tkr_scene_set_hlod(scene, &(tkr_hlod_desc){.cell_size = 200});
 *
 * A screen size is a length as a fraction of the view's height, so 0.01 is 7 pixels of 720. The
 * screen size of a mesh is measured on the diameter of the sphere around its own geometry. It
 * depends on the camera's distance and lens, but not on the direction in which the camera looks.
 */
#ifndef TUKOR_LOD_H
#define TUKOR_LOD_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/** The most levels that a mesh can have besides itself. */
#define TKR_MAX_LOD_LEVELS 7

/**
 * One level of detail, which replaces a mesh when the mesh is small on the screen. Give either a
 * geometry or a mesh. If you give neither, the mesh's own geometry is simplified as much as
 * `max_error` allows.
 */
typedef struct tkr_lod_level {
    float screen_size;     ///< The level is drawn below this size.
    tkr_geometry geometry; ///< It is drawn with the material of the original mesh.
    tkr_mesh mesh;         ///< It is drawn with its own material. An impostor is an example.
} tkr_lod_level;

/** The levels of detail of a mesh. */
typedef struct tkr_lod_desc {
    /**
     * The levels, from the most detailed to the least detailed. Their screen sizes must decrease.
     * Levels that are all zero are skipped.
     */
    tkr_lod_level levels[TKR_MAX_LOD_LEVELS];
    float cull_size; ///< Below this screen size nothing is drawn. Zero means never.
    /**
     * An object returns to a more detailed level only when it is larger than the limit by this
     * fraction, so that it does not flicker between two levels. Zero means 0.1, and a negative
     * number means no margin.
     */
    float hysteresis;
    /// The largest error of a simplified level, as a screen size. Zero means 0.002.
    float max_error;
    /**
     * Above zero, levels fade into each other instead of switching at once. The fade covers the
     * screen sizes within this fraction of each limit, such as 0.2. It replaces the hysteresis.
     */
    float fade;
} tkr_lod_desc;

/**
 * Gives a mesh levels of detail, and replaces any levels that it had. Pass NULL to remove them. For
 * each camera, each object is then drawn with the level that fits its screen size. Values that you
 * set on the object or on this mesh apply to every level. Picking and the other queries always use
 * the mesh's own geometry.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for sizes that do not decrease or a level with both a geometry and
 * a mesh; TKR_CODE_BAD_GEOMETRY if the mesh's geometry has no bounds, or cannot be simplified when
 * a level asks for that; TKR_CODE_CYCLE. A failure leaves the mesh as it was.
 * Lifetime: the mesh keeps its levels alive. Simplified levels are not updated when the mesh's
 * geometry changes, so call this again after such a change.
 */
TKR_API bool tkr_mesh_set_lod_(tkr_site site, tkr_mesh mesh, const tkr_lod_desc *desc);
#define tkr_mesh_set_lod(...) tkr_mesh_set_lod_(TKR_HERE, __VA_ARGS__)

/**
 * Short for tkr_mesh_set_lod with simplified levels at the screen sizes 0.4, 0.16, 0.06, 0.025 and
 * 0.01, and a `cull_size` of 0.001.
 *
 * Errors: as tkr_mesh_set_lod.
 */
TKR_API bool tkr_mesh_generate_lod_(tkr_site site, tkr_mesh mesh);
#define tkr_mesh_generate_lod(...) tkr_mesh_generate_lod_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a geometry with fewer triangles. Its surface is within about `max_error` model units of the
 * original surface. It uses a subset of the original vertices, with all of their attributes. Parts
 * that are smaller than the error are left out, so the result may be empty.
 *
 * The meshoptimizer library does this work. If Tukor is built without it, Tukor merges nearby
 * vertices instead, which keeps more triangles for the same error.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for an error that is negative or not finite; TKR_CODE_BAD_GEOMETRY
 * unless the geometry is made of triangles, with bounds and without instances.
 */
TKR_API tkr_geometry tkr_geometry_simplify_(tkr_site site, tkr_geometry geometry, float max_error);
#define tkr_geometry_simplify(...) tkr_geometry_simplify_(TKR_HERE, __VA_ARGS__)

/**
 * Makes draws with `camera` choose levels and proxies by the position and lens of `source`. Use it
 * so that the shape that casts a shadow is the same shape that is shown. If you pass an empty
 * handle or destroy the source, `camera` chooses for itself again.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_camera_set_detail_source_(tkr_site site, tkr_camera camera, tkr_camera source);
#define tkr_camera_set_detail_source(...) tkr_camera_set_detail_source_(TKR_HERE, __VA_ARGS__)

/** The settings with which a scene merges distant objects into proxies. */
typedef struct tkr_hlod_desc {
    /**
     * The side of the smallest cells, in world units. This field is required. Choose it so that a
     * cell holds a few hundred objects.
     */
    float cell_size;
    float screen_size;   ///< A cell is drawn as its proxy below this size; zero means 0.15.
    float max_error;     ///< The largest error of a proxy, as a screen size; zero means 0.002.
    float budget_ms;     ///< Time for building in each frame; zero means 1. INFINITY is allowed.
    size_t memory_limit; ///< Bytes for all proxies; zero means 256 MiB.
} tkr_hlod_desc;

/**
 * Makes the scene draw each distant cell of still objects as one merged, simplified proxy for each
 * material. Pass NULL to turn this off and free the proxies.
 *
 * Each draw builds the proxies that its camera needs. It rebuilds a proxy if one of its objects has
 * moved, or if an object was added or removed. Objects are drawn as usual until their proxy is
 * ready, or if they cannot be merged. An object can be merged if it is opaque, it is smaller than a
 * cell, its only children are meshes, and its program can be both instanced and culled. If you
 * change only the budget or the memory limit, the existing proxies are kept.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is out of range.
 */
TKR_API bool tkr_scene_set_hlod_(tkr_site site, tkr_scene scene, const tkr_hlod_desc *desc);
#define tkr_scene_set_hlod(...) tkr_scene_set_hlod_(TKR_HERE, __VA_ARGS__)

/** The state of a scene's proxies after its latest draw. */
typedef struct tkr_hlod_info {
    float progress;     ///< From 0, before the first draw, to 1 when no proxy is pending.
    size_t pending;     ///< Proxies that the camera needs and that are not built yet.
    size_t built;       ///< Proxies built so far, counting every rebuild.
    size_t bytes;       ///< Memory that the proxies take.
    size_t mergeable;   ///< Objects that are in a cell.
    size_t unmergeable; ///< Objects that cannot be merged, even if they never move.
    /** The most common reason why objects cannot be merged, or NULL. The text is static. */
    const char *unmergeable_reason;
    /**
     * The reason why the latest draw could not use or build all the proxies, or NULL. The text is
     * static.
     */
    const char *idle_reason;
} tkr_hlod_info;

/**
 * Returns the state of the scene's proxies. A scene without proxies has a progress of 1.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_hlod_info tkr_scene_get_hlod_info_(tkr_site site, tkr_scene scene);
#define tkr_scene_get_hlod_info(...) tkr_scene_get_hlod_info_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
