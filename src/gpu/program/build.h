// Everything that comes of linking a program's sources once. A reload makes a new build.
#ifndef TUKOR_GPU_PROGRAM_BUILD_H
#define TUKOR_GPU_PROGRAM_BUILD_H

#include "gpu/program/executable.h"

enum {
    NO_BLOCK = -1
};

// Where an active uniform's value goes, apart from its location.
struct binding {
    unsigned first_unit; // of a sampler
    int block;
    size_t offset; // the rest is in bytes, within the block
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

// A uniform that the instanced executable takes from an attribute.
struct instanced_uniform {
    size_t uniform;
    GLuint location;
    size_t offset; // in words, within one instance's record
};

struct variant {
    bool is_tried;
    const char *obstacle; // NULL if there is an executable
    struct executable executable;
    ARRAY(struct instanced_uniform) fields;
    size_t record_words;
};

struct build {
    struct shaders *shaders;
    ARRAY(struct alias) aliases; // of symbols
    bool row_vectors;
    struct interface *interface;
    ARRAY(struct binding) bindings; // for each active uniform
    ARRAY(struct block) blocks;
    union word *scratch; // room for the value of any uniform
    struct executable plain;
    struct variant variant;

    // For culling. Each uniform is NULL unless it is an active mat4.
    struct position_use position;
    const struct uniform *model, *view_proj, *view, *proj;
};

// Takes over `shaders`, which must have loaded. NULL after a message.
struct build *tkr__build_new(struct shaders *shaders, const char *name, struct aliases aliases);
void tkr__build_free(struct build *build); // NULL is fine

static inline struct aliases tkr__build_aliases(const struct build *build) {
    return (struct aliases){build->aliases.items, build->aliases.count};
}

// Whether the shader's own text shows that an object outside the view draws nothing.
bool tkr__build_is_cullable(const struct build *build);

// Fills the interface, the bindings and the blocks from the plain executable.
bool tkr__build_reflect(struct build *build);

// Finds the build's uniforms and blocks in one of its executables.
bool tkr__build_locate(const struct build *build, struct executable *executable);

// The instanced variant, which is derived and linked when it is first wanted.
struct variant *tkr__build_variant(struct build *build);

#endif
