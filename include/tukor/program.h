/** @file
 * Programs: a vertex shader and a fragment shader that are linked together. Tukor reads their
 * uniforms and attributes, which is called reflection.
 *
 * If a program fails to load, Tukor reports the reason, and tkr_ok returns false for it. You can
 * still use it like any other program. It draws in magenta. Values that you set for it cause no
 * messages, and they apply when tkr_program_reload succeeds.
 */
#ifndef TUKOR_PROGRAM_H
#define TUKOR_PROGRAM_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/** A second name for something in a shader, so that the shader needs no edit. */
typedef struct tkr_alias {
    const char *name; ///< In the shader: a uniform, a whole struct or an attribute.
    const char
        *target; ///< What it stands for: "gameObject.modelMatrix", "camera", "vertexPosition".
} tkr_alias;

/** Everything that a program is made from. Each stage needs a path, a text or both. */
typedef struct tkr_program_desc {
    const char *vertex_path;   ///< A file, or "tukor/NAME" for a stock shader.
    const char *fragment_path; ///< The same for the fragment shader.
    /// If set, it is used instead of the file, and the path is only its name.
    const char *vertex_text;
    const char *fragment_text;  ///< The same for the fragment shader.
    const char *const *defines; ///< Each "NAME" or "NAME=VALUE", for both stages.
    size_t define_count;        ///< How many `defines` there are.
    const tkr_alias *aliases;   ///< See tkr_program_alias.
    size_t alias_count;         ///< How many `aliases` there are.
} tkr_program_desc;

/**
 * Loads a program from two shader files.
 *
 * Errors: as tkr_program_new.
 */
TKR_API tkr_program tkr_program_load_(tkr_site site, const char *vertex_path,
                                      const char *fragment_path);
#define tkr_program_load(...) tkr_program_load_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a program from two strings of GLSL.
 *
 * Errors: as tkr_program_new.
 */
TKR_API tkr_program tkr_program_from_text_(tkr_site site, const char *vertex_text,
                                           const char *fragment_text);
#define tkr_program_from_text(...) tkr_program_from_text_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a program from files or strings, with defines and aliases.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_TEXT,
 * TKR_CODE_SHADER_DIRECTIVE, TKR_CODE_SHADER_COMPILE, TKR_CODE_SHADER_LINK,
 * TKR_CODE_STRUCT_MISMATCH, TKR_CODE_UNSUPPORTED for a uniform of a type that GLSL 3.30 lacks.
 * Warns of TKR_CODE_MATRIX_CONVENTION, and of TKR_CODE_UNKNOWN_UNIFORM for an alias whose name is
 * not in the shaders.
 * Lifetime: the description is copied.
 */
TKR_API tkr_program tkr_program_new_(tkr_site site, const tkr_program_desc *desc);
#define tkr_program_new(...) tkr_program_new_(TKR_HERE, __VA_ARGS__)

/**
 * Connects a uniform to a member that any provider supplies, or a shader's attribute to a
 * geometry's attribute of another name. It then links the program again. For example:
 * `tkr_program_alias(program, "u_ModelMatrix", "gameObject.modelMatrix")`.
 *
 * Errors: as tkr_program_new.
 */
TKR_API bool tkr_program_alias_(tkr_site site, tkr_program program, const char *name,
                                const char *target);
#define tkr_program_alias(...) tkr_program_alias_(TKR_HERE, __VA_ARGS__)

/**
 * Reads the program's files again. Every provider keeps its values and gathers the new uniforms. If
 * that fails, the program is unchanged.
 *
 * Errors: as tkr_program_new.
 */
TKR_API bool tkr_program_reload_(tkr_site site, tkr_program program);
#define tkr_program_reload(...) tkr_program_reload_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what the program was made from.
 *
 * Errors: only a bad handle. The result is then all zero.
 * Lifetime: the result is valid until the program is destroyed or given an alias.
 */
TKR_API tkr_program_desc tkr_program_get_desc_(tkr_site site, tkr_program program);
#define tkr_program_get_desc(...) tkr_program_get_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the OpenGL name of the program. The name changes after a reload or a new alias.
 *
 * Errors: only a bad handle. The result is then 0.
 */
TKR_API uint32_t tkr_program_get_gl_name_(tkr_site site, tkr_program program);
#define tkr_program_get_gl_name(...) tkr_program_get_gl_name_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
