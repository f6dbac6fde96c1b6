// The view that counts how often each pixel is drawn.
#include "effects/harness.h"

START_TEST(each_doubling_has_its_colour) {
    const tkr_mesh cube = tkr_mesh_new(surface_material("void main() { fragmentColor = vec4(1); }"),
                                       tkr_geometry_cube());
    const tkr_scene scene = tkr_scene_new();
    const int piles[] = {0, 1, 2, 3, 4, 8, 16, 300};
    for (int pile = 0; pile < 8; pile++)
        for (int i = 0; i < piles[pile]; i++)
            place(scene, cube, VEC3((float)(4 * pile - 14), 0, (float)-i / 9), VEC3(1, 1, 1));
    place(scene, cube, VEC3(99, 0, 0), VEC3(1, 1, 1));
    const tkr_camera camera = front_camera(32);
    tkr_frame();
    tkr_draw_overdraw(scene, camera);
    assert_grey(4, 32, 0);
    assert_pixel(12, 32, 0, 0, 255, 255);
    assert_pixel(20, 32, 0, 255, 0, 255);
    assert_pixel(28, 32, 149, 255, 0, 255);
    assert_pixel(36, 32, 255, 255, 0, 255);
    assert_pixel(44, 32, 255, 0, 0, 255);
    assert_grey(52, 32, 255);
    assert_grey(60, 32, 255);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 2);
    ck_assert_uint_eq(tkr_get_stats().culled, 1);

    tkr_draw_overdraw_with(scene, NULL, 1);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
}
END_TEST

START_TEST(particles_are_counted_where_they_are) {
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .spawn = {.burst = 4}, .initialize = {.position = {{1, 1, 0}}, .size = {1}}});
    tkr_emitter_update(emitter, 0);
    tkr_draw_overdraw(emitter, front_camera(4));
    assert_pixel(41, 9, 255, 255, 0, 255);
    assert_grey(38, 9, 0);
    assert_grey(32, 32, 0);
}
END_TEST

START_TEST(impostors_are_counted_from_any_side) {
    const tkr_mesh ball = tkr_mesh_new(surface_material("void main() { fragmentColor = vec4(1); }"),
                                       tkr_geometry_sphere(8));
    const tkr_scene scene = tkr_scene_new();
    place(scene, tkr_impostor_bake(ball, NULL), VEC3(0, 0, 0), VEC3(2, 2, 2));
    const tkr_camera camera = front_camera(8);
    tkr_camera_look_at(camera, VEC3(9, 3, -1), VEC3(0, 0, 0));
    tkr_draw_overdraw(scene, camera);
    assert_pixel(17, 17, 0, 0, 255, 255);
    assert_grey(14, 17, 0);
}
END_TEST

void add_overdraw_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "overdraw");
    tcase_add_test(tests, each_doubling_has_its_colour);
    tcase_add_test(tests, particles_are_counted_where_they_are);
    tcase_add_test(tests, impostors_are_counted_from_any_side);
}
