// What the tests of this folder share.
#ifndef TUKOR_TESTS_ASSET_SUITE_H
#define TUKOR_TESTS_ASSET_SUITE_H

#include "asset/model.h"
#include "asset/model/mesh.h"
#include "support/plain.h"

#define MODELS TEST_CASES "models/"
#define LOOKS TEST_CASES "looks/"
#define IMAGES TEST_CASES "images/"

#define TRIANGLE_VERTICES "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

// Loads a model that must load. It lasts until the next one, or the end of the test.
const struct model_data *load(const char *path);

// The same for a file that is written first.
const struct model_data *load_text(const char *path, const char *text);

// Writes a file that must not load. Its message is left to expect.
void refuse_text(const char *path, const char *text);

// A case that frees the last model after each test.
TCase *add_model_case(Suite *suite, const char *name);

// For fail_each_allocation.
bool load_and_free(const char *path);

// What a model amounts to after its node transforms, seen from +z.
struct survey {
    double area;
    size_t backward_count; // of triangles whose front faces -z
    size_t cover_count;    // of triangles that hold the point asked for
    vec2s tex_coord;       // there
    const struct model_material *material;
};
struct survey survey_at(const struct model_data *model, float x, float y);

#define assert_vec3(vector, ...) assert_vec3_at(__FILE__, __LINE__, vector, (vec3s){{__VA_ARGS__}})
void assert_vec3_at(const char *file, int line, vec3s found, vec3s expected);

// Where a material's map was found; "" if it was not, or is embedded.
const char *map_path(const struct model_data *model, size_t material, enum material_map map);

// ---- poses.c

struct pose {
    const struct model_data *model;
    const struct model_clip *clip; // NULL for the rest pose
    float time;
};

typedef ARRAY(vec3s) point_array;

// These are in the model's space. `node` is the one that the mesh is on.
mat4s posed_node(const struct pose *pose, uint32_t node);
vec3s posed_vertex(const struct pose *pose, uint32_t node, const struct model_mesh *mesh,
                   enum posed_attribute attribute, size_t vertex);
point_array posed_points(const struct pose *pose);

// The longest way from one of `points` to the nearest of `others`.
float farthest_from(const point_array *points, const point_array *others);

uint32_t node_named(const struct model_data *model, const char *name);

// ---- The cases

void add_case_tests(Suite *suite);
void add_format_tests(Suite *suite);
void add_gltf_tests(Suite *suite);
void add_image_tests(Suite *suite);
void add_json_tests(Suite *suite);
void add_limit_tests(Suite *suite);
void add_material_tests(Suite *suite);
void add_obj_tests(Suite *suite);
void add_rig_tests(Suite *suite);
void add_shape_tests(Suite *suite);
void add_sound_tests(Suite *suite);

#endif
