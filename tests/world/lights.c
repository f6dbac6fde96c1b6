// Lights as providers: what they supply, their indices and their lifetime.
#include "suite.h"
#include "support/stage.h"

#include "base/memory.h"

// As a student would declare them: two members, and a vec4 for the power.
static struct stage course_stage(void) {
    return stage_with(tkr_program_new(&(tkr_program_desc){
        .vertex_path = "tukor/unlit.vert",
        .fragment_text = "#version 300 es\nprecision highp float; out vec4 result;\n"
                         "uniform struct { vec4 position; vec4 powerDensity; } lights[2];\n"
                         "void main() { result = vec4(lights[0].powerDensity.r,"
                         " lights[1].powerDensity.g, lights[0].position.w, 1); }"}));
}

static tkr_light add_lamp(tkr_scene scene) {
    return tkr_light_point(scene, V3(1, 2, 3), V3(0.2, 0.4, 0));
}

START_TEST(a_shader_may_declare_only_some_members_and_elements) {
    const struct stage stage = course_stage();
    const tkr_light sun = tkr_light_directional(stage.scene, V3(0, -3, 4), V3(0.6, 0, 0));
    const tkr_light lamp = add_lamp(stage.scene);
    add_lamp(stage.scene);
    show(&stage);
    assert_shade(0, 0, 0.6, 0.4, 0);
    assert_vec3(tkr_get_vec3(sun, "position"), 0, 0.6, -0.8);
    ck_assert_float_eq(tkr_get_vec4(lamp, "position").w, 1);
    ck_assert_int_eq(tkr_get_kind(sun), TKR_PROVIDER_LIGHT);

    tkr_set(sun, "powerDensity", 1, 0, 0);
    tkr_frame();
    tkr_draw(stage.object, stage.camera);
    assert_shade(0, 0, 1, 0.4, 0);
}

START_TEST(indices_are_the_lowest_free_ones_of_each_scene) {
    const tkr_scene scene = tkr_scene_new();
    tkr_add(scene, tkr_provider_new("lights[1]"));
    const tkr_light first = add_lamp(scene);
    const tkr_light second = add_lamp(scene);
    ck_assert_int_eq(tkr_light_get_index(first), 0);
    ck_assert_int_eq(tkr_light_get_index(second), 2);
    ck_assert_int_eq(tkr_light_get_index(add_lamp(tkr_scene_new())), 0);
    ck_assert_int_eq(tkr_light_get_index(add_lamp((tkr_scene){0})), 0);
    ck_assert_int_eq(tkr_light_get_index(add_lamp((tkr_scene){0})), 1);

    tkr_remove(scene, second);
    tkr_destroy(first);
    ck_assert_int_eq(tkr_light_get_index(add_lamp(scene)), 0);
    ck_assert_int_eq(tkr_light_get_index(add_lamp(scene)), 3);
}

START_TEST(removing_and_destroying_put_a_light_out) {
    const struct stage stage = course_stage();
    const tkr_light lamp = add_lamp(stage.scene);
    tkr_remove(stage.scene, lamp);
    show(&stage);
    assert_shade(0, 0, 0, 0, 1);
    tkr_add(stage.scene, lamp);
    show(&stage);
    assert_shade(0, 0, 0.2, 0, 1);
    tkr_destroy(lamp);
    show(&stage);
    assert_shade(0, 0, 0, 0, 1);
    tkr_light_set_power(lamp, GLMS_VEC3_ONE);
    expect_error(TKR_CODE_STALE_HANDLE, "lights.c");

    const tkr_light loose = add_lamp((tkr_scene){0});
    tkr_draw(stage.scene, stage.camera, loose);
    assert_shade(0, 0, 0.2, 0, 1);
    const tkr_light owned = add_lamp(stage.scene);
    tkr_destroy(stage.scene);
    ck_assert(!tkr_ok(owned) && tkr_ok(loose));
}

START_TEST(a_light_follows_its_parent_and_goes_out_with_it) {
    const struct stage stage = stage_of("lit", "phong");
    const tkr_object arm = tkr_object_new(stage.scene, (tkr_mesh){0});
    const tkr_light spot = tkr_light_spot(stage.scene, V3(1, 0, 0), V3(0, 0, -5), 1, GLMS_VEC3_ONE);
    tkr_light_set_parent(spot, arm);
    tkr_object_set_position(arm, V3(0, 5, 0));
    tkr_object_set_euler(arm, 0, 0, GLM_PI_2f);
    tkr_object_set_scale(arm, V3(2, 2, 2));
    assert_vec3(tkr_light_get_world_desc(spot).position, 0, 5, -2);
    assert_vec3(tkr_get_vec3(spot, "spotDirection"), -1, 0, 0);
    assert_vec3(tkr_get_vec3(spot, "spotCone"), cos(1), cos(0.8), 0);
    tkr_destroy(arm);
    assert_vec3(tkr_get_vec3(spot, "powerDensity"), 0, 0, 0);
    tkr_light_set_parent(spot, (tkr_object){0});
    assert_vec3(tkr_get_vec3(spot, "powerDensity"), 1, 1, 1);
    assert_vec3(tkr_get_vec3(spot, "position"), 1, 0, 0);
}

START_TEST(bad_descriptions_are_refused_and_change_nothing) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_light failed = tkr_light_spot(scene, GLMS_YUP, GLMS_XUP, 30, GLMS_VEC3_ONE);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_light_spot", "radians");
    tkr_light_set_power(failed, GLMS_VEC3_ONE);
    tkr_light_new(scene, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");

    const tkr_light lamp = add_lamp(scene);
    const struct {
        tkr_light_desc desc;
        const char *complaint;
    } mistakes[] = {
        {{.kind = 3}, "tkr_light_kind"},
        {{.power = V3(NAN, 0, 0)}, "power"},
        {{.direction = V3(INFINITY, 0, 0)}, "direction"},
        {{.attenuation = V3(1, -1, 0)}, "attenuation"},
        {{.outer_angle = 0.2f, .inner_angle = 0.3f}, "inner angle"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        ck_assert(!tkr_light_set_desc(lamp, &mistakes[i].desc));
        expect_error(TKR_CODE_BAD_ARGUMENT, mistakes[i].complaint);
    }
    tkr_light_set_position(lamp, V3(0, NAN, 0));
    expect_error(TKR_CODE_BAD_ARGUMENT, "position");
    assert_vec3(tkr_light_get_desc(lamp).position, 1, 2, 3);
    ck_assert_int_eq(tkr_light_get_index(lamp), 0);
}

START_TEST(making_a_light_survives_any_failed_allocation) {
    const tkr_scene scene = tkr_scene_new();
    add_lamp(scene);
    tkr_light lamp = {0};
    for (size_t failing = 1; !tkr_ok(lamp); failing++) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        lamp = add_lamp(scene);
    }
    tkr__memory_probe.fail_at = 0;
    expect_error(TKR_CODE_OUT_OF_MEMORY, "memory");
    discard_messages();
    ck_assert_int_eq(tkr_light_get_index(lamp), 1);
}

void add_light_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "lights");
    tcase_add_test(tests, a_shader_may_declare_only_some_members_and_elements);
    tcase_add_test(tests, indices_are_the_lowest_free_ones_of_each_scene);
    tcase_add_test(tests, removing_and_destroying_put_a_light_out);
    tcase_add_test(tests, a_light_follows_its_parent_and_goes_out_with_it);
    tcase_add_test(tests, bad_descriptions_are_refused_and_change_nothing);
    tcase_add_test(tests, making_a_light_survives_any_failed_allocation);
}
