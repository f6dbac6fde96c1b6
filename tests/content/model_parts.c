// A spawned model acts as one object. Its parts are white squares at x = -2 and x = 2.
#include "content/models.h"
#include "content/suite.h"

#include "base/memory.h"

#define WHITE 255, 255, 255
#define RED 255, 0, 0
#define BLUE 0, 0, 255
#define BLACK 0, 0, 0

static struct {
    tkr_model model;
    tkr_scene scene;
    tkr_object root, left, right;
} pair;

static void spawn_pair(void) {
    write_text("pair.obj", "o left\nv -3 -1 0\nv -1 -1 0\nv -1 1 0\nv -3 1 0\nf 1 2 3 4\n"
                           "o right\nv 1 -1 0\nv 3 -1 0\nv 3 1 0\nv 1 1 0\nf 5 6 7 8\n");
    const tkr_program program = tkr_program_load("tukor/unlit.vert", "tukor/vertex_color.frag");
    pair.model = tkr_model_load_with("pair.obj", &(tkr_model_options){.program = program});
    pair.scene = tkr_scene_new();
    pair.root = tkr_model_spawn(pair.model, pair.scene);
    pair.left = tkr_object_find(pair.root, "left");
    pair.right = tkr_object_find(pair.root, "right");
    tkr_set_clear_color(0, 0, 0, 1);
}

static tkr_camera camera_at(float z) {
    const tkr_camera camera = tkr_camera_orthographic(6, 0.1F, 20);
    tkr_camera_look_at(camera, (vec3s){{0, 0, z}}, GLMS_VEC3_ZERO);
    return camera;
}

// A white square at the middle, attached by hand.
static tkr_object attach_square(tkr_object parent) {
    const tkr_object square = tkr_object_new(pair.scene, tkr_model_get_mesh(pair.model, 0));
    tkr_object_set_position(square, (vec3s){{2, 0, 0}});
    tkr_object_set_parent(square, parent);
    return square;
}

#define assert_pair(left, right)      \
    do {                              \
        draw_scene(pair.scene);       \
        assert_color_at(-2, 0, left); \
        assert_color_at(2, 0, right); \
    } while (0)

START_TEST(values_reach_the_parts_and_their_own_win) {
    spawn_pair();
    attach_square(pair.root);
    ck_assert(tkr_has(pair.root, "tint") && !tkr_is_set(pair.root, "tint"));
    ck_assert(tkr_set(pair.root, "tint", 1, 0, 0));
    assert_pair(RED, RED);
    assert_color_at(0, 0, 255, 255, 255);

    tkr_set(pair.left, "tint", 1, 0, 0); // the same, but its own
    tkr_set(pair.root, "tint", 0, 0, 1);
    assert_pair(RED, BLUE);
    ck_assert_float_eq(tkr_get_vec4(pair.root, "tint").z, 1);
    ck_assert(tkr_unset(pair.root, "tint"));
    assert_pair(RED, WHITE);
    tkr_set(pair.root, "tint", 0, 0, 1);
    tkr_unset(pair.left, "tint");
    assert_pair(BLUE, BLUE);

    tkr_object_set_parent(pair.left, (tkr_object){0});
    tkr_set(pair.root, "tint", 1, 0, 0);
    assert_pair(BLUE, RED);
}
END_TEST

START_TEST(a_mistake_on_the_root_gives_one_message) {
    spawn_pair();
    ck_assert(!tkr_set(pair.root, "tnit", 1, 0, 0));
    draw_scene(pair.scene);
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "tnit", "tint");
    ck_assert(!tkr_set(pair.root, "tint", tkr_texture_from_pixels(1, 1, (uint8_t[4]){0})));
    expect_error(TKR_CODE_WRONG_TYPE, "tint");
    assert_pair(WHITE, WHITE);
}
END_TEST

START_TEST(layers_and_pickability_reach_the_parts) {
    spawn_pair();
    const tkr_object square = attach_square(pair.left);
    tkr_object_set_layer(pair.right, 0);
    tkr_object_set_pickable(pair.right, true);
    tkr_object_set_layer(pair.root, 5);
    tkr_object_set_pickable(pair.root, false);
    ck_assert_int_eq(tkr_object_get_layer(pair.left), 5);
    ck_assert_int_eq(tkr_object_get_layer(pair.right), 0);
    ck_assert_int_eq(tkr_object_get_layer(square), 0);
    for (int x = -2; x <= 2; x += 2) {
        const tkr_hit hit = tkr_scene_pick(pair.scene, (tkr_ray){{{(float)x, 0, 3}}, {{0, 0, -1}}});
        ck_assert(tkr_ok(hit.object) == (x >= 0));
    }
}
END_TEST

START_TEST(drawing_the_root_draws_the_parts_that_are_not_hidden) {
    spawn_pair();
    attach_square(pair.root);
    tkr_frame();
    tkr_draw(pair.root, camera_at(5));
    assert_color_at(-2, 0, WHITE);
    assert_color_at(0, 0, BLACK);
    assert_color_at(2, 0, WHITE);
    tkr_object_set_visible(pair.left, false);
    tkr_frame();
    tkr_draw(pair.root, camera_at(5));
    assert_color_at(-2, 0, BLACK);
    assert_color_at(2, 0, WHITE);
}
END_TEST

START_TEST(tinted_copies_are_instanced_and_allocate_nothing) {
    spawn_pair();
    tkr_object roots[50];
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        roots[i] = tkr_model_spawn(pair.model, pair.scene);
    const tkr_camera camera = camera_at(5);
    tkr_camera_set_reordering(camera, true);
    size_t attempts = 0;
    for (int frame = 0; frame < 5; frame++) {
        attempts = tkr__memory_probe.attempts;
        for (size_t i = 0; i < COUNT_OF(roots); i++)
            tkr_set(roots[i], "tint", (double)i / 50, frame / 5.0, 0);
        tkr_frame();
        tkr_draw(pair.scene, camera);
    }
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 2);
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
}
END_TEST

START_TEST(any_allocation_for_parts_may_fail) {
    spawn_pair();
    const tkr_camera camera = camera_at(5);
    tkr_draw(pair.left, camera);
    for (size_t failing = 1; failing < 16; failing++) {
        const tkr_object root = tkr_model_spawn(pair.model, pair.scene);
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        tkr_set(tkr_object_find(root, "left"), "tint", 1, 0, 0);
        tkr_set(root, "tint", 0, 0, 1);
        tkr_draw(root, camera);
        tkr__memory_probe.fail_at = 0;
        discard_messages();
        tkr_set(tkr_object_find(root, "left"), "tint", 1, 0, 0);
        tkr_set(root, "tint", 0, 0, 1);
        tkr_draw(root, camera);
        assert_color_at(-2, 0, RED);
        assert_color_at(2, 0, BLUE);
        tkr_destroy(root);
    }
}
END_TEST

// A red pane at z = 1 comes before a blue one at z = -1 in the file. Both have their origin at 0.
START_TEST(blended_parts_sort_by_their_centres) {
    const tkr_model model = tkr_model_load(MODELS "glass_order.obj");
    const tkr_scene scene = tkr_scene_new();
    const tkr_object root = tkr_model_spawn(model, scene);
    tkr_set_clear_color(0, 0, 0, 1);
    for (int i = 0; i < 4; i++) {
        const bool is_from_behind = i % 2;
        tkr_frame();
        tkr_draw(i < 2 ? tkr_as_provider(scene) : tkr_as_provider(root),
                 camera_at(is_from_behind ? -5 : 5));
        assert_pixel_near(32, 32, is_from_behind ? 64 : 128, 0, is_from_behind ? 128 : 64, 255, 3);
    }

    const tkr_scene by_hand = tkr_scene_new();
    tkr_object_new(by_hand, tkr_model_get_mesh(model, 0));
    tkr_object_new(by_hand, tkr_model_get_mesh(model, 1));
    draw_scene(by_hand);
    assert_pixel_near(32, 32, 64, 0, 128, 255, 3);
}
END_TEST

// Below a free provider, and below another scene.
START_TEST(a_root_below_a_provider_brings_its_parts) {
    spawn_pair();
    const tkr_provider parent =
        _i == 0 ? tkr_provider_new("group") : (tkr_provider){tkr_scene_new().id};
    const tkr_camera camera = camera_at(5);
    ck_assert(tkr_add(parent, pair.root));
    ck_assert(tkr_set(pair.root, "tint", 0, 0, 1));
    tkr_frame();
    tkr_draw(parent, camera);
    assert_pixel(10, 32, 0, 0, 255, 255);
    assert_pixel(53, 32, 0, 0, 255, 255);

    tkr_destroy(pair.left);
    tkr_frame();
    tkr_draw(parent, camera);
    assert_pixel(10, 32, 0, 0, 0, 255);
    assert_pixel(53, 32, 0, 0, 255, 255);
}
END_TEST

START_TEST(a_root_below_its_own_part_is_reported) {
    spawn_pair();
    const tkr_provider between = tkr_provider_new("group");
    ck_assert(tkr_add(between, pair.root) && tkr_add(pair.left, between));
    tkr_draw(pair.scene, camera_at(5));
    expect_error(TKR_CODE_LIMIT, "nested");
}
END_TEST

void add_model_part_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "model_parts");
    tcase_add_test(tests, values_reach_the_parts_and_their_own_win);
    tcase_add_test(tests, a_mistake_on_the_root_gives_one_message);
    tcase_add_test(tests, layers_and_pickability_reach_the_parts);
    tcase_add_test(tests, drawing_the_root_draws_the_parts_that_are_not_hidden);
    tcase_add_test(tests, tinted_copies_are_instanced_and_allocate_nothing);
    tcase_add_test(tests, any_allocation_for_parts_may_fail);
    tcase_add_loop_test(tests, a_root_below_a_provider_brings_its_parts, 0, 2);
    tcase_add_test(tests, a_root_below_its_own_part_is_reported);
    tcase_add_test(tests, blended_parts_sort_by_their_centres);
}
