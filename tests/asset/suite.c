// What the tests of this folder share, and the list of their cases.
#include "suite.h"

#include "base/message.h"
#include "math/transform.h"

static struct model_data latest;

static void free_latest(void) {
    tkr__model_data_free(&latest);
}

TCase *add_model_case(Suite *suite, const char *name) {
    TCase *tests = add_plain_case(suite, name);
    tcase_add_checked_fixture(tests, NULL, free_latest);
    return tests;
}

const struct model_data *load(const char *path) {
    free_latest();
    tkr__forget_messages();
    if (!tkr__model_data_load(&latest, path, MODEL_USE_ALL)) {
        expect_silence();
        ck_abort_msg("%s failed in silence", path);
    }
    return &latest;
}

const struct model_data *load_text(const char *path, const char *text) {
    write_text(path, text);
    return load(path);
}

bool load_and_free(const char *path) {
    struct model_data model;
    const bool is_loaded = tkr__model_data_load(&model, path, MODEL_USE_ALL);
    tkr__model_data_free(&model);
    return is_loaded;
}

void refuse_text(const char *path, const char *text) {
    expect_silence();
    tkr__forget_messages();
    write_text(path, text);
    ck_assert_msg(!load_and_free(path), "this loads: %.200s", text);
}

// ---- Measuring

static struct matrix world_of(const struct model_data *model, const struct model_node *node) {
    struct matrix local;
    tkr__compose(&node->transform, &local);
    if (node->parent == MODEL_NONE)
        return local;
    const struct matrix parent = world_of(model, &model->nodes.items[node->parent]);
    return tkr__matrix_mul(&parent, &local);
}

static vec3s area_vector(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_scale(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)), 0.5f);
}

// False if the triangle does not hold the point.
static bool interpolate(const struct model_mesh *mesh, const uint32_t vertices[3],
                        const vec3s corners[3], vec3s point, vec2s *tex_coord) {
    const float *uv = mesh->attributes[MESH_TEX_COORD];
    const float whole = area_vector(corners[0], corners[1], corners[2]).z;
    vec2s sum = GLMS_VEC2_ZERO_INIT;
    for (int i = 0; i < 3; i++) {
        const float weight =
            area_vector(point, corners[(i + 1) % 3], corners[(i + 2) % 3]).z / whole;
        if (whole == 0 || weight < 0)
            return false;
        for (size_t axis = 0; uv && axis < 2; axis++)
            sum.raw[axis] += weight * uv[2 * (size_t)vertices[i] + axis];
    }
    *tex_coord = sum;
    return true;
}

static void survey_mesh(struct survey *survey, const struct model_data *model,
                        const struct model_mesh *mesh, const struct matrix *world, vec3s point) {
    const mat4s matrix = tkr__matrix_load(world);
    // The renderer turns the front of a mirrored object round.
    const float side = glms_mat3_det(glms_mat4_pick3(matrix));
    for (size_t first = 0; first < mesh->indices.count; first += 3) {
        const uint32_t *vertices = mesh->indices.items + first;
        vec3s corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                glms_mat4_mulv3(matrix, tkr__mesh_get(mesh, MESH_POSITION, vertices[i]), 1);
        const vec3s area = area_vector(corners[0], corners[1], corners[2]);
        survey->area += glms_vec3_norm(area);
        survey->backward_count += area.z * side < 0;
        if (interpolate(mesh, vertices, corners, point, &survey->tex_coord)) {
            survey->cover_count++;
            survey->material = &model->materials.items[mesh->material];
        }
    }
}

struct survey survey_at(const struct model_data *model, float x, float y) {
    struct survey survey = {0};
    ARRAY_EACH (const struct model_node, node, &model->nodes) {
        const struct matrix world = world_of(model, node);
        ARRAY_EACH (const uint32_t, mesh, &node->meshes)
            survey_mesh(&survey, model, &model->meshes.items[*mesh], &world, (vec3s){{x, y, 0}});
    }
    return survey;
}

void assert_vec3_at(const char *file, int line, vec3s found, vec3s expected) {
    ck_assert_msg(glms_vec3_distance(found, expected) < 1e-4f,
                  "%s:%d: (%g, %g, %g) is not (%g, %g, %g)", file, line, found.x, found.y, found.z,
                  expected.x, expected.y, expected.z);
}

const char *map_path(const struct model_data *model, size_t material, enum material_map map) {
    const uint32_t image = model->materials.items[material].maps[map].image;
    const char *path = image == MODEL_NONE ? NULL : model->images.items[image].path;
    return path ? path : "";
}

void add_tests(Suite *suite) {
    add_case_tests(suite);
    add_format_tests(suite);
    add_gltf_tests(suite);
    add_image_tests(suite);
    add_json_tests(suite);
    add_limit_tests(suite);
    add_material_tests(suite);
    add_obj_tests(suite);
    add_rig_tests(suite);
    add_shape_tests(suite);
    add_sound_tests(suite);
}
