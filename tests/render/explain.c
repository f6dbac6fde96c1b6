// Every reason why an object leaves no pixel.
#include "render/board.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>

static void expect_reason(const struct board *board, tkr_object object, tkr_reason reason,
                          const char *words) {
    const tkr_explanation found = tkr_explain(object, board->camera);
    ck_assert_msg(found.reason == reason && strstr(found.text, words), "wanted \"%s\": %s", words,
                  found.text);
}

START_TEST(places_are_explained) {
    struct board board = new_board();
    board.camera = tkr_camera_perspective(1, 2, 20);
    expect_reason(&board, add_square(&board, 0, 0, 5, RED), TKR_REASON_BEHIND_CAMERA,
                  "behind the camera");
    expect_reason(&board, add_square(&board, -9, 0, -5, RED), TKR_REASON_OUTSIDE_VIEW, "left");
    expect_reason(&board, add_square(&board, 0, 9, -5, RED), TKR_REASON_OUTSIDE_VIEW, "above");
    expect_reason(&board, add_square(&board, 0, 0, -1, RED), TKR_REASON_TOO_NEAR, "near plane");
    expect_reason(&board, add_square(&board, 0, 0, -30, RED), TKR_REASON_TOO_FAR, "far plane");
    const tkr_object square = add_square(&board, 0, 0, -5, RED);
    expect_reason(&board, square, TKR_REASON_VISIBLE, "is visible");
    tkr_object_set_scale(square, (vec3s){{1e-4F, 1e-4F, 1}});
    expect_reason(&board, square, TKR_REASON_NO_AREA, "too small");
    tkr_object_set_scale(square, (vec3s){{1, 0, 1}});
    expect_reason(&board, square, TKR_REASON_ZERO_SCALE, "zero scale");
}
END_TEST

START_TEST(settings_are_explained) {
    const struct board board = new_board();
    const tkr_object root = tkr_object_new(board.scene, (tkr_mesh){0});
    const tkr_object square = add_square(&board, 0, 0, 0, RED);
    expect_reason(&board, root, TKR_REASON_NO_MESH, "no mesh");
    tkr_object_set_parent(square, root);
    expect_reason(&board, root, TKR_REASON_VISIBLE, "is visible");
    tkr_object_set_visible(root, false);
    expect_reason(&board, square, TKR_REASON_HIDDEN, "is hidden");
    tkr_object_set_visible(root, true);
    set_pipeline(square, (tkr_pipeline){.cull = TKR_CULL_FRONT});
    expect_reason(&board, square, TKR_REASON_FACES_CULLED, "culled");
    set_pipeline(square, (tkr_pipeline){.stencil = {TKR_STENCIL_EQUAL, .reference = 1}});
    expect_reason(&board, square, TKR_REASON_FAILED_TEST, "stencil");
    set_pipeline(square, (tkr_pipeline){.no_color_write = true});
    expect_reason(&board, square, TKR_REASON_TRANSPARENT, "no_color_write");
    set_pipeline(square, (tkr_pipeline){TKR_BLEND_ALPHA});
    tkr_set(material_of(square), "solidColor", 1, 0, 0, 0);
    expect_reason(&board, square, TKR_REASON_TRANSPARENT, "alpha");
    tkr_set(material_of(square), "solidColor", 0, 0, 0, 1);
    expect_reason(&board, square, TKR_REASON_BACKGROUND_COLOR, "background");
    tkr_camera_set_layers(board.camera, 1, 2);
    expect_reason(&board, square, TKR_REASON_SKIPPED_LAYER, "layer");
}
END_TEST

static tkr_program with_position(const char *position) {
    char text[512];
    snprintf(text, sizeof text,
             "#version 300 es\nuniform struct { vec4 solidColor; } material;\nin vec4 "
             "vertexPosition;\nvoid main() { gl_Position = %s; }",
             position);
    return tkr_program_new(&(tkr_program_desc){
        .vertex_text = text,
        .fragment_text =
            "#version 300 es\nprecision mediump float; out vec3 c; void main() { c = vec3(1); }"});
}

START_TEST(shaders_are_explained) {
    const struct board board = new_board();
    const tkr_object square = add_square(&board, 0, 0, 0, RED);
    const tkr_material material = material_of(square);
    tkr_material_set_program(
        material, with_main("if (material.solidColor.r > 0.5) discard; color = vec4(1);"));
    expect_reason(&board, square, TKR_REASON_DISCARDED, "discarded");
    tkr_material_set_program(material,
                             with_main("color = vec4(normalize(material.solidColor.ggg), 1);"));
    expect_reason(&board, square, TKR_REASON_NAN, "fragment shader");
    tkr_material_set_program(material,
                             with_position("vertexPosition * sqrt(-material.solidColor.r)"));
    expect_reason(&board, square, TKR_REASON_NAN, "vertex shader");
    tkr_material_set_program(material,
                             with_position("vertexPosition + 5.0 * material.solidColor.rggg"));
    expect_reason(&board, square, TKR_REASON_OUTSIDE_VIEW, "right");
}
END_TEST

// Both move the square by `shift`, and make nothing of it while `level` is 0.
#define STAGE_VERTEX_TEXT                          \
    "#version 330 core\nin vec4 vertexPosition;\n" \
    "void main() { gl_Position = vec4(vertexPosition.xy / 4.0, 0.0, 1.0); }"
#define STAGE_FRAGMENT_TEXT \
    "#version 330 core\nin float made; out vec4 c;\nvoid main() {\nc = vec4(made);\n}"

static const struct {
    tkr_feature feature;
    tkr_program_desc desc;
} later_stages[] = {
    {TKR_FEATURE_GEOMETRY_SHADERS,
     {.vertex_text = STAGE_VERTEX_TEXT,
      .geometry_text = "#version 330 core\nlayout(triangles) in;\n#define EMIT EmitVertex()\n"
                       "layout(triangle_strip, max_vertices = 3) out;\n"
                       "uniform vec3 shift; uniform int level; out float made;\n"
                       "void main() { for (int i = 0; i < 3 * level; i++) { made = 0.5;\n"
                       "gl_Position = gl_in[i].gl_Position + vec4(shift, 0); EMIT; } }",
      .fragment_text = STAGE_FRAGMENT_TEXT}},
    {TKR_FEATURE_TESSELLATION,
     {.vertex_text = STAGE_VERTEX_TEXT,
      .tess_control_text = "#version 410 core\nlayout(vertices = 1) out; uniform int level;\n"
                           "void main() { for (int i = 0; i < 4; i++)\n"
                           "gl_TessLevelOuter[i] = gl_TessLevelInner[i / 2] = float(level); }",
      .tess_evaluation_text =
          "#version 410 core\nlayout(quads) in; uniform vec3 shift; out float made;\n"
          "out gl_PerVertex { vec4 gl_Position; };\n"
          "void main() { made = 0.5; gl_Position = vec4(gl_TessCoord - 0.25 + shift, 1); }",
      .fragment_text = STAGE_FRAGMENT_TEXT}},
};

START_TEST(later_stages_are_followed_and_watched) {
    const struct board board = new_board();
    const tkr_program program = tkr_program_new(&later_stages[_i].desc);
    if (!tkr_is_supported(later_stages[_i].feature)) {
        expect_error(TKR_CODE_UNSUPPORTED, "it takes OpenGL");
        return;
    }
    const tkr_material material = tkr_material_new(program);
    const tkr_object square =
        tkr_object_new(board.scene, tkr_mesh_new(material, tkr_geometry_quad()));
    expect_reason(&board, square, TKR_REASON_NO_AREA, "gets no vertices");
    tkr_set(material, "level", 1);
    expect_reason(&board, square, TKR_REASON_VISIBLE, "is visible");
    tkr_set(material, "shift", 0, -5, 0);
    expect_reason(&board, square, TKR_REASON_OUTSIDE_VIEW, "below");
    tkr_set(material, "shift", 0, 0, 5);
    expect_reason(&board, square, TKR_REASON_TOO_FAR, "far plane");
    tkr_set(material, "shift", 0, 0, 0);
    ck_assert(tkr_program_set_watch(program, &(tkr_watch){NULL, 4, "made / 2.0"}));
    show(&board);
    assert_point(0, 0, 64, 64, 64);
    ck_assert_str_eq(tkr_read_watch(board.scene, board.camera, 32, 31).text, "0.25");
}
END_TEST

START_TEST(explaining_captures_nothing) {
    const struct board board = new_board();
    const tkr_material material = tkr_material_new(tkr_program_from_text(
        "#version 300 es\n#pragma tukor capture next: value\nout float value;\n"
        "void main() { value = 5.0; gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.0; }",
        "#version 300 es\nout lowp vec4 c; void main() { c = vec4(1); }"));
    float value = 1;
    const tkr_buffer buffer = tkr_buffer_new(sizeof value, &value);
    tkr_set(material, "next", buffer);
    const tkr_geometry point =
        tkr_geometry_new(&(tkr_geometry_desc){1, .primitive = TKR_PRIMITIVE_POINTS});
    expect_reason(&board, tkr_object_new(board.scene, tkr_mesh_new(material, point)),
                  TKR_REASON_VISIBLE, "is visible");
    ck_assert(tkr_buffer_read(buffer, 0, sizeof value, &value) && value == 1);
    show(&board);
    ck_assert(tkr_buffer_read(buffer, 0, sizeof value, &value) && value == 5);
}
END_TEST

START_TEST(the_extra_of_a_begun_target_counts) {
    struct board board = new_board();
    const tkr_object square = add_square(&board, 3, 0, 0, RED);
    ck_assert(tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 4, "0.5"}));
    tkr_target_begin_with(tkr_target_new(NULL), &(tkr_begin_options){.extra = {board.camera.id}});
    board.camera = (tkr_camera){0};
    expect_reason(&board, square, TKR_REASON_VISIBLE, "is visible");
    ck_assert_str_eq(tkr_read_watch(board.scene, board.camera, 56, 31).text, "0.5");
    tkr_target_end();
}
END_TEST

START_TEST(the_cover_is_named_and_nothing_changes) {
    const struct board board = new_board();
    const tkr_object square = add_square(&board, 0, 0, 0, RED);
    const tkr_object glass = add_square(&board, 0, 0, 2, (vec4s){{0, 0, 1, 0.5F}});
    set_pipeline(glass, (tkr_pipeline){TKR_BLEND_ALPHA, .no_depth_write = true});
    expect_reason(&board, square, TKR_REASON_VISIBLE, "is visible");
    const tkr_object wall = add_square(&board, 0, 0, 1, GREEN);
    tkr_object_set_name(wall, "wall");
    show(&board);
    const tkr_stats before = tkr_get_stats();
    expect_reason(&board, square, TKR_REASON_COVERED, "behind the object \"wall\"");
    ck_assert(tkr_explain(square, board.camera).cover.id == wall.id);
    ck_assert(tkr_get_stats().draw_calls == before.draw_calls &&
              tkr_get_stats().uniform_uploads == before.uniform_uploads);
    tkr_draw(add_square(&board, 3, 3, 0, RED), board.camera);
    assert_point(0, 0, 0, 128, 128);
    assert_point(3, 3, 255, 0, 0);
}
END_TEST

// The fixture finds what a failure leaks.
START_TEST(every_allocation_may_fail) {
    const struct board board = new_board();
    const tkr_object square = add_square(&board, 0, 0, 0, RED);
    const tkr_object distant = add_square(&board, 9, 0, 0, RED);
    const tkr_target target =
        tkr_target_new(&(tkr_target_desc){8, 8, .options.mipmaps = TKR_MIPMAPS_ON});
    ck_assert(tkr_program_set_watch(board.solid, &(tkr_watch){NULL, 4, "0.5"}));
    bool has_failed = true;
    for (size_t failing = 1; has_failed; failing++) {
        tkr__forget_messages();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        const tkr_reason reason = tkr_explain(distant, board.camera).reason;
        tkr_read_watch(square, board.camera, 32, 31);
        tkr_material_copy(material_of(square));
        tkr_target_begin_with(target, &(tkr_begin_options){.level = 1});
        tkr_target_end();
        has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        if (has_failed)
            expect_error(TKR_CODE_OUT_OF_MEMORY);
        else
            ck_assert_int_eq(reason, TKR_REASON_OUTSIDE_VIEW);
        discard_messages();
    }
    ck_assert_str_eq(tkr_read_watch(square, board.camera, 32, 31).text, "0.5");
}
END_TEST

// The second run has too many objects to examine each on its own.
START_TEST(the_environment_explains_the_last_frame) {
    setenv("TUKOR_EXPLAIN", "1", 1);
    reopen((tkr_config){0});
    unsetenv("TUKOR_EXPLAIN");
    const struct board board = new_board();
    const tkr_object lost = add_square(&board, 0, 0, 0, RED);
    const tkr_object wall = add_square(&board, 0, 0, 1, GREEN);
    tkr_object_set_name(lost, "lost");
    ck_assert(tkr_frame());
    tkr_draw(wall, board.camera);
    tkr_draw(lost, board.camera);
    for (int i = 0; i < 40 * _i; i++)
        tkr_draw(add_square(&board, -3 + (float)i / 8, 3, (float)i / 8, BLUE), board.camera);
    discard_messages();
    tkr_quit();
    ck_assert(!tkr_frame());
    expect_note(TKR_CODE_NOT_SEEN, "explain.c", "\"lost\" is hidden behind object #");
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

void add_explain_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "explain");
    tcase_add_test(tests, places_are_explained);
    tcase_add_test(tests, settings_are_explained);
    tcase_add_test(tests, shaders_are_explained);
    tcase_add_loop_test(tests, later_stages_are_followed_and_watched, 0, 2);
    tcase_add_test(tests, explaining_captures_nothing);
    tcase_add_test(tests, the_extra_of_a_begun_target_counts);
    tcase_add_test(tests, the_cover_is_named_and_nothing_changes);
    tcase_add_test(tests, every_allocation_may_fail);
    tcase_add_loop_test(tests, the_environment_explains_the_last_frame, 0, 2);
}
