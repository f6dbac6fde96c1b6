/** @file
 * Programs: shaders that are linked together, usually a vertex and a fragment shader. Tukor reads
 * their uniforms and attributes, which is called reflection.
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

/** What some drivers cannot do. WebGL 2 has none of these. Capturing works everywhere. */
typedef enum tkr_feature {
    TKR_FEATURE_GEOMETRY_SHADERS, ///< Any desktop OpenGL, or OpenGL ES 3.2.
    TKR_FEATURE_TESSELLATION,     ///< OpenGL 4.0, or OpenGL ES 3.2.
    TKR_FEATURE_COMPUTE_SHADERS,  ///< OpenGL 4.3, or OpenGL ES 3.1.
    TKR_FEATURE_STORAGE_BLOCKS,   ///< OpenGL 4.3, or OpenGL ES 3.1.
    TKR_FEATURE_IMAGES,           ///< OpenGL 4.2.
} tkr_feature;

/**
 * Everything that a program is made from. A stage is given by a path, a text or both. A program
 * has either a compute shader alone, or a vertex and a fragment shader and any of the stages
 * between them. One that has a `#pragma tukor capture` may leave out the fragment shader, and then
 * draws no pixels.
 */
typedef struct tkr_program_desc {
    const char *vertex_path;   ///< A file, or "tukor/NAME" for a stock shader.
    const char *fragment_path; ///< The same for the fragment shader.
    /// If set, it is used instead of the file, and the path is only its name.
    const char *vertex_text;
    const char *fragment_text;        ///< The same for the fragment shader.
    const char *const *defines;       ///< Each "NAME" or "NAME=VALUE", for all stages.
    size_t define_count;              ///< How many `defines` there are.
    const tkr_alias *aliases;         ///< See tkr_program_alias.
    size_t alias_count;               ///< How many `aliases` there are.
    const char *geometry_path;        ///< The file of the geometry shader, if any.
    const char *geometry_text;        ///< Its text, as for the vertex shader.
    const char *tess_control_path;    ///< The file of the tessellation control shader, if any.
    const char *tess_control_text;    ///< Its text, as for the vertex shader.
    const char *tess_evaluation_path; ///< The file of the tessellation evaluation shader, if any.
    const char *tess_evaluation_text; ///< Its text, as for the vertex shader.
    const char *compute_path;         ///< The file of the compute shader, if any.
    const char *compute_text;         ///< Its text, as for the vertex shader.
} tkr_program_desc;

/**
 * Tells whether the driver has a feature. You need this only to offer something else in its place,
 * because a program that needs a missing feature fails with a message that names it.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is no tkr_feature.
 */
TKR_API bool tkr_is_supported_(tkr_site site, tkr_feature feature);
#define tkr_is_supported(...) tkr_is_supported_(TKR_HERE, __VA_ARGS__)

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
 * TKR_CODE_STRUCT_MISMATCH, TKR_CODE_LIMIT for a shader that is too large or too deep,
 * TKR_CODE_UNSUPPORTED for a feature that the driver lacks, or a uniform of a type such as double.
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
