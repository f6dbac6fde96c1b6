// The order of systems, their transforms, and what waits until they end.
#include "suite.h"
#include "support/objects.h"

static tkr_scene scene;
static char trail[16];

static tkr_object counted(uint64_t value) {
    if (!tkr_ok(scene)) {
        scene = tkr_scene_new();
        memset(trail, 0, sizeof trail);
    }
    const tkr_object object = new_pivot(scene);
    tkr_component_add(object, counter, {value});
    return object;
}

static void leave_letter(const tkr_chunk *chunk) {
    trail[strlen(trail)] = *(const char *)chunk->user_data;
}

static void leave_u(tkr_object object, float time_step, void *user_data) {
    (void)object;
    (void)time_step;
    (void)user_data;
    trail[strlen(trail)] = 'u';
}

static tkr_system lettered(char *letter, int order) {
    return tkr_system_new(scene, &(tkr_system_desc){.run = leave_letter,
                                                    .with = {TKR_TYPE(counter)},
                                                    .order = order,
                                                    .user_data = letter});
}

START_TEST(systems_run_by_order_and_then_by_age) {
    tkr_object_on_update(counted(0), leave_u);
    lettered("c", 5);
    const tkr_system second = lettered("b", 0);
    lettered("d", 5);
    const tkr_system first = lettered("a", -1);
    tkr_scene_update(scene);
    tkr_scene_update(tkr_scene_new());
    tkr_system_set_enabled(second, false);
    tkr_destroy(first);
    tkr_scene_update(scene);
    tkr_system_run(second, 0);
    ck_assert_str_eq(trail, "uabcducdb");
    tkr_destroy(scene);
    ck_assert(!tkr_ok(second));
}
END_TEST

static void move(const tkr_chunk *chunk) {
    const counter *counters = tkr_chunk_column(chunk, counter);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        if (counters[i].value == 1)
            transforms[i].position.x += 4 * chunk->time_step;
        if (counters[i].value == 2)
            transforms[i].scale.x = -1;
        if (counters[i].value == 3)
            transforms[i].position.y = NAN;
    }
}

START_TEST(only_the_transforms_that_changed_are_composed) {
    const tkr_object mover = counted(1);
    const tkr_object child = counted(0);
    const tkr_object mirrored = counted(2);
    counted(0);
    tkr_object_set_parent(child, mover);
    tkr_add(child, color_mesh(color_program(), RED, OPAQUE));
    tkr_add(mirrored, color_mesh(color_program(), GREEN, (tkr_pipeline){.cull = TKR_CULL_BACK}));
    const tkr_camera camera = front_camera();
    tkr_draw(scene, camera);
    run_over_counters(scene, move, _i, NULL);
    tkr_frame();
    tkr_draw(scene, camera);
    ck_assert_uint_eq(tkr_get_stats().transforms_updated, 3);
    assert_pixel(48, 32, 255, 0, 0, 255);
    assert_center(0, 255, 0, 255);
}
END_TEST

START_TEST(a_bad_transform_is_refused_alone) {
    const tkr_object bad = counted(3);
    const tkr_object good = counted(1);
    run_over_counters(scene, move, _i, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "systems.c", "not finite");
    assert_near(tkr_object_get_world_position(bad), 0, 0, 0);
    assert_near(tkr_object_get_world_position(good), 4, 0, 0);
}
END_TEST

static void use_a_setter_too(const tkr_chunk *chunk) {
    tkr_chunk_transforms(chunk)[0].position.x = 1;
    tkr_object_set_position(chunk->objects[1], VEC3(0, 2, 0));
}

START_TEST(a_setter_is_not_undone_by_the_column) {
    const tkr_object objects[] = {counted(0), counted(0)};
    run_over_counters(scene, use_a_setter_too, false, NULL);
    assert_near(tkr_object_get_position(objects[0]), 1, 0, 0);
    assert_near(tkr_object_get_position(objects[1]), 0, 2, 0);
}
END_TEST

static void split(const tkr_chunk *chunk) {
    const counter *counters = tkr_chunk_column(chunk, counter);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        for (int half = 0; half < 2; half++) {
            const tkr_object piece = counted(counters[i].value + 1);
            if (!tkr_ok(piece) || tkr_component_has(piece, counter))
                ck_abort();
        }
        transforms[i].position.x = 1;
        tkr_destroy(chunk->objects[i]);
        tkr_destroy(chunk->objects[i]);
        tkr_component_add(chunk->objects[i], tag, {"no"});
        if (!tkr_ok(chunk->objects[i]))
            ck_abort();
    }
}

START_TEST(spawning_and_destroying_wait_for_the_end) {
    counted(0);
    for (int round = 0; round < 10; round++)
        run_over_counters(scene, split, false, NULL);
    static tkr_object objects[1024];
    ck_assert_uint_eq(tkr_scene_get_objects(scene, objects, COUNT_OF(objects)), 1024);
    ck_assert_uint_eq(tkr_component_count(scene, tag), 0);
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        ck_assert_uint_eq(tkr_component_get(objects[i], counter)->value, 10);
}
END_TEST

static void end_it_all(const tkr_chunk *chunk) {
    tkr_destroy(scene);
    tkr_chunk_column(chunk, counter)[0].value++;
    tkr_chunk_transforms(chunk)[0].position.x++;
}

START_TEST(a_system_may_destroy_its_scene) {
    counted(0);
    tkr_system_new(scene, &(tkr_system_desc){.run = end_it_all, .with = {TKR_TYPE(counter)}});
    lettered("x", 1);
    tkr_scene_update(scene);
    ck_assert(!tkr_ok(scene));
    ck_assert_str_eq(trail, "");
}
END_TEST

static void misbehave(const tkr_chunk *chunk) {
    tkr_scene_update(scene);
    expect_error(TKR_CODE_WRONG_STATE, "tkr_scene_update", "from a system");
    tkr_system_run(lettered("x", 0), 0);
    expect_error(TKR_CODE_WRONG_STATE, "tkr_system_run");
    tkr_component_bind(paint, color, "tint");
    expect_error(TKR_CODE_WRONG_STATE, "tkr_component_bind");
    ck_assert_int_ne(tkr_close(), 0);
    expect_error(TKR_CODE_WRONG_STATE, "tkr_close");
    paint *unlisted = tkr_chunk_column(chunk, paint);
    expect_error(TKR_CODE_BAD_COMPONENT, "TKR_TYPE(paint)");
    ck_assert(unlisted[chunk->count - 1].level++ == 0);
    const tkr_chunk copy = *chunk;
    ck_assert_ptr_null(tkr_chunk_transforms(&copy));
    expect_error(TKR_CODE_BAD_ARGUMENT, "copy");
}

START_TEST(mistakes_inside_a_system_are_reported) {
    counted(0);
    counted(0);
    run_over_counters(scene, misbehave, false, NULL);
    ck_assert(tkr_ok(scene));
}
END_TEST

START_TEST(a_bad_descriptor_gives_one_message) {
    counted(0);
    tkr_system_run(tkr_system_new(scene, NULL), 0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
    tkr_system_new(scene, &(tkr_system_desc){.run = move});
    expect_error(TKR_CODE_BAD_ARGUMENT, "no component type");
    tkr_system_new(scene, &(tkr_system_desc){move, {TKR_TYPE(tag)}, {TKR_TYPE(tag)}});
    expect_error(TKR_CODE_BAD_ARGUMENT, "\"tag\"", "without");
    tkr_system_run((tkr_system){0}, 0);
    expect_error(TKR_CODE_EMPTY_HANDLE, "tkr_system_run", "system handle");
}
END_TEST

void add_system_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "systems");
    tcase_add_test(tests, systems_run_by_order_and_then_by_age);
    tcase_add_loop_test(tests, only_the_transforms_that_changed_are_composed, 0, 2);
    tcase_add_loop_test(tests, a_bad_transform_is_refused_alone, 0, 2);
    tcase_add_test(tests, a_setter_is_not_undone_by_the_column);
    tcase_add_test(tests, spawning_and_destroying_wait_for_the_end);
    tcase_add_test(tests, a_system_may_destroy_its_scene);
    tcase_add_test(tests, mistakes_inside_a_system_are_reported);
    tcase_add_test(tests, a_bad_descriptor_gives_one_message);
}
