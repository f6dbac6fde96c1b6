// Saves files under a running program. Time is the test's own, except where it says otherwise.
#include "app/cases.h"
#include "support/material_files.h"

#include "app/app.h"
#include "base/memory.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MATERIAL(members) "uniform struct { " members " } material;"
#define RED FRAGMENT_TEXT("", "1.0, 0.0, 0.0")
#define GREEN FRAGMENT_TEXT("", "0, 1, 0")
#define BROKEN FRAGMENT_TEXT("", "oops")
#define TEXTURED \
    FRAGMENT_TEXT(MATERIAL("sampler2D image;"), "texture(material.image, vec2(0.5)).rgb")

static double now;

static void open_with_reload(void) {
    reopen((tkr_config){.reload = TKR_TOGGLE_ON});
}

static void run_for(double seconds) {
    for (int frame = 0; frame < (int)(seconds * 60); frame++) {
        now += 1.0 / 60;
        tkr__reload_poll(now);
    }
}

static void save(const char *path, const char *text) {
    write_text(path, text);
    run_for(0.2);
}

START_TEST(frames_bring_a_save_in_real_time) {
    const tkr_material material = material_from(RED);
    assert_drawn(material, 255, 0, 0);
    write_text("a.frag", GREEN);
    while (message_count() == 0)
        ck_assert(tkr_frame());
    expect_note(TKR_CODE_RELOADED, "a.frag");
    assert_drawn(material, 0, 255, 0);
}
END_TEST

START_TEST(headless_runs_do_not_reload_unless_asked) {
    reopen((tkr_config){0});
    const tkr_material material = material_from(RED);
    save("a.frag", GREEN);
    assert_drawn(material, 255, 0, 0);
}
END_TEST

START_TEST(idle_frames_allocate_and_say_nothing) {
    const tkr_material material = material_from(RED);
    const uint32_t name = tkr_program_get_gl_name(tkr_material_get_program(material));
    const size_t attempts = tkr__memory_probe.attempts;
    run_for(3);
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
    ck_assert_uint_eq(message_count(), 0);
    ck_assert_uint_eq(tkr_program_get_gl_name(tkr_material_get_program(material)), name);
}
END_TEST

START_TEST(values_survive_and_new_uniforms_appear) {
    const tkr_material material =
        material_from(FRAGMENT_TEXT(MATERIAL("vec3 color;"), "material.color"));
    const tkr_provider fog = tkr_provider_new("fog");
    const tkr_uniform blue = tkr_uniform_named("blue");
    tkr_set(material, "color", 1, 0, 0);
    ck_assert(!tkr_has(material, blue));

    save("a.frag",
         FRAGMENT_TEXT(MATERIAL("float blue; vec3 color;") "uniform struct { float green; } fog;",
                       "material.color + vec3(0, fog.green, material.blue)"));
    ck_assert(tkr_set(material, blue, 1));
    ck_assert(tkr_set(fog, "green", 0.2));
    tkr_draw(tkr_mesh_new(material, tkr_geometry_quad()), fog);
    assert_pixel(32, 32, 255, 51, 255, 255);
}
END_TEST

START_TEST(instanced_draws_follow) {
    write_text("a.frag", RED);
    const tkr_material material = tkr_material_new(tkr_program_load("tukor/failed.vert", "a.frag"));
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    const tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 20; i++)
        tkr_object_set_position(tkr_object_new(scene, mesh), (vec3s){{0, 0, -3}});
    const tkr_camera camera = tkr_camera_perspective(1, 1, 10);
    tkr_draw(scene, camera);
    assert_pixel(32, 32, 255, 0, 0, 255);
    save("a.frag", GREEN);
    tkr_draw(scene, camera);
    assert_pixel(32, 32, 0, 255, 0, 255);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 2);
}
END_TEST

START_TEST(an_include_reloads_every_program_that_has_it) {
    write_text("b.frag", FRAGMENT_TEXT("#include \"shared.glsl\"", "0, LEVEL, 0"));
    write_text("shared.glsl", "#define LEVEL 1\n");
    const tkr_material first =
        material_from(FRAGMENT_TEXT("#include \"shared.glsl\"", "LEVEL, 0, 0"));
    const tkr_material second = tkr_material_new(tkr_program_load("a.vert", "b.frag"));
    save("shared.glsl", "#define LEVEL 0.2\n");
    assert_drawn(first, 51, 0, 0);
    assert_drawn(second, 0, 51, 0);
    expect_note(TKR_CODE_RELOADED, "shared.glsl");

    save("shared.glsl", "#define LEVEL 1\n oops\n");
    expect_error(TKR_CODE_SHADER_COMPILE);
    discard_messages();
    save("shared.glsl", "#define LEVEL 0.4\n");
    assert_drawn(second, 0, 102, 0);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(a_new_include_is_watched_before_it_exists) {
    const tkr_material material = material_from(RED);
    save("a.frag", FRAGMENT_TEXT("#include \"later.glsl\"", "COLOR"));
    ck_assert_uint_eq(message_count(), 1);
    discard_messages();
    save("later.glsl", "#define COLOR 0, 0, 1\n");
    assert_drawn(material, 0, 0, 255);

    ck_assert_int_eq(remove("later.glsl"), 0);
    save("a.frag", GREEN);
    assert_drawn(material, 0, 255, 0);
}
END_TEST

START_TEST(a_save_by_renaming_may_leave_a_gap) {
    const tkr_material material = material_from(RED);
    ck_assert_int_eq(rename("a.frag", "a.frag~"), 0);
    run_for(2);
    write_text("new", GREEN);
    ck_assert_int_eq(rename("new", "a.frag"), 0);
    run_for(0.2);
    expect_note(TKR_CODE_RELOADED);
    assert_drawn(material, 0, 255, 0);
}
END_TEST

// Wherever the two writes fall among the checks.
START_TEST(a_save_in_two_writes_is_one_reload) {
    const tkr_material material = material_from(RED);
    run_for(_i / 59.0);
    write_text("a.frag", "");
    run_for(0.5);
    write_text("a.frag", "#version 330 core\nout vec4 res");
    run_for(0.05);
    save("a.frag", GREEN);
    expect_note(TKR_CODE_RELOADED);
    ck_assert_uint_eq(message_count(), 0);
    assert_drawn(material, 0, 255, 0);
}
END_TEST

START_TEST(a_file_that_stays_empty_is_reported) {
    material_from(RED);
    write_text("a.frag", "");
    run_for(1.2);
    expect_error(TKR_CODE_BAD_TEXT, "a.frag");
}
END_TEST

#ifndef _WIN32
START_TEST(a_link_follows_its_source) {
    ck_assert_int_eq(mkdir("source", 0700), 0);
    ck_assert_int_eq(symlink("source/a.frag", "a.frag"), 0);
    const tkr_material material = material_from(RED);
    save("source/a.frag", GREEN);
    assert_drawn(material, 0, 255, 0);
}
END_TEST
#endif

START_TEST(a_broken_save_keeps_the_last_good_program) {
    const tkr_material material = material_from(RED);
    tkr_message message;
    for (int attempt = 0; attempt < 2; attempt++) {
        save("a.frag", attempt ? BROKEN "\n" : BROKEN);
        run_for(1);
        expect_error(TKR_CODE_SHADER_COMPILE, "a.frag:4:", "oops");
        ck_assert(tkr_message_at(0, &message) && message.line == 4 && !tkr_message_at(1, &message));
    }
    assert_drawn(material, 255, 0, 0);
    if (_i == 1) {
        save("a.frag", GREEN);
        assert_drawn(material, 0, 255, 0);
        ck_assert(tkr_message_at(0, &message) && message.code == TKR_CODE_RELOADED);
    }
    ck_assert_int_eq(tkr_close(), _i == 1 ? 0 : 1);
}
END_TEST

START_TEST(mending_forgives_no_other_error) {
    material_from(BROKEN);
    tkr_report(TKR_ERROR, TKR_CODE_APPLICATION, "unrelated");
    discard_messages();
    save("a.frag", GREEN);
    ck_assert_int_eq(tkr_close(), 1);
}
END_TEST

START_TEST(a_program_that_failed_at_start_recovers) {
    write_text("a.vert", VERTEX_TEXT);
    if (_i == 1)
        write_text("a.frag", BROKEN);
    const tkr_program program = tkr_program_load("a.vert", "a.frag");
    const tkr_material material = tkr_material_new(program);
    expect_error(_i == 1 ? TKR_CODE_SHADER_COMPILE : TKR_CODE_MISSING_FILE);
    tkr_set(material, "color", 0, 0, 1);
    run_for(1);
    save("a.frag", FRAGMENT_TEXT(MATERIAL("vec3 color;"), "material.color"));
    ck_assert(tkr_ok(program));
    assert_drawn(material, 0, 0, 255);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(textures_reload_break_and_recover) {
    const tkr_material material = material_from(TEXTURED);
    tkr_set(material, "image", tkr_texture_load("a.png"));
    expect_error(TKR_CODE_MISSING_FILE);
    write_image("a.png", 10, 20, 30);
    run_for(0.2);
    assert_drawn(material, 10, 20, 30);
    expect_note(TKR_CODE_RELOADED, "a.png");
    save("a.png", "\x89PNG and no more");
    expect_error(TKR_CODE_BAD_IMAGE, "a.png");
    assert_drawn(material, 10, 20, 30);
    write_image("a.png", 40, 50, 60);
    run_for(0.2);
    assert_drawn(material, 40, 50, 60);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(one_face_of_a_cube_reloads) {
    const tkr_material material = material_from(
        FRAGMENT_TEXT(MATERIAL("samplerCube sky;"), "texture(material.sky, vec3(0, 0, -1)).rgb"));
    write_image("a.png", 1, 1, 1);
    write_image("b.png", 2, 2, 2);
    const char *const faces[] = {"a.png", "a.png", "a.png", "a.png", "a.png", "b.png"};
    tkr_set(material, "sky", tkr_texture_load_cube(faces));
    write_image("b.png", 70, 80, 90);
    run_for(0.2);
    assert_drawn(material, 70, 80, 90);
}
END_TEST

START_TEST(what_is_in_use_reloads_without_its_handle) {
    const tkr_material material = material_from(TEXTURED);
    write_image("a.png", 10, 20, 30);
    const tkr_texture texture = tkr_texture_load("a.png");
    tkr_set(material, "image", texture);
    tkr_destroy(texture);
    tkr_destroy(tkr_material_get_program(material));
    write_image("a.png", 40, 50, 60);
    save("a.frag",
         FRAGMENT_TEXT(MATERIAL("sampler2D image;"), "texture(material.image, vec2(0)).bgr"));
    assert_drawn(material, 60, 50, 40);

    discard_messages();
    write_text("a.frag", BROKEN);
    run_for(0.1); // noticed, and waiting to settle
    discard_messages();
    tkr_destroy(material);
    run_for(1);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(a_reload_by_hand_is_not_repeated) {
    const tkr_material material = material_from(RED);
    write_text("a.frag", GREEN);
    ck_assert(tkr_program_reload(tkr_material_get_program(material)));
    run_for(1);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(a_thousand_reloads_leave_nothing_behind) {
    static const char *const texts[] = {
        TEXTURED, FRAGMENT_TEXT(MATERIAL("vec3 color;"), "material.color"), BROKEN, GREEN};
    static const int greens[] = {20, 51, 51, 255};
    const tkr_material material = material_from(RED);
    tkr_allow_unknown(material, true);
    write_image("a.png", 0, 0, 0);
    tkr_set(material, "image", tkr_texture_load("a.png"));
    tkr_set(material, "color", 0, 0.2, 0);
    size_t blocks = 0;
    size_t gl_objects = 0;
    for (int i = 0; i < 1008; i++) {
        write_image("a.png", 0, i % 4 ? 90 : 20, 0);
        save("a.frag", texts[i % 4]);
        ck_assert_uint_eq(message_count(), 2);
        discard_messages();
        if (i < 8 || i % 51 == 0 || i >= 1004)
            assert_drawn(material, 0, greens[i % 4], 0);
        if (i == 7) {
            blocks = tkr__memory_probe.live_blocks;
            gl_objects = count_gl_objects();
        }
    }
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, blocks);
    ck_assert_uint_eq(count_gl_objects(), gl_objects);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(a_reload_survives_any_failed_allocation) {
    const tkr_material material = material_from(RED);
    for (size_t failing = 1;; failing++) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        save("a.frag", failing % 2 ? GREEN : GREEN "\n");
        const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        if (!has_failed)
            break;
        expect_error(TKR_CODE_OUT_OF_MEMORY);
        discard_messages();
    }
    assert_drawn(material, 0, 255, 0);
}
END_TEST

void add_reload_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "reload");
    tcase_add_checked_fixture(tests, open_with_reload, NULL);
    tcase_add_test(tests, frames_bring_a_save_in_real_time);
    tcase_add_test(tests, headless_runs_do_not_reload_unless_asked);
    tcase_add_test(tests, idle_frames_allocate_and_say_nothing);
    tcase_add_test(tests, values_survive_and_new_uniforms_appear);
    tcase_add_test(tests, instanced_draws_follow);
    tcase_add_test(tests, an_include_reloads_every_program_that_has_it);
    tcase_add_test(tests, a_new_include_is_watched_before_it_exists);
    tcase_add_test(tests, a_save_by_renaming_may_leave_a_gap);
    tcase_add_loop_test(tests, a_save_in_two_writes_is_one_reload, 0, 5);
    tcase_add_test(tests, a_file_that_stays_empty_is_reported);
#ifndef _WIN32
    tcase_add_test(tests, a_link_follows_its_source);
#endif
    tcase_add_loop_test(tests, a_broken_save_keeps_the_last_good_program, 0, 2);
    tcase_add_test(tests, mending_forgives_no_other_error);
    tcase_add_loop_test(tests, a_program_that_failed_at_start_recovers, 0, 2);
    tcase_add_test(tests, textures_reload_break_and_recover);
    tcase_add_test(tests, one_face_of_a_cube_reloads);
    tcase_add_test(tests, what_is_in_use_reloads_without_its_handle);
    tcase_add_test(tests, a_reload_by_hand_is_not_repeated);
    tcase_add_test(tests, a_thousand_reloads_leave_nothing_behind);
    tcase_add_test(tests, a_reload_survives_any_failed_allocation);
}
