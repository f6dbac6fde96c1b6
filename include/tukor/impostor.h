/** @file
 * Impostors: two triangles that stand in for a mesh far away.
 *
 * The mesh's colours and normals are photographed from all round. The impostor faces the viewer,
 * shows the nearest photograph and lights it anew. It is an ordinary mesh, which is instanced and
 * culled, casts shadows, and can be the last level of detail.
 */
#ifndef TUKOR_IMPOSTOR_H
#define TUKOR_IMPOSTOR_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/** An impostor to bake. Zero means the default in every field. */
typedef struct tkr_impostor_desc {
    int resolution;  ///< Pixels along the side of each photograph, from 4. Default: 64.
    int sides;       ///< Views around the y axis. Default: 8.
    int elevations;  ///< Rings of those, from level up to overhead. Default: 4.
    bool from_below; ///< The rings start underneath. There are then 7 by default.
    float
        color_variation; ///< As in tkr_foliage_desc. Default: that of a foliage material, or none.
    /// What else the mesh's material reads, such as fog. Stock shaders are photographed unlit; for
    /// a shader of your own, supply even white light here, or a tkr_override that does not light.
    const tkr_provider *extra;
    size_t extra_count; ///< How many `extra` there are, up to 24.
    /// A fragment shader of your own, in place of the stock lighting. It includes
    /// <tukor/impostor.glsl> and calls `impostorSurface()`.
    const char *fragment_path;
} tkr_impostor_desc;

/**
 * Bakes an impostor of a mesh whose geometry has bounds and `vertexNormal`. NULL means the
 * defaults. There can be 256 views in all.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_BAD_GEOMETRY if the geometry has no bounds or no size;
 * TKR_CODE_MISSING_ATTRIBUTE; those of tkr_target_new and tkr_program_new.
 * Lifetime: the result does not need the original. Its material and geometry are yours to destroy.
 */
TKR_API tkr_mesh tkr_impostor_bake_(tkr_site site, tkr_mesh mesh, const tkr_impostor_desc *desc);
#define tkr_impostor_bake(...) tkr_impostor_bake_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
