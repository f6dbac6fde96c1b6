// Time, weights, fades and masks, read from the places of joints.
#include "limb.h"
#include "suite.h"

#define assert_joint(root, name, ...) assert_vec3(joint_position(root, name), __VA_ARGS__)
#define PLAY(root, clip, ...) \
    ck_assert(tkr_animation_play_with(root, clip, &(tkr_play_options){__VA_ARGS__}))

START_TEST(each_copy_loops_at_its_own_time_and_speed) {
    const struct show show = show_of_limb();
    const tkr_object fast = tkr_model_spawn(show.model, show.scene);
    const tkr_object elsewhere = tkr_model_spawn(show.model, tkr_scene_new());
    tkr_animation_play(show.root, "slide");
    tkr_animation_play(elsewhere, "slide");
    PLAY(fast, "slide", .speed = 2);
    tkr_animation_set_speed(fast, 1.5f);
    pass_time(show.scene, 0.75);
    assert_joint(show.root, "shoulder", 0.75, 0, 0);
    assert_joint(fast, "shoulder", 0.25, 0, 0);
    assert_joint(elsewhere, "shoulder", 0, 0, 0);
    ck_assert(!tkr_animation_has_ended(fast, NULL) && tkr_animation_get_speed(fast) == 1.5f);

    tkr_animation_play(show.root, "slide"); // it goes on
    ck_assert_double_eq(tkr_animation_get_time(show.root), 0.75);
    tkr_animation_set_time(show.root, 2);
    assert_joint(show.root, "shoulder", 2, 0, 0);
    tkr_animation_set_time(show.root, -4.5);
    assert_joint(show.root, "shoulder", 1.5, 0, 0);
    tkr_animation_set_speed(show.root, 0);
    pass_time(show.scene, 0.25);
    assert_joint(show.root, "shoulder", 1.5, 0, 0);
}
END_TEST

START_TEST(a_clip_that_is_played_once_holds_its_end) {
    const struct show show = show_of_limb();
    PLAY(show.root, "bend", .once = true);
    pass_time(show.scene, 0.5);
    ck_assert(!tkr_animation_has_ended(show.root, "bend"));
    ck_assert(tkr_animation_has_ended(show.root, "slide"));
    pass_time(show.scene, 0.75);
    ck_assert(tkr_animation_has_ended(show.root, "bend"));
    assert_joint(show.root, "hand", -1, 1, 0);
    PLAY(show.root, "bend", .once = true);
    assert_joint(show.root, "hand", 0, 2, 0);

    PLAY(show.root, "slide", .once = true, .speed = -1);
    pass_time(show.scene, 0.5);
    assert_joint(show.root, "hand", 1.5, 2, 0);
    pass_time(show.scene, 2);
    ck_assert(tkr_animation_has_ended(show.root, NULL));
    tkr_animation_stop(show.root, NULL, 0);
    ck_assert_uint_eq(tkr_animation_get_playbacks(show.root, NULL, 0), 0);
}
END_TEST

START_TEST(weights_blend_property_by_property) {
    const struct show show = show_of_limb();
    tkr_animation_set_weight(show.root, "rise", 0.25f);
    assert_joint(show.root, "shoulder", 0, 0.25, 0);
    tkr_animation_set_weight(show.root, "rise", 1);
    tkr_animation_set_weight(show.root, "slide", 3);
    tkr_animation_set_weight(show.root, "bend", 1);
    tkr_animation_set_time(show.root, 1);
    assert_joint(show.root, "shoulder", 0.75, 0.25, 0);
    assert_joint(show.root, "hand", -0.25, 1.25, 0);

    // The two turns of the elbow cancel, and the shoulder has only one.
    tkr_animation_play(show.root, "bend");
    PLAY(show.root, "swing", .blend = true);
    assert_joint(show.root, "hand", 2, 0, 0);
}
END_TEST

START_TEST(a_cross_fade_may_be_asked_for_in_every_frame) {
    const struct show show = show_of_limb();
    tkr_animation_play(show.root, "rise");
    for (int i = 0; i < 2; i++) {
        PLAY(show.root, "slide", .fade = 1);
        pass_time(show.scene, 0.25);
    }
    assert_joint(show.root, "shoulder", 0.25, 0.5, 0);
    pass_time(show.scene, 0.5);
    assert_joint(show.root, "shoulder", 1, 0, 0);
    ck_assert_uint_eq(tkr_animation_get_playbacks(show.root, NULL, 0), 1);

    for (int i = 0; i < 2; i++) {
        tkr_animation_stop(show.root, "slide", 1);
        pass_time(show.scene, 0.25);
    }
    assert_joint(show.root, "shoulder", 0.75, 0, 0);
    pass_time(show.scene, 0.5);
    ck_assert_uint_eq(tkr_animation_get_playbacks(show.root, NULL, 0), 0);
}
END_TEST

START_TEST(a_masked_clip_covers_only_its_part) {
    const struct show show = show_of_limb();
    PLAY(show.root, "swing", .mask = "elbow");
    pose(show.root, "bend", 1);
    assert_joint(show.root, "hand", 1, 1, 0);
    PLAY(show.root, "swing", .mask = "elbow", .weight = 0.5f);
    assert_joint(show.root, "hand", 0, 2, 0);
}
END_TEST

START_TEST(the_whole_state_can_be_copied) {
    const struct show show = show_of_limb();
    tkr_animation_play(show.root, "rise");
    PLAY(show.root, "slide", .fade = 2, .speed = 0.5f, .once = true);
    PLAY(show.root, "swing", .mask = "elbow", .weight = 0.3f);
    pass_time(show.scene, 0.4);
    tkr_playback saved[3];
    ck_assert_uint_eq(tkr_animation_get_playbacks(show.root, saved, 3), 3);
    ck_assert(saved[1].once && saved[1].speed == 0.5f && strcmp(saved[2].mask, "elbow") == 0);

    const tkr_object copy = tkr_model_spawn(limb_model(white_material()), show.scene);
    ck_assert(tkr_animation_set_playbacks(copy, saved, 3));
    for (int i = 0; i < 3; i++) {
        ck_assert(glms_vec3_eqv(joint_position(copy, "hand"), joint_position(show.root, "hand")));
        pass_time(show.scene, 0.9);
    }
    saved[2].clip = "rise";
    ck_assert(!tkr_animation_set_playbacks(copy, saved, 3));
    expect_error(TKR_CODE_BAD_ARGUMENT, "twice");
    ck_assert_uint_eq(tkr_animation_get_playbacks(copy, NULL, 0), 2);
}
END_TEST

// The three channels are in one track, and have different times.
START_TEST(steps_wide_turns_and_curves_are_followed_closely) {
    const struct show show = show_of_limb();
    const float angle = 3;
    const tkr_channel channels[] = {
        {"shoulder", TKR_CHANNEL_POSITION, 2, (float[]){0.25f, 0.75f}, (float[]){0, 0, 1, 0, 0, 2},
         TKR_INTERPOLATION_STEP},
        {"shoulder", TKR_CHANNEL_ROTATION, 2, (float[]){0, 1},
         (float[]){0, 0, 0, 1, 0, 0, -sinf(angle / 2), -cosf(angle / 2)}},
        // y = 1 + t * t * t
        {"elbow", TKR_CHANNEL_POSITION, 2, (float[]){0, 2},
         (float[]){0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 12, 0, 0, 9, 0, 0, 0, 0}, TKR_INTERPOLATION_CUBIC},
    };
    ck_assert(tkr_model_add_clip(show.model, "mixed", channels, 3));
    for (int i = 0; i <= 200; i++) {
        const float time = (float)i / 100;
        const float turn = angle * fminf(time, 1);
        const float length = 1 + time * time * time;
        pose(show.root, "mixed", time);
        const vec3s exact = V3(-length * sinf(turn), length * cosf(turn), i < 75 ? 1 : 2);
        ck_assert_float_lt(glms_vec3_distance(joint_position(show.root, "elbow"), exact), 2e-3f);
    }
}
END_TEST

START_TEST(mistakes_get_messages) {
    const struct show show = show_of_limb();
    ck_assert(!tkr_animation_play(show.root, "slid"));
    expect_error(TKR_CODE_BAD_ARGUMENT, "did you mean \"slide\"");
    ck_assert(!tkr_animation_play(show.root, "somersault"));
    expect_error(TKR_CODE_BAD_ARGUMENT, "\"bend\", \"slide\", \"rise\", \"swing\"");
    ck_assert(!tkr_animation_play_with(show.root, NULL, &(tkr_play_options){.mask = "elbo"}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "did you mean \"elbow\"");
    ck_assert(!tkr_animation_set_weight(show.root, NULL, -1));
    expect_error(TKR_CODE_BAD_ARGUMENT, "weight");
    ck_assert(!tkr_animation_set_time(show.root, 1));
    expect_error(TKR_CODE_WRONG_STATE, "no clip is playing");
    ck_assert(!tkr_animation_play(tkr_object_find(show.root, "elbow"), NULL));
    expect_error(TKR_CODE_BAD_ARGUMENT, "not the root");
    const tkr_object rigid =
        tkr_model_spawn(tkr_model_load(TEST_CASES "models/quad.obj"), show.scene);
    ck_assert_uint_eq(tkr_animation_get_clips(rigid, NULL, 0), 0);
    ck_assert(!tkr_animation_play(rigid, NULL));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no clips");

    const tkr_channel unsorted = {"hand", TKR_CHANNEL_SCALE, 2, (float[]){1, 0}, (float[6]){0}};
    ck_assert(!tkr_model_add_clip(show.model, "bad", &unsorted, 1));
    expect_error(TKR_CODE_BAD_ARGUMENT, "\"hand\"", "not sorted");
    const tkr_joint_desc cycle[] = {{"a", "b"}, {"b", "a"}};
    ck_assert(!tkr_ok(tkr_model_new(&(tkr_model_desc){cycle, 2})));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no joint \"b\"");
    const tkr_mesh_desc mesh = {white_material(), limb_geometry(3)};
    ck_assert(!tkr_ok(tkr_model_new(&(tkr_model_desc){&(tkr_joint_desc){"a"}, 1, &mesh, 1})));
    expect_error(TKR_CODE_BAD_GEOMETRY, "follows joint 1");
    tkr_geometry_update_attribute(mesh.geometry, "blendWeights", 0, 1, (float[4]){0});
    ck_assert(!tkr_ok(limb_model_of(mesh.material, mesh.geometry)));
    expect_error(TKR_CODE_BAD_GEOMETRY, "weights of vertex 0 are 0");
}
END_TEST

void add_playing_tests(Suite *suite) {
    TCase *playing = add_gl_case(suite, "playing");
    tcase_add_test(playing, each_copy_loops_at_its_own_time_and_speed);
    tcase_add_test(playing, a_clip_that_is_played_once_holds_its_end);
    tcase_add_test(playing, weights_blend_property_by_property);
    tcase_add_test(playing, a_cross_fade_may_be_asked_for_in_every_frame);
    tcase_add_test(playing, a_masked_clip_covers_only_its_part);
    tcase_add_test(playing, the_whole_state_can_be_copied);
    tcase_add_test(playing, steps_wide_turns_and_curves_are_followed_closely);
    tcase_add_test(playing, mistakes_get_messages);
}
