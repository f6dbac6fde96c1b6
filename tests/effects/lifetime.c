// Memory and handles, with all the effects at once. The fixture finds whatever a close leaves.
#include "effects/harness.h"

#include "base/memory.h"

struct show {
    tkr_scene scene;
    tkr_camera camera;
    tkr_shadow shadow;
    tkr_post post;
    tkr_emitter emitter;
    tkr_texture baked;
};

static tkr_mesh make_cube(void) {
    return tkr_mesh_new(
        surface_material("#include <tukor/shadow.glsl>\n"
                         "void main() { fragmentColor = vec4(shadowLight(position, normal)); }"),
        tkr_geometry_cube());
}

static struct show start(tkr_mesh cube, tkr_material pattern) {
    struct show show = {.scene = tkr_scene_new(), .camera = front_camera(8)};
    show.shadow = tkr_shadow_new(&(tkr_shadow_desc){.resolution = 64, .cached = 1});
    show.post = tkr_post_new(NULL);
    tkr_post_add_bloom(show.post);
    tkr_post_add_tone_mapping(show.post);
    show.baked = tkr_texture_bake(pattern, &(tkr_bake_desc){.width = 4});
    show.emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .spawn.rate = 600, .output = {.texture = show.baked, .sort_camera = show.camera}});
    tkr_add(show.scene, show.shadow);
    tkr_add(show.scene, show.emitter);
    tkr_object_new(show.scene, cube);
    return show;
}

static void play(const struct show *show, int frames) {
    for (int i = 0; i < frames; i++) {
        tkr_frame();
        tkr_camera_set_position(show->camera, VEC3(0, 0, (float)(10 + i % 2 * 20)));
        tkr_emitter_update(show->emitter, tkr_get_time_step());
        tkr_shadow_update(show->shadow, show->scene, show->camera);
        tkr_draw_overdraw(show->scene, show->camera);
        tkr_post_begin(show->post);
        tkr_draw(show->scene, show->camera);
        tkr_post_end(show->post);
    }
}

static void stop(const struct show *show) {
    tkr_destroy(show->shadow);
    tkr_destroy(show->scene);
    tkr_destroy(show->camera);
    tkr_destroy(show->post);
    tkr_destroy(show->baked);
    tkr_destroy(show->emitter);
}

START_TEST(a_steady_frame_allocates_nothing) {
    const struct show show = start(make_cube(), screen_material("", "vec4(1)"));
    play(&show, 4);
    const size_t attempts = tkr__memory_probe.attempts;
    play(&show, 20);
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
    ck_assert_int_gt(screen_pixel(28, 28).red, 100);
}
END_TEST

START_TEST(destroying_gives_everything_back) {
    const tkr_mesh cube = make_cube();
    const tkr_material pattern = screen_material("", "vec4(1)");
    size_t objects[3];
    size_t blocks[3];
    for (int round = 0; round < 3; round++) {
        const struct show show = start(cube, pattern);
        play(&show, 1);
        stop(&show);
        const tkr_mesh impostor = tkr_impostor_bake(cube, &(tkr_impostor_desc){.resolution = 4});
        tkr_destroy(tkr_mesh_get_material(impostor));
        tkr_destroy(tkr_mesh_get_geometry(impostor));
        tkr_destroy(impostor);
        objects[round] = count_gl_objects();
        blocks[round] = tkr__memory_probe.live_blocks;
    }
    ck_assert_uint_eq(objects[2], objects[1]);
    ck_assert_uint_eq(blocks[2], blocks[1]);
}
END_TEST

START_TEST(effects_work_again_after_a_close) {
    const struct show old = start(make_cube(), screen_material("", "vec4(1)"));
    play(&old, 2);
    const struct picture before = take_picture();
    reopen((tkr_config){0});
    tkr_shadow_invalidate(old.shadow);
    expect_error(TKR_CODE_STALE_HANDLE);
    tkr_post_begin(old.post);
    expect_error(TKR_CODE_STALE_HANDLE);
    tkr_emitter_update(old.emitter, 1);
    expect_error(TKR_CODE_STALE_HANDLE);

    const struct show fresh = start(make_cube(), screen_material("", "vec4(1)"));
    play(&fresh, 2);
    const struct picture after = take_picture();
    ck_assert_int_eq(count_differences(&before, &after, 0), 0);
}
END_TEST

START_TEST(nothing_is_made_while_closed) {
    tkr_close();
    ck_assert(!tkr_ok(tkr_shadow_new(NULL)));
    expect_error(TKR_CODE_NOT_OPEN);
    ck_assert(!tkr_ok(tkr_post_new(NULL)));
    ck_assert(!tkr_ok(tkr_emitter_new(&(tkr_emitter_desc){0})));
    ck_assert(!tkr_ok(tkr_foliage_new(&(tkr_foliage_desc){0})));
    ck_assert(!tkr_ok(tkr_texture_bake((tkr_material){0}, NULL)));
    ck_assert(!tkr_ok(tkr_impostor_bake((tkr_mesh){0}, NULL)));
    tkr_draw_overdraw((tkr_scene){0});
    while (message_count() > 0)
        expect_error(TKR_CODE_NOT_OPEN);
}
END_TEST

START_TEST(a_missing_shader_gives_one_message) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_material foliage = tkr_foliage_new(&(tkr_foliage_desc){.fragment_path = "a.frag"});
    expect_error(TKR_CODE_MISSING_FILE, "lifetime.c", "a.frag");
    tkr_object_new(scene, tkr_mesh_new(foliage, tkr_geometry_quad()));
    tkr_object_new(scene,
                   tkr_impostor_bake(make_cube(), &(tkr_impostor_desc){.fragment_path = "b.frag"}));
    expect_error(TKR_CODE_MISSING_FILE, "b.frag");
    const tkr_emitter emitter =
        tkr_emitter_new(&(tkr_emitter_desc){.spawn.burst = 1, .output.fragment_path = "c.frag"});
    expect_error(TKR_CODE_MISSING_FILE, "c.frag");
    tkr_emitter_update(emitter, 0);
    tkr_add(scene, emitter);
    tkr_draw(scene, front_camera(4));
    assert_pixel(32, 32, 255, 0, 255, 255);
}
END_TEST

// The shaders are compiled beforehand, since other tests fail the allocations of that.
START_TEST(any_allocation_may_fail) {
    const tkr_mesh cube = make_cube();
    const tkr_material pattern = screen_material("", "vec4(1)");
    for (size_t failing = 0;; failing += failing < 2 ? 1 : 3) {
        tkr__memory_probe.fail_at = failing < 2 ? 0 : tkr__memory_probe.attempts + failing;
        const struct show show = start(cube, pattern);
        play(&show, 1);
        tkr_impostor_bake(cube, &(tkr_impostor_desc){.resolution = 4, .sides = 1, .elevations = 1});
        const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        stop(&show);
        discard_messages();
        if (!has_failed)
            break;
    }
    const struct show show = start(cube, pattern);
    play(&show, 1);
    ck_assert_int_gt(screen_pixel(28, 28).red, 100);
}
END_TEST

void add_lifetime_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "lifetime");
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
    tcase_add_test(tests, destroying_gives_everything_back);
    tcase_add_test(tests, effects_work_again_after_a_close);
    tcase_add_test(tests, nothing_is_made_while_closed);
    tcase_add_test(tests, a_missing_shader_gives_one_message);
    tcase_add_test(tests, any_allocation_may_fail);
}
