// Levels of detail. The quad is 2.83 across, so under a right angle its screen size is 1.41 over
// its distance: it is red up to 7.07, green up to 14.1, blue up to 28.3, and then gone.
#include "suite.h"

#include <limits.h>
#include <stdlib.h>

static const char *const names[] = {"red", "green", "blue", "gone"};

struct signal {
    tkr_scene scene;
    tkr_camera camera;
    tkr_mesh levels[3];
    tkr_object object;
};

static struct signal signal_new(float hysteresis) {
    const tkr_program program = color_program();
    struct signal signal = {tkr_scene_new(),
                            front_camera(),
                            {color_mesh(program, RED, OPAQUE), color_mesh(program, GREEN, OPAQUE),
                             color_mesh(program, BLUE, OPAQUE)}};
    const tkr_lod_desc desc = {
        .levels = {{0.2F, .mesh = signal.levels[1]}, {0.1F, .mesh = signal.levels[2]}},
        .cull_size = 0.05F,
        .hysteresis = hysteresis};
    ck_assert(tkr_mesh_set_lod(signal.levels[0], &desc));
    signal.object = tkr_object_new(signal.scene, signal.levels[0]);
    return signal;
}

static const char *shown(void) {
    const struct pixel pixel = screen_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2);
    return names[pixel.red ? 0 : pixel.green ? 1 : pixel.blue ? 2 : 3];
}

static void step_to(tkr_camera camera, float distance) {
    tkr_camera_set_position(camera, (vec3s){{0, 0, distance}});
    tkr_frame();
}

static const char *seen_from(const struct signal *signal, float distance) {
    step_to(signal->camera, distance);
    tkr_draw(signal->scene, signal->camera);
    return shown();
}

START_TEST(screen_size_picks_the_level) {
    const struct signal signal = signal_new(-1);
    const float distances[] = {7, 7.2F, 14, 14.3F, 28, 28.6F};
    for (int i = 0; i < 12; i++) {
        const int step = i < 6 ? i : 11 - i;
        const int level = (step + 1) / 2;
        ck_assert_str_eq(seen_from(&signal, distances[step]), names[level]);
        const tkr_stats stats = tkr_get_stats();
        ck_assert_uint_eq(stats.draw_calls, level < 3);
        ck_assert_uint_eq(stats.simplified, level == 1 || level == 2);
        ck_assert_uint_eq(stats.too_small, level == 3);
        ck_assert_uint_eq(stats.culled, 0);
    }
    tkr_set_optimization(TKR_OPTIMIZE_LOD, false);
    ck_assert_str_eq(seen_from(&signal, 30), "red");
    tkr_set_optimization(TKR_OPTIMIZE_LOD, true);
    ck_assert(tkr_mesh_set_lod(signal.levels[0], NULL));
    ck_assert_str_eq(seen_from(&signal, 30), "red");
}

// In steps of 1%, from red through green and blue to nothing.
START_TEST(levels_can_fade_without_a_jump) {
    const struct signal signal = signal_new(0);
    tkr_lod_desc desc = {
        .levels = {{0.2F, .mesh = signal.levels[1]}, {0.1F, .mesh = signal.levels[2]}},
        .cull_size = 0.05F,
        .fade = 0.25F};
    ck_assert(tkr_mesh_set_lod(signal.levels[0], &desc));
    // Behind a fading object, an opaque one that is drawn later must still show.
    const tkr_object wall =
        tkr_object_new(signal.scene, color_mesh(color_program(), GLMS_VEC4_BLACK, OPAQUE));
    tkr_object_set_position(wall, (vec3s){{0, 0, -1}});
    tkr_object_set_scale(wall, (vec3s){{9, 9, 1}});
    ck_assert_str_eq(seen_from(&signal, 5), "red");
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 2);
    struct pixel last = screen_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2);
    int greenest = 0;
    for (int step = 1; step < 210; step++) {
        seen_from(&signal, 5 * powf(1.01F, (float)step));
        const struct pixel now = screen_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2);
        const int jump =
            abs(now.red - last.red) + abs(now.green - last.green) + abs(now.blue - last.blue);
        ck_assert_msg(jump < 40, "a jump of %d at step %d", jump, step);
        greenest = now.green > greenest ? now.green : greenest;
        last = now;
    }
    ck_assert_int_eq(greenest, 255);
    ck_assert_str_eq(shown(), "gone");

    desc.fade = 1;
    ck_assert(!tkr_mesh_set_lod(signal.levels[0], &desc));
    expect_error(TKR_CODE_BAD_ARGUMENT, "fade");
}

START_TEST(scale_and_lens_count) {
    const struct signal signal = signal_new(-1);
    tkr_object_set_scale(signal.object, (vec3s){{-3, 1, 1}});
    ck_assert_str_eq(seen_from(&signal, 20), "red");
    ck_assert_str_eq(seen_from(&signal, 22), "green");
    tkr_object_set_scale(signal.object, GLMS_VEC3_ONE);
    tkr_camera_set_lens(signal.camera, &(tkr_lens){.fov_y = 0.2F, .z_near = 1, .z_far = 100});
    ck_assert_str_eq(seen_from(&signal, 60), "red");
    tkr_camera_set_lens(signal.camera, &(tkr_lens){true, .height = 20, .z_near = 1, .z_far = 100});
    ck_assert_str_eq(seen_from(&signal, 2), "green");
    ck_assert_str_eq(seen_from(&signal, 90), "green");
}

START_TEST(each_camera_has_its_own_hysteresis) {
    const struct signal signal = signal_new(0.25F);
    struct signal other = signal;
    other.camera = front_camera();
    ck_assert_str_eq(seen_from(&signal, 6.5F), "red");
    ck_assert_str_eq(seen_from(&signal, 7.2F), "green");
    ck_assert_str_eq(seen_from(&other, 6.5F), "red");
    ck_assert_str_eq(seen_from(&signal, 6.5F), "green");
    tkr_object_set_layer(signal.object, 3); // to another group
    ck_assert_str_eq(seen_from(&signal, 5.7F), "green");
    ck_assert_str_eq(seen_from(&signal, 5.6F), "red");
    ck_assert_str_eq(seen_from(&signal, 29), "gone");
    ck_assert_str_eq(seen_from(&signal, 23), "gone");
    ck_assert_str_eq(seen_from(&signal, 12), "blue");
}

START_TEST(one_object_or_mesh_alone) {
    const struct signal signal = signal_new(0.25F);
    ck_assert_str_eq(seen_from(&signal, 8), "green");
    step_to(signal.camera, 6.5F);
    tkr_draw(signal.object, signal.camera);
    ck_assert_str_eq(shown(), "green");
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    step_to(signal.camera, 20);
    tkr_draw(signal.levels[0], signal.camera);
    ck_assert_str_eq(shown(), "blue");
    expect_warning(TKR_CODE_NO_PROVIDER, "gameObject");

    struct signal direct = signal;
    direct.scene = tkr_scene_new();
    tkr_provider place = tkr_provider_new("gameObject");
    const mat4s nearer = glms_translate_make((vec3s){{0, 0, 10}});
    tkr_set(place, "modelMatrix", nearer);
    tkr_add(direct.scene, place);
    tkr_add(direct.scene, signal.levels[0]);
    ck_assert_str_eq(seen_from(&direct, 20), "green");
    ck_assert_str_eq(seen_from(&direct, 40), "gone");
}

START_TEST(matrices_set_by_hand_count) {
    const struct signal signal = signal_new(-1);
    const mat4s far_off = glms_translate_make((vec3s){{0, 0, -15}});
    tkr_set(signal.object, "modelMatrix", far_off);
    ck_assert_str_eq(seen_from(&signal, 5), "blue");
    tkr_unset(signal.object, "modelMatrix");

    // The view of a mirror in z = -3, for an eye at z = 4: as if from 10 behind.
    step_to(signal.camera, 4);
    mat4s mirror = glms_translate_make((vec3s){{0, 0, -6}});
    mirror.m22 = -1;
    const mat4s view_proj =
        glms_mat4_mul(tkr_camera_get_matrix(signal.camera, TKR_CAMERA_VIEW_PROJ), mirror);
    tkr_provider mirrored = tkr_provider_new("camera");
    tkr_set(mirrored, "viewProjMatrix", view_proj);
    tkr_draw(signal.scene, signal.camera, mirrored);
    ck_assert_str_eq(shown(), "green");
    ck_assert_str_eq(seen_from(&signal, 4), "red");
}

START_TEST(a_camera_can_borrow_its_detail) {
    const struct signal signal = signal_new(0.25F);
    struct signal sun = signal;
    sun.camera = tkr_camera_orthographic(4, 1, 100);
    tkr_camera_set_detail_source(sun.camera, signal.camera);
    ck_assert_str_eq(seen_from(&signal, 8), "green");
    step_to(signal.camera, 6.5F);
    ck_assert_str_eq(seen_from(&sun, 50), "green");
    ck_assert_str_eq(seen_from(&signal, 6.5F), "green");
    tkr_camera_look_at(signal.camera, (vec3s){{0, 0, 20}}, (vec3s){{0, 0, 99}});
    ck_assert_str_eq(seen_from(&sun, 50), "blue");
    tkr_destroy(signal.camera);
    ck_assert_str_eq(seen_from(&sun, 50), "red");
    tkr_camera_set_detail_source(sun.camera, signal.camera);
    expect_error(TKR_CODE_STALE_HANDLE, "tkr_camera_set_detail_source");
}

START_TEST(a_camera_keeps_to_its_layers) {
    const struct signal signal = signal_new(0);
    ck_assert(tkr_camera_set_layers(signal.camera, 1, INT_MAX));
    ck_assert_str_eq(seen_from(&signal, 5), "gone");
    tkr_object_set_layer(signal.object, 1);
    ck_assert_str_eq(seen_from(&signal, 5), "red");
    ck_assert(!tkr_camera_set_layers(signal.camera, 3, 2));
    expect_error(TKR_CODE_BAD_ARGUMENT, "lowest");
    ck_assert_str_eq(seen_from(&signal, 5), "red");
}

START_TEST(a_depth_pass_skips_what_writes_no_depth) {
    const struct signal signal = signal_new(0);
    tkr_object_new(signal.scene,
                   color_mesh(color_program(), RED, (tkr_pipeline){.no_depth_write = true}));
    const tkr_format depths[] = {TKR_FORMAT_DEPTH24, TKR_FORMAT_DEPTH24_STENCIL8};
    for (size_t i = 0; i < 2; i++) {
        tkr_frame();
        tkr_target_begin(tkr_target_new(
            &(tkr_target_desc){8, 8, .colors = {TKR_FORMAT_NONE}, .depth = depths[i]}));
        tkr_draw(signal.scene, signal.camera);
        tkr_target_end();
        ck_assert_uint_eq(tkr_get_stats().draw_calls, 1 + i); // raw GL may be writing stencil
    }
}

START_TEST(values_reach_every_level) {
    const struct signal signal = signal_new(-1);
    const tkr_program program = tkr_program_from_text(
        PLACING_VERTEX_WITH("float red;"),
        FRAGMENT("uniform struct { mat4 modelMatrix; float red; } gameObject;"
                 "uniform struct { float green; } mesh; uniform struct { vec4 color; } material;",
                 "vec4(gameObject.red, mesh.green, material.color.b, 1.0)"));
    const tkr_mesh coarse = color_mesh(program, (vec4s){{0, 0, 0.6F, 1}}, OPAQUE);
    tkr_mesh_set_lod(signal.levels[0], &(tkr_lod_desc){.levels = {{0.2F, .mesh = coarse}}});
    tkr_destroy(coarse);
    ck_assert(tkr_set(signal.object, "red", 0.2F));
    ck_assert(tkr_set(signal.levels[0], "green", 0.4F));
    seen_from(&signal, 10);
    assert_center(51, 102, 153, 255);
}

START_TEST(an_override_draws_the_chosen_geometry) {
    const struct signal signal = signal_new(-1);
    tkr_mesh_set_geometry(signal.levels[1], tkr_geometry_cube());
    const tkr_material blue = tkr_mesh_get_material(signal.levels[2]);
    step_to(signal.camera, 10);
    tkr_draw(signal.scene, signal.camera, tkr_override(blue));
    ck_assert_str_eq(shown(), "blue");
    ck_assert_uint_eq(tkr_get_stats().triangles, 12);
}

START_TEST(picking_keeps_to_the_finest) {
    const struct signal signal = signal_new(-1);
    tkr_mesh_set_geometry(signal.levels[1], tkr_geometry_cube());
    ck_assert_str_eq(seen_from(&signal, 10), "green");
    const tkr_hit hit = tkr_scene_pick(signal.scene, (tkr_ray){{{0.1F, 0.2F, 10}}, {{0, 0, -1}}});
    ck_assert_uint_eq(hit.mesh.id, signal.levels[0].id);
    ck_assert_float_eq_tol(hit.distance, 10, 1e-4F);
}

START_TEST(a_level_is_culled_by_its_own_bounds) {
    const struct signal signal = signal_new(-1);
    const float wide[] = {-40, -9, 0, 0, 0, 0, -40, 9, 0};
    const tkr_geometry banner = tkr_geometry_new(&(tkr_geometry_desc){3, wide});
    tkr_mesh_set_lod(signal.levels[0], &(tkr_lod_desc){.levels = {{0.2F, banner}}});
    tkr_object_set_position(signal.object, (vec3s){{20, 0, 0}});
    ck_assert_str_eq(seen_from(&signal, 8), "red");
    tkr_object_set_position(signal.object, (vec3s){{-20, 0, 0}});
    ck_assert_str_eq(seen_from(&signal, 8), "gone");
    ck_assert_uint_eq(tkr_get_stats().culled, 1);
}

// With and without each of instancing and culling.
START_TEST(a_crowd_agrees_with_each_object_alone) {
    enum {
        COUNT = 300
    };
    const struct signal signal = signal_new(-1);
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, _i & 1);
    tkr_set_optimization(TKR_OPTIMIZE_CULLING, _i & 2);
    tkr_destroy(signal.object);
    uint64_t seed = 5;
    tkr_object objects[COUNT];
    for (int i = 0; i < COUNT; i++)
        objects[i] = object_at(signal.scene, signal.levels[0], random_between(&seed, -20, 20),
                               random_between(&seed, -9, 9), random_between(&seed, -30, 6));
    const tkr_stats stats = draw_frame(signal.scene, signal.camera);
    const struct picture together = take_picture();
    tkr_frame();
    for (int i = 0; i < COUNT; i++)
        tkr_draw(objects[i], signal.camera);
    const struct picture alone = take_picture();
    ck_assert_int_eq(count_differences(&together, &alone, 0), 0);
    ck_assert_uint_eq(stats.instances + stats.culled + stats.too_small, COUNT);
    ck_assert(stats.too_small > 0 && stats.simplified > 0 && (stats.culled > 0) == (_i >= 2));
    ck_assert(!(_i & 1) || stats.draw_calls < 8);
}

START_TEST(bad_levels_change_nothing) {
    const struct signal signal = signal_new(0);
    const tkr_geometry quad = tkr_geometry_quad();
    const struct {
        tkr_lod_desc desc;
        tkr_code code;
        const char *text;
    } cases[] = {
        {{{{0.1F, quad}, {0.2F, quad}}}, TKR_CODE_BAD_ARGUMENT, "levels[1]"},
        {{{{0, quad}}}, TKR_CODE_BAD_ARGUMENT, "levels[0]"},
        {{{{NAN}}}, TKR_CODE_BAD_ARGUMENT, "levels[0]"},
        {{{{0.1F, quad, signal.levels[1]}}}, TKR_CODE_BAD_ARGUMENT, "both"},
        {{{{0.1F, quad}}, .cull_size = 0.1F}, TKR_CODE_BAD_ARGUMENT, "cull_size"},
        {{.hysteresis = INFINITY}, TKR_CODE_BAD_ARGUMENT, "hysteresis"},
        {{.max_error = -1}, TKR_CODE_BAD_ARGUMENT, "max_error"},
        {{{{0.1F, .mesh = signal.levels[0]}}}, TKR_CODE_CYCLE, "cycle"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert(!tkr_mesh_set_lod(signal.levels[0], &cases[i].desc));
        expect_error((int)cases[i].code, "tkr_mesh_set_lod", cases[i].text);
    }
    ck_assert_str_eq(seen_from(&signal, 20), "blue");
    tkr_mesh_set_geometry(signal.levels[1], tkr_geometry_infinite_plane());
    ck_assert(!tkr_mesh_generate_lod(signal.levels[1]));
    expect_error(TKR_CODE_BAD_GEOMETRY, "no bounds");
    ck_assert(!tkr_mesh_generate_lod((tkr_mesh){0}));
    expect_error(TKR_CODE_EMPTY_HANDLE, "tkr_mesh_generate_lod");
    tkr_add(signal.levels[2], tkr_scene_new());
    ck_assert_str_eq(seen_from(&signal, 20), "blue");
    expect_error(TKR_CODE_BAD_COMPONENT, "scene");
}

void add_level_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "levels");
    tcase_add_test(tests, screen_size_picks_the_level);
    tcase_add_test(tests, levels_can_fade_without_a_jump);
    tcase_add_test(tests, scale_and_lens_count);
    tcase_add_test(tests, each_camera_has_its_own_hysteresis);
    tcase_add_test(tests, one_object_or_mesh_alone);
    tcase_add_test(tests, matrices_set_by_hand_count);
    tcase_add_test(tests, a_camera_can_borrow_its_detail);
    tcase_add_test(tests, a_camera_keeps_to_its_layers);
    tcase_add_test(tests, a_depth_pass_skips_what_writes_no_depth);
    tcase_add_test(tests, values_reach_every_level);
    tcase_add_test(tests, an_override_draws_the_chosen_geometry);
    tcase_add_test(tests, picking_keeps_to_the_finest);
    tcase_add_test(tests, a_level_is_culled_by_its_own_bounds);
    tcase_add_loop_test(tests, a_crowd_agrees_with_each_object_alone, 0, 4);
    tcase_add_test(tests, bad_levels_change_nothing);
}
