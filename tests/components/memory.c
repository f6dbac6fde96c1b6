// Fails each allocation in turn. The fixture then finds any memory that was lost.
#include "suite.h"
#include "support/objects.h"

#include "base/memory.h"

enum {
    COUNT = 150
};

static tkr_scene scene;
static tkr_mesh mesh;
static tkr_object objects[COUNT];

// Each piece of work checks what must hold whether or not memory ran out.
static void name_objects(void) {
    for (int i = 0; i < 3; i++) {
        const char *name = i == 1 ? "b" : "a";
        const bool is_named = tkr_object_set_name(objects[i], name);
        ck_assert_str_eq(tkr_object_get_name(objects[i]), is_named ? name : "");
    }
}

static void add_and_remove(void) {
    bool has[10];
    for (uint64_t i = 0; i < 10; i++)
        has[i] = tkr_component_add(objects[i], counter, {i});
    tkr_component_add(objects[2], tag, {"a"});
    has[2] &= !tkr_component_remove(objects[2], counter);
    tkr_remove(scene, objects[3]);
    for (uint64_t i = 0; i < 10; i++) {
        const counter *found = tkr_component_get(objects[i], counter);
        ck_assert(has[i] ? found && found->value == i : !found);
    }
}

static void replace_counters(const tkr_chunk *chunk) {
    tkr_chunk_transforms(chunk)->position.y++;
    tkr_component_add(chunk->objects[0], tag, {"a"});
    tkr_destroy(chunk->objects[0]);
}

static void run_a_system(void) {
    tkr_component_add(objects[0], counter, {0});
    run_over_counters(scene, replace_counters, true, NULL);
    ck_assert_uint_eq(tkr_scene_get_objects(scene, NULL, 0), COUNT - !tkr_ok(objects[0]));
}

static void bind_a_field(void) {
    const bool is_added = tkr_component_add(objects[0], paint, {.level = 2});
    tkr_component_bind(paint, color, "tint");
    tkr_component_add(objects[0], tag, {"a"});
    tkr_component_add(objects[1], paint, {.level = 3});
    ck_assert(!is_added || tkr_component_get(objects[0], paint)->level == 2);
}

static void query(void) {
    for (int i = 0; i < 8; i++) {
        const tkr_hit hit = tkr_scene_pick(scene, (tkr_ray){VEC3(30, 9, 0), VEC3(0, -1, 0)});
        ck_assert_uint_eq(hit.object.id, objects[10].id);
        ck_assert_uint_eq(tkr_scene_find_in_sphere(scene, GLMS_VEC3_ZERO, 299, NULL, 0), 101);
    }
}

static void scatter(void) {
    const tkr_scatter_desc desc = {.surface = objects[0], .count = 3, .spacing = 0.1F};
    const size_t made = tkr_scatter_objects(scene, mesh, &desc, NULL, 0);
    ck_assert_uint_eq(tkr_scene_get_objects(scene, NULL, 0), COUNT + made);
}

static void (*const works[])(void) = {name_objects, add_and_remove, run_a_system,
                                      bind_a_field, query,          scatter};

static void start_afresh(void) {
    reopen((tkr_config){0});
    scene = tkr_scene_new();
    mesh = mesh_showing("vec3 tint;", "vec4(gameObject.tint, 1)");
    tkr_mesh_set_geometry(mesh, tkr_geometry_plane(8));
    for (int i = 0; i < COUNT; i++)
        objects[i] = object_at(scene, mesh, 3 * (float)i, 0, 0);
}

START_TEST(any_allocation_may_fail) {
    for (size_t failing = 1;; failing++) {
        start_afresh();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        works[_i]();
        const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        if (!has_failed) {
            ck_assert_uint_gt(failing, 3);
            return;
        }
        expect_error(TKR_CODE_OUT_OF_MEMORY, "tkr_");
        expect_silence();
    }
}
END_TEST

void add_memory_tests(Suite *suite) {
    tcase_add_loop_test(add_gl_case(suite, "memory"), any_allocation_may_fail, 0, COUNT_OF(works));
}
