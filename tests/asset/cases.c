// The shapes of the files in tests/cases/models. Their pictures are drawn in tests/content.
#include "suite.h"

#include <stdio.h>

#define QUAD                 \
    2, 3.75f, {{0, 0, 0}}, { \
        { 2.5f, 1.5f, 0 }    \
    }

static const struct model_case {
    const char *name;
    size_t triangle_count;
    float area;
    vec3s min, max;
    vec2s gap;           // a point that is not covered, if not zero
    const char *missing; // a file that a warning names
} cases[] = {
    {"quad.obj", QUAD},
    {"concave_quad.obj", 2, 4, {{0, 0, 0}}, {{4, 3, 0}}, {{2, 0.5f}}},
    {"concave_u.obj", 6, 7, {{0, 0, 0}}, {{3, 3, 0}}, {{1.5f, 2}}},
    {"concave_collinear.obj", 6, 3, {{0, 0, 0}}, {{2, 2, 0}}, {{0.5f, 1.5f}}},
    {"polygon_100.obj", 98, 3.14f, {{-1, -1, 0}}, {{1, 1, 0}}},
    {"mixed_attributes.obj", QUAD},
    {"lines_and_points.obj", QUAD},
    {"degenerate.obj", QUAD},
    {"vertex_colours.obj", QUAD},
    {"number_forms.obj", QUAD},
    {"number_leading_dot.obj", 2, 0.25f, {{0, 0, 0}}, {{0.5f, 0.5f, 0}}},
    {"trailing_comments.obj", QUAD},
    {"bom.obj", QUAD},
    {"decimal_comma.obj", QUAD},
    {"modell é 色.OBJ", QUAD},
    {"texture_plain.obj", QUAD},
    {"texture_backslash.obj", QUAD},
    {"texture_wrong_case.obj", QUAD},
    {"texture_absolute.obj", QUAD},
    {"texture_spaces.obj", QUAD},
    {"texture_options.obj", QUAD},
    {"texture_missing.obj", QUAD, .missing = "maps/absent.png"},
    {"material_missing.obj", QUAD, .missing = "absent.mtl"},
    {"two_materials.obj", QUAD},
    {"texture_plain.gltf", QUAD},
    {"texture_percent.gltf", QUAD},
    {"texture_percent_utf8.gltf", QUAD},
    {"texture_data_uri.gltf", QUAD},
    {"texture_embedded.glb", QUAD},
    {"buffer_percent.gltf", QUAD},
    {"interleaved_byte_indices.gltf", QUAD},
    {"strip.gltf", QUAD},
    {"node_hierarchy.gltf", 2, 15, {{7, 0, 0}}, {{10, 5, 0}}},
    {"node_mirrored.gltf", 2, 3.75f, {{-2.5f, 0, 0}}, {{0, 1.5f, 0}}},
#ifdef TUKOR_HAS_ASSIMP
    {"quad_colours.ply", QUAD},
#endif
};

static void assert_case(const struct model_case *expected) {
    char path[1024];
    snprintf(path, sizeof path, "%s%s", MODELS, expected->name);
    const struct model_data *model = load(path);
    if (expected->missing)
        expect_warning(TKR_CODE_MISSING_FILE, expected->missing);
    expect_silence();

    const struct survey survey = survey_at(model, expected->gap.x, expected->gap.y);
    ck_assert_msg(model->triangle_count == expected->triangle_count, "%s has %zu triangles", path,
                  model->triangle_count);
    ck_assert_msg(fabs(survey.area - expected->area) < 1e-3, "%s has area %g", path, survey.area);
    ck_assert_msg(survey.backward_count == 0, "%s faces away", path);
    ck_assert_msg(expected->gap.x == 0 || survey.cover_count == 0, "%s covers its gap", path);
    assert_vec3_at(path, 0, model->bounds.min, expected->min);
    assert_vec3_at(path, 0, model->bounds.max, expected->max);
    ARRAY_EACH (const struct model_mesh, mesh, &model->meshes) {
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
            assert_vec3_at(path, 0, tkr__mesh_get(mesh, MESH_NORMAL, vertex), GLMS_ZUP);
    }
}

START_TEST(every_file_has_its_shape_in_every_locale) {
    if (_i == 1 && !enter_comma_locale())
        return;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_case(&cases[i]);
}
END_TEST

START_TEST(every_broken_file_gets_one_error) {
    static const struct {
        const char *path;
        tkr_code code;
        const char *cause;
    } faults[] = {
        {MODELS "error_index.obj", TKR_CODE_BAD_MODEL, "vertex 9, but the file has only 4"},
        {MODELS "error_index_zero.obj", TKR_CODE_BAD_MODEL, "count from 1"},
        {MODELS "error_no_faces.obj", TKR_CODE_BAD_MODEL, "nothing to draw"},
        {MODELS "error_empty.obj", TKR_CODE_BAD_MODEL, "empty"},
        {MODELS "absent.obj", TKR_CODE_MISSING_FILE, "cannot find the model"},
        {MODELS "two_materials.mtl", TKR_CODE_UNSUPPORTED, "must end in .obj"},
        {IMAGES "web_page.png", TKR_CODE_BAD_MODEL, "web page"},
        {MODELS "error_buffer_missing.gltf", TKR_CODE_MISSING_FILE, "absent.bin"},
#ifndef TUKOR_HAS_ASSIMP
        {MODELS "quad_colours.ply", TKR_CODE_UNSUPPORTED, "PLY files need assimp"},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        ck_assert(!load_and_free(faults[i].path));
        expect_error(faults[i].code, faults[i].path, faults[i].cause);
        expect_silence();
    }
}
END_TEST

START_TEST(each_allocation_may_fail) {
    static const char *const paths[] = {
        MODELS "concave_u.obj",
        MODELS "vertex_colours.obj",
        MODELS "bom.obj",
        MODELS "texture_wrong_case.obj",
        MODELS "texture_absolute.obj",
        MODELS "buffer_percent.gltf",
        MODELS "texture_embedded.glb",
        MODELS "texture_percent.gltf",
#ifdef TUKOR_HAS_ASSIMP
        MODELS "quad_colours.ply",
#endif
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        fail_each_allocation(load_and_free, paths[i]);
}
END_TEST

void add_case_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "cases");
    tcase_add_loop_test(tests, every_file_has_its_shape_in_every_locale, 0, 2);
    tcase_add_test(tests, every_broken_file_gets_one_error);
    tcase_add_test(tests, each_allocation_may_fail);
}
