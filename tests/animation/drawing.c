// What else follows the pose: lone draws, culling, shadows, levels of detail, picking and queries.
#include "limb.h"
#include "suite.h"

#include "base/memory.h"
#include "world/pose.h"

START_TEST(one_copy_is_drawn_in_two_poses_in_one_frame) {
    const struct show show = show_of_limb();
    tkr_frame();
    pose(show.root, "slide", 2);
    tkr_draw(show.root, show.camera);
    pose(show.root, "bend", 1);
    tkr_draw(show.root, show.camera);
    assert_silhouette(-1, 0, 2.25f, 2);
    ck_assert(!is_covered(0, 1.75f));
}
END_TEST

START_TEST(a_long_loop_of_draws_follows_each_pose) {
    reopen((tkr_config){.no_raw_gl = true});
    const struct show show = show_of_limb();
    tkr_frame();
    pose(show.root, "slide", 0);
    for (int i = 0; i < 100; i++) {
        tkr_animation_set_time(show.root, i < 90 ? 0 : 1.5);
        tkr_draw(show.root, show.camera);
    }
    assert_silhouette(-0.25f, 0, 1.75f, 2);
}
END_TEST

START_TEST(only_poses_in_view_are_computed) {
    const struct show show = show_of_limb();
    const size_t pose_bytes = 3 * 48;
    pose(show.root, "slide", 0);
    tkr_object_set_position(show.root, V3(-5.5, 0, 0));
    pose(tkr_model_spawn(show.model, show.scene), "bend", 0);
    const tkr_object far = tkr_model_spawn(show.model, show.scene);
    pose(far, "bend", 0);
    tkr_object_set_position(far, V3(50, 0, 0));
    tkr_animation_set_time(show.root, 2);
    draw_show(&show);
    ck_assert(is_covered(-3.5f, 1)); // where only its pose takes it
    ck_assert_uint_eq(tkr_get_stats().culled, 1);
    ck_assert_uint_eq(tkr_get_stats().instance_bytes, 2 * pose_bytes);
    draw_show(&show);
    ck_assert_uint_eq(tkr_get_stats().instance_bytes, 0);
    tkr_animation_set_time(far, 1);
    ck_assert_float_eq_tol(tkr_object_get_bounds(far).min.x, 49, 1e-3f);
}
END_TEST

START_TEST(the_reach_holds_every_blend) {
    const struct show show = show_of_limb();
    static const char *const clips[] = {"bend", "slide", "rise", "swing"};
    uint64_t random = 1;
    for (int i = 0; i < 200; i++) {
        tkr_animation_set_weight(show.root, clips[i / 10 % 4], random_between(&random, 0, 1.5f));
        tkr_animation_set_time(show.root, random_between(&random, 0, 2));
        if (i > 100)
            tkr_object_set_scale(tkr_animation_find_joint(show.root, "elbow"),
                                 V3(random_between(&random, -2, 2), i / 100.0, 1));
        const tkr_box box = tkr_object_get_bounds(show.root);
        const tkr_box reach = tkr__object_group(tkr__id_index(show.root.id))->key.reach->box;
        ck_assert(glms_vec3_min(glms_vec3_sub(box.min, reach.min)) >= 0);
        ck_assert(glms_vec3_min(glms_vec3_sub(reach.max, box.max)) >= 0);
        ck_assert_float_lt(reach.max.x, 10);
    }
}
END_TEST

START_TEST(rays_and_regions_find_the_pose) {
    const struct show show = show_of_limb();
    pose(show.root, "bend", 1);
    const tkr_hit hit = tkr_scene_pick(show.scene, (tkr_ray){V3(-0.8, 1, 5), V3(0, 0, -1)});
    ck_assert(hit.object.id == show.root.id);
    assert_vec3(hit.point, -0.8, 1, 0);
    ck_assert(!tkr_ok(tkr_scene_pick(show.scene, (tkr_ray){V3(0, 1.8, 5), V3(0, 0, -1)}).object));
    ck_assert_uint_eq(tkr_scene_find_in_sphere(show.scene, V3(-1, 1, 0), 0.1f, NULL, 0), 1);
    ck_assert_uint_eq(tkr_scene_find_in_sphere(show.scene, V3(0, 2, 0), 0.1f, NULL, 0), 0);
}
END_TEST

START_TEST(a_shadow_follows_the_pose) {
    const struct show show = show_of_limb();
    const tkr_material lit =
        tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    const tkr_object wall = tkr_object_new(show.scene, tkr_mesh_new(lit, tkr_geometry_quad()));
    tkr_object_set_scale(wall, V3(10, 10, 1));
    tkr_object_set_position(wall, V3(0, 0, -2));
    const tkr_light sun = tkr_light_new(
        show.scene, &(tkr_light_desc){.direction = V3(0, -1, -1), .power = V3(1, 1, 1)});
    const tkr_shadow shadow = tkr_shadow_new(
        &(tkr_shadow_desc){.light = sun, .resolution = 256, .cascades = 1, .reach = 14});
    pose(show.root, "slide", 2);
    tkr_frame();
    tkr_shadow_update(shadow, show.scene, show.camera);
    tkr_draw(show.scene, show.camera, shadow);
    ck_assert_int_lt(screen_pixel(48, 40).red + 50, screen_pixel(32, 40).red);
}
END_TEST

// At rest the strip is flat, so two triangles would do.
START_TEST(a_simplified_level_still_bends) {
    const tkr_geometry fine = limb_geometry(65);
    const tkr_geometry simple = tkr_geometry_simplify(fine, 0.01f);
    const size_t triangles = tkr_geometry_get_info(simple).triangle_count;
#ifdef TUKOR_HAS_MESHOPTIMIZER
    ck_assert_uint_lt(triangles, 32);
#endif
    const struct show show = show_of(limb_model_of(white_material(), fine));
    const tkr_lod_desc levels = {.levels = {{.geometry = simple, .screen_size = 10}}};
    ck_assert(tkr_mesh_set_lod(tkr_model_get_mesh(show.model, 0), &levels));
    pose(show.root, "bend", 1);
    draw_show(&show);
    ck_assert_uint_eq(tkr_get_stats().triangles, triangles);
    assert_silhouette(-1, 0, 0.25f, 1.25f);
    ck_assert(is_covered(0, 0.9f) && !is_covered(-0.5f, 0.5f));
}
END_TEST

START_TEST(a_crowd_takes_one_draw_and_no_memory_in_a_steady_frame) {
    const struct show show = show_of_limb();
    tkr_destroy(show.root);
    tkr_object last = {0};
    for (int i = 0; i < 1000; i++) {
        last = tkr_model_spawn(show.model, show.scene);
        pose(last, "slide", i < 999 ? 0 : 1);
        if (i == 10) // the texture grows after this, and must be filled again
            draw_show(&show);
    }
    draw_show(&show);
    assert_silhouette(-0.25f, 0, 1.25f, 2);
    pass_time(show.scene, 0.25);
    draw_show(&show);
    const size_t attempts = tkr__memory_probe.attempts;
    pass_time(show.scene, 0.25);
    draw_show(&show);
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    assert_silhouette(0.25f, 0, 1.75f, 2);
    ck_assert(!is_covered(1, 1));
}
END_TEST

void add_drawing_tests(Suite *suite) {
    TCase *drawing = add_gl_case(suite, "drawing");
    tcase_add_test(drawing, one_copy_is_drawn_in_two_poses_in_one_frame);
    tcase_add_test(drawing, a_long_loop_of_draws_follows_each_pose);
    tcase_add_test(drawing, only_poses_in_view_are_computed);
    tcase_add_test(drawing, the_reach_holds_every_blend);
    tcase_add_test(drawing, rays_and_regions_find_the_pose);
    tcase_add_test(drawing, a_shadow_follows_the_pose);
    tcase_add_test(drawing, a_simplified_level_still_bends);
    tcase_add_test(drawing, a_crowd_takes_one_draw_and_no_memory_in_a_steady_frame);
}
