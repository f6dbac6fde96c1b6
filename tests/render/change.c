// Work follows change, and the statistics show it.
#include "suite.h"

#include "base/memory.h"
#include "gpu/device/device.h"

enum {
    COUNT = 1000,
    MATRIX_SIZE = 16 * sizeof(float),
};

static tkr_object objects[COUNT];

static tkr_scene block_of(tkr_mesh mesh) {
    tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < COUNT; i++)
        objects[i] = object_at(scene, mesh, (float)(i % 7) - 3, 0, -(float)i / 50);
    return scene;
}

START_TEST(still_objects_cost_nothing_again) {
    const tkr_pipeline pipeline = {.blend = _i ? TKR_BLEND_ALPHA : TKR_BLEND_NONE};
    tkr_scene scene = block_of(color_mesh(color_program(), RED, pipeline));
    tkr_camera camera = front_camera();
    tkr_stats stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.transforms_updated, COUNT);
    ck_assert_uint_eq(stats.instance_bytes, COUNT * MATRIX_SIZE);

    tkr_camera_set_position(camera, (vec3s){{1, 0, 9}});
    stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.instances, COUNT);
    ck_assert_uint_eq(stats.transforms_updated, 0);
    ck_assert_uint_eq(stats.sorted, 0);
    ck_assert_uint_eq(stats.instance_bytes, 0);

    tkr_object_translate(objects[500], (vec3s){{0, 8, 0}});
    stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.transforms_updated, 1);
    ck_assert(stats.instance_bytes > 0 && stats.instance_bytes <= COUNT * MATRIX_SIZE / 2);
    assert_pixel(30, 18, 255, 0, 0, 255);
}
END_TEST

static tkr_material materials[COUNT];

static void add_own_colored(tkr_scene scene, tkr_program program, tkr_pipeline pipeline, int i) {
    const tkr_mesh mesh = color_mesh(program, (vec4s){{1, (float)i / COUNT, 0, 1}}, pipeline);
    materials[i] = tkr_mesh_get_material(mesh);
    objects[i] = object_at(scene, mesh, i == 500 ? 6 : (float)(i % 7) - 3, 0, -(float)i / 500);
}

// Reordered, blended, and with no depth test.
START_TEST(a_material_for_each_object_costs_only_when_it_changes) {
    const tkr_pipeline pipeline = {.blend = _i == 1 ? TKR_BLEND_ALPHA : TKR_BLEND_NONE,
                                   .depth_test = _i == 2 ? TKR_DEPTH_OFF : TKR_DEPTH_LESS_OR_EQUAL};
    const tkr_program program = color_program();
    const tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < COUNT - 1; i++)
        add_own_colored(scene, program, pipeline, i);
    const tkr_camera camera = front_camera();
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 1);

    tkr_light_point(scene, GLMS_VEC3_ZERO, GLMS_VEC3_ONE);
    tkr_stats stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.sorted, 0);
    ck_assert_uint_eq(stats.instance_bytes, 0);

    tkr_set(materials[500], "color", BLUE);
    stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.draw_calls, 1);
    // One span is sent again. In ordered drawing, its objects lie among those of others.
    ck_assert_uint_gt(stats.instance_bytes, 0);
    ck_assert_uint_le(stats.instance_bytes,
                      (_i == 0 ? 64 : COUNT / 2) * (MATRIX_SIZE + sizeof(vec4s)));
    assert_pixel(53, 32, 0, 0, 255, 255);

    add_own_colored(scene, program, pipeline, COUNT - 1);
    stats = draw_frame(scene, camera);
    ck_assert_uint_eq(stats.draw_calls, 1);
    ck_assert_uint_eq(stats.instances, COUNT);
    ck_assert_uint_eq(stats.sorted, _i == 0 ? 0 : _i == 1 ? 1 + COUNT : 1);
}
END_TEST

START_TEST(two_views_keep_their_own_instances) {
    tkr_scene scene = tkr_scene_new();
    add_row(scene, color_mesh(color_program(), RED, OPAQUE), NULL, 100);
    const tkr_camera cameras[] = {front_camera(), front_camera()};
    tkr_camera_set_position(cameras[1], (vec3s){{100, 0, 8}});
    for (int frame = 0; frame < 2; frame++) {
        draw_frame(scene, cameras[0]);
        tkr_draw(scene, cameras[1]);
    }
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 2);
    ck_assert_uint_eq(tkr_get_stats().instance_bytes, 0);
}
END_TEST

static void animate(tkr_scene scene, tkr_camera camera, int frame) {
    const float angle = 0.2F * (float)frame;
    for (int i = 0; i < COUNT; i++) {
        tkr_object_set_euler(objects[i], angle, 0, 0);
        tkr_set(objects[i], "tint", angle, 0, 0);
    }
    tkr_camera_look_at(camera, (vec3s){{0, 0, -10}}, (vec3s){{sinf(angle), 0, cosf(angle) - 10}});
    draw_frame(scene, camera);
}

START_TEST(a_steady_frame_allocates_nothing) {
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, _i % 2);
    tkr_material material = tkr_material_new(tkr_program_from_text(
        PLACING_VERTEX_WITH("vec4 tint;"),
        FRAGMENT("uniform struct { mat4 modelMatrix; vec4 tint; } gameObject;",
                 "gameObject.tint")));
    tkr_material_set_pipeline(material, &(tkr_pipeline){.blend = (tkr_blend)(_i / 2)});
    tkr_scene scene = block_of(tkr_mesh_new(material, tkr_geometry_quad()));
    tkr_camera camera = front_camera();
    animate(scene, camera, 0);
    const size_t attempts = tkr__memory_probe.attempts;
    for (int frame = 1; frame < 12; frame++)
        animate(scene, camera, frame);
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
}
END_TEST

START_TEST(statistics_add_up_within_a_frame_only) {
    tkr_scene scene = block_of(color_mesh(color_program(), RED, OPAQUE));
    tkr_camera camera = front_camera();
    draw_frame(scene, camera);
    tkr_draw(objects[0], camera);
    const tkr_stats stats = tkr_get_stats();
    ck_assert_uint_eq(stats.triangles, 2 * (COUNT + 1));
    ck_assert(stats.update_ms > 0 && stats.cull_ms > 0 && stats.sort_ms > 0 && stats.submit_ms > 0);
    ck_assert(stats.gpu_ms < 0);
    tkr_frame();
    ck_assert_uint_eq(tkr_get_stats().triangles, 0);

    for (int frame = 0; frame < 3; frame++) {
        draw_frame(scene, camera);
        glFinish();
    }
    ck_assert((tkr_get_stats().gpu_ms >= 0) == tkr__device.has_timer_queries);
}
END_TEST

void add_change_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "change");
    tcase_add_loop_test(tests, still_objects_cost_nothing_again, 0, 2);
    tcase_add_loop_test(tests, a_material_for_each_object_costs_only_when_it_changes, 0, 3);
    tcase_add_test(tests, two_views_keep_their_own_instances);
    tcase_add_loop_test(tests, a_steady_frame_allocates_nothing, 0, 4);
    tcase_add_test(tests, statistics_add_up_within_a_frame_only);
}
