// The objects of joints: reading them, posing them, and hanging props on them.
#include "limb.h"
#include "suite.h"

START_TEST(a_joint_follows_the_clip_however_it_was_found) {
    const struct show show = show_of_limb();
    const tkr_object early = tkr_object_find(show.root, "elbow");
    pose(show.root, "slide", 1);
    tkr_object_set_position(show.root, V3(0, 0, 1));
    draw_show(&show);
    assert_vec3(tkr_object_get_world_position(early), 1, 1, 1);
    assert_vec3(tkr_object_get_world_position(tkr_scene_find(show.scene, "hand")), 1, 2, 1);

    const tkr_object other = tkr_model_spawn(show.model, show.scene);
    pose(other, "slide", 2);
    tkr_object child;
    ck_assert_uint_eq(tkr_object_get_children(other, &child, 1), 1);
    assert_vec3(tkr_object_get_position(child), 2, 0, 0);

    tkr_object all[8];
    ck_assert_uint_eq(tkr_scene_get_objects(show.scene, all, 8), 8);
    for (int i = 0; i < 8; i++) {
        const float x = tkr_object_get_world_position(all[i]).x;
        ck_assert(*tkr_object_get_name(all[i]) ? x == 1 || x == 2 : x == 0);
    }
}
END_TEST

START_TEST(joints_that_nobody_asked_for_cost_nothing_in_a_frame) {
    const struct show show = show_of_limb();
    tkr_animation_play(show.root, "slide");
    draw_show(&show);
    tkr_object_set_position(show.root, V3(-1, 0, 0));
    pass_time(show.scene, 0.5);
    draw_show(&show);
    ck_assert_uint_eq(tkr_get_stats().transforms_updated, 1);
    assert_silhouette(-0.75f, 0, -0.25f, 2);
}
END_TEST

START_TEST(a_joint_carries_a_prop) {
    const struct show show = show_of_limb();
    tkr_animation_play(show.root, "bend");
    const tkr_object prop =
        tkr_object_new(show.scene, tkr_mesh_new(white_material(), tkr_geometry_quad()));
    tkr_object_set_scale(prop, V3(0.25, 0.25, 1));
    tkr_object_set_position(prop, V3(0, 2, 0));
    tkr_object_set_parent(prop, tkr_animation_find_joint(show.root, "hand"));
    pass_time(show.scene, 1);
    draw_show(&show);
    ck_assert(is_covered(-3, 1) && !is_covered(-2, 1) && is_covered(-0.75f, 1));
}
END_TEST

static void look_right(tkr_object root, float seconds, void *user_data) {
    (void)seconds;
    (void)user_data;
    tkr_object_rotate(tkr_animation_find_joint(root, "elbow"), -GLM_PIf, GLMS_ZUP);
}

START_TEST(code_poses_a_joint_after_the_clip) {
    const struct show show = show_of_limb();
    tkr_animation_play_with(show.root, "bend", &(tkr_play_options){.once = true});
    tkr_object_on_update(show.root, look_right);
    // The turn must not add up, even when the clip has ended.
    for (int i = 0; i < 3; i++) {
        pass_time(show.scene, 1);
        draw_show(&show);
        assert_silhouette(-0.25f, 0, 1, 1.25f);
    }
    tkr_object_on_update(show.root, NULL);
    tkr_animation_stop(show.root, NULL, 0);
    draw_show(&show);
    assert_silhouette(-0.25f, 0, 0.25f, 2);
}
END_TEST

START_TEST(code_poses_a_model_that_plays_nothing) {
    const struct show show = show_of_limb();
    tkr_object_set_position(show.root, V3(-30, 0, 0));
    const tkr_object shoulder = tkr_animation_find_joint(show.root, "shoulder");
    draw_show(&show);
    ck_assert_uint_eq(tkr_get_stats().culled, 1);
    tkr_object_set_position(shoulder, V3(31, 0, 0));
    tkr_object_set_scale(shoulder, V3(1, 1.5, 1));
    draw_show(&show);
    assert_silhouette(0.75f, 0, 1.25f, 3);
}
END_TEST

START_TEST(joints_are_listed_with_their_parents) {
    const struct show show = show_of_limb();
    tkr_object_set_position(show.root, V3(5, 0, 0));
    tkr_joint_info joints[3];
    ck_assert_uint_eq(tkr_animation_get_joints(show.root, joints, 3), 3);
    ck_assert(joints[0].parent == -1 && joints[2].parent == 1 && joints[1].is_bone);
    assert_vec3(joint_position(show.root, "hand"), 5, 2, 0);
    ck_assert_uint_eq(tkr_animation_get_joints(tkr_object_find(show.root, "hand"), NULL, 0), 0);
}
END_TEST

START_TEST(a_bone_may_carry_a_rigid_mesh) {
    const tkr_material white = white_material();
    const tkr_joint_desc joints[] = {{"shoulder"}, {"elbow", "shoulder"}};
    const tkr_mesh_desc meshes[] = {{white, limb_geometry(3)},
                                    {white, tkr_geometry_quad(), "elbow"}};
    const struct show show = show_of(tkr_model_new(&(tkr_model_desc){joints, 2, meshes, 2}));
    tkr_joint_info found[2];
    ck_assert(tkr_animation_get_joints(show.root, found, 2) == 2 && found[1].is_bone);
}
END_TEST

void add_joint_tests(Suite *suite) {
    TCase *joints = add_gl_case(suite, "joints");
    tcase_add_test(joints, a_joint_follows_the_clip_however_it_was_found);
    tcase_add_test(joints, joints_that_nobody_asked_for_cost_nothing_in_a_frame);
    tcase_add_test(joints, a_joint_carries_a_prop);
    tcase_add_test(joints, code_poses_a_joint_after_the_clip);
    tcase_add_test(joints, code_poses_a_model_that_plays_nothing);
    tcase_add_test(joints, joints_are_listed_with_their_parents);
    tcase_add_test(joints, a_bone_may_carry_a_rigid_mesh);
}
