// Faults that random calls have found. The fixture fails a test that leaks or leaves a GL error.
#include "support/gl.h"

#include <tukor/extension.h>
#include <tukor/inspector.h>
#include <tukor/tukor.h>

// ---- Callbacks during tkr_close

static void (*action)(void);
static int close_count;

static void act(void *state) {
    (void)state;
    action();
}

static void count_close(void *state) {
    (void)state;
    close_count++;
}

static const tkr_handle_type acting_type = {"actor", 1, act};
static const tkr_extension lowest_extension = {.layer = -1, .close = act};
static const tkr_extension counting_extension = {.layer = 1, .close = count_close};

static void start_counting(void) {
    tkr_extension_get_state(&counting_extension);
}

START_TEST(an_extension_that_starts_while_others_close_is_closed_too) {
    action = start_counting;
    close_count = 0;
    tkr_extension_get_state(&lowest_extension);
    ck_assert_int_eq(tkr_close(), 0);
    ck_assert_int_eq(close_count, 1);
}
END_TEST

START_TEST(no_extension_starts_once_handles_are_being_destroyed) {
    action = start_counting;
    tkr_handle_new(&acting_type);
    tkr_close();
    expect_error(TKR_CODE_WRONG_STATE, "tkr_close");
}
END_TEST

static void make_handle(void) {
    ck_assert_uint_eq(tkr_handle_new(&acting_type), TKR_FAILED_ID);
}

START_TEST(a_handle_cannot_make_a_successor_during_close) {
    action = make_handle;
    tkr_handle_new(&acting_type);
    tkr_close();
    expect_error(TKR_CODE_WRONG_STATE, "tkr_handle_new", "tkr_close");
}
END_TEST

static void use_overlays(void) {
    tkr_lines_add_axes((tkr_object){0}, 1);
    tkr_text_printf(0, 0, NULL, "frame %d", 1);
#ifdef HAS_INSPECTOR
    tkr_inspector_set_visible(true);
#endif
}

START_TEST(overlays_ignore_calls_once_they_have_closed) {
    action = use_overlays;
    use_overlays();
    if (_i == 0)
        tkr_extension_get_state(&lowest_extension);
    else
        tkr_handle_new(&acting_type);
    ck_assert_int_eq(tkr_close(), 0);
#ifdef HAS_INSPECTOR
    ck_assert(!tkr_inspector_is_visible());
#endif
}
END_TEST

// ---- Callbacks at the end of a frame

static void begin_target(void) {
    tkr_target_begin(tkr_target_new(NULL));
}

START_TEST(a_target_that_an_extension_leaves_open_ends_before_the_screen_is_resized) {
    static const tkr_extension extension = {.frame_end = act};
    action = begin_target;
    tkr_extension_get_state(&extension);
    tkr_set_window_size(20, 10);
    tkr_frame();
    expect_warning(TKR_CODE_WRONG_STATE, "still open");
    assert_no_gl_error();
    ck_assert_int_eq(tkr_get_viewport().width, 20);
    tkr_close();
    discard_messages();
}
END_TEST

// ---- Objects that have lost a child

static void count_supply(const tkr_supply *supply, void *count) {
    (void)supply;
    ++*(int *)count;
}

// Such an object moves to another archetype at the next update, which frees the one that it had.
START_TEST(an_object_that_has_just_lost_a_child_can_be_read_traced_and_dumped) {
    const tkr_program program = tkr_program_load("tukor/unlit.vert", "tukor/solid.frag");
    const tkr_mesh mesh = tkr_mesh_new(tkr_material_new(program), tkr_geometry_cube());
    const tkr_provider camera = tkr_as_provider(tkr_camera_perspective(1, 0.1F, 100));
    const tkr_scene scene = tkr_scene_new();
    const tkr_object object = tkr_object_new(scene, mesh);
    const tkr_light light = tkr_light_new(scene, &(tkr_light_desc){0});
    tkr_object_set_position(object, (vec3s){{3, 0, 0}});
    tkr_add(object, light);
    tkr_destroy(light);

    int supplies = 0;
    FILE *stream = fopen("dump.txt", "w");
    ck_assert_ptr_nonnull(stream);
    if (_i == 0) {
        ck_assert_float_eq(tkr_get_mat4(object, "modelMatrix").raw[3][0], 3);
    } else if (_i == 1) {
        tkr_trace(object, &camera, 1, count_supply, &supplies);
        ck_assert_int_gt(supplies, 0);
    } else {
        tkr_dump_with(stream, object, &camera, 1);
        ck_assert_int_gt(ftell(stream), 0);
    }
    ck_assert_int_eq(fclose(stream), 0);
}
END_TEST

// ---- Layouts that come and go between draws

START_TEST(values_that_were_read_under_a_passing_layout_are_drawn) {
    const tkr_program program = tkr_program_load("tukor/unlit.vert", "tukor/vertex_color.frag");
    const tkr_program other = tkr_program_load("tukor/sprite.vert", "tukor/sprite.frag");
    const tkr_material material = tkr_material_new(program);
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    const tkr_camera camera = tkr_camera_orthographic(2, -1, 1);
    const tkr_scene scene = tkr_scene_new();
    const tkr_object object = tkr_object_new(scene, mesh);
    const tkr_object aside = tkr_object_new(scene, mesh); // keeps the first layout alive
    tkr_object_set_position(aside, (vec3s){{5, 0, 0}});
    tkr_set(object, "tint", 0, 1, 0);
    tkr_set(aside, "tint", 1, 0, 0);
    tkr_draw(scene, camera);

    tkr_add(material, other);
    ck_assert(tkr_has(object, "frame"));
    ck_assert_float_eq(tkr_get_vec3(object, "tint").y, 1);
    tkr_remove(material, other);
    tkr_frame();
    tkr_draw(scene, camera);
    assert_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2, 0, 255, 0, 255);
}
END_TEST

START_TEST(an_object_whose_only_set_was_refused_follows_a_new_layout) {
    const tkr_program program = tkr_program_load("tukor/unlit.vert", "tukor/solid.frag");
    const tkr_material material = tkr_material_new(program);
    const tkr_scene scene = tkr_scene_new();
    const tkr_object object = tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_quad()));
    ck_assert(!tkr_set(object, (const char *)NULL, 1));
    expect_error(TKR_CODE_BAD_ARGUMENT);

    tkr_replace(material, program, tkr_program_load("tukor/unlit.vert", "tukor/vertex_color.frag"));
    tkr_draw(scene, tkr_camera_orthographic(2, -1, 1));
    assert_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2, 255, 255, 255, 255);
}
END_TEST

// ---- Shared children

enum {
    RUNG_COUNT = 40
};

// Both sides share `below`, so each rung doubles the paths to it.
static bool add_rung(tkr_provider above, tkr_provider below) {
    const tkr_provider left = tkr_provider_new("left");
    const tkr_provider right = tkr_provider_new("right");
    return tkr_add(left, below) && tkr_add(right, below) && tkr_add(above, left) &&
           tkr_add(above, right);
}

START_TEST(a_tree_with_too_many_paths_cannot_be_added) {
    tkr_provider top = tkr_provider_new("fog");
    int rungs = 0;
    for (; rungs < RUNG_COUNT; rungs++) {
        const tkr_provider above = tkr_provider_new("fog");
        if (!add_rung(above, top))
            break;
        top = above;
    }
    ck_assert_int_eq(rungs, 23);
    expect_error(TKR_CODE_LIMIT, "tkr_add", "shared");
}
END_TEST

START_TEST(a_tree_that_grows_too_many_paths_from_below_is_not_walked) {
    const tkr_program program = tkr_program_load("tukor/unlit.vert", "tukor/solid.frag");
    const tkr_mesh mesh = tkr_mesh_new(tkr_material_new(program), tkr_geometry_cube());
    const tkr_camera camera = tkr_camera_perspective(1, 0.1F, 100);
    const tkr_scene scene = tkr_scene_new();
    const tkr_object object = tkr_object_new(scene, mesh);
    const tkr_provider top = tkr_provider_new("fog");
    tkr_add(object, top);
    tkr_provider bottom = top;
    for (int i = 0; i < RUNG_COUNT; i++) {
        const tkr_provider below = tkr_provider_new("fog");
        ck_assert(add_rung(bottom, below));
        bottom = below;
    }
    ck_assert(tkr_add(bottom, mesh));

    tkr_draw(scene, camera);
    expect_error(TKR_CODE_LIMIT, "tkr_draw", "shared");
    tkr_object_get_bounds(object);
    expect_error(TKR_CODE_LIMIT, "tkr_object_get_bounds", "shared");
    FILE *stream = fopen("dump.txt", "w");
    ck_assert_ptr_nonnull(stream);
    tkr_dump_with(stream, scene, NULL, 0);
    ck_assert_int_eq(fclose(stream), 0);
    expect_error(TKR_CODE_LIMIT, "tkr_dump_with", "shared");
    discard_messages();

    ck_assert(tkr_remove(object, top));
    tkr_draw(scene, camera);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "regressions");
    tcase_add_test(tests, an_extension_that_starts_while_others_close_is_closed_too);
    tcase_add_test(tests, no_extension_starts_once_handles_are_being_destroyed);
    tcase_add_test(tests, a_handle_cannot_make_a_successor_during_close);
    tcase_add_loop_test(tests, overlays_ignore_calls_once_they_have_closed, 0, 2);
    tcase_add_test(tests, a_target_that_an_extension_leaves_open_ends_before_the_screen_is_resized);
    tcase_add_loop_test(tests, an_object_that_has_just_lost_a_child_can_be_read_traced_and_dumped,
                        0, 3);
    tcase_add_test(tests, values_that_were_read_under_a_passing_layout_are_drawn);
    tcase_add_test(tests, an_object_whose_only_set_was_refused_follows_a_new_layout);
    tcase_add_test(tests, a_tree_with_too_many_paths_cannot_be_added);
    tcase_add_test(tests, a_tree_that_grows_too_many_paths_from_below_is_not_walked);
}
