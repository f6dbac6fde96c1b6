// Destroying and reloading things while they play, and running out of memory.
#include "limb.h"
#include "suite.h"

#include "base/io/file.h"
#include "base/memory.h"
#include "base/message.h"

static void copy_file(const char *from, const char *to) {
    struct file file;
    ck_assert(tkr__file_read(&file, from, "model", FILE_SIZE_LIMIT));
    write_bytes(to, file.bytes, file.size);
    tkr__file_free(&file);
}

START_TEST(a_copy_plays_on_when_its_file_is_loaded_again) {
    const tkr_model_options options = {(tkr_material[]){white_material()}, 1};
    copy_file(ANIMATED "morph.gltf", "a.gltf");
    const struct show show = show_of(tkr_model_load_with("a.gltf", &options));
    pose(show.root, NULL, 0);
    draw_show(&show);
    tkr_destroy(show.model);
    copy_file(ANIMATED "step.gltf", "a.gltf");
    pose(tkr_model_spawn(tkr_model_load_with("a.gltf", &options), show.scene), NULL, 1);
    pass_time(show.scene, 0.5);
    draw_show(&show);
    assert_silhouette(-0.5f, -0.25f, 2.5f, 1.25f);
}
END_TEST

START_TEST(joints_may_be_destroyed_or_taken_away) {
    const struct show show = show_of_limb();
    pose(show.root, "bend", 1);
    tkr_destroy(tkr_animation_find_joint(show.root, "elbow"));
    draw_show(&show);
    assert_silhouette(-1, 0, 0.25f, 1.25f);
    ck_assert(!tkr_ok(tkr_animation_find_joint(show.root, "hand")));
    expect_error(TKR_CODE_BAD_ARGUMENT, "destroyed");

    const tkr_object other = tkr_model_spawn(show.model, show.scene);
    pose(other, "slide", 1);
    const tkr_object shoulder = tkr_animation_find_joint(other, "shoulder");
    tkr_object_reparent(shoulder, (tkr_object){0});
    pass_time(show.scene, 0.5);
    tkr_destroy(other);
    assert_vec3(tkr_object_get_world_position(tkr_object_find(shoulder, "hand")), 1, 2, 0);

    // A new copy takes the room of the old one in the pose texture.
    pose(tkr_model_spawn(show.model, show.scene), "rise", 0);
    tkr_animation_set_time(show.root, 1);
    draw_show(&show);
    assert_silhouette(-1, 0, 0.25f, 3);
}
END_TEST

static void use_everything(tkr_material white, tkr_scene scene) {
    const tkr_model_options options = {&white, 1};
    const tkr_model arm = tkr_model_load_with(ANIMATED "arm.glb", &options);
    tkr_model_load_clips(arm, ANIMATED "arm.glb", "again");
    const tkr_geometry geometry = limb_geometry(3);
    const tkr_model models[] = {arm, tkr_model_load_with(ANIMATED "morph.gltf", &options),
                                limb_model_of(white, geometry)};
    tkr_object roots[3];
    for (int i = 0; i < 3; i++) {
        roots[i] = tkr_model_spawn(models[i], scene);
        tkr_animation_play(roots[i], NULL);
        tkr_object_get_tree_bounds(roots[i]);
        tkr_destroy(models[i]);
    }
    tkr_animation_set_morph(roots[1], "0", 2);
    tkr_animation_set_playbacks(roots[2], &(tkr_playback){"swing", "elbow", .weight = 1}, 1);
    tkr_animation_find_joint(roots[2], "hand");
    tkr_destroy(geometry);
}

START_TEST(any_allocation_may_fail) {
    const tkr_material white = white_material();
    const tkr_camera camera = tkr_camera_orthographic(8, -1, 1);
    bool has_failed = true;
    for (size_t failing = 1; has_failed; failing++) {
        const tkr_scene scene = tkr_scene_new();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        use_everything(white, scene);
        has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        ck_assert(has_failed == (message_count() > 0));
        pass_time(scene, 0.25);
        if (failing % 16 == 0 || !has_failed)
            tkr_draw(scene, camera);
        tkr_destroy(scene);
        discard_messages();
        tkr__forget_messages();
    }
}
END_TEST

void add_lifetime_tests(Suite *suite) {
    TCase *lifetime = add_gl_case(suite, "lifetime");
    tcase_add_test(lifetime, a_copy_plays_on_when_its_file_is_loaded_again);
    tcase_add_test(lifetime, joints_may_be_destroyed_or_taken_away);
    tcase_add_test(lifetime, any_allocation_may_fail);
}
