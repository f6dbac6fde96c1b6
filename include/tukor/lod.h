/** @file
 * Less detail for what is far away: levels of detail (LOD) for a mesh, and merged proxies (HLOD)
 * for a scene. Both trade a small change in the picture for speed, so you ask for them:
 *
 *     tkr_mesh_generate_lod(statue);
 *     tkr_scene_set_hlod(scene, &(tkr_hlod_desc){.cell_size = 200});
 *
 * A screen size is a length as a fraction of the view's height, so 0.01 is 7 pixels of 720. That of
 * a mesh is the diameter of the sphere around its own geometry. It depends on the camera's distance
 * and lens, and not on where the camera looks.
 */
#ifndef TUKOR_LOD_H
#define TUKOR_LOD_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/** The most levels that a mesh can have besides itself. */
#define TKR_MAX_LOD_LEVELS 7

/**
 * What stands in for a mesh once it is small. Give a geometry or a mesh. With neither, the mesh's
 * own geometry is simplified as far as `max_error` allows.
 */
typedef struct tkr_lod_level {
    float screen_size;     ///< The level is drawn below this size.
    tkr_geometry geometry; ///< Drawn with the mesh's own material.
    tkr_mesh mesh;         ///< Drawn with its own material, as an impostor is.
} tkr_lod_level;

/** The levels of detail of a mesh. */
typedef struct tkr_lod_desc {
    /** From the finest to the coarsest, with falling sizes. Zeroed ones are skipped. */
    tkr_lod_level levels[TKR_MAX_LOD_LEVELS];
    float cull_size; ///< Below this screen size nothing is drawn. Zero means never.
    /**
     * How far, as a fraction, an object must grow past a level's size to leave that level again, so
     * that it does not flicker at the border. Zero means 0.1, and a negative number means none.
     */
    float hysteresis;
    float max_error; ///< The screen size by which a simplified level may be off; zero means 0.002.
} tkr_lod_desc;

/**
 * Gives a mesh levels of detail, in place of any that it had. NULL takes them away. Each object
 * then draws the level that fits its size, for each camera. Values set on the object or on this
 * mesh reach every level. Picking and the other queries keep to the mesh's own geometry.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for sizes that do not fall or a level with both a geometry and a
 * mesh; TKR_CODE_BAD_GEOMETRY if the mesh's geometry has no bounds, or cannot be simplified when a
 * level asks for that; TKR_CODE_CYCLE. A failure leaves the mesh as it was.
 * Lifetime: the mesh keeps its levels alive. Simplified ones do not follow later changes of its
 * geometry; call this again.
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
 * Makes a geometry of fewer triangles, whose surface is within about `max_error` model units of the
 * original's. Its vertices are some of the original's, with all of their attributes. Parts that are
 * smaller than the error are left out, which may be all of them.
 *
 * The work is meshoptimizer's. A library built without it merges nearby vertices, which keeps more
 * triangles for the same error.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for an error that is negative or not finite; TKR_CODE_BAD_GEOMETRY
 * unless the geometry is made of triangles, with bounds and without instances.
 */
TKR_API tkr_geometry tkr_geometry_simplify_(tkr_site site, tkr_geometry geometry, float max_error);
#define tkr_geometry_simplify(...) tkr_geometry_simplify_(TKR_HERE, __VA_ARGS__)

/**
 * Makes draws under `camera` pick levels and proxies as `source` does, by its position and lens. A
 * shadow is then cast by the very shape that is shown. An empty handle, or destroying the source,
 * leaves the choice to the camera again.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_camera_set_detail_source_(tkr_site site, tkr_camera camera, tkr_camera source);
#define tkr_camera_set_detail_source(...) tkr_camera_set_detail_source_(TKR_HERE, __VA_ARGS__)

/** How a scene merges what is far away. */
typedef struct tkr_hlod_desc {
    /** Required: the side of the smallest cells, in world units. Some hundred objects is right. */
    float cell_size;
    float screen_size;   ///< A cell is drawn as its proxy below this size; zero means 0.15.
    float max_error;     ///< The screen size by which a proxy may be off; zero means 0.002.
    float budget_ms;     ///< Time for building in each frame; zero means 1. INFINITY is allowed.
    size_t memory_limit; ///< Bytes for all proxies; zero means 256 MiB.
} tkr_hlod_desc;

/**
 * Has the scene draw each far cell of still objects as one merged, simplified proxy for each
 * material. NULL turns that off and frees the proxies.
 *
 * Draws build the proxies that their camera wants, and rebuild those in which something has moved,
 * come or gone. Until then, and if they cannot be merged at all, objects are drawn as usual. An
 * object can be merged if it is opaque, smaller than a cell, has only meshes as components, and
 * its program can be both instanced and culled. A new budget or limit keeps what is built.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is out of range.
 */
TKR_API bool tkr_scene_set_hlod_(tkr_site site, tkr_scene scene, const tkr_hlod_desc *desc);
#define tkr_scene_set_hlod(...) tkr_scene_set_hlod_(TKR_HERE, __VA_ARGS__)

/** How far a scene's proxies are, as of its latest draw. */
typedef struct tkr_hlod_info {
    float progress;     ///< From 0, before the first draw, to 1 when no proxy is pending.
    size_t pending;     ///< Proxies that the camera wants and that are not built yet.
    size_t built;       ///< Proxies built so far, counting every rebuild.
    size_t bytes;       ///< Memory that the proxies take.
    size_t mergeable;   ///< Objects that are in a cell.
    size_t unmergeable; ///< Objects that no cell takes, however still they are.
    /** Why, for the most numerous of those, or NULL. The text is static. */
    const char *unmergeable_reason;
    /** Why that draw could not use or build all the proxies, or NULL. The text is static. */
    const char *idle_reason;
} tkr_hlod_info;

/**
 * Reports on the scene's proxies. A scene without any has a progress of 1.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API tkr_hlod_info tkr_scene_get_hlod_info_(tkr_site site, tkr_scene scene);
#define tkr_scene_get_hlod_info(...) tkr_scene_get_hlod_info_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
