// Everything that comes of linking a program's sources once. A reload makes a new build.
#ifndef TUKOR_GPU_PROGRAM_BUILD_H
#define TUKOR_GPU_PROGRAM_BUILD_H

#include "glsl/shaders.h"
#include "gpu/device/device.h"
#include "gpu/geometry/geometry.h"
#include "uniform/interface.h"

#include <tukor/buffer.h>

enum {
    NO_BLOCK = -1,
    GL_NAME_CAPACITY = 1280 // GLSL allows an identifier 1024 characters
};

struct location {
    GLint location;       // -1 for a member of a block, or one that this executable lacks
    stamp sent_at;        // when `uploaded` was last true
    union word *uploaded; // what the driver holds
};

// One linked GL program, and where it keeps the uniforms of the interface.
struct executable {
    GLuint name;                           // 0 until it is linked
    ARRAY(struct vertex_input) attributes; // that a geometry must feed
    struct vertex_inputs inputs;           // the same, as geometries take them
    struct location *locations;            // for each active uniform
    union word *uploaded;                  // the memory behind those of `locations`
    GLuint *block_indices;                 // for each block
    stamp prepared_at; // when its texture units and binding points were last set
    bool is_exposed;   // the application has asked for its name
};

// Where an active uniform's value goes, apart from its location.
struct binding {
    unsigned first_unit; // of a sampler
    int block;           // its place among the blocks, or NO_BLOCK
    size_t offset;       // the rest is in bytes, within the block
    size_t array_stride;
    size_t matrix_stride;
    bool is_row_major;
};

// Its binding point is its place in the build's list.
struct block {
    symbol name;
    GLuint buffer;
    uint8_t *bytes; // what the buffer holds, or will once it is no longer dirty
    size_t size;
    bool is_dirty;
};

enum memory_use {
    MEMORY_STORAGE,
    MEMORY_IMAGE,
    MEMORY_CAPTURE
};

// Where one storage block, image or capture gets its buffer or texture.
struct memory_binding {
    enum memory_use use;
    size_t uniform;         // that holds its value
    uint32_t element;       // of that uniform
    GLuint point;           // its binding point, or image unit
    size_t least_size;      // of its buffer, in bytes; for a capture, the size of one vertex
    GLint location;         // of an image
    const char *format;     // that an image's layout states, or NULL
    struct resource *value; // as last committed; it is valid only until that call returns
};

// A uniform that an instanced executable takes from each instance's record.
struct instanced_uniform {
    size_t uniform;  // its place in the interface
    GLuint location; // of its attribute, if the variant has no texture
    size_t offset;   // in words, within one instance's record
};

// The same shaders, rewritten so that one draw shows many objects which differ in some uniforms.
struct variant {
    bool *varies;         // for each active uniform: what was asked for
    const char *obstacle; // NULL if there is an executable
    struct executable executable;
    // What a record holds. It lacks uniforms that were asked for but that no code reads, and it
    // may have more elements of an array of structs than were asked for.
    ARRAY(struct instanced_uniform) fields;
    size_t record_words; // there may be gaps between the fields
    size_t most_records; // that one instance buffer can hold

    bool uses_texture;      // the records are read from a texture, and not from attributes
    unsigned unit;          // of that texture: the first that the shaders' own samplers leave free
    GLint sampler_location; // of its sampler
    GLint first_location;   // of the uniform that says whose record instance 0 reads
};

struct build {
    struct shaders *shaders;          // the sources, as loaded
    ARRAY(tkr_alias) aliases;         // those that the shaders imply, then the program's own
    bool row_vectors;                 // square matrices are uploaded transposed
    struct interface *interface;      // its uniforms, as providers see them
    ARRAY(struct binding) bindings;   // for each active uniform
    ARRAY(struct block) blocks;       // its uniform blocks
    union word *scratch;              // room for the value of any uniform
    struct executable plain;          // draws one object at a time
    struct executable probe;          // see gpu/draw/probe.h; linked when it is first wanted
    struct executable point_probe;    // likewise; it draws each vertex as a point
    ARRAY(struct variant *) variants; // each draws many; see tkr__build_variant
    struct variant *object_variant;   // the one among them in which gameObject varies, or NULL
    unsigned derived_set_count;       // the interface's, when that one was chosen

    // For programs that need more than a plain draw call; see gpu/draw/stages.h.
    bool has_plain_draws;                             // this one does not
    ARRAY(struct memory_binding) memory;              // a capture comes last
    ARRAY(tkr_buffer_variable_info) buffer_variables; // what its buffers hold
    bool is_replayed;      // the draw at hand only repeats one, to look at it, and captures nothing
    bool has_own_bindings; // the storage blocks' binding points are not those of the shader's text
    GLenum tessellated_mode;                // GL_POINTS, GL_LINES or GL_TRIANGLES
    GLenum geometry_input, geometry_output; // the primitives of its geometry shader

    // For culling. Each uniform is NULL unless it is an active mat4.
    struct position_use position;
    const struct uniform *model, *view_proj, *view, *proj;
    symbol own_position; // a common name, such as aPos, that the shader gives the position; or NULL
};

static inline GLint program_integer(GLuint program, GLenum name) {
    GLint value = 0;
    glGetProgramiv(program, name, &value);
    return value;
}

// Takes over `shaders`, which must have loaded. NULL after a message.
struct build *tkr__build_new(struct shaders *shaders, const char *name, const tkr_alias *aliases,
                             size_t alias_count);
void tkr__build_free(struct build *build); // NULL is fine

// What `name` stands for under the aliases. NULL if memory ran out.
symbol tkr__build_resolve_alias(const struct build *build, const char *name);

// NULL if the shader's own text shows that an object outside the view draws nothing.
const char *tkr__build_culling_obstacle(const struct build *build);

static inline bool tkr__build_is_cullable(const struct build *build) {
    return !tkr__build_culling_obstacle(build);
}

// Whether the shader reads the positions that the geometry's bounds were made from. An attribute
// that has the shader's own name for them comes before vertexPosition.
static inline bool tkr__build_reads_bounded(const struct build *build,
                                            const struct geometry *geometry) {
    for (size_t i = 0; build->own_position && i < geometry->attributes.count; i++)
        if (geometry->attributes.items[i].name == build->own_position)
            return false;
    return true;
}

// Fills the interface, the bindings and the blocks from the plain executable.
bool tkr__build_reflect(struct build *build);

// Adds storage blocks, images and the capture. It is part of tkr__build_reflect.
bool tkr__build_reflect_memory(struct build *build);

// Reports a stage or a kind of memory that the driver lacks.
bool tkr__build_check_features(const struct build *build);

// The variant in which instances differ in those active uniforms for which `varies` is true. NULL
// stands for all of gameObject. It is linked when it is first wanted, and lasts as long as the
// build. Never NULL, but it may have an obstacle.
struct variant *tkr__build_variant(struct build *build, const bool *varies);
void tkr__variant_free(struct variant *variant);

// Links rewritten shaders of the build, and finds their inputs. Returns an obstacle, or NULL.
const char *tkr__build_link_instanced(const struct build *build, struct executable *executable,
                                      const struct instanced_shaders *instanced);
void tkr__executable_free(struct executable *executable);

#endif
