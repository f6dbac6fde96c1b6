/** @file
 * Materials in files: shaders, pipeline state, values and textures, as JSON that people can edit.
 * Paths in a file are relative to it. Every later release reads what this one writes.
 */
#ifndef TUKOR_MATERIAL_FILE_H
#define TUKOR_MATERIAL_FILE_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Loads a material, with its program and its textures.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_TEXT, TKR_CODE_LIMIT, and
 * TKR_CODE_BAD_MATERIAL_FILE at the line at fault; the material is then not tkr_ok, and draws in
 * magenta. Also those of tkr_program_new, tkr_texture_load and tkr_set, at the file's lines; these
 * leave the material whole, so that mending the shader or the image is enough.
 * Lifetime: the handles of the program and the textures are destroyed with the material's.
 */
TKR_API tkr_material tkr_material_load_(tkr_site site, const char *path);
#define tkr_material_load(...) tkr_material_load_(TKR_HERE, __VA_ARGS__)

/**
 * Writes a material to a file, whole or not at all. Values are exact, and those that the shaders
 * have no uniform for at present are saved too.
 *
 * Errors: TKR_CODE_FILE_ACCESS; TKR_CODE_BAD_ARGUMENT for NULL or a material with no program;
 * TKR_CODE_BAD_TEXT for a name that is not UTF-8; TKR_CODE_LIMIT; TKR_CODE_WRONG_STATE if the
 * material's own file did not load. Warns of TKR_CODE_UNSUPPORTED, and saves the rest, for a
 * texture that came from no file and for a component other than the program.
 */
TKR_API bool tkr_material_save_(tkr_site site, tkr_material material, const char *path);
#define tkr_material_save(...) tkr_material_save_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where tkr_material_load found the material's file, or NULL if it came from none.
 *
 * Errors: none beyond a bad handle.
 * Lifetime: the text lasts until tkr_close.
 */
TKR_API const char *tkr_material_get_path_(tkr_site site, tkr_material material);
#define tkr_material_get_path(...) tkr_material_get_path_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
