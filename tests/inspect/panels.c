// What the panels show, and which input they take.
#include "inspect/rig.h"

static void press(tkr_key key) {
    tkr_inject_key(key, true);
    tkr_inject_key(key, false);
    run_frames(4);
}

static bool is_panel_drawn(void) {
    tkr_inspector_draw();
    return screen_pixel(100, 12).blue > 0;
}

START_TEST(it_stays_out_of_a_headless_picture_until_f1) {
    reopen((tkr_config){.width = RIG_WIDTH, .height = RIG_HEIGHT});
    ck_assert(!tkr_inspector_is_visible() && !tkr_inspector_get_selection().id);
    build_rig();
    tkr_inspector_enable();
    run_frames(2);
    const size_t gl_objects = count_gl_objects();
    ck_assert(!is_panel_drawn() && count_gl_objects() == gl_objects);
    press(TKR_KEY_F1);
    ck_assert(tkr_inspector_is_visible() && is_panel_drawn());
    ck_assert(is_shown("1 draw calls, 2 triangles"));
    press(TKR_KEY_F1);
    ck_assert(!tkr_inspector_is_visible() && !is_panel_drawn());
}
END_TEST

START_TEST(clicks_select_and_drags_do_not) {
    run_frames(4);
    drag((vec2s){{QUAD_X - 10, QUAD_Y}}, 20);
    ck_assert(!tkr_inspector_get_selection().id);
    click_at((vec2s){{QUAD_X, QUAD_Y}});
    ck_assert(tkr_inspector_get_selection().id == rig.quad.id && is_shown("baseColor"));
    click_at((vec2s){{QUAD_X, QUAD_Y + 100}});
    ck_assert(!tkr_inspector_get_selection().id && !is_shown("baseColor"));
    click("quad ##%s%n");
    ck_assert(tkr_inspector_get_selection().id == rig.quad.id);
}
END_TEST

START_TEST(picking_follows_a_viewport) {
    for (int frame = 0; frame < 3; frame++) {
        tkr_inject_cursor(400 + QUAD_X / 4.0F, 100 + QUAD_Y / 4.0F);
        tkr_inject_button(TKR_BUTTON_LEFT, frame == 0);
        tkr_frame();
        tkr_viewport_begin((tkr_rect){400, 100, RIG_WIDTH / 4, RIG_HEIGHT / 4});
        tkr_draw(rig.scene, rig.camera, rig.fog);
        tkr_viewport_end();
    }
    ck_assert(tkr_inspector_get_selection().id == rig.quad.id);
}
END_TEST

START_TEST(input_on_a_panel_does_not_reach_the_game) {
    run_frames(4);
    const vec2s box = point_of("find", 0.5F, 0.5F);
    tkr_inject_cursor(box.x, box.y);
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    tkr_inject_wheel(0, 1);
    run_frames(1);
    ck_assert(!tkr_button_pressed(TKR_BUTTON_LEFT) && tkr_get_wheel().y == 0);
    tkr_inject_cursor(QUAD_X, QUAD_Y);
    run_frames(2);
    ck_assert(!tkr_button_held(TKR_BUTTON_LEFT));
    tkr_inject_button(TKR_BUTTON_LEFT, false);
    tkr_inject_key(TKR_KEY_W, true);
    run_frames(1);
    ck_assert(!tkr_button_released(TKR_BUTTON_LEFT) && !tkr_key_held(TKR_KEY_W));
    ck_assert(!tkr_inspector_get_selection().id);

    tkr_inject_key(TKR_KEY_W, false);
    press(TKR_KEY_ENTER);
    tkr_inject_key(TKR_KEY_W, true);
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    run_frames(1);
    tkr_inject_cursor(box.x, box.y); // a drag that began in the scene stays the game's
    run_frames(2);
    ck_assert(tkr_key_held(TKR_KEY_W) && tkr_button_held(TKR_BUTTON_LEFT));
}
END_TEST

START_TEST(it_tells_who_supplies_each_uniform) {
    tkr_set(rig.fog, "density", 1);
    tkr_inspector_select(_i ? tkr_as_provider(rig.material) : tkr_as_provider(rig.quad));
    run_frames(4);
    click("material #");
    click("Who supplies what");
    ck_assert(is_shown("material.gain <- material #") && is_shown("material.steps <- default"));
    ck_assert(is_shown("camera.viewProjMatrix <- camera #"));
    click("fog.density <- fog #");
    ck_assert(tkr_inspector_get_selection().id == rig.fog.id && is_shown("density"));
}
END_TEST

START_TEST(it_says_why_the_selection_is_not_seen) {
    tkr_object_set_name(rig.quad, "quad");
    tkr_set(rig.material, "gain", 0);
    tkr_inspector_select(rig.quad);
    run_frames(4);
    ck_assert(is_shown("Not seen: the object \"quad\" is drawn, but in the colour"));
}
END_TEST

START_TEST(it_shows_the_watched_value_under_the_cursor) {
    const tkr_program program = tkr_material_get_program(rig.material);
    ck_assert(tkr_program_set_watch(program, &(tkr_watch){"a.frag", 7, "gl_FragCoord.x"}));
    tkr_inspector_select(program);
    tkr_inject_cursor(QUAD_X, QUAD_Y);
    run_frames(4);
    ck_assert(is_shown("At 315, 200: gl_FragCoord.x = 315.5"));
    click("Show the colour again");
    ck_assert_ptr_null(tkr_program_get_watch(program).expression);
    click("Show this value");
    ck_assert_int_eq(tkr_program_get_watch(program).line, 7);
}
END_TEST

START_TEST(messages_show_and_still_reach_the_callback) {
    tkr_report_("src/game.c:7", TKR_WARNING, TKR_CODE_APPLICATION, "100%% odd");
    expect_warning(TKR_CODE_APPLICATION);
    run_frames(4);
    ck_assert(is_shown("game.c:7: 100% odd"));
    click("Dismiss");
    ck_assert(!is_shown("game.c"));
}
END_TEST

START_TEST(a_reload_brings_new_widgets) {
    tkr_inspector_select(rig.material);
    run_frames(4);
    write_text("a.frag", "#version 330 core\nuniform vec4 glow;\nout vec4 result;\n"
                         "void main() { result = glow; }\n");
    ck_assert(tkr_program_reload(tkr_material_get_program(rig.material)));
    run_frames(2);
    ck_assert(is_shown("glow") && !is_shown("gain"));
}
END_TEST

START_TEST(destroyed_handles_cause_no_message) {
    tkr_inspector_select(tkr_override(rig.material));
    ck_assert(tkr_inspector_get_selection().id == rig.material.id);
    tkr_inspector_select(rig.quad);
    run_frames(4);
    click("material #");
    click("Who supplies what");
    click("Materials");
    tkr_destroy(tkr_material_get_program(rig.material));
    run_frames(2);
    tkr_destroy(rig.material);
    run_frames(2);
    ck_assert(is_shown("(its handle was destroyed)"));
    tkr_destroy(rig.camera);
    tkr_destroy(rig.scene);
    ck_assert(tkr_frame() && !tkr_inspector_get_selection().id);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(its_own_providers_are_not_listed) {
    run_frames(4);
    click("Materials");
    const size_t before = shown_count();
    click("Programs");
    ck_assert_uint_eq(shown_count(), before + 1);
}
END_TEST

START_TEST(a_hundred_thousand_objects_make_a_dozen_rows) {
    for (int i = 1; i < 100000; i++)
        tkr_object_new(rig.scene, (tkr_mesh){0});
    run_frames(4);
    ck_assert(is_shown("100000 objects") && is_shown("gameObject #"));
    ck_assert_uint_lt(shown_count(), 40);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_rig_case(suite, "panels");
    tcase_add_test(tests, it_stays_out_of_a_headless_picture_until_f1);
    tcase_add_test(tests, clicks_select_and_drags_do_not);
    tcase_add_test(tests, picking_follows_a_viewport);
    tcase_add_test(tests, input_on_a_panel_does_not_reach_the_game);
    tcase_add_loop_test(tests, it_tells_who_supplies_each_uniform, 0, 2);
    tcase_add_test(tests, it_says_why_the_selection_is_not_seen);
    tcase_add_test(tests, it_shows_the_watched_value_under_the_cursor);
    tcase_add_test(tests, messages_show_and_still_reach_the_callback);
    tcase_add_test(tests, a_reload_brings_new_widgets);
    tcase_add_test(tests, destroyed_handles_cause_no_message);
    tcase_add_test(tests, its_own_providers_are_not_listed);
    tcase_add_test(tests, a_hundred_thousand_objects_make_a_dozen_rows);
    add_widget_tests(suite);
    add_editing_tests(suite);
    add_animation_tests(suite);
}
