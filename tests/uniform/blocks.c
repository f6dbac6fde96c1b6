// Uniform blocks: their layout, and when they are uploaded.
#include "suite.h"
#include "support/drawn.h"

START_TEST(members_are_packed_where_the_driver_says) {
    static const char *const layouts[] = {"std140", "shared", "std140, row_major"};
    char text[1024];
    snprintf(text, sizeof text,
             FRAGMENT("struct Lamp { bool on; vec2 power[2]; };\n"
                      "layout(%s) uniform Sky { float gain; vec3 tint; mat3x2 turn; int steps[3]; "
                      "Lamp lamps[2]; } sky;",
                      "vec4(sky.gain * sky.tint.z, sky.turn[2][0], float(sky.steps[2]) / 255.0, "
                      "sky.lamps[1].on ? sky.lamps[1].power[1].y : 0.0)"),
             layouts[_i]);
    tkr_mesh mesh = filling_mesh(text);
    tkr_provider sky = tkr_provider_new("Sky");
    tkr_add(mesh, sky);
    ck_assert(tkr_set(sky, "gain", 0.5) && tkr_set(sky, "tint", 1, 1, 0.4));
    ck_assert(tkr_set_floats(sky, "turn", (const float[]){1, 1, 1, 1, 0.4F, 1}, 6));
    ck_assert(tkr_set(sky, "steps[2]", 153) && tkr_set(sky, "lamps[1].on", true));
    ck_assert(tkr_set(sky, "lamps[1].power[1]", 0, 0.8));
    assert_drawn(mesh, 51, 102, 153, 204);
}
END_TEST

START_TEST(a_block_is_uploaded_only_when_it_changes) {
    tkr_mesh mesh = filling_mesh(FRAGMENT("uniform Fog { vec4 color; };", "color"));
    const tkr_provider fogs[] = {tkr_provider_new("Fog"), tkr_provider_new("Fog")};
    tkr_set(fogs[0], "color", RED);
    tkr_draw(mesh, fogs[0]);
    tkr_draw(mesh, fogs[0]);
    ck_assert_uint_eq(tkr_get_stats().uniform_uploads, 1);
    assert_center(255, 0, 0, 255);
    tkr_draw(mesh, fogs[1]);
    ck_assert_uint_eq(tkr_get_stats().uniform_uploads, 2);
    assert_center(0, 0, 0, 255);
}
END_TEST

START_TEST(elements_of_a_block_array_are_structs_of_their_own) {
    tkr_mesh mesh = filling_mesh(
        FRAGMENT("uniform Lamp { vec2 power; } lamps[2];", "vec4(lamps[0].power, lamps[1].power)"));
    tkr_provider second = tkr_provider_new("Lamp[1]");
    ck_assert(tkr_set(second, "power", 0.6, 0.8));
    tkr_draw(mesh, second);
    assert_center(0, 0, 153, 204);
}
END_TEST

START_TEST(cameras_and_objects_fill_blocks_in_either_convention) {
    reopen((tkr_config){.row_vectors = _i});
#define BLOCKS                                                                     \
    GLSL_HEADER "in vec4 vertexPosition; uniform camera { mat4 viewProjMatrix; };" \
                "layout(row_major) uniform gameObject { mat4 modelMatrix; };"
    tkr_program program = tkr_program_from_text(
        _i ? BLOCKS "void main() { gl_Position = vertexPosition * modelMatrix * viewProjMatrix; }"
           : BLOCKS "void main() { gl_Position = viewProjMatrix * modelMatrix * vertexPosition; }",
        COLOR_FRAGMENT);
    tkr_mesh mesh = color_mesh(program, RED, OPAQUE);
    tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 5; i++)
        object_at(scene, mesh, 3 * (float)i - 6, 4, 0);
    tkr_draw(scene, front_camera());
    assert_pixel(8, 16, 255, 0, 0, 255);
    assert_pixel(56, 16, 255, 0, 0, 255);
    assert_center(0, 0, 0, 255);
}
END_TEST

void add_block_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "blocks");
    tcase_add_loop_test(tests, members_are_packed_where_the_driver_says, 0, 3);
    tcase_add_test(tests, a_block_is_uploaded_only_when_it_changes);
    tcase_add_test(tests, elements_of_a_block_array_are_structs_of_their_own);
    tcase_add_loop_test(tests, cameras_and_objects_fill_blocks_in_either_convention, 0, 2);
}
