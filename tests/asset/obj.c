// OBJ files, well formed and faulty.
#include "suite.h"

START_TEST(every_spelling_of_a_triangle_gives_it) {
    static const char *const spellings[] = {
        TRIANGLE_VERTICES "f -3 -2 -1",
        "f 1 2 3\n" TRIANGLE_VERTICES,
        "V 0 0 0\r  V\t1 0 0\r\r\nV 0 1 0\rF 1 2 3\r",
        "v 0 0 \\\n0\nv 1 0 0\nv 0 1 0\nf 1 \\\r\n 2\\\n3\n",
        "v\xC2\xA0"
        "0 0 0\nv 1,0 0 0\nv 0 1e0 -0\nf 1 2 3#comment",
        "v 0 0 0 1\nv 1 0 0 1\nv 0 1 0 1\nf 1/ 2// 3//\n",
        "# r\xE9sum\xE9\n" TRIANGLE_VERTICES "v 9 9 9\nf 1 2 3\nf 1 4\nl 1 4\np 4\n",
        TRIANGLE_VERTICES "vn nan -nan(ind) 1.#QNAN0\nvn 0 0 0\nf 1//1 2//2 3//1\n",
        TRIANGLE_VERTICES "o \"\nusemtl Default\nf 1 2 3\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const struct model_data *model = load_text("a.obj.txt", spellings[i]);
        ck_assert_msg(model->triangle_count == 1, "%s", spellings[i]);
        assert_vec3(model->bounds.min, 0, 0, 0);
        assert_vec3(model->bounds.max, 1, 1, 0);
        assert_vec3(tkr__mesh_get(&model->meshes.items[0], MESH_NORMAL, 0), 0, 0, 1);
    }
}
END_TEST

START_TEST(a_fault_is_reported_at_its_line) {
    static const char *const faults[][2] = {
        {"v 0 0\nf 1 1 1", "a.obj:1: expected another number"},
        {"\nv 0 0 O\n", "a.obj:2: expected a number such as -1.5"},
        {"v 1, 2, 3\n", "found \"1,\""},
        {"v 1,2,3\n", "found \"1,2,3\""},
        {"v 1.000,5 0 0\n", "found \"1.000,5\""},
        {"v 0 −1 0\n", "found \"−1\""},
        {"v 0 0 1.#INF\n", "not finite"},
        {"v 0 0 1e39\n", "not finite"},
        {"v 0 0 0 1 1\n", "this one has 5"},
        {"vt 0,1\n", "one number or two"},
        {TRIANGLE_VERTICES "f 1 2", "a.obj:4: expected another corner, but the file ends"},
        {TRIANGLE_VERTICES "f 1 2 3.5\n", "found \"3.5\""},
        {TRIANGLE_VERTICES "f 1 2 -4\n", "vertex -4, but only 3"},
        {TRIANGLE_VERTICES "f 1 2 4294967299\n", "has only 3"},
        {TRIANGLE_VERTICES "vt 0 0\nf 1/1 2/1 3/2\n", "a.obj:5: a face uses texture coordinate 2"},
        {TRIANGLE_VERTICES "cstype bezier\nsurf 0 1 0 1 1 2 3\n", "a.obj:4: \"cstype\""},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        refuse_text("a.obj", faults[i][0]);
        expect_error(TKR_CODE_BAD_MODEL, "a.obj", faults[i][1]);
    }
}
END_TEST

START_TEST(what_is_skipped_is_warned_of_once) {
    load_text("a.obj", TRIANGLE_VERTICES "f 1 2 3\nf1 2 3\nf1 3 2\n");
    expect_warning(TKR_CODE_BAD_MODEL, "a.obj:5", "\"f1\"");
    load_text("a.obj", TRIANGLE_VERTICES "f 1//1 2//2 3//3\n");
    expect_warning(TKR_CODE_BAD_MODEL, "a.obj:4", "normal, but the file has none");
    load_text("a.obj", TRIANGLE_VERTICES "vt nan nan\nf 1/1 2/1 3/1\n");
    expect_warning(TKR_CODE_BAD_MODEL, "a.obj:4", "not finite");
}
END_TEST

START_TEST(there_is_a_mesh_for_each_object_and_material) {
    write_text("a.mtl", "newmtl x\nnewmtl y\n");
    const struct model_data *model =
        load_text("a.obj", "mtllib a.mtl\n" TRIANGLE_VERTICES "o Left wheel\nusemtl x\nf 1 2 3\n"
                           "usemtl y\nf 1 2 3\ng ignored\nusemtl x\nf 3 2 1\no Empty\n"
                           "o Door\nf 1 2 3\n");
    ck_assert(model->nodes.count == 3 && model->meshes.count == 3 && model->materials.count == 2);
    ck_assert_str_eq(model->nodes.items[1].name, "Left wheel");
    ck_assert_str_eq(model->nodes.items[2].name, "Door");
    ck_assert_uint_eq(model->nodes.items[1].meshes.count, 2);
    ck_assert_uint_eq(model->meshes.items[0].indices.count, 6);
    ck_assert_uint_eq(model->meshes.items[2].material, model->meshes.items[0].material);
}
END_TEST

START_TEST(colours_count_to_one_or_to_255) {
    static const char *const files[] = {
        "v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0\nf 1 2 3\n",
        "v 0 0 0\nv 1 0 0 255 51 0\nv 0 1 0\nf 1 2 3\n",
    };
    const float *colors = load_text("a.obj", files[_i])->meshes.items[0].attributes[MESH_COLOR];
    const float expected[] = {1, 1, 1, 1, 1, 0.2f, 0, 1, 1, 1, 1, 1};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_float_eq_tol(colors[i], expected[i], 1e-6);
}
END_TEST

static vec3s first_to_third(const struct model_data *model) {
    return glms_vec3_sub(tkr__mesh_get(model->meshes.items, MESH_POSITION, 2),
                         tkr__mesh_get(model->meshes.items, MESH_POSITION, 0));
}

START_TEST(a_far_off_model_keeps_its_shape_and_its_place) {
    const struct model_data *model = load(LOOKS "survey.obj");
    assert_vec3(first_to_third(model), 0.3f, 0.2f, 0.1f);
    ck_assert_float_eq_tol(model->bounds.min.x, 651234.1, 0.1);
    ck_assert_float_eq_tol(model->bounds.min.y, 5261234.1, 0.6);
    assert_vec3(model->nodes.items[0].transform.position, 0, 0, 0);
    fail_each_allocation(load_and_free, LOOKS "survey.obj");
    model =
        load_text("a.obj", "o a\nv -9000000,1 0 0\nv -9000000 1 0\nv -9000000,4 0 1\nf 1 2 3\n");
    assert_vec3(first_to_third(model), -0.3f, 0, 1);

    // A model that is merely large keeps the numbers of its file.
    model = load_text("a.obj", "v 90000 0 0\nv 0 90000 0\nv 0 0 0\nf 1 2 3\n");
    assert_vec3(tkr__mesh_get(model->meshes.items, MESH_POSITION, 0), 90000, 0, 0);
}
END_TEST

void add_obj_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "obj");
    tcase_add_test(tests, a_far_off_model_keeps_its_shape_and_its_place);
    tcase_add_test(tests, every_spelling_of_a_triangle_gives_it);
    tcase_add_test(tests, a_fault_is_reported_at_its_line);
    tcase_add_test(tests, what_is_skipped_is_warned_of_once);
    tcase_add_test(tests, there_is_a_mesh_for_each_object_and_material);
    tcase_add_loop_test(tests, colours_count_to_one_or_to_255, 0, 2);
}
