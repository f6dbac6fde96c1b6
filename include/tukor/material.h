/** @file
 * Materials: a program, values for its `material` struct, and pipeline state.
 */
#ifndef TUKOR_MATERIAL_H
#define TUKOR_MATERIAL_H

#include <tukor/handle.h>
#include <tukor/pipeline.h>

TKR_BEGIN_DECLS

/**
 * Makes a material with the default pipeline state and no value set.
 *
 * Errors: only a bad handle. You may pass a program that failed to load.
 */
TKR_API tkr_material tkr_material_new_(tkr_site site, tkr_program program);
#define tkr_material_new(...) tkr_material_new_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the program that the material draws with, or an empty handle if it has none.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_program tkr_material_get_program_(tkr_site site, tkr_material material);
#define tkr_material_get_program(...) tkr_material_get_program_(TKR_HERE, __VA_ARGS__)

/**
 * Makes the material draw with another program. It keeps its values, also those that the new
 * program does not read.
 *
 * Errors: TKR_CODE_TYPE_CONFLICT as for tkr_add.
 */
TKR_API bool tkr_material_set_program_(tkr_site site, tkr_material material, tkr_program program);
#define tkr_material_set_program(...) tkr_material_set_program_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a new material with the same values, struct names, pipeline state and padding. The two
 * share their program, textures and other children. A later change to one does not affect the
 * other.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_material tkr_material_copy_(tkr_site site, tkr_material material);
#define tkr_material_copy(...) tkr_material_copy_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces all of the pipeline state: `tkr_material_set_pipeline(glass, &(tkr_pipeline){.blend =
 * TKR_BLEND_ALPHA, .no_depth_write = true})`. Pass NULL to restore the default.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a field that is out of range.
 */
TKR_API bool tkr_material_set_pipeline_(tkr_site site, tkr_material material,
                                        const tkr_pipeline *pipeline);
#define tkr_material_set_pipeline(...) tkr_material_set_pipeline_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the pipeline state.
 *
 * Errors: only a bad handle. The result is then the default.
 */
TKR_API tkr_pipeline tkr_material_get_pipeline_(tkr_site site, tkr_material material);
#define tkr_material_get_pipeline(...) tkr_material_get_pipeline_(TKR_HERE, __VA_ARGS__)

/**
 * Promises that the vertex shader moves no vertex more than `padding` model units from the place
 * where `modelMatrix` alone would put it. Tukor can then cull objects that are outside the view,
 * even though the shader bends or skins them. A negative padding, which is the default, means that
 * there is no such promise.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API bool tkr_material_set_bounds_padding_(tkr_site site, tkr_material material, float padding);
#define tkr_material_set_bounds_padding(...) tkr_material_set_bounds_padding_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the padding, which is negative unless one was set.
 *
 * Errors: only a bad handle.
 */
TKR_API float tkr_material_get_bounds_padding_(tkr_site site, tkr_material material);
#define tkr_material_get_bounds_padding(...) tkr_material_get_bounds_padding_(TKR_HERE, __VA_ARGS__)

/**
 * Returns a provider that you can pass to a draw as an extra. That draw then uses this material
 * instead of each mesh's own material: `tkr_draw(scene, camera, tkr_override(shadow))`. The call is
 * cheap, so you may make it in every frame.
 *
 * After the first call, every object and mesh also gathers from the material's program. So call
 * this before you set members that only this program has.
 *
 * Errors: only a bad handle.
 * Lifetime: the result is a second handle of the material. It becomes stale when the material is
 * destroyed.
 */
TKR_API tkr_provider tkr_override_(tkr_site site, tkr_material material);
#define tkr_override(...) tkr_override_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
