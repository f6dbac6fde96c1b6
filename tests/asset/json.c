// The course's JSON models.
#include "suite.h"

#define VERTICES "\"vertices\": [0,0,0, 1,0,0, 0,1,0]"
#define MESH "{" VERTICES ", \"faces\": [[0,1,2]]}"
#define MODEL_WITH(members) "{\"meshes\": [{" VERTICES ",\n" members "}]}"

START_TEST(a_course_model_is_read_as_it_stands) {
    const struct model_data *model = load_text(
        "a.json",
        "\xEF\xBB\xBF{\"materials\": [{}], \"animations\": null, // edited by hand\r\n"
        " \"meshes\": [{\"name\": \"k\\u00e9p \\ud83d\\ude00\\\"\", \"materialindex\": 7,\r\n"
        "  \"vertices\": [0,0,0, 2.5e0,0,0, 25E-1,1.5,0, -0.0,1.5,0],\r\n"
        "  \"normals\": [0,0,2, 0,0,1, null,null,null, \"NaN\",0,0],\r\n"
        "  \"texturecoords\": [[0,1, 1,1, 1,0, 0,0], [9,9, 9,9, 9,9, 9,9]],\r\n"
        "  \"faces\": [[0,1,2,3], [0,1], /* a line */ ], \"bones\": []}, " MESH "]}");
    ck_assert(model->meshes.count == 2 && model->triangle_count == 3);
    const struct model_mesh *mesh = &model->meshes.items[0];
    ck_assert_str_eq(mesh->name, "kép 😀\"");
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        assert_vec3(tkr__mesh_get(mesh, MESH_NORMAL, vertex), 0, 0, 1);
    const struct survey top_right = survey_at(model, 2.25f, 1.2f);
    ck_assert_float_eq_tol(top_right.tex_coord.x, 0.9, 1e-5);
    ck_assert_float_eq_tol(top_right.tex_coord.y, 0.2, 1e-5);
    fail_each_allocation(load_and_free, "a.json");
}
END_TEST

START_TEST(nodes_share_meshes_and_may_shear) {
    const struct model_data *model = load_text(
        "a.json", "{\"meshes\": [" MESH "], \"rootnode\": {\"name\": \"root\", \"meshes\": [0],"
                  " \"children\": [{\"meshes\": [0], \"transformation\":"
                  " [1,2,0,10, 0,1,0,0, 0,0,1,5, 0,0,0,1]}]}}");
    ck_assert(model->meshes.count == 1 && model->triangle_count == 2);
    assert_vec3(model->bounds.max, 12, 1, 5);
    ck_assert_double_eq_tol(survey_at(model, 0, 0).area, 1, 1e-5);
}
END_TEST

START_TEST(a_fault_is_reported_at_its_line) {
    static const char *const faults[][2] = {
        {" \n", "empty"},
        {"[]", "the array \"meshes\""},
        {"{\"meshes\": []}", "nothing to draw"},
        {"{\"meshes\":\n[{\n\"a\": [1, 2", "a.json:3: the file ends before the ]"},
        {"{\"meshes\": [}", "expected the ]"},
        {"{\"a\": 1\n\"b\": 2}", "a.json:2: expected a comma or }"},
        {"{\"a\": [1 2]}", "expected a comma or ]"},
        {"{\"a\": [1,, 2]}", "expected a value"},
        {"{'a': 1}", "a name in double quotes"},
        {"{“a”: 1}", "found `“a”`"},
        {"{\"a\" 1}", "a colon"},
        {"{\"a\": True}", "found `True`"},
        {"{\"a\": \"C:\\maps\"}", "lone backslash"},
        {"{\"a\": \"\\u12\"}", "four hexadecimal digits"},
        {"{} {}", "the end of the file"},
        {"{\"meshes\": [{\"primitives\": []}]}", "glTF"},
        {"{\"meshes\": [{\"vertices\": [0, 0], \"faces\": []}]}", "three numbers for each"},
        {"{\"meshes\": [{\"vertices\": [0, \"1\", 0], \"faces\": []}]}", "is a string"},
        {"{\"meshes\": [{\"vertices\": [0, 1e39, 0], \"faces\": []}]}", "is too large"},
        {MODEL_WITH("\"faces\": [[1, 2, 3]]"), "a.json:2: a face has a corner"},
        {MODEL_WITH("\"faces\": [[0, 1, 1.5]]"), "a.json:2: a face has a corner"},
        {MODEL_WITH("\"faces\": [0, 1, 2]"), "must be an array, not a number"},
        {MODEL_WITH("\"faces\": [], \"normals\": [0, 0, 1]"), "3 numbers, but 3 vertices"},
        {"{\"meshes\": [" MESH "], \"rootnode\": {\"transformation\": [1]}}", "16 numbers"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        refuse_text("a.json", faults[i][0]);
        expect_error(TKR_CODE_BAD_MODEL, "a.json", faults[i][1]);
    }
}
END_TEST

START_TEST(only_a_model_that_has_animations_gets_a_note) {
    load_text("a.json", "{\"animations\": [], \"meshes\": [" MESH "]}");
    ck_assert_uint_eq(message_count(), 0);
    load_text("a.json", "{\"animations\": [{\"name\": \"run\"}], \"meshes\": [" MESH "]}");
    expect_note(TKR_CODE_UNSUPPORTED, "a.json", "animations");
}
END_TEST

void add_json_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "json");
    tcase_add_test(tests, a_course_model_is_read_as_it_stands);
    tcase_add_test(tests, nodes_share_meshes_and_may_shear);
    tcase_add_test(tests, a_fault_is_reported_at_its_line);
    tcase_add_test(tests, only_a_model_that_has_animations_gets_a_note);
}
