// Objects drawn one by one, whose cached path must see every change. Each test runs without and
// with no_raw_gl.
#include "suite.h"

#define assert_at(x, ...) assert_pixel(SCREEN_SIZE / 2 + 4 * (x), SCREEN_SIZE / 2, __VA_ARGS__)

enum {
    COUNT = 4
};

static tkr_scene scene;
static tkr_camera camera;
static tkr_object objects[COUNT];
static tkr_material materials[COUNT];

// At x = -6, -3, 0 and 3, each with a material and a mesh of its own.
static void make_row(int run, const char *fragment) {
    reopen((tkr_config){.no_raw_gl = run == 1});
    scene = tkr_scene_new();
    camera = front_camera();
    const tkr_program program = tkr_program_from_text(PLACING_VERTEX, fragment);
    for (int i = 0; i < COUNT; i++) {
        materials[i] = tkr_material_new(program);
        const tkr_mesh mesh = tkr_mesh_new(materials[i], tkr_geometry_quad());
        objects[i] = object_at(scene, mesh, 3 * (float)i - 6, 0, 0);
    }
}

static void make_colored_row(int run) {
    make_row(run, COLOR_FRAGMENT);
    for (int i = 0; i < COUNT; i++)
        tkr_set(materials[i], "color", i % 2 ? GREEN : RED);
}

static void draw_row(void) {
    for (int i = 0; i < COUNT; i++)
        tkr_draw(objects[i], camera);
}

static void draw_row_afresh(void) {
    tkr_frame();
    draw_row();
}

START_TEST(the_camera_and_its_parent_are_followed) {
    make_colored_row(_i);
    draw_row_afresh();
    assert_at(0, 255, 0, 0, 255);
    assert_at(3, 0, 255, 0, 255);
    tkr_camera_set_position(camera, (vec3s){{3, 0, 8}});
    draw_row_afresh();
    assert_at(0, 0, 255, 0, 255);

    const tkr_object carrier = object_at(scene, (tkr_mesh){0}, 0, 0, 0);
    tkr_camera_set_parent(camera, carrier);
    draw_row_afresh();
    tkr_object_set_position(carrier, (vec3s){{-3, 0, 0}});
    draw_row_afresh();
    assert_at(0, 255, 0, 0, 255);
    tkr_destroy(carrier);
    draw_row_afresh();
    assert_at(0, 0, 255, 0, 255);

    tkr_set(camera, "viewProjMatrix", glms_scale_make((vec3s){{0.125f, 0.125f, 0.125f}}));
    draw_row_afresh();
    assert_at(0, 255, 0, 0, 255);
}
END_TEST

START_TEST(lights_and_scene_values_are_followed) {
    make_row(_i,
             FRAGMENT("uniform struct { vec4 powerDensity; } lights[2];"
                      "uniform struct { float blue; } scene;",
                      "vec4(lights[0].powerDensity.r, lights[1].powerDensity.g, scene.blue, 1)"));
    const tkr_light light = tkr_light_point(scene, GLMS_VEC3_ZERO, GLMS_VEC3_ONE);
    draw_row();
    assert_at(3, 255, 0, 0, 255);
    tkr_light_set_power(light, GLMS_VEC3_ZERO);
    draw_row();
    assert_at(3, 0, 0, 0, 255);
    tkr_set(scene, "blue", 1);
    draw_row();
    assert_at(3, 0, 0, 255, 255);
    const tkr_light second = tkr_light_point(scene, GLMS_VEC3_ZERO, GLMS_VEC3_ONE);
    draw_row();
    assert_at(3, 0, 255, 255, 255);
    tkr_destroy(second);
    draw_row();
    assert_at(3, 0, 0, 255, 255);
}
END_TEST

START_TEST(other_draws_may_come_between) {
    make_colored_row(_i);
    const tkr_camera away = front_camera();
    tkr_camera_set_position(away, (vec3s){{500, 0, 8}});
    tkr_set_optimization(TKR_OPTIMIZE_CULLING, false);
    draw_row_afresh();
    tkr_frame();
    tkr_draw(scene, away);
    draw_row();
    assert_at(3, 0, 255, 0, 255);
    tkr_frame();
    tkr_draw(objects[2], away);
    tkr_draw(objects[3], camera);
    assert_at(0, 0, 0, 0, 255);
    assert_at(3, 0, 255, 0, 255);
}
END_TEST

// It draws with the same program, and so leaves its own camera there.
START_TEST(an_explanation_may_come_between) {
    make_colored_row(_i);
    const tkr_camera aside = front_camera();
    tkr_camera_set_position(aside, (vec3s){{3, 0, 8}});
    draw_row_afresh();
    tkr_explain(objects[3], aside);
    draw_row_afresh();
    assert_at(3, 0, 255, 0, 255);
}
END_TEST

START_TEST(mistakes_are_still_reported) {
    make_colored_row(_i);
    draw_row();
    tkr_set(materials[1], "colour", RED);
    tkr_set(camera, "viewProjMatrics", 1);
    draw_row();
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "viewProjMatrics");
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "colour");
    tkr_destroy(camera);
    tkr_draw(objects[0], camera);
    expect_error(TKR_CODE_STALE_HANDLE, "camera");
}
END_TEST

START_TEST(a_replaced_geometry_is_bound_anew) {
    make_colored_row(_i);
    for (int i = 0; i < 4; i++) {
        const tkr_geometry geometry = tkr_geometry_copy(tkr_geometry_quad());
        const tkr_mesh mesh = tkr_mesh_new(materials[i], geometry);
        tkr_draw(mesh, objects[2], camera);
        assert_at(0, i % 2 ? 0 : 255, i % 2 ? 255 : 0, 0, 255);
        tkr_destroy(mesh);
        tkr_destroy(geometry);
    }
}
END_TEST

START_TEST(raw_gl_gets_the_right_picture) {
    make_colored_row(_i);
    draw_row_afresh();
    GLint program = 0;
    GLint vertex_array = -1;
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &vertex_array);
    ck_assert_int_eq(vertex_array, 0);
    if (_i == 1)
        expect_note(TKR_CODE_WRONG_STATE, "lone.c", "no_raw_gl");
    tkr_frame();
    tkr_draw(objects[0], camera);
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glUniformMatrix4fv(glGetUniformLocation(program, "camera.viewProjMatrix"), 1, GL_FALSE,
                       (const float[16]){0});
    glUseProgram(0);
    glDepthFunc(GL_NEVER);
    draw_row();
    assert_at(3, 0, 255, 0, 255);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(an_unchanged_uniform_is_not_sent_again) {
    make_colored_row(_i);
    draw_row_afresh();
    draw_row_afresh();
    ck_assert_uint_eq(tkr_get_stats().uniform_uploads, 2 * (size_t)COUNT); // a matrix and a colour
}
END_TEST

// With parentheses around its name, a function is called as another loader would call it.
START_TEST(a_program_whose_name_is_known_may_change_unnoticed) {
    make_colored_row(0);
    const GLuint program = tkr_program_get_gl_name(tkr_material_get_program(materials[0]));
    const GLint location = glGetUniformLocation(program, "camera.viewProjMatrix");
    draw_row_afresh();
    (glUniformMatrix4fv)(location, 1, GL_FALSE, (const float[16]){0});
    draw_row_afresh();
    assert_at(3, 0, 255, 0, 255);
}
END_TEST

// Long loops look ahead to what the frame before drew, which may be gone.
START_TEST(a_long_loop_may_lose_its_objects) {
    make_colored_row(_i);
    for (int frame = 0; frame < 3; frame++) {
        const tkr_mesh mesh = tkr_mesh_new(materials[frame], tkr_geometry_quad());
        const tkr_object object = object_at(scene, mesh, 0, 0, 0);
        tkr_frame();
        for (int i = 0; i < 300; i++)
            tkr_draw(object, camera);
        assert_at(0, frame % 2 ? 0 : 255, frame % 2 ? 255 : 0, 0, 255);
        tkr_destroy(object);
        tkr_destroy(mesh);
    }
}
END_TEST

START_TEST(a_world_position_passed_as_a_vec3_is_culled) {
    make_colored_row(_i);
    const tkr_program program = tkr_program_from_text(
        GLSL_HEADER "in vec4 vertexPosition; uniform struct { mat4 modelMatrix; } gameObject;"
                    "uniform struct { mat4 viewProjMatrix; } camera;"
                    "void main() { vec3 w = (gameObject.modelMatrix * vertexPosition).xyz;"
                    "gl_Position = camera.viewProjMatrix * vec4(w, 1); }",
        COLOR_FRAGMENT);
    const tkr_scene other = tkr_scene_new();
    const tkr_object object = object_at(other, color_mesh(program, BLUE, OPAQUE), 500, 0, 0);
    ck_assert_uint_eq(draw_frame(other, camera).draw_calls, 0);

    // With its w, this matrix would put the quad behind the camera.
    mat4s projective = glms_mat4_identity();
    projective.m33 = -1;
    tkr_set(object, "modelMatrix", projective);
    ck_assert_uint_eq(draw_frame(other, camera).draw_calls, 1);
    assert_at(0, 0, 0, 255, 255);
}
END_TEST

START_TEST(depth_clamp_shows_what_is_past_the_far_plane) {
    if (tkr_gl_is_es())
        return;
    make_colored_row(_i);
    tkr_camera_set_lens(camera, &(tkr_lens){.fov_y = GLM_PI_2f, .z_near = 1, .z_far = 4});
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 0);
    glEnable(GL_DEPTH_CLAMP);
    tkr_draw(scene, camera);
    assert_at(3, 0, 255, 0, 255);
    glDisable(GL_DEPTH_CLAMP);
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 0);
}
END_TEST

void add_lone_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "lone");
    tcase_add_loop_test(tests, the_camera_and_its_parent_are_followed, 0, 2);
    tcase_add_loop_test(tests, lights_and_scene_values_are_followed, 0, 2);
    tcase_add_loop_test(tests, other_draws_may_come_between, 0, 2);
    tcase_add_loop_test(tests, an_explanation_may_come_between, 0, 2);
    tcase_add_loop_test(tests, mistakes_are_still_reported, 0, 2);
    tcase_add_loop_test(tests, a_replaced_geometry_is_bound_anew, 0, 2);
    tcase_add_loop_test(tests, raw_gl_gets_the_right_picture, 0, 2);
    tcase_add_loop_test(tests, an_unchanged_uniform_is_not_sent_again, 0, 2);
    tcase_add_test(tests, a_program_whose_name_is_known_may_change_unnoticed);
    tcase_add_loop_test(tests, a_long_loop_may_lose_its_objects, 0, 2);
    tcase_add_loop_test(tests, a_world_position_passed_as_a_vec3_is_culled, 0, 2);
    tcase_add_loop_test(tests, depth_clamp_shows_what_is_past_the_far_plane, 0, 2);
}
