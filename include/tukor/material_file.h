/** @file
 * Material files, which store shaders, pipeline state, values and textures as JSON that people can
 * edit. Paths in a file are relative to that file. Every later release of Tukor will read the files
 * that this release writes.
 */
#ifndef TUKOR_MATERIAL_FILE_H
#define TUKOR_MATERIAL_FILE_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Loads a material, with its program and its textures.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_TEXT, TKR_CODE_LIMIT, and
 * TKR_CODE_BAD_MATERIAL_FILE with the line of the mistake. After these, tkr_ok returns false for
 * the material, and it draws in magenta. The errors of tkr_program_new, tkr_texture_load and
 * tkr_set are also reported, with lines of the material file. After these, the material keeps all
 * its values, so you only need to fix the shader or the image.
 * Lifetime: when you destroy the material, the handles of its program and its textures are
 * destroyed too.
 */
TKR_API tkr_material tkr_material_load_(tkr_site site, const char *path);
#define tkr_material_load(...) tkr_material_load_(TKR_HERE, __VA_ARGS__)

/**
 * Writes a material to a file. If writing fails, the file is unchanged. Values are saved exactly.
 * Values for which the shaders currently have no uniform are saved too.
 *
 * Errors: TKR_CODE_FILE_ACCESS; TKR_CODE_BAD_ARGUMENT for NULL or a material with no program;
 * TKR_CODE_BAD_TEXT for a name that is not UTF-8; TKR_CODE_LIMIT; TKR_CODE_WRONG_STATE if the
 * material's own file did not load. A texture that was not loaded from a file, and any child other
 * than the program, cannot be saved. The call then warns with TKR_CODE_UNSUPPORTED and saves the
 * rest.
 */
TKR_API bool tkr_material_save_(tkr_site site, tkr_material material, const char *path);
#define tkr_material_save(...) tkr_material_save_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where tkr_material_load found the material's file, or NULL if the material was not loaded
 * from a file.
 *
 * Errors: only a bad handle.
 * Lifetime: the text lasts until tkr_close.
 */
TKR_API const char *tkr_material_get_path_(tkr_site site, tkr_material material);
#define tkr_material_get_path(...) tkr_material_get_path_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
