// What is worked out for every format: triangles, normals, tangents and poses.
#include "suite.h"

#include "base/text.h"
#include "math/scan.h"
#include "math/shear.h"
#include "math/transform.h"

enum {
    MOST_CORNERS = 40,
    GRID = 12,
};

#define CUBE                                                                                      \
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nf 4 3 2 1\nf 5 6 7 " \
    "8\n"                                                                                         \
    "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"

// ---- Polygons

static void assert_fills(const vec2s *corners, size_t count) {
    struct text text = {0};
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        tkr__text_format(&text, "v %.9g %.9g 0\n", corners[i].x, corners[i].y);
        area += glms_vec2_cross(corners[i], corners[(i + 1) % count]) / 2;
    }
    tkr__text_append(&text, "f");
    for (size_t i = 0; i < count; i++)
        tkr__text_format(&text, " %zu", i + 1);
    // Triangles that all face one way, and add up to the area, neither overlap nor stick out.
    const struct model_data *model = load_text("a.obj", text.chars);
    const struct survey survey = survey_at(model, 0, 0);
    ck_assert_msg(fabs(survey.area - fabs(area)) < 1e-3, "%s", text.chars);
    ck_assert_msg(survey.backward_count == (area > 0 ? 0 : model->triangle_count), "%s",
                  text.chars);
    tkr__text_free(&text);
}

START_TEST(random_stars_are_filled_exactly) {
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        vec2s corners[MOST_CORNERS];
        const size_t count = 4 + random_below(&seed, MOST_CORNERS - 4);
        for (size_t i = 0; i < count; i++) {
            const float angle = (round % 2 ? -2 : 2) * GLM_PIf * (float)i / (float)count;
            const float radius = random_between(&seed, 0.1f, 4);
            corners[i] = (vec2s){{radius * cosf(angle), radius * sinf(angle)}};
        }
        assert_fills(corners, count);
    }
}
END_TEST

// Equal neighbours give repeated corners, and corners in the middle of an edge.
START_TEST(random_skylines_are_filled_exactly) {
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        vec2s corners[2 * GRID + 2] = {{{0, 0}}, {{GRID, 0}}};
        for (int column = 0; column < GRID; column++) {
            const float height = (float)(1 + random_below(&seed, 3));
            corners[2 + 2 * column] = (vec2s){{(float)(GRID - column), height}};
            corners[3 + 2 * column] = (vec2s){{(float)(GRID - column - 1), height}};
        }
        assert_fills(corners, COUNT_OF(corners));
    }
}
END_TEST

START_TEST(a_slit_makes_a_hole) {
    const struct model_data *model = load_text(
        "a.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 1 1 0\nv 1 3 0\nv 3 3 0\nv 3 1 0\n"
                 "f 1 2 3 4 1 5 6 7 8 5\n");
    const struct survey survey = survey_at(model, 2, 2);
    ck_assert(survey.area == 12 && survey.cover_count == 0 && survey.backward_count == 0);
}
END_TEST

// ---- Normals and tangents

START_TEST(a_box_keeps_its_edges_unless_the_file_smooths_it) {
    const struct model_mesh *mesh = load_text("a.obj", CUBE)->meshes.items;
    ck_assert_uint_eq(mesh->vertex_count, 24);
    assert_vec3(tkr__mesh_get(mesh, MESH_NORMAL, 0), 0, 0, -1);

    mesh = load_text("a.obj", "s 1\n" CUBE)->meshes.items;
    ck_assert_uint_eq(mesh->vertex_count, 8);
    for (size_t vertex = 0; vertex < 8; vertex++) {
        const vec3s outwards = glms_vec3_subs(tkr__mesh_get(mesh, MESH_POSITION, vertex), 0.5f);
        assert_vec3_at(__FILE__, __LINE__, tkr__mesh_get(mesh, MESH_NORMAL, vertex),
                       glms_vec3_normalize(outwards));
    }
}
END_TEST

START_TEST(a_gentle_fold_is_smooth_unless_the_file_says_no) {
#define FOLD "v 0 0 1\nv 0 1 1\nv 4 0 0\nv -4 0 0\nf 1 3 2\nf 1 2 4\n"
    const struct model_mesh *mesh = load_text("a.obj", FOLD)->meshes.items;
    ck_assert_uint_eq(mesh->vertex_count, 4);
    assert_vec3(tkr__mesh_get(mesh, MESH_NORMAL, 0), 0, 0, 1);
    ck_assert_uint_eq(load_text("a.obj", "s off\n" FOLD)->meshes.items->vertex_count, 6);
}
END_TEST

START_TEST(tangents_follow_the_picture_across_a_mirror_seam) {
    const struct model_mesh *mesh =
        load_text("a.obj", TRIANGLE_VERTICES "v -1 0 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                                             "f 1/1 2/2 3/3\nf 1/1 3/3 4/2\n")
            ->meshes.items;
    for (size_t corner = 0; corner < 6; corner++) {
        const uint32_t vertex = mesh->indices.items[corner];
        assert_vec3(tkr__mesh_get(mesh, MESH_TANGENT, vertex), corner < 3 ? 1 : -1, 0, 0);
        assert_vec3(tkr__mesh_get(mesh, MESH_BITANGENT, vertex), 0, 1, 0);
    }
    fail_each_allocation(load_and_free, "a.obj");
}
END_TEST

START_TEST(tangents_do_not_depend_on_the_size_of_the_model) {
    static const char *const sizes[] = {"1e-25", "1", "1e25"};
    char *text =
        tkr__format("v 0 0 0\nv 0 %s 0\nv -%s 0 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n",
                    sizes[_i], sizes[_i]);
    const struct model_mesh *mesh = load_text("a.obj", text)->meshes.items;
    tkr__free(text);
    assert_vec3(tkr__mesh_get(mesh, MESH_TANGENT, 0), 0, 1, 0);
    assert_vec3(tkr__mesh_get(mesh, MESH_BITANGENT, 0), -1, 0, 0);
}
END_TEST

// ---- Passes over long arrays

START_TEST(a_scan_sees_every_place_in_arrays_of_any_length) {
    const size_t count = (size_t)_i;
    for (size_t place = 0; place < count; place++) {
        uint32_t indices[16] = {0};
        float numbers[3 * 16] = {0};
        indices[place] = UINT32_MAX - 1;
        indices[count] = UINT32_MAX;
        ck_assert_uint_eq(tkr__highest_index(indices, count), UINT32_MAX - 1);

        numbers[3 * count] = numbers[3 * count + 1] = 9;
        memcpy(numbers + 3 * place, (const float[]){-1, 2, FLT_MAX}, 3 * sizeof *numbers);
        const tkr_box box = tkr__box_around(numbers, count);
        ck_assert(box.min.x == -1 && box.max.x <= 0 && box.max.y == 2 && box.max.z == FLT_MAX);
        ck_assert(tkr__are_finite(numbers, 3 * count));
        numbers[place] = place % 2 ? NAN : -INFINITY;
        ck_assert(!tkr__are_finite(numbers, count) && tkr__are_finite(numbers, place));
    }
}
END_TEST

// ---- Poses

START_TEST(any_matrix_is_one_pose_or_two) {
    uint64_t seed = 4;
    for (int round = 0; round < 1000; round++) {
        float rows[12];
        // Small whole numbers give mirrors, flat matrices and zero.
        for (size_t i = 0; i < COUNT_OF(rows); i++)
            rows[i] = round % 2 ? random_between(&seed, -2, 2) : (float)random_below(&seed, 3) - 1;
        const struct matrix original = tkr__matrix_from_rows(rows);
        tkr_transform poses[2];
        const int count = tkr__split_shear(&original, poses);
        struct matrix product = IDENTITY_MATRIX;
        for (int i = 0; i < count; i++) {
            struct matrix part;
            tkr__compose(&poses[i], &part);
            product = tkr__matrix_mul(&product, &part);
        }
        for (int column = 0; column < 4; column++)
            assert_vec3_at(__FILE__, __LINE__, tkr__matrix_column(&product, column),
                           tkr__matrix_column(&original, column));
    }
}
END_TEST

START_TEST(a_mirror_stays_on_its_own_axis) {
    struct matrix mirror = IDENTITY_MATRIX;
    mirror.columns[_i][_i] = -2;
    tkr_transform transforms[2];
    ck_assert_int_eq(tkr__split_shear(&mirror, transforms), 1);
    assert_vec3(transforms[0].scale, mirror.columns[0][0], mirror.columns[1][1],
                mirror.columns[2][2]);
    ck_assert(transforms[0].rotation.w == 1);
}
END_TEST

void add_shape_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "shapes");
    tcase_add_test(tests, random_stars_are_filled_exactly);
    tcase_add_test(tests, random_skylines_are_filled_exactly);
    tcase_add_test(tests, a_slit_makes_a_hole);
    tcase_add_test(tests, a_box_keeps_its_edges_unless_the_file_smooths_it);
    tcase_add_test(tests, a_gentle_fold_is_smooth_unless_the_file_says_no);
    tcase_add_test(tests, tangents_follow_the_picture_across_a_mirror_seam);
    tcase_add_loop_test(tests, tangents_do_not_depend_on_the_size_of_the_model, 0, 3);
    tcase_add_loop_test(tests, a_scan_sees_every_place_in_arrays_of_any_length, 1, 10);
    tcase_add_test(tests, any_matrix_is_one_pose_or_two);
    tcase_add_loop_test(tests, a_mirror_stays_on_its_own_axis, 0, 3);
}
