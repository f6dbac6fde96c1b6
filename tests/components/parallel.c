// A parallel system leaves the very state that a serial one does, down to the order of the objects.
#include "suite.h"
#include "support/objects.h"

#include "base/hash.h"
#include "components/threads.h"

enum {
    OBJECT_COUNT = 6000
};

static size_t thread_of_chunk[OBJECT_COUNT];

static void churn(const tkr_chunk *chunk) {
    const tkr_object *beacon = chunk->user_data;
    counter *counters = tkr_chunk_column(chunk, counter);
    const motion *motions = tkr_chunk_column(chunk, motion);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    thread_of_chunk[chunk->first] = tkr__thread_number();
    for (size_t i = 0; i < chunk->count; i++) {
        const tkr_object object = chunk->objects[i];
        uint64_t *seed = &counters[i].value;
        const uint32_t choice = random_below(seed, 40);
        if (motions)
            transforms[i].position = glms_vec3_add(transforms[i].position, motions[i].velocity);
        if (choice == 0)
            tkr_destroy(object);
        else if (choice < 8)
            tkr_component_add(object, motion, {random_vector(seed, 1)});
        else if (choice < 12)
            tkr_component_remove(object, motion);
        else if (choice < 15)
            transforms[i].scale.x *= -1;
        else if (choice < 17) // the last to do so wins
            tkr_component_add(*beacon, paint, {.level = (double)random_below(seed, 1000)});
        else if (tkr_ok(*beacon) && tkr_component_has(*beacon, paint))
            *seed += (uint64_t)tkr_component_get(*beacon, paint)->level;
    }
}

static void hash_chunk(const tkr_chunk *chunk) {
    uint64_t *hash = chunk->user_data;
    *hash = tkr__hash(*hash, tkr_chunk_column(chunk, counter), chunk->count * sizeof(counter));
}

static uint64_t simulate(uint64_t seed, bool parallel) {
    reopen((tkr_config){0});
    const tkr_scene scene = tkr_scene_new();
    tkr_object beacon = new_pivot(scene);
    for (uint64_t i = 0; i < OBJECT_COUNT; i++)
        tkr_component_add(new_pivot(scene), counter, {seed * OBJECT_COUNT + i});
    tkr_system_new(scene, &(tkr_system_desc){.run = churn,
                                             .with = {TKR_TYPE(counter)},
                                             .optional = {TKR_TYPE(motion)},
                                             .parallel = parallel,
                                             .user_data = &beacon});
    for (int step = 0; step < 12; step++) {
        tkr_scene_update(scene);
        tkr_object_get_world_position(beacon);
    }

    uint64_t hash = HASH_INITIAL_STATE;
    run_over_counters(scene, hash_chunk, false, &hash);
    static tkr_object objects[OBJECT_COUNT + 1];
    const size_t count = tkr_scene_get_objects(scene, objects, COUNT_OF(objects));
    ck_assert(count > OBJECT_COUNT / 2 && count < OBJECT_COUNT);
    for (size_t i = 0; i < count; i++) {
        const mat4s world = tkr_object_get_world_matrix(objects[i]);
        hash = tkr__hash(hash, world.raw, sizeof world.raw);
    }
    return hash;
}

START_TEST(threads_change_no_result) {
    const uint64_t serial = simulate((uint64_t)_i, false);
    ck_assert_uint_eq(simulate((uint64_t)_i, true), serial);
    size_t highest = 0;
    for (size_t i = 0; i < OBJECT_COUNT; i++)
        highest = thread_of_chunk[i] > highest ? thread_of_chunk[i] : highest;
    ck_assert((highest > 0) == (tkr__thread_limit() > 1));
    ck_assert_uint_ne(simulate((uint64_t)_i + 10, true), serial);
}
END_TEST

static void trespass(const tkr_chunk *chunk) {
    const tkr_object object = chunk->objects[0];
    const tkr_scene *scene = chunk->user_data;
    switch (tkr_chunk_column(chunk, counter)->value) {
    case 0:
        tkr_object_set_position(object, VEC3(1, 0, 0));
        break;
    case 1:
        tkr_object_new(*scene, (tkr_mesh){0});
        break;
    case 2:
        tkr_set(object, "tint", 1, 0, 0);
        break;
    case 3:
        tkr_object_get_world_position(object);
        break;
    case 4:
        (void)tkr_component_get(object, counter);
        break;
    case 5:
        tkr_close();
        break;
    case 6:
        tkr_component_add((tkr_object){0}, tag, {"no"});
        break;
    case 7:
        tkr_destroy((tkr_object){object.id + (UINT64_C(1) << 50)});
        break;
    default:
        tkr_chunk_column(chunk, tag)[chunk->count - 1].letters[2] = 'x';
    }
}

static const struct {
    tkr_code code;
    const char *text;
} complaints[] = {
    {TKR_CODE_WRONG_STATE, "tkr_object_set_position cannot be called from a parallel system"},
    {TKR_CODE_WRONG_STATE, "tkr_object_new cannot"},
    {TKR_CODE_WRONG_STATE, "tkr_set cannot"},
    {TKR_CODE_WRONG_STATE, "tkr_object_get_world_position cannot"},
    {TKR_CODE_WRONG_STATE, "other threads"},
    {TKR_CODE_WRONG_STATE, "tkr_close cannot"},
    {TKR_CODE_EMPTY_HANDLE, "tkr_component_add"},
    {TKR_CODE_STALE_HANDLE, "tkr_destroy"},
    {TKR_CODE_BAD_COMPONENT, "TKR_TYPE(tag)"},
};

START_TEST(what_is_unsafe_is_refused_once) {
    tkr_scene scene = tkr_scene_new();
    const tkr_mesh mesh = mesh_showing("vec3 tint;", "vec4(gameObject.tint, 1)");
    static tkr_object objects[OBJECT_COUNT];
    for (size_t i = 0; i < OBJECT_COUNT; i++) {
        objects[i] = tkr_object_new(scene, mesh);
        tkr_set(objects[i], "tint", 0, 0, 1);
        tkr_component_add(objects[i], counter, {(uint64_t)_i});
    }
    run_over_counters(scene, trespass, true, &scene);
    expect_error(complaints[_i].code, "parallel.c", complaints[_i].text);
    ck_assert_uint_eq(tkr_scene_get_objects(scene, NULL, 0), OBJECT_COUNT);
    assert_near(tkr_object_get_position(objects[0]), 0, 0, 0);
    assert_near(tkr_get_vec3(objects[0], "tint"), 0, 0, 1);
}
END_TEST

void add_parallel_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "parallel");
    tcase_add_loop_test(tests, threads_change_no_result, 0, 2);
    tcase_add_loop_test(tests, what_is_unsafe_is_refused_once, 0, COUNT_OF(complaints));
}
