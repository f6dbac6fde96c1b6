// How particles look. The camera sees 4 units, at 16 pixels to each.
#include "effects/harness.h"

static tkr_texture white(void) {
    return tkr_texture_from_pixels(1, 1, (const uint8_t[]){255, 255, 255, 255});
}

// One particle at the origin, 2 units wide, that lives for a second.
static tkr_emitter single(tkr_output_stage output) {
    const tkr_emitter emitter =
        tkr_emitter_new(&(tkr_emitter_desc){.initialize.size = {2}, .output = output});
    tkr_emitter_burst(emitter, 1);
    return emitter;
}

static void show(tkr_emitter emitter, float time_step, tkr_camera camera) {
    tkr_frame();
    tkr_emitter_update(emitter, time_step);
    tkr_draw(emitter, camera);
}

START_TEST(size_and_colour_follow_their_curves) {
    const tkr_emitter emitter =
        single((tkr_output_stage){.texture = white(),
                                  .sizes = {0, 2},
                                  .size_count = 2,
                                  .colors = {{{1, 0, 0, 1}}, {{0, 1, 0, 1}}, {{0, 0, 1, 1}}},
                                  .color_count = 3});
    const tkr_camera camera = front_camera(4);
    show(emitter, 0.25F, camera);
    assert_pixel(39, 24, 128, 128, 0, 255);
    assert_grey(40, 24, 0);
    tkr_camera_look_at(camera, VEC3(5, 7, -3), VEC3(0, 0, 0)); // a billboard turns to it
    show(emitter, 0.5F, camera);
    assert_pixel(55, 8, 0, 128, 128, 255);
    assert_grey(56, 8, 0);
    show(emitter, 0.25F, camera);
    assert_grey(32, 32, 0);
}
END_TEST

START_TEST(a_flipbook_is_read_row_by_row) {
    const uint8_t cells[] = {10, 10, 10, 255, 20, 20, 20, 255, 30, 30, 30, 255,
                             40, 40, 40, 255, 50, 50, 50, 255, 60, 60, 60, 255};
    const tkr_texture texture = tkr_texture_from_pixels(3, 2, cells);
    tkr_texture_set_filter(texture, TKR_FILTER_NEAREST);
    const tkr_camera camera = front_camera(4);
    const tkr_emitter once =
        single((tkr_output_stage){.texture = texture, .columns = 3, .rows = 2});
    for (int frame = 0; frame < 6; frame++) {
        show(once, frame ? 1 / 6.0F : 0.05F, camera);
        assert_grey(32, 32, 10 + 10 * frame);
    }
    show(single((tkr_output_stage){.texture = texture, .columns = 3, .rows = 2, .frame_rate = 10}),
         0.85F, camera);
    assert_grey(32, 32, 30);
    show(single((tkr_output_stage){.texture = texture}), 0, camera); // upright
    assert_grey(17, 17, 10);
    assert_grey(46, 46, 60);
}
END_TEST

START_TEST(a_disc_has_no_corners_in_any_blend) {
    tkr_set_clear_color(0.4F, 0.4F, 0.4F, 1);
    const int centres[] = {[TKR_BLEND_NONE] = 128,
                           [TKR_BLEND_ALPHA] = 128,
                           [TKR_BLEND_PREMULTIPLIED] = 128,
                           [TKR_BLEND_ADD] = 230,
                           [TKR_BLEND_MULTIPLY] = 51};
    for (int blend = 0; blend < 5; blend++) {
        const tkr_output_stage output = {
            .colors = {{{0.5F, 0.5F, 0.5F, 1}}}, .color_count = 1, .blend = (tkr_blend)blend};
        show(single(output), 0, front_camera(4));
        ck_assert_float_eq_tol(screen_pixel(32, 32).red, centres[blend], 3);
        assert_grey(18, 18, 102);
    }
}
END_TEST

static void stack_up(tkr_particle *particles, size_t count, float time_step, void *user_data) {
    (void)time_step;
    (void)user_data;
    for (size_t i = 0; i < count; i++) {
        const float place = (float)((i * 37 + 5) % count) / (float)(count - 1);
        particles[i].position.z = 6 * place - 3;
        particles[i].color = (vec4s){{place == 1, place == 0, 0, 1}};
    }
}

START_TEST(sorting_puts_the_nearest_on_top) {
    const tkr_camera camera = front_camera(4);
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .spawn.burst = 300,
        .initialize = {.size = {1}, .callback = stack_up},
        .output = {.texture = white(), .blend = TKR_BLEND_ALPHA, .sort_camera = camera}});
    show(emitter, 0, camera);
    assert_pixel(32, 32, 255, 0, 0, 255);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    ck_assert_uint_eq(tkr_get_stats().triangles, 600);
    tkr_camera_look_at(camera, VEC3(0, 0, -30), VEC3(0, 0, 0));
    show(emitter, 0, camera);
    assert_pixel(32, 32, 0, 255, 0, 255);
}
END_TEST

START_TEST(particles_can_be_meshes_or_have_a_shader) {
    const tkr_camera camera = front_camera(8);
    const tkr_emitter cubes = single((tkr_output_stage){.geometry = tkr_geometry_cube()});
    show(cubes, 0, camera);
    assert_grey(16, 16, 179);
    assert_grey(15, 16, 0);
    tkr_camera_look_at(camera, VEC3(0, 10, 0), VEC3(0, 0, 0));
    show(cubes, 0, camera);
    assert_grey(32, 32, 255);

    write_text("own.frag", "uniform struct { float red; } material; out vec4 fragmentColor;\n"
                           "void main() { fragmentColor = vec4(material.red, 0, 0, 1); }");
    const tkr_emitter own = single((tkr_output_stage){.fragment_path = "own.frag"});
    tkr_set(tkr_mesh_get_material(tkr_emitter_get_mesh(own)), "red", 0.4);
    show(own, 0, camera);
    assert_pixel(25, 25, 102, 0, 0, 255);
}
END_TEST

START_TEST(a_scene_draws_an_emitter_until_it_is_destroyed) {
    const tkr_emitter emitter = single((tkr_output_stage){.texture = white()});
    const tkr_scene scene = tkr_scene_new();
    if (_i)
        place(scene, tkr_emitter_get_mesh(emitter), VEC3(500, 0, 0), VEC3(1, 1, 1));
    else
        tkr_add(scene, emitter);
    tkr_emitter_update(emitter, 0);
    tkr_draw(scene, front_camera(4));
    assert_grey(32, 32, 255);
    tkr_destroy(emitter);
    tkr_frame();
    tkr_draw(scene, front_camera(4));
    assert_grey(32, 32, 0);
}
END_TEST

void add_particle_output_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "particle output");
    tcase_add_test(tests, size_and_colour_follow_their_curves);
    tcase_add_test(tests, a_flipbook_is_read_row_by_row);
    tcase_add_test(tests, a_disc_has_no_corners_in_any_blend);
    tcase_add_test(tests, sorting_puts_the_nearest_on_top);
    tcase_add_test(tests, particles_can_be_meshes_or_have_a_shader);
    tcase_add_loop_test(tests, a_scene_draws_an_emitter_until_it_is_destroyed, 0, 2);
}
