// Pipeline state, and living beside raw GL.
#include "suite.h"
#include "support/drawn.h"

static tkr_mesh filling(vec4s color, tkr_pipeline pipeline) {
    return color_mesh(tkr_program_from_text(FILLING_VERTEX, COLOR_FRAGMENT), color, pipeline);
}

START_TEST(each_blend_mode_does_its_sum) {
    static const int expected[][4] = {
        [TKR_BLEND_NONE] = {102, 0, 0, 128},
        [TKR_BLEND_ALPHA] = {102, 102, 0, 255},
        [TKR_BLEND_PREMULTIPLIED] = {153, 102, 0, 255},
        [TKR_BLEND_ADD] = {153, 204, 0, 255},
        [TKR_BLEND_MULTIPLY] = {41, 0, 0, 255},
    };
    tkr_set_clear_color(0.4F, 0.8F, 0, 1);
    tkr_mesh mesh = filling((vec4s){{0.4F, 0, 0, 0.5F}}, OPAQUE);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        tkr_material_set_pipeline(tkr_mesh_get_material(mesh),
                                  &(tkr_pipeline){.blend = (tkr_blend)i});
        assert_drawn(mesh, expected[i][0], expected[i][1], expected[i][2], expected[i][3]);
    }
    ck_assert(!tkr_material_set_pipeline(tkr_mesh_get_material(mesh), &(tkr_pipeline){.blend = 9}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "blend");
}
END_TEST

START_TEST(depth_and_cull_state_decide_who_shows) {
    static const struct {
        tkr_pipeline first, second;
        bool second_shows;
    } rows[] = {
        {{0}, {0}, true},
        {{0}, {.depth_test = TKR_DEPTH_LESS}, false},
        {{.no_depth_write = true}, {.depth_test = TKR_DEPTH_LESS}, true},
        {{0}, {.depth_test = TKR_DEPTH_LESS, .depth_bias = -4}, true},
        {{0}, {.depth_test = TKR_DEPTH_GREATER}, false},
        {{0}, {.cull = TKR_CULL_BACK}, true},
        {{0}, {.cull = TKR_CULL_FRONT}, false},
        {{0}, {.no_color_write = true}, false},
    };
    tkr_mesh first = filling(RED, OPAQUE);
    tkr_mesh second = filling(GREEN, OPAQUE);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        tkr_material_set_pipeline(tkr_mesh_get_material(first), &rows[i].first);
        tkr_material_set_pipeline(tkr_mesh_get_material(second), &rows[i].second);
        tkr_frame();
        tkr_draw(first);
        tkr_draw(second);
        ck_assert_msg(screen_pixel(0, 0).green == (rows[i].second_shows ? 255 : 0), "row %zu", i);
    }
}
END_TEST

START_TEST(no_gl_state_is_trusted_between_calls) {
    tkr_mesh mesh = filling_mesh(
        FRAGMENT("uniform sampler2D map; uniform float gain;", "texture(map, vec2(0)) * gain"));
    tkr_material material = tkr_mesh_get_material(mesh);
    tkr_set(material, "map", one_color(51, 102, 153, 255));
    tkr_set(material, "gain", 1);
    assert_drawn(mesh, 51, 102, 153, 255);

    tkr_frame();
    const GLuint program = tkr_program_get_gl_name(tkr_material_get_program(material));
    glUniform1f(glGetUniformLocation(program, "gain"), 0);
    glUniform1i(glGetUniformLocation(program, "map"), 5);
    glUseProgram(0);
    glBindTexture(GL_TEXTURE_2D, 0);
    glActiveTexture(GL_TEXTURE3);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glDepthFunc(GL_NEVER);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    tkr_draw(mesh);
    assert_center(51, 102, 153, 255);
}
END_TEST

static void draw_by_hand(void *user_data) {
    ++*(int *)user_data;
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(0);
}

START_TEST(a_callback_draws_with_each_objects_values) {
    tkr_program program = tkr_program_from_text(
        GLSL_HEADER
        "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 0) * 4.0"
        " + vec4(-1, -1, 0, 1); }",
        FRAGMENT("uniform struct { vec3 position; } gameObject;", "vec4(gameObject.position, 1)"));
    int calls = 0;
    tkr_mesh mesh =
        tkr_mesh_new(tkr_material_new(program), tkr_geometry_from_callback(draw_by_hand, &calls));
    tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 5; i++)
        object_at(scene, mesh, 0.2F * (float)i, 0, 0);
    assert_drawn(scene, 204, 0, 0, 255);
    ck_assert_int_eq(calls, 5);
}
END_TEST

START_TEST(a_target_is_drawn_into_and_then_sampled_but_not_both) {
    tkr_target target = tkr_target_new(&(tkr_target_desc){.width = 8, .height = 8});
    tkr_mesh shown = filling_mesh(FRAGMENT("uniform sampler2D map;", "texture(map, vec2(0.5))"));
    tkr_set(tkr_mesh_get_material(shown), "map", tkr_target_get_color(target, 0));
    tkr_target_begin(target);
    tkr_draw(filling(GREEN, OPAQUE));
    tkr_draw(shown);
    tkr_target_end();
    expect_error(TKR_CODE_FEEDBACK_LOOP, "drawing.c");
    assert_center(0, 0, 0, 255);
    assert_drawn(shown, 0, 255, 0, 255);
}
END_TEST

void add_drawing_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "drawing");
    tcase_add_test(tests, each_blend_mode_does_its_sum);
    tcase_add_test(tests, depth_and_cull_state_decide_who_shows);
    tcase_add_test(tests, no_gl_state_is_trusted_between_calls);
    tcase_add_test(tests, a_callback_draws_with_each_objects_values);
    tcase_add_test(tests, a_target_is_drawn_into_and_then_sampled_but_not_both);
}
