// Entering and leaving triggers.
#include "hull.h"
#include "suite.h"

static const tkr_collider_desc zone = {TKR_COLLIDER_BOX, .is_trigger = true};

#define assert_no_event(scene) ck_assert(!tkr_scene_poll_trigger(scene, &(tkr_trigger_event){0}))

static bool is_only_event(tkr_scene scene, tkr_object trigger, tkr_object object,
                          bool has_entered) {
    tkr_trigger_event event;
    return tkr_scene_poll_trigger(scene, &event) && event.trigger.id == trigger.id &&
           event.object.id == object.id && event.has_entered == has_entered &&
           !tkr_scene_poll_trigger(scene, &event);
}

START_TEST(every_way_of_leaving_is_reported_once) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_scene other_scene = tkr_scene_new();
    assert_no_event(scene);
    for (int way = 0; way < 8; way++) {
        const tkr_object trigger = solid_at(scene, GLMS_VEC3_ZERO, &zone);
        const tkr_object parent = object_at(scene, (tkr_mesh){0}, 5, 0, 0);
        const tkr_object ball = ball_at(scene, GLMS_VEC3_ZERO, 0.5F);
        tkr_object_set_parent(ball, parent);
        assert_no_event(scene);
        tkr_object_set_position(parent, VEC3(1.4F, 0, 0));
        ck_assert(is_only_event(scene, trigger, ball, true));
        ck_assert(count_contacts(trigger) == 1 && count_contacts(ball) == 0);
        ck_assert_uint_eq(tkr_scene_find_contacts(scene, NULL, 0), 0);
        tkr_object_set_collider(ball, COLLIDER(TKR_COLLIDER_CAPSULE));
        assert_no_event(scene);

        if (way == 0)
            tkr_object_set_position(parent, VEC3(3, 0, 0));
        else if (way <= 2)
            tkr_destroy(way == 1 ? parent : trigger);
        else if (way == 3)
            tkr_remove(scene, parent);
        else if (way == 4)
            tkr_add(other_scene, parent);
        else if (way <= 6)
            tkr_object_set_collider(way == 5 ? ball : trigger, NULL);
        else
            tkr_object_set_collider(ball, COLLIDER(TKR_COLLIDER_BOX, .ignored_layers = 1));
        new_pivot(scene); // may take the row of a destroyed object
        ck_assert_msg(is_only_event(scene, trigger, ball, false), "way %d", way);
        assert_no_event(scene);
        if (way == 4)
            ck_assert_uint_eq(count_contacts(ball_at(other_scene, GLMS_XUP, 1)), 1);
        tkr_destroy(way == 2 ? parent : trigger);
        if (way != 1 && way != 2)
            tkr_destroy(parent);
    }
}
END_TEST

START_TEST(a_coin_is_collected_once) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object coin = solid_at(scene, GLMS_VEC3_ZERO, &zone);
    const tkr_object first = ball_at(scene, VEC3(1, 0, 0), 0.5F);
    ball_at(scene, VEC3(-1, 0, 0), 0.5F);
    tkr_trigger_event event;
    ck_assert(tkr_scene_poll_trigger(scene, &event) && event.object.id == first.id);
    tkr_destroy(event.trigger);
    assert_no_event(scene);
    ck_assert(is_only_event(scene, coin, first, false));
    assert_no_event(scene);

    // Two triggers each report the other.
    const tkr_object a = solid_at(scene, VEC3(0, 9, 0), &zone);
    const tkr_object b = solid_at(scene, VEC3(1, 9, 0), &zone);
    ck_assert(tkr_scene_poll_trigger(scene, &event) && event.trigger.id == a.id);
    ck_assert(is_only_event(scene, b, a, true));
}
END_TEST

START_TEST(a_fast_move_enters_what_it_crosses) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object line = solid_at(scene, GLMS_VEC3_ZERO, &zone);
    tkr_object_set_scale(line, VEC3(0.01F, 1, 1));
    solid_at(scene, VEC3(0, 3, 0), &zone);
    const tkr_object ball = ball_at(scene, VEC3(-50, 0, 0), 0.1F);
    for (int i = 0; i < 101; i++)
        tkr_object_slide(ball, VEC3(i % 2 ? -100 : 100, 0, 0));
    assert_near(tkr_object_get_position(ball), 50, 0, 0);
    ck_assert(is_only_event(scene, line, ball, true));
    ck_assert(is_only_event(scene, line, ball, false));
    assert_no_event(scene);
}
END_TEST

void add_trigger_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "triggers");
    tcase_add_test(tests, every_way_of_leaving_is_reported_once);
    tcase_add_test(tests, a_coin_is_collected_once);
    tcase_add_test(tests, a_fast_move_enters_what_it_crosses);
}
