// The transforms and parents of objects.
#include "suite.h"
#include "support/drawn.h"

static tkr_object pivot_at(tkr_scene scene, float x, float y, float z) {
    return object_at(scene, (tkr_mesh){0}, x, y, z);
}

static vec3s in_world(tkr_object object, float x, float y, float z) {
    return glms_mat4_mulv3(tkr_object_get_world_matrix(object), (vec3s){{x, y, z}}, 1);
}

START_TEST(the_courses_transform_reaches_the_shader_in_either_convention) {
    reopen((tkr_config){.row_vectors = _i});
#define OBJECT "uniform struct { mat4 modelMatrix, modelMatrixInverse; vec3 position; } gameObject;"
    tkr_mesh mesh = filling_mesh(
        _i ? FRAGMENT(OBJECT, "(vec4(1, 2, 3, 1) * gameObject.modelMatrix - vec4(13, 5, 17, 0))")
           : FRAGMENT(OBJECT, "(gameObject.modelMatrix * vec4(1, 2, 3, 1) - vec4(13, 5, 17, 0))"));
    tkr_object object = object_at(tkr_scene_new(), mesh, 5, 6, 7);
    tkr_object_set_scale(object, (vec3s){{2, 3, 4}});
    tkr_object_set_euler(object, 0.3F, 0.5F, 0.7F);
    assert_vec3(in_world(object, 1, 2, 3), 13.8424F, 5.7959F, 17.2845F);
    assert_drawn(object, 215, 203, 73, 255);
    assert_vec3(tkr_get_vec3(object, "position"), 5, 6, 7);
    assert_vec3(glms_mat4_mulv3(tkr_get_mat4(object, "modelMatrixInverse"),
                                (vec3s){{13.8424F, 5.7959F, 17.2845F}}, 1),
                1, 2, 3);
}
END_TEST

START_TEST(children_follow_their_parents) {
    tkr_scene scene = tkr_scene_new();
    tkr_object child = pivot_at(scene, 1, 0, 0);
    tkr_object parent = pivot_at(scene, 0, 5, 0);
    ck_assert(tkr_object_set_parent(child, parent));
    tkr_object_rotate(parent, GLM_PI_2f, GLMS_YUP);
    tkr_object_set_scale(parent, (vec3s){{2, 2, 2}});
    assert_vec3(tkr_object_get_world_position(child), 0, 5, -2);
    ck_assert(!tkr_object_set_parent(parent, child));
    expect_error(TKR_CODE_CYCLE, "tkr_object_set_parent");

    tkr_object other = pivot_at(scene, 3, 0, 0);
    tkr_object_set_euler(other, 1, 2, 3);
    ck_assert(tkr_object_reparent(child, other));
    assert_vec3(in_world(child, 1, 0, 0), 0, 5, -4);
    tkr_object children[2];
    ck_assert_uint_eq(tkr_object_get_children(other, children, 2), 1);
    ck_assert_uint_eq(children[0].id, child.id);

    tkr_object_look_at(child, (vec3s){{10, 5, -2}});
    assert_vec3(in_world(child, 0, 0, -1), 2, 5, -2);
}
END_TEST

START_TEST(a_long_chain_of_parents_needs_no_deep_stack) {
    tkr_scene scene = tkr_scene_new();
    const tkr_object root = pivot_at(scene, 0, 0, 0);
    tkr_object last = root;
    for (int i = 0; i < 100000; i++) {
        const tkr_object next = pivot_at(scene, 1, 0, 0);
        tkr_object_set_parent(next, last);
        last = next;
    }
    assert_vec3(tkr_object_get_world_position(last), 100000, 0, 0);
    tkr_destroy(root);
    ck_assert(!tkr_ok(last));
    ck_assert_uint_eq(tkr_scene_get_objects(scene, NULL, 0), 0);
}
END_TEST

START_TEST(numbers_that_are_not_finite_are_refused) {
    tkr_object object = pivot_at(tkr_scene_new(), 1, 2, 3);
    for (int axis = 0; axis < 3; axis++) {
        vec3s position = {{FLT_MAX, FLT_MAX, -FLT_MAX}};
        position.raw[axis] = axis ? -INFINITY : NAN;
        tkr_object_set_position(object, position);
    }
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_object_set_position", "not finite");
    tkr_object_set_rotation(object, (versors){{0, 0, 0, 0}});
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_object_set_rotation", "zero");
    assert_vec3(in_world(object, 1, 0, 0), 2, 2, 3);
}
END_TEST

START_TEST(hiding_passes_down_but_not_to_a_draw_of_the_object) {
    tkr_scene scene = tkr_scene_new();
    tkr_object parent = pivot_at(scene, 0, 0, 0);
    tkr_object child = tkr_object_new(scene, filling_mesh(FRAGMENT("", "vec4(1)")));
    tkr_object_set_visible(parent, false);
    tkr_object_set_parent(child, parent);
    assert_drawn(scene, 0, 0, 0, 255);
    assert_drawn(child, 255, 255, 255, 255);
    tkr_object_set_visible(parent, true);
    assert_drawn(scene, 255, 255, 255, 255);
    tkr_remove(scene, child);
    assert_drawn(scene, 0, 0, 0, 255);
    ck_assert(tkr_ok(child) && !tkr_ok(tkr_object_get_scene(child)));
}
END_TEST

struct brood {
    tkr_object victim;
    int updates;
};

static void breed(tkr_object object, float time_step, void *user_data) {
    (void)time_step;
    struct brood *brood = user_data;
    brood->updates++;
    for (int i = 0; i < 100; i++) {
        const tkr_object young = pivot_at(tkr_object_get_scene(object), 0, 0, 0);
        tkr_object_set_user_data(young, brood);
        tkr_object_on_update(young, breed);
    }
    tkr_destroy(brood->victim);
    tkr_destroy(object);
}

START_TEST(an_update_may_spawn_and_destroy) {
    tkr_scene scene = tkr_scene_new();
    const tkr_object objects[] = {pivot_at(scene, 0, 0, 0), pivot_at(scene, 0, 0, 0)};
    struct brood brood = {objects[1], 0};
    for (int i = 0; i < 2; i++) {
        tkr_object_set_user_data(objects[i], &brood);
        tkr_object_on_update(objects[i], breed);
    }
    tkr_scene_update(scene);
    ck_assert_int_eq(brood.updates, 1);
    brood.victim = (tkr_object){0};
    tkr_scene_update(scene);
    ck_assert_int_eq(brood.updates, 101);
    ck_assert_uint_eq(tkr_scene_get_objects(scene, NULL, 0), 10000);
}
END_TEST

void add_object_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "objects");
    tcase_add_loop_test(tests, the_courses_transform_reaches_the_shader_in_either_convention, 0, 2);
    tcase_add_test(tests, children_follow_their_parents);
    tcase_add_test(tests, a_long_chain_of_parents_needs_no_deep_stack);
    tcase_add_test(tests, numbers_that_are_not_finite_are_refused);
    tcase_add_test(tests, hiding_passes_down_but_not_to_a_draw_of_the_object);
    tcase_add_test(tests, an_update_may_spawn_and_destroy);
}
