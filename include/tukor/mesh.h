/** @file
 * Meshes: a geometry, and the material to draw it with.
 */
#ifndef TUKOR_MESH_H
#define TUKOR_MESH_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Makes a mesh whose one child is `material`. Any number of objects can share it.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_mesh tkr_mesh_new_(tkr_site site, tkr_material material, tkr_geometry geometry);
#define tkr_mesh_new(...) tkr_mesh_new_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces the material that the mesh is drawn with.
 *
 * Errors: as tkr_add.
 */
TKR_API bool tkr_mesh_set_material_(tkr_site site, tkr_mesh mesh, tkr_material material);
#define tkr_mesh_set_material(...) tkr_mesh_set_material_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the material that the mesh is drawn with, or an empty handle if it has none.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_material tkr_mesh_get_material_(tkr_site site, tkr_mesh mesh);
#define tkr_mesh_get_material(...) tkr_mesh_get_material_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces the mesh's geometry.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_mesh_set_geometry_(tkr_site site, tkr_mesh mesh, tkr_geometry geometry);
#define tkr_mesh_set_geometry(...) tkr_mesh_set_geometry_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the geometry.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_geometry tkr_mesh_get_geometry_(tkr_site site, tkr_mesh mesh);
#define tkr_mesh_get_geometry(...) tkr_mesh_get_geometry_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
