/** @file
 * Impostors: two triangles that replace a mesh when it is far away.
 *
 * Tukor takes pictures of the mesh's colours and normals from all sides. The impostor faces the
 * viewer, shows the picture that was taken from the nearest direction, and lights it. An impostor
 * is an ordinary mesh: it is instanced and culled, it casts shadows, and it can be the last level
 * of detail.
 */
#ifndef TUKOR_IMPOSTOR_H
#define TUKOR_IMPOSTOR_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/** Describes an impostor to bake. A field that is zero gets its default. */
typedef struct tkr_impostor_desc {
    int resolution;  ///< The side of each picture in pixels, at least 4. Default: 64.
    int sides;       ///< Views around the y axis. Default: 8.
    int elevations;  ///< Rings of such views, from horizontal to overhead. Default: 4.
    bool from_below; ///< The rings start below the mesh. The default is then 7 rings.
    float
        color_variation; ///< As in tkr_foliage_desc. Default: that of a foliage material, or none.
    /// Other providers that the mesh's material reads, such as fog. The pictures of stock shaders
    /// are taken without lighting. For a shader of your own, supply even white light here, or pass
    /// a tkr_override whose material does no lighting.
    const tkr_provider *extra;
    size_t extra_count; ///< How many `extra` there are, up to 24.
    /// A fragment shader of your own, which replaces the stock lighting. It includes
    /// <tukor/impostor.glsl> and calls `impostorSurface()`.
    const char *fragment_path;
} tkr_impostor_desc;

/**
 * Bakes an impostor of a mesh. The mesh's geometry must have bounds and a `vertexNormal`. If `desc`
 * is NULL, the defaults are used. There can be at most 256 views in total.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_BAD_GEOMETRY if the geometry has no bounds or no size;
 * TKR_CODE_MISSING_ATTRIBUTE; those of tkr_target_new and tkr_program_new.
 * Lifetime: the result does not need the original mesh. Destroying the result does not destroy its
 * material and geometry; you may destroy them yourself.
 */
TKR_API tkr_mesh tkr_impostor_bake_(tkr_site site, tkr_mesh mesh, const tkr_impostor_desc *desc);
#define tkr_impostor_bake(...) tkr_impostor_bake_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
