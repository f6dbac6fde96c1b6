// The time scale, pauses, fixed steps and loading screens.
#include "app/cases.h"
#include "support/stage.h"

#include <stdlib.h>

void run_at_step(const char *seconds) {
    char script[64];
    snprintf(script, sizeof script, "1 step %s\n", seconds);
    write_text("steps.txt", script);
    setenv("TUKOR_INPUT", "steps.txt", 1);
    reopen((tkr_config){0});
}

static void add_step(tkr_object object, float time_step, void *sum) {
    (void)object;
    *(double *)sum += time_step;
}

static tkr_scene scene_that_calls(tkr_update_callback callback, void *data) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object object = tkr_object_new(scene, (tkr_mesh){0});
    tkr_object_set_user_data(object, data);
    tkr_object_on_update(object, callback);
    return scene;
}

static void run_frames(tkr_scene scene, int count) {
    for (int i = 0; i < count; i++) {
        ck_assert(tkr_frame());
        tkr_scene_update(scene);
    }
}

START_TEST(updates_follow_the_scale_and_the_pause_and_real_time_does_not) {
    double sum = 0;
    const tkr_scene scene = scene_that_calls(add_step, &sum);
    tkr_frame();
    tkr_set_time_scale(0.5f);
    ck_assert_float_eq(tkr_get_time_step(), 1.0f / 60);
    run_frames(scene, 6);
    tkr_set_paused(true);
    run_frames(scene, 30);
    ck_assert(tkr_is_paused() && tkr_get_time_scale() == 0.5f && tkr_get_time_step() == 0);
    ck_assert_float_eq(tkr_get_real_time_step(), 1.0f / 60);
    tkr_set_paused(false);
    run_frames(scene, 24);
    ck_assert_double_eq(tkr_get_time(), 0.25);
    ck_assert_double_eq_tol(sum, 0.25, 1e-6);
    ck_assert_double_eq(tkr_get_real_time(), 1);

    tkr_set_time_scale(-1);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_set_time_scale", "-1");
    tkr_set_paused(true);
    reopen((tkr_config){0});
    ck_assert(!tkr_is_paused() && tkr_get_time_scale() == 1 && tkr_get_real_time() == 0);
}

START_TEST(shaders_see_scaled_time_and_no_loading_screens) {
    write_text("time.frag",
               "#version 330 core\nuniform struct { float time; int frame; } scene;\n"
               "out vec4 color;\n"
               "void main() { color = vec4(scene.time, float(scene.frame) / 255.0, 0, 1); }\n");
    const struct stage stage = stage_with(tkr_program_load("tukor/unlit.vert", "time.frag"));
    tkr_set_time_scale(12);
    ck_assert(tkr_show_loading_screen() && tkr_frame() && tkr_show_loading_screen());
    show(&stage);
    assert_pixel_near(MIDDLE, MIDDLE, 51, 2, 0, 255, 0);
}

START_TEST(a_loading_screen_keeps_the_frame_count_the_time_and_the_input) {
    setenv("TUKOR_FRAMES", "2", 1);
    reopen((tkr_config){0});
    tkr_inject_key(TKR_KEY_D, true);
    for (int i = 0; i < 5; i++) {
        paint(0, 0, 4, 1, 0, 0);
        ck_assert(tkr_show_loading_screen());
        assert_pixel(0, 0, 0, 0, 0, 255);
    }
    ck_assert(tkr_get_frame_count() == 0 && !tkr_key_held(TKR_KEY_D));
    ck_assert(tkr_frame());
    ck_assert(tkr_get_frame_count() == 1 && tkr_get_time() == 0 && tkr_key_pressed(TKR_KEY_D));
    ck_assert(tkr_show_loading_screen() && tkr_frame());
    ck_assert_double_eq(tkr_get_time(), 1 / 60.0);
    tkr_quit();
    ck_assert(!tkr_show_loading_screen() && !tkr_frame());
}

struct spring {
    float position, speed;
};

static void move_spring(tkr_object object, float time_step, void *data) {
    (void)object;
    struct spring *spring = data;
    spring->speed += (sinf((float)tkr_get_time()) - 40 * spring->position) * time_step;
    spring->position += spring->speed * tkr_get_time_step();
}

static struct spring simulate_a_second(const char *step, int frames) {
    run_at_step(step);
    struct spring spring = {1, 0};
    const tkr_scene scene = scene_that_calls(move_spring, &spring);
    tkr_fixed_step fixed = {.rate = 50};
    for (int i = 0; i < frames; i++) {
        tkr_frame();
        while (tkr_fixed_step_next(&fixed))
            tkr_scene_update(scene);
        ck_assert_float_eq(tkr_get_time_step(), tkr_get_real_time_step());
    }
    ck_assert_uint_eq(fixed.count, 50);
    return spring;
}

START_TEST(fixed_steps_give_the_same_result_at_any_frame_rate) {
    const struct spring slow = simulate_a_second("0.125", 8);
    const struct spring fast = simulate_a_second("0.004", 250);
    ck_assert(slow.position != 1 && slow.position == fast.position && slow.speed == fast.speed);
}

static int count_steps(tkr_fixed_step *fixed) {
    int count = 0;
    while (tkr_fixed_step_next(fixed))
        count++;
    return count;
}

START_TEST(fixed_steps_leave_a_fraction_and_have_a_limit) {
    run_at_step("0.025");
    tkr_fixed_step fixed = {.rate = 100};
    tkr_fixed_step limited = {.rate = 300, .max_steps = 3};
    tkr_frame();
    ck_assert_int_eq(count_steps(&fixed), 2);
    ck_assert_double_eq_tol(fixed.fraction, 0.5, 1e-9);
    ck_assert_int_eq(count_steps(&fixed), 0);
    ck_assert_int_eq(count_steps(&limited), 3);
    ck_assert_double_eq_tol(limited.fraction, 0.5, 1e-9);
    tkr_frame();
    ck_assert_int_eq(count_steps(&fixed), 3);
    tkr_set_paused(true);
    tkr_frame();
    ck_assert_int_eq(count_steps(&fixed), 0);

    run_at_step("30"); // a breakpoint
    fixed = (tkr_fixed_step){0};
    tkr_frame();
    ck_assert_int_eq(count_steps(&fixed), 15);
    ck_assert(!tkr_fixed_step_next(&(tkr_fixed_step){.rate = -1}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "rate is -1");
}

START_TEST(the_default_fixed_step_runs_once_in_each_default_frame) {
    tkr_fixed_step fixed = {0};
    for (int i = 0; i < 300 && tkr_frame(); i++)
        ck_assert_int_eq(count_steps(&fixed), 1);
    ck_assert_double_eq_tol(fixed.time, tkr_get_time(), 1e-9);
}

void add_clock_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "clock");
    tcase_add_test(tests, updates_follow_the_scale_and_the_pause_and_real_time_does_not);
    tcase_add_test(tests, shaders_see_scaled_time_and_no_loading_screens);
    tcase_add_test(tests, a_loading_screen_keeps_the_frame_count_the_time_and_the_input);
    tcase_add_test(tests, fixed_steps_give_the_same_result_at_any_frame_rate);
    tcase_add_test(tests, fixed_steps_leave_a_fraction_and_have_a_limit);
    tcase_add_test(tests, the_default_fixed_step_runs_once_in_each_default_frame);
}
