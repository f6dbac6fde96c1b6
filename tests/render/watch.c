// Watching expressions of every type, at every kind of line.
#include "render/board.h"

static const char included[] = "float twice(float x)\n" // 1
                               "{\n"
                               "    float y = 2.0 * x;\n"
                               "    return y; // 4\n"
                               "}\n";

static const char fragment[] = "#version 300 es\n"
                               "precision highp float;\n"
                               "#include \"lib.glsl\"\n"
                               "uniform struct { vec4 solidColor; float spare; } material;\n"
                               "layout(location = 0) out vec4 color; // 5\n"
                               "void main() {\n"
                               "    float sum = twice(material.solidColor.r / 8.0);\n"
                               "    for (int i = 0; i < 4; i++)\n"
                               "        sum += float(i);\n"
                               "    if (gl_FragCoord.x < 32.0) // 10\n"
                               "        sum = 1.0;\n"
                               "    else\n"
                               "        sum = mix(sum,\n"
                               "                  7.0, 1.0);\n"
                               "    switch (int(sum)) { // 15\n"
                               "    case 7:\n"
                               "        do {\n"
                               "            sum -= 2.0;\n"
                               "        } while (sum > 2.0);\n"
                               "    } // 20\n"
                               "    if (material.solidColor.g > 0.5) discard;\n"
                               "    color = vec4(sum, 0.0, 0.0, 1.0);\n"
                               "}\n";

static struct board watched_board(vec4s color) {
    write_text("lib.glsl", included);
    struct board board = new_board();
    board.solid = with_fragment(fragment);
    add_square(&board, 0, 0, 0, color);
    return board;
}

// Each is read at the pixel (36, 31).
static const struct {
    tkr_watch watch;
    const char *value;
} cases[] = {
    {{NULL, 8, "sum"}, "0.25"},
    {{NULL, 6, "gl_FragCoord.xy"}, "vec2(36.5, 32.5)"},
    {{NULL, 7, "vec4(0.1, -1e30, material.spare, 4)"}, "vec4(0.100000001, -1.00000002e+30, 0, 4)"},
    {{NULL, 9, "i"}, "0"},
    {{NULL, 9, "ivec3(i, -i, 7)", 3}, "ivec3(2, -2, 7)"},
    {{NULL, 9, "sum", TKR_LAST_PASS}, "3.25"},
    {{NULL, 9, "i", 5}, "not reached"},
    {{NULL, 11, "sum"}, "not reached"},
    {{NULL, 12, "sum > 6.0"}, "true"},
    {{NULL, 14, "bvec2(sum > 7.0, true)"}, "bvec2(false, true)"},
    {{NULL, 16, "uvec2(sum, 9)"}, "uvec2(7, 9)"},
    {{NULL, 19, "sum", 2}, "3"},
    {{NULL, 23, "color.r > 0.5 ? 2 : 3"}, "2"},
    {{"lib.glsl", 1, "x"}, "0.125"},
    {{"lib.glsl", 4, "y"}, "0.25"},
    {{NULL, 8, "vec2(sqrt(-sum), sum / material.spare)"}, "vec2(NaN, infinity)"},
};

START_TEST(values_are_read_exactly) {
    const struct board board = watched_board(RED);
    ck_assert(tkr_program_set_watch(board.solid, &cases[_i].watch));
    const tkr_watch_value value = tkr_read_watch(board.scene, board.camera, 36, 31);
    ck_assert_str_eq(value.text, cases[_i].value);
    ck_assert(value.has_nan == (strstr(value.text, "NaN") != NULL) &&
              value.has_infinity == value.has_nan);
}
END_TEST

START_TEST(values_are_drawn_until_the_watch_ends) {
    const struct board board = watched_board(WHITE);
    ck_assert(tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 8, "sum"}));
    ck_assert(tkr_program_reload(board.solid));
    show(&board);
    assert_point(0, 0, 64, 64, 64); // although a later line discards it
    ck_assert_int_eq(tkr_read_watch(board.scene, board.camera, 2, 2).count, 0);
    ck_assert(tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 8, "sqrt(-sum)"}));
    show(&board);
    assert_point(0, 0, 255, 0, 255);
    ck_assert(tkr_program_set_watch(board.solid, NULL));
    show(&board);
    assert_point(0, 0, 0, 0, 0);
}
END_TEST

START_TEST(each_object_of_a_batch_shows_its_own_value) {
    const struct board board = new_board();
    const tkr_program program =
        with_fragment("#version 330 core\nuniform struct { vec4 tint; } object; out vec4 c;\n"
                      "void main() {\n    c = object.tint;\n}\n");
    tkr_program_alias(program, "object", "gameObject");
    const tkr_mesh mesh = tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad());
    for (int i = 0; i < 4; i++) {
        const tkr_object square = tkr_object_new(board.scene, mesh);
        tkr_object_set_position(square, (vec3s){{(float)(2 * i - 3), 0, 0}});
        tkr_set(square, "tint", i / 4.0, 1, 1, 1);
    }
    ck_assert(tkr_program_set_watch(program, &(tkr_watch){NULL, 5, "c.r"}));
    show(&board);
    assert_point(-1, 0, 64, 64, 64);
    assert_point(1, 0, 128, 128, 128);
}
END_TEST

START_TEST(other_dialects_are_watched_and_explained) {
    static const char *const texts[] = {
        "precision mediump float;\nvoid main() {\nfloat a = 0.5;\ngl_FragColor = vec4(0.0 * "
        "a);\n}\n",
        "void mainImage(out vec4 c, in vec2 p)\n{\nfloat a = 0.5;\nc = vec4(0.0 * a);\n}\n",
    };
    struct board board = new_board();
    board.solid = with_fragment(texts[_i]);
    const tkr_object square = add_square(&board, 0, 0, 0, RED);
    tkr_allow_unknown(material_of(square), true);
    ck_assert_int_eq(tkr_explain(square, board.camera).reason, TKR_REASON_BACKGROUND_COLOR);
    ck_assert(tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 4, "a"}));
    show(&board);
    assert_point(0, 0, 128, 128, 128);
    ck_assert_str_eq(tkr_read_watch(board.scene, board.camera, 32, 31).text, "0.5");
}
END_TEST

// The loader has rewritten something that each of these names.
static const struct {
    const char *fragment;
    tkr_watch watch;
    const char *value;
} rewritten[] = {
    {"#define R iResolution.xy\nvoid mainImage(out vec4 c, vec2 p) {\nc = vec4(p / R, 0, 1);\n}",
     {NULL, 3, "R"},
     "vec2(64, 64)"},
    {"void mainImage(out vec4 c, vec2 p) {\nc = vec4(iTime);\n}", {NULL, 1, "p.x"}, "32.5"},
    {"#pragma tukor common_names\nuniform vec2 resolution;\n"
     "float half_of(vec2 resolution) {\nreturn resolution.x / 2.0;\n}\n"
     "void main() {\ngl_FragColor = vec4(half_of(resolution / 8.0));\n}",
     {NULL, 7, "resolution.x"},
     "64"},
    {"uniform sampler2D texture;\nvoid main() {\ngl_FragColor = vec4(0.25);\n}",
     {NULL, 4, "gl_FragColor.r + texture2D(texture, vec2(0)).r"},
     "1.25"},
};

START_TEST(an_expression_is_rewritten_like_its_shader) {
    struct board board = new_board();
    board.solid = with_fragment(rewritten[_i].fragment);
    tkr_allow_unknown(material_of(add_square(&board, 0, 0, 0, RED)), true);
    ck_assert(tkr_program_set_watch(board.solid, &rewritten[_i].watch));
    ck_assert_str_eq(tkr_read_watch(board.scene, board.camera, 32, 31).text, rewritten[_i].value);
}
END_TEST

START_TEST(a_block_of_outputs_works_on_es_too_and_is_watched) {
    const struct board board = new_board();
    const tkr_program program = tkr_program_from_text(
        "#version 330 core\nin vec4 vertexPosition;\n"
        "out VS_OUT {\nvec2 tint; mat3 basis;\n} vs_out;\nvoid main() { gl_Position = "
        "vertexPosition;\nvs_out.tint = vec2(0.2, 0.5); vs_out.basis = mat3(0.4); }",
        "#version 330 core\nin VS_OUT { vec2 tint; mat3 basis; } fs_in; out vec4 c;\n"
        "void main() {\nc = vec4(fs_in.tint, fs_in.basis[2].z, 1.0);\n}");
    tkr_object_new(board.scene, tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad()));
    show(&board);
    assert_point(0, 0, 51, 128, 102);
    ck_assert(tkr_program_set_watch(program, &(tkr_watch){NULL, 4, "fs_in.tint.y"}));
    ck_assert_str_eq(tkr_read_watch(board.scene, board.camera, 32, 31).text, "0.5");
}
END_TEST

START_TEST(a_bad_watch_is_refused) {
    const struct board board = watched_board(RED);
    ck_assert(!tkr_program_set_watch(board.solid, &(tkr_watch){"other.glsl", 8, "sum"}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "other.glsl");
    ck_assert(!tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 4, "1"}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "line 4", "no function");
    ck_assert(!tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 8, "sum); (1"}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "one expression");
    ck_assert(!tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 7, "sum"}));
    expect_error(TKR_CODE_SHADER_COMPILE, ":7:", "sum");
    ck_assert(!tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 8, "mat3(sum)"}));
    expect_error(TKR_CODE_SHADER_COMPILE, ":8:", "one column of a matrix");
    ck_assert(!tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 8, "material"}));
    expect_error(TKR_CODE_SHADER_COMPILE, ":8:", "one member of a struct");
    ck_assert_ptr_null(tkr_program_get_watch(board.solid).expression);
    show(&board);
    assert_point(0, 0, 255, 0, 0);
}
END_TEST

void add_watch_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "watch");
    tcase_add_test(tests, values_are_drawn_until_the_watch_ends);
    tcase_add_test(tests, each_object_of_a_batch_shows_its_own_value);
    tcase_add_test(tests, a_block_of_outputs_works_on_es_too_and_is_watched);
    tcase_add_loop_test(tests, an_expression_is_rewritten_like_its_shader, 0,
                        sizeof rewritten / sizeof *rewritten);
    tcase_add_test(tests, a_bad_watch_is_refused);
    tcase_add_loop_test(tests, other_dialects_are_watched_and_explained, 0, 2);
    tcase_add_loop_test(tests, values_are_read_exactly, 0, sizeof cases / sizeof *cases);
}
