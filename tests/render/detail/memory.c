// Each allocation fails in turn. The fixture checks that nothing leaks.
#include "base/memory.h"
#include "base/message.h"
#include "suite.h"

static void fail_allocation(size_t number) {
    tkr__forget_messages();
    tkr__memory_probe.fail_at = tkr__memory_probe.attempts + number;
}

// Whether the allocation was reached.
static bool has_failed(void) {
    const bool failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
    tkr__memory_probe.fail_at = 0;
    if (failed)
        expect_error(TKR_CODE_OUT_OF_MEMORY, "tkr_");
    expect_silence();
    return failed;
}

START_TEST(setting_levels) {
    const tkr_mesh mesh = color_mesh(color_program(), RED, OPAQUE);
    const tkr_mesh other = color_mesh(color_program(), GREEN, OPAQUE);
    tkr_mesh_set_geometry(mesh, tkr_geometry_sphere(12));
    const tkr_lod_desc desc = {{{0.1F, .mesh = other}, {0.05F, tkr_geometry_quad()}, {0.005F}}};
    bool failed = true;
    for (size_t number = 1; failed; number++) {
        tkr_mesh_set_lod(mesh, NULL);
        fail_allocation(number);
        const bool is_set = tkr_mesh_set_lod(mesh, &desc);
        failed = has_failed();
        tkr_provider levels;
        ck_assert(is_set || failed);
        ck_assert(is_set == tkr_child_at(mesh, 1, &levels));
    }
}

// A failure costs the proxies, and not the objects that they would have stood in for. Only one in
// the draw call itself, for its vertex array, loses that call, as it would without proxies.
START_TEST(building_proxies) {
    const struct cube_field field = field_new();
    for (int i = 4; i < FIELD_COUNT; i++)
        tkr_destroy(field.cubes[i]);
    tkr_mesh_set_lod(field.mesh, &(tkr_lod_desc){{{0.5F, tkr_geometry_cone(4)}}});
    assert_same_picture(&field);
    const struct picture expected = take_picture();
    bool failed = true;
    size_t number = 1;
    size_t damaged = 0;
    for (; failed; number++) {
        tkr_scene_set_hlod(field.scene, NULL);
        tkr_frame();
        fail_allocation(number);
        const bool is_set = tkr_scene_set_hlod(field.scene, &exact_hlod);
        tkr_draw(field.scene, field.camera);
        failed = has_failed();
        const struct picture picture = take_picture();
        damaged += count_differences(&expected, &picture, 2) > 0;
        (void)draw_frame(field.scene, field.camera);
        ck_assert_uint_eq(assert_same_picture(&field).merged, is_set ? 4 : 0);
    }
    ck_assert_uint_gt(number, 50);
    ck_assert_uint_le(damaged, tkr_get_stats().proxy_draws);
}

START_TEST(a_steady_frame_allocates_nothing) {
    const struct cube_field field = field_new();
    tkr_mesh_set_lod(field.mesh, &(tkr_lod_desc){{{0.1F, tkr_geometry_cone(4)}}});
    tkr_camera_look_at(field.camera, (vec3s){{-40, -40, 20}}, GLMS_VEC3_ZERO);
    field_settle(&field);
    const size_t attempts = tkr__memory_probe.attempts;
    const tkr_stats stats = draw_frame(field.scene, field.camera);
    ck_assert(stats.merged > 0 && stats.simplified > 0);
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
}

void add_memory_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "memory");
    tcase_add_test(tests, setting_levels);
    tcase_add_test(tests, building_proxies);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
}
