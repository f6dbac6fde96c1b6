// The text of a program's shaders: loaded, made fit for the driver, and understood.
// Other layers include only this header and probe.h. Nothing here calls GL.
#ifndef TUKOR_GLSL_SHADERS_H
#define TUKOR_GLSL_SHADERS_H

#include "base/array.h"
#include "uniform/type.h"

#include <tukor/program.h>

enum {
    GENERATED_NAME_CAPACITY = 32
};

enum stage {
    STAGE_VERTEX,
    STAGE_FRAGMENT,
    STAGE_TESS_CONTROL,
    STAGE_TESS_EVALUATION,
    STAGE_GEOMETRY,
    STAGE_COMPUTE,
    STAGE_COUNT
};

// The first stages, which are all that most programs have.
#define PAIR_COUNT (STAGE_FRAGMENT + 1)

extern const char *const tkr__stage_names[STAGE_COUNT]; // for messages
extern const enum stage tkr__stage_order[STAGE_COUNT];  // in which they run

enum convention {
    CONVENTION_UNSTATED,
    CONVENTION_COLUMN_VECTORS, // M * v
    CONVENTION_ROW_VECTORS,    // v * M
};

// The two uniforms that posed shaders get: where an object's pose is, and the texture of all poses.
#define POSE_PLACE "tkrPose"
#define POSE_SAMPLER "tkrPoses"

// ---- Loading

struct shader_request {
    const char *paths[STAGE_COUNT]; // NULL for none; "tukor/NAME" is a stock shader
    const char *texts[STAGE_COUNT]; // if given, the path only names it and anchors its includes
    const char *const *defines;     // "NAME" (which is 1) or "NAME=VALUE"
    size_t define_count;
    const struct tkr_watch *watch; // may be NULL; its strings must outlast the shaders
    bool is_es;                    // the context is OpenGL ES or WebGL
    bool accepts_es; // a desktop driver that takes "#version 300 es"; implied by is_es
    int es_version;  // the newest GLSL of an ES context, such as 320; 0 means 300
    const tkr_alias *aliases;
    size_t alias_count;
    bool row_vectors;  // unless a pragma says otherwise
    bool common_names; // as in tkr_config
    // If not NULL, the result is these shaders again, but following the pose of an animated object.
    // It is made from their text, since their files may have changed. See pose.c.
    const struct shaders *unposed;
};

struct declared_uniform {
    const char *name;  // as glGetActiveUniform gives it, less a final "[0]"
    const char *block; // NULL, or the name of its block; `name` is then the path below the block
    const char *file;  // that declares it; the fragment stage's if both do
    int line;          // in that file
    const struct glsl_type *type;
    uint32_t length; // 1 if it is no array; 0 if the size could not be worked out
    bool is_array;
    bool has_initialiser;  // of its own, or of the struct that it is in
    bool is_referenced;    // false only if no expression can read it
    bool reaches_position; // gl_Position depends on it
};

// A uniform that the shader works out itself while it has the value that tkr__words_unset gives.
struct derived_uniform {
    const char *name; // as in the shader; in a block, it starts with the block's name
    bool needs_object;
    bool needs_camera;
};

struct fragment_output {
    const char *name;
    const struct glsl_type *type;
    uint32_t length; // as in declared_uniform
    int location;    // -1 unless the shader states it
};

// What "#pragma tukor default" gives a uniform or an attribute of a float type.
struct stated_default {
    const char *name;
    float numbers[4];
    unsigned count; // no more than the type has scalars
    const struct source *source;
    uint32_t line;
};

// What "#pragma tukor capture" states: the outputs that transform feedback writes to a buffer.
struct capture {
    const char *name;            // under which the buffer is set; NULL if there is no capture
    ARRAY(const char *) outputs; // in the order in which they lie in the buffer
    const struct source *source;
    uint32_t line;
};

struct shaders {
    bool failed;                   // and reported; only `files` is then of use
    char *texts[STAGE_COUNT];      // for the driver; empty for a stage that the program lacks
    const struct tkr_watch *watch; // NULL, or what the fragment stage draws in place of its colour
    ARRAY(char *) files;           // every file on disk that was read, or looked for in vain
    enum convention pragma;        // what "#pragma tukor" states
    ARRAY(struct declared_uniform) uniforms; // of both stages, each once
    ARRAY(struct fragment_output) outputs;   // of the fragment stage
    ARRAY(struct stated_default) defaults;   // of both stages
    ARRAY(struct derived_uniform) derived;   // of all stages, each once
    ARRAY(tkr_alias) implied_aliases;        // to go before the request's own
    bool has_common_names;                   // by the request or by a pragma
    bool is_shadertoy;                       // it had mainImage in place of main
    bool has_unlisted_uniforms; // too many, or in an array of structs whose size is unknown
    bool is_posed;              // the request had `unposed`
    const char *pose_obstacle;  // NULL, or static text: why they cannot be
    struct capture capture;
    bool only_captures;             // the user gave no fragment shader, so no pixels are drawn
    bool uses_storage[STAGE_COUNT]; // the stage is sure to declare a storage block
    bool may_use_storage;           // some stage does, if perhaps only under an #ifdef
    bool uses_images[STAGE_COUNT];  // the stage is sure to declare an image
    bool writes_memory; // a draw may change a buffer or an image, so none may be skipped

    // Private to this folder.
    char *unwatched_text;            // of the fragment stage, if it has a watch
    struct unit *units[STAGE_COUNT]; // one with no tokens for a stage that the program lacks
    struct source *sources;
    const char *watched_code; // the watched expression, if the loader has changed it; else NULL
    const char *pragma_file;  // that states the convention
};

static inline bool shaders_have(const struct shaders *shaders, enum stage stage) {
    return shaders->texts[stage][0] != '\0';
}

// Whether a stage after the vertex shader decides where the vertices are, and how many.
static inline bool tkr__shaders_make_vertices(const struct shaders *shaders) {
    return shaders_have(shaders, STAGE_GEOMETRY) || shaders_have(shaders, STAGE_TESS_EVALUATION);
}

// The stage whose outputs reach the fragment shader, or a capture.
static inline enum stage tkr__shaders_last_vertex_stage(const struct shaders *shaders) {
    if (shaders_have(shaders, STAGE_GEOMETRY))
        return STAGE_GEOMETRY;
    return shaders_have(shaders, STAGE_TESS_EVALUATION) ? STAGE_TESS_EVALUATION : STAGE_VERTEX;
}

// The format in an image's layout, such as "rgba8". NULL if it states none.
const char *tkr__shaders_image_format(const struct shaders *shaders, const char *name);

// NULL only if memory ran out. Nothing of the request is kept.
struct shaders *tkr__shaders_load(const struct shader_request *request);
void tkr__shaders_free(struct shaders *shaders); // NULL is fine

// Refuses, with a message, shaders so large or deep that a driver may crash or hang on them.
bool tkr__shaders_check_limits(const struct shaders *shaders);

// Whether a stage is made from this file, or includes it.
bool tkr__shaders_use_file(const struct shaders *shaders, const char *path);

// `name` is as in the shader. NULL if no default is stated for it.
const struct stated_default *tkr__shaders_default(const struct shaders *shaders, const char *name);

// NULL if the uniform is not derived.
const struct derived_uniform *tkr__shaders_derived(const struct shaders *shaders, const char *name);

// Whether it is one of the uniforms that the loader adds, for derived ones to be made of.
bool tkr__is_operand(const char *name);

// What common_names makes of a name: whether it binds a uniform, and an attribute's meaning or
// NULL.
bool tkr__is_common_uniform(const char *name, const struct glsl_type *type);
const char *tkr__common_attribute(const char *name);

// Tukor's name for a member of the material, such as "colorTexture" for "texture0". NULL if there
// is none, or if the shaders do without common_names.
const char *tkr__common_member(const struct shaders *shaders, const char *member,
                               const struct glsl_type *type);

// The last alias whose name is `name`, or a leading part of its path. Two empty strings if none is.
tkr_alias tkr__alias_for(const char *name, const tkr_alias *aliases, size_t alias_count);

// The names of the stock shaders ("tukor/failed.vert") in turn, then NULL, where one must stop.
const char *tkr__stock_shader_path(size_t index);

// ---- The driver's complaints. Each of these gives exactly one error, even for an empty log.

void tkr__shaders_report_compile(const struct shaders *shaders, enum stage stage, const char *log);
void tkr__shaders_report_link(const struct shaders *shaders, const char *log);

// Gives a note for each warning in the log of a shader that compiled.
void tkr__shaders_note_warnings(const struct shaders *shaders, enum stage stage, const char *log);

// Gives a note for each out parameter or output that is read although nothing has written it.
void tkr__shaders_note_unwritten(const struct shaders *shaders);

// For after a link that succeeded. Some desktop drivers link a fragment input that the vertex
// shader does not declare, and leave its value undefined; this warns of it.
void tkr__shaders_warn_of_loose_inputs(const struct shaders *shaders);

// ---- How the vertex shader computes gl_Position

struct position_use {
    // The side on which the position plainly meets modelMatrix or the camera's matrices.
    enum convention convention;
    const char *file; // where it does; lasts as long as the shaders; NULL if unstated
    int line;
    // gl_Position is provably vertexPosition, times gameObject.modelMatrix, times the camera's view
    // and projection, on the side that `convention` gives.
    bool is_cullable;
    const char *obstacle;    // static text: why it is not; NULL if the code is not understood
    bool uses_view_and_proj; // viewMatrix and projMatrix, in place of viewProjMatrix
    bool drops_z;            // the position is vec4(p.xy, 0, 1)
    bool forces_w;           // the position's own w, if it has one, is replaced by 1
};

// If memory runs out, the answer is the cautious one: all zero.
struct position_use tkr__shaders_position_use(const struct shaders *shaders,
                                              const tkr_alias *aliases, size_t alias_count);

// ---- Instancing

// A texture of records holds them one after another, in rows of RGBA32UI texels.
enum {
    TEXEL_WORDS = 4,
    RECORD_ROW_SHIFT = 11,
    RECORD_ROW_TEXELS = 1 << RECORD_ROW_SHIFT // the widest that WebGL2 promises
};

struct instancing_request {
    const bool *varies; // for each of the shaders' uniforms: whether instances differ in it
    bool row_vectors;   // the shader expects square matrices transposed
    int max_attributes; // 0 means 16, which every driver has
};

// A uniform that became part of each instance's record. A matrix is always given as C holds it, and
// as an attribute takes one location for each column. Ints and uints are integer attributes, and
// bools are int ones.
struct instance_field {
    const char *uniform; // the name of its declared_uniform: "gameObject.tint", "u_Model"
    const struct glsl_type *type;
    size_t offset;                           // in words, within a record
    char attribute[GENERATED_NAME_CAPACITY]; // if there is no texture; it may be optimised out
};

struct instanced_shaders {
    char *texts[STAGE_COUNT];
    // What varies and is read. If a variable indexes an array of structs, and a member varies in
    // one element, it is a field in all of them.
    ARRAY(struct instance_field) fields;
    size_t record_words;
    bool uses_texture;                          // in place of attributes; it has two uniforms:
    char sampler[GENERATED_NAME_CAPACITY];      // the texture
    char first_record[GENERATED_NAME_CAPACITY]; // an int, which says whose record instance 0 reads
    const char *obstacle;                       // static text: why there is no instanced variant
};

// Derives shaders that take what varies from a record for each instance. On false, `out` holds only
// an obstacle, and nothing was reported unless memory ran out.
bool tkr__shaders_instance(const struct shaders *shaders, const struct instancing_request *request,
                           struct instanced_shaders *out);
void tkr__instanced_shaders_free(struct instanced_shaders *instanced);

#endif
