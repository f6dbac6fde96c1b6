// Playing and scrubbing clips through the panels, and the skeleton in the picture.
#include "inspect/rig.h"

#define ANIMATED TEST_CASES "animation/"

// The root is at the bottom of the gap between the panels, and a unit is 100 pixels.
static tkr_object spawn(const char *path) {
    const tkr_model model = tkr_model_load_with(
        path, &(tkr_model_options){.materials = &rig.material, .material_count = 1});
    const tkr_object root = tkr_model_spawn(model, rig.scene);
    tkr_object_set_position(root, (vec3s){{QUAD_X - RIG_WIDTH / 2.0F, RIG_HEIGHT / 2.0F - 500, 0}});
    tkr_object_set_scale(root, (vec3s){{100, 100, 1}});
    return root;
}

START_TEST(a_clip_can_be_played_scrubbed_and_stopped) {
    const tkr_object arm = spawn(ANIMATED "arm.glb");
    tkr_inspector_select(tkr_object_find(arm, "Cylinder"));
    run_frames(4);
    ck_assert(!is_shown("time"));
    click("ArmatureAction (1.00 s)");
    tkr_scene_update(rig.scene);
    ck_assert(tkr_animation_get_time(arm) > 0 && !tkr_is_paused());

    click_at(point_of("time", 0.5F, 0.5F));
    tkr_scene_update(rig.scene);
    ck_assert_double_eq_tol(tkr_animation_get_time(arm), 0.5, 0.02);
    drag(point_of("time", 0.7F, 0.5F), 200);
    ck_assert(tkr_animation_get_time(arm) > 0.999 && tkr_is_paused());
    click("Play");
    ck_assert(!tkr_is_paused() && tkr_animation_get_speed(arm) == 1);
    click("Stop");
    ck_assert_uint_eq(tkr_animation_get_playbacks(arm, NULL, 0), 0);
}
END_TEST

START_TEST(the_skeleton_follows_the_pose) {
    const tkr_object arm = spawn(ANIMATED "arm.glb");
    tkr_inspector_select(arm);
    run_frames(4);
    click("Drawn"); // hides the tree, which has the same names
    ck_assert(!is_shown("b2"));
    click("skeleton");
    ck_assert(is_shown("b0") && !is_shown("Cylinder"));
    ck_assert(glms_vec2_distance(point_of("b2", 0.5F, 0.5F), (vec2s){{QUAD_X, 380}}) < 1);
    tkr_object_set_euler(tkr_animation_find_joint(arm, "b1"), glm_rad(-45), 0, 0);
    run_frames(2);
    const vec2s tip = {{QUAD_X + 42.4F, 440 - 42.4F}};
    ck_assert(glms_vec2_distance(point_of("b2", 0.5F, 0.5F), tip) < 1);
    tkr_inspector_draw();
    assert_pixel((int)tip.x, (int)tip.y, 77, 230, 255, 255);
}
END_TEST

START_TEST(a_morph_target_has_a_slider) {
    const tkr_object face = spawn(ANIMATED "morph.gltf");
    tkr_inspector_select(face);
    run_frames(4);
    click("Morph targets");
    drag(point_of("0", 0.5F, 0.5F), 200);
    tkr_morph_info morph;
    tkr_animation_get_morphs(face, &morph, 1);
    ck_assert(morph.is_set && morph.weight == 1);
    click("x");
    tkr_animation_get_morphs(face, &morph, 1);
    ck_assert(!morph.is_set);
}
END_TEST

void add_animation_tests(Suite *suite) {
    TCase *tests = add_rig_case(suite, "animation");
    tcase_add_test(tests, a_clip_can_be_played_scrubbed_and_stopped);
    tcase_add_test(tests, the_skeleton_follows_the_pose);
    tcase_add_test(tests, a_morph_target_has_a_slider);
}
