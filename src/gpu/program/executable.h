// One linked GL program, and where it keeps the uniforms of an interface.
#ifndef TUKOR_GPU_PROGRAM_EXECUTABLE_H
#define TUKOR_GPU_PROGRAM_EXECUTABLE_H

#include "glsl/shaders.h"
#include "gpu/device/device.h"
#include "gpu/geometry/geometry.h"
#include "uniform/interface.h"

struct location {
    GLint location;       // -1 for a member of a block, or one that this executable lacks
    uint64_t known_in;    // the pass in which `uploaded` was last true
    union word *uploaded; // what the driver holds
};

struct executable {
    GLuint name;
    ARRAY(struct vertex_input) attributes;
    struct vertex_inputs inputs;
    struct location *locations; // for each active uniform
    union word *uploaded;
    GLuint *block_indices; // for each block
    uint64_t prepared_in;  // the pass that last set its texture units and binding points
};

struct aliases {
    const struct alias *items;
    size_t count;
};

// What `name` stands for. NULL if memory ran out.
symbol tkr__apply_aliases(struct aliases aliases, const char *name);

// Compiles and links. The driver's complaints are reported against `blamed`, or with NULL, dropped.
bool tkr__executable_link(struct executable *executable, char *const texts[STAGE_COUNT],
                          const struct shaders *blamed);

// Lists the attributes that a geometry must feed, leaving out the fields of `instanced`, if given.
bool tkr__executable_find_attributes(struct executable *executable, const struct shaders *shaders,
                                     struct aliases aliases, symbol program_name,
                                     const struct instanced_shaders *instanced);

void tkr__executable_free(struct executable *executable);

enum {
    GL_NAME_CAPACITY = 1280
}; // GLSL allows an identifier 1024 characters

// Cuts a final "[0]", by which drivers mark an array, and tells whether there was one.
bool tkr__cut_array_mark(char *name);

#endif
