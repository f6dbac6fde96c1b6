// Reading world matrices between draws, which composes only the object and its ancestors.
#include "suite.h"

enum {
    COUNT = 40
};

// The objects are only ever moved, so their positions add up.
static float expected_x(tkr_object object) {
    float x = 0;
    for (; object.id; object = tkr_object_get_parent(object))
        x += tkr_object_get_position(object).x;
    return x;
}

static void step_right(const tkr_chunk *chunk) {
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++)
        transforms[i].position.x += 1;
}

typedef struct {
    int unused;
} Walker;
TKR_COMPONENT(Walker);

START_TEST(reads_are_right_after_any_changes) {
    uint64_t random = 1;
    const tkr_scene scene = tkr_scene_new();
    tkr_system_new(scene, &(tkr_system_desc){.with = {TKR_TYPE(Walker)}, .run = step_right});
    tkr_object objects[COUNT] = {0};
    for (int step = 0; step < 20000; step++) {
        const uint32_t index = random_below(&random, COUNT);
        const tkr_object other = objects[random_below(&random, index + 1)];
        if (!tkr_ok(objects[index])) {
            objects[index] = tkr_object_new(scene, (tkr_mesh){0});
            if (index % 4 == 0)
                tkr_component_add(objects[index], Walker, {0});
        }
        const tkr_object object = objects[index];
        const uint32_t choice = random_below(&random, 100);
        if (choice < 20)
            tkr_object_set_position(object, (vec3s){{(float)random_below(&random, 9), 0, 0}});
        else if (choice < 35 && tkr_ok(other) && other.id != object.id)
            tkr_object_set_parent(object, other);
        else if (choice == 35)
            tkr_destroy(object);
        else if (choice == 36)
            tkr_draw(scene);
        else if (choice < 40)
            tkr_scene_update(scene);
        else if (tkr_object_get_world_position(object).x != expected_x(object))
            ck_abort_msg("step %d reads a wrong position", step);
    }
}
END_TEST

START_TEST(a_read_leaves_the_draw_its_work) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_camera camera = front_camera();
    const tkr_object root = object_at(scene, (tkr_mesh){0}, 500, 0, 0);
    tkr_object children[COUNT];
    add_row(scene, color_mesh(color_program(), RED, OPAQUE), children, COUNT);
    for (int i = 0; i < COUNT; i++)
        tkr_object_set_parent(children[i], root);
    ck_assert_uint_eq(draw_frame(scene, camera).draw_calls, 0);
    tkr_object_set_position(root, (vec3s){{-3, 0, 0}});
    ck_assert_float_eq(tkr_object_get_world_position(children[1]).x, 0);
    ck_assert_uint_eq(draw_frame(scene, camera).transforms_updated, COUNT + 1);
    assert_center(255, 0, 0, 255);
}
END_TEST

void add_world_read_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "world_reads");
    tcase_add_test(tests, reads_are_right_after_any_changes);
    tcase_add_test(tests, a_read_leaves_the_draw_its_work);
}
