// The fixture fails any test here whose tkr_close leaves memory or a GL object behind.
#include "suite.h"
#include "support/drawn.h"

#include "base/memory.h"
#include "base/message.h"

#define MAPPED_FRAGMENT \
    FRAGMENT("uniform sampler2D map; uniform Fog { vec4 haze; };", "texture(map, vec2(0)) * haze")

struct game {
    tkr_program program;
    tkr_texture texture;
    tkr_geometry geometry;
    tkr_material material;
    tkr_mesh mesh;
    tkr_provider fog;
    tkr_scene scene;
    tkr_camera camera;
    tkr_object object;
};

static struct game make_game(void) {
    struct game game;
    game.program = tkr_program_from_text(PLACING_VERTEX, MAPPED_FRAGMENT);
    game.texture = one_color(51, 102, 153, 255);
    game.geometry = tkr_geometry_copy(tkr_geometry_quad());
    game.material = tkr_material_new(game.program);
    tkr_set(game.material, "map", game.texture);
    game.mesh = tkr_mesh_new(game.material, game.geometry);
    game.fog = tkr_provider_new("Fog");
    tkr_set(game.fog, "haze", 1, 1, 1, 1);
    game.scene = tkr_scene_new();
    tkr_add(game.scene, game.fog);
    game.camera = front_camera();
    for (int i = 0; i < 10; i++)
        game.object = object_at(game.scene, game.mesh, 2 * (float)i, 0, 0);
    return game;
}

START_TEST(what_is_in_use_outlives_its_handle_and_goes_with_its_last_user) {
    tkr_geometry_quad();
    const size_t gl_objects = count_gl_objects();
    const struct game game = make_game();
    const tkr_id used[] = {game.program.id,  game.texture.id, game.geometry.id,
                           game.material.id, game.mesh.id,    game.fog.id};
    for (size_t i = 0; i < COUNT_OF(used); i++) {
        const tkr_provider handle = {used[_i ? COUNT_OF(used) - 1 - i : i]};
        tkr_destroy(handle);
        ck_assert(!tkr_ok(handle));
        tkr_frame();
        tkr_draw(game.scene, game.camera);
        assert_center(51, 102, 153, 255);
    }
    glUseProgram(0);
    tkr_destroy(game.scene);
    ck_assert(!tkr_ok(game.object));
    ck_assert_uint_eq(count_gl_objects(), gl_objects);
    tkr_destroy(tkr_geometry_quad());
    ck_assert(tkr_ok(tkr_geometry_quad()));
}
END_TEST

START_TEST(a_stale_handle_is_reported_even_after_another_open) {
    const struct game old = make_game();
    tkr_destroy(old.object);
    tkr_object_set_position(old.object, GLMS_VEC3_ZERO);
    expect_error(TKR_CODE_STALE_HANDLE, "lifetime.c", "tkr_object_set_position", "destroyed at");
    for (int i = 0; i < 3; i++) {
        reopen((tkr_config){0});
        const struct game game = make_game();
        ck_assert(!tkr_ok(old.scene) && !tkr_ok(old.object) && !tkr_set(old.material, "map", 1));
        expect_error(TKR_CODE_STALE_HANDLE, "tkr_set", "material");
        tkr_draw(game.scene, old.camera, game.camera);
        expect_error(TKR_CODE_STALE_HANDLE, "tkr_draw", "camera");
        assert_center(51, 102, 153, 255);
    }
    tkr_draw((tkr_scene){0});
    expect_error(TKR_CODE_EMPTY_HANDLE, "tkr_draw");
    tkr_close();
    tkr_draw(old.scene);
    expect_error(TKR_CODE_NOT_OPEN, "tkr_draw");
}
END_TEST

static void play(void) {
    const struct game game = make_game();
    tkr_object_set_parent(game.object, object_at(game.scene, (tkr_mesh){0}, -18, 0, 0));
    tkr_object_set_layer(game.object, 1);
    tkr_add(game.object, tkr_provider_new("tag"));
    tkr_add(tkr_provider_new("team"), game.object);
    tkr_allow_unknown(game.object, true);
    tkr_set(game.object, tkr_uniform_named("later"), 1);
    tkr_draw(game.scene, game.camera);
    tkr_material_set_pipeline(game.material, &(tkr_pipeline){.blend = TKR_BLEND_ALPHA});
    tkr_draw(game.scene, game.camera, tkr_override(game.material));
    tkr_destroy(game.scene);
    tkr_destroy(game.mesh);
    tkr_destroy(game.material);
    tkr_destroy(game.program);
}

START_TEST(any_allocation_may_fail) {
    bool has_failed = true;
    size_t nth = 0;
    while (has_failed) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + ++nth;
        tkr__forget_messages();
        play();
        has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        if (has_failed)
            expect_error(TKR_CODE_OUT_OF_MEMORY, "memory");
        discard_messages();
    }
    ck_assert_uint_gt(nth, 100);
    assert_center(51, 102, 153, 255);
    tkr_close();
    discard_messages(); // of values that were set for programs which never came
}
END_TEST

void add_lifetime_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "lifetime");
    tcase_add_loop_test(tests, what_is_in_use_outlives_its_handle_and_goes_with_its_last_user, 0,
                        2);
    tcase_add_test(tests, a_stale_handle_is_reported_even_after_another_open);
    tcase_add_test(tests, any_allocation_may_fail);
}
