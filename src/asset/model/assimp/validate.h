// The checks that a file passes before assimp sees it. Each reports its own failure.
//
// assimp follows a file's references with no guard: a cycle overflows its stack or never ends, and
// a shared node is copied for each way to it. So the references go into a graph, which is checked.
#ifndef TUKOR_ASSET_MODEL_ASSIMP_VALIDATE_H
#define TUKOR_ASSET_MODEL_ASSIMP_VALIDATE_H

#include "asset/model/build.h"
#include "asset/model/names.h"
#include "asset/model/origin.h"
#include "base/io/json.h"

// These leave room for what is not a node. The exact limits are applied to assimp's result.
enum {
    NESTING_LIMIT = MODEL_DEPTH_LIMIT + 16,
    EXPANSION_LIMIT = 5 * MODEL_PART_LIMIT,
};

// Set `model` and zero the rest. After a failure the calls do nothing, so check only at the end.
struct reference_graph {
    const struct model_data *model;
    ARRAY(struct graph_vertex) vertices;
    ARRAY(struct graph_edge) edges;
    struct name_table names; // of vertices
    bool failed;
};

// Returns a new vertex, or MODEL_NONE. Its label, such as "node 7", is formatted as by printf.
uint32_t tkr__graph_add(struct reference_graph *graph, const char *format, ...) TKR_PRINTF_(2, 3);

// Lets `names` find a vertex, in place of any that had the name before.
void tkr__graph_name(struct reference_graph *graph, const void *name, size_t size, uint32_t vertex);

// These two do nothing with MODEL_NONE. The second fails if what `root` leads to has a cycle, is
// too deep or expands too far.
void tkr__graph_link(struct reference_graph *graph, uint32_t from, uint32_t to);
void tkr__graph_check(struct reference_graph *graph, uint32_t root);

// Fails if the file's own syntax is nested too deeply.
void tkr__graph_check_nesting(struct reference_graph *graph, size_t depth);

// What assimp loses of a file, and the check picks up on its way. A zeroed one is ready.
struct import_extras {
    exact_positions positions;  // only if the first vertex is far off
    ARRAY(float) corner_coords; // u and v for each corner of each face, if the faces have their own
    bool has_animations;
    ARRAY(char *) stacks;    // where an FBX file has the word "AnimationStack", which starts a clip
    const char *curve_fault; // why assimp must not read those, or NULL
    bool plays_together; // a COLLADA file that lists no clips has one, made of all its animations
};
void tkr__import_extras_free(struct import_extras *extras);

// Brings text to one form, and refuses what assimp would misread, hang on or crash on.
bool tkr__assimp_validate(const struct model_data *model, struct file *file, const char *extension,
                          struct import_extras *extras);

bool tkr__validate_gltf1(const struct model_data *model, const struct json *json);
bool tkr__validate_collada(struct reference_graph *graph, struct file *file,
                           struct import_extras *extras);
bool tkr__validate_fbx(struct reference_graph *graph, struct file *file,
                       struct import_extras *extras);
bool tkr__validate_ply(struct file *file, struct import_extras *extras);

// ---- validate_curves.c

typedef ARRAY(double) fbx_numbers;

// A zeroed one is ready.
struct fbx_curves {
    fbx_numbers times, values; // of the present curve
    bool has_keys;             // it has a record of either
    double variation;          // the sum of all changes from key to key
    const char *fault;         // the first one found, or NULL
};

// These append the numbers of an array, or none if it is damaged. False if memory ran out.
bool tkr__fbx_read_binary_keys(fbx_numbers *numbers, const char *array, size_t size);
bool tkr__fbx_read_text_keys(fbx_numbers *numbers, const char *array);

// Checks the present curve, and empties it for the next.
void tkr__fbx_end_curve(struct fbx_curves *curves);

#endif
