// Component storage, against a plain array that does the same.
#include "suite.h"
#include "support/objects.h"

#include <stdio.h>

typedef struct {
    _Alignas(128) uint32_t number;
} aligned;
TKR_COMPONENT(aligned);

enum {
    SLOT_COUNT = 700,
    COUNTER = 1,
    ALIGNED = 2,
    TAG = 4,
};

static struct slot_model {
    tkr_object object;
    int scene;
    unsigned types;
    uint64_t counter;
    uint32_t aligned;
    unsigned visits;
} slots[SLOT_COUNT];

static void change_slot(struct slot_model *slot, const tkr_scene scenes[2], uint64_t *seed) {
    const uint32_t number = random_below(seed, 1 << 30);
    if (!slot->object.id) {
        *slot = (struct slot_model){new_pivot(scenes[number % 2]), (int)(number % 2)};
        tkr_object_set_user_data(slot->object, slot);
        return;
    }
    const unsigned type = 1U << random_below(seed, 3);
    tkr_component_type *types[] = {
        [COUNTER] = TKR_TYPE(counter), [ALIGNED] = TKR_TYPE(aligned), [TAG] = TKR_TYPE(tag)};
    const uint32_t choice = random_below(seed, 12);
    if (choice == 0) {
        tkr_destroy(slot->object);
        *slot = (struct slot_model){0};
    } else if (choice == 1) {
        slot->scene = !slot->scene;
        tkr_add(scenes[slot->scene], slot->object);
    } else if (choice < 5) {
        tkr_component_remove_(TKR_HERE, slot->object, types[type]);
        slot->types &= ~type;
    } else {
        slot->types |= type;
        if (type == COUNTER)
            tkr_component_add(slot->object, counter, {slot->counter = number});
        else if (type == ALIGNED)
            tkr_component_add(slot->object, aligned, {slot->aligned = number});
        else
            tkr_component_add(slot->object, tag, {"ab"});
    }
}

static bool slot_agrees(const struct slot_model *slot) {
    const counter *count = tkr_component_get(slot->object, counter);
    const aligned *wide = tkr_component_get(slot->object, aligned);
    const tag *label = tkr_component_get(slot->object, tag);
    const unsigned types = (count ? COUNTER : 0) | (wide ? ALIGNED : 0) | (label ? TAG : 0);
    return types == slot->types && tkr_component_has(slot->object, tag) == (label != NULL) &&
           (!count || count->value == slot->counter) &&
           (!wide || (wide->number == slot->aligned && (uintptr_t)wide % 128 == 0)) &&
           (!label || strcmp(label->letters, "ab") == 0);
}

static void visit(const tkr_chunk *chunk) {
    counter *counters = tkr_chunk_column(chunk, counter);
    const aligned *wide = tkr_chunk_column(chunk, aligned);
    for (size_t i = 0; i < chunk->count; i++) {
        struct slot_model *slot = tkr_object_get_user_data(chunk->objects[i]);
        slot->visits++;
        counters[i].value += wide ? wide[i].number : 1;
    }
}

static void check_slots(const tkr_scene scenes[2], tkr_system system) {
    tkr_system_run(system, 0);
    size_t counters[2] = {0};
    for (struct slot_model *slot = slots; slot < slots + SLOT_COUNT; slot++) {
        const bool is_swept = slot->scene == 0 && (slot->types & (COUNTER | TAG)) == COUNTER;
        if (is_swept)
            slot->counter += slot->types & ALIGNED ? slot->aligned : 1;
        if (slot->visits != is_swept || (slot->object.id && !slot_agrees(slot)))
            ck_abort_msg("slot %td differs", slot - slots);
        slot->visits = 0;
        counters[slot->scene] += slot->types & COUNTER;
    }
    ck_assert_uint_eq(tkr_component_count(scenes[0], counter), counters[0]);
    ck_assert_uint_eq(tkr_component_count(scenes[1], counter), counters[1]);
}

struct changing {
    const tkr_scene *scenes;
    uint64_t *seed;
};

static void make_changes(const struct changing *changing) {
    for (int i = 0; i < 400; i++)
        change_slot(&slots[random_below(changing->seed, SLOT_COUNT)], changing->scenes,
                    changing->seed);
}

static void change_from_system(const tkr_chunk *chunk) {
    make_changes(chunk->user_data);
}

START_TEST(storage_agrees_with_a_plain_array) {
    uint64_t seed = (uint64_t)_i;
    memset(slots, 0, sizeof slots);
    const tkr_scene scenes[] = {tkr_scene_new(), tkr_scene_new()};
    const tkr_system system =
        tkr_system_new(scenes[0], &(tkr_system_desc){.run = visit,
                                                     .with = {TKR_TYPE(counter)},
                                                     .without = {TKR_TYPE(tag)},
                                                     .optional = {TKR_TYPE(aligned)}});
    const tkr_scene backstage = tkr_scene_new();
    tkr_component_add(new_pivot(backstage), counter, {0});
    struct changing changing = {scenes, &seed};
    for (int round = 0; round < 60; round++) {
        if (round % 2)
            run_over_counters(backstage, change_from_system, false, &changing);
        else
            make_changes(&changing);
        check_slots(scenes, system);
    }
}
END_TEST

START_TEST(a_value_may_come_from_another_object) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object first = new_pivot(scene);
    tkr_component_add(first, counter, {7});
    for (int i = 0; i < 100; i++) {
        const tkr_object next = new_pivot(scene);
        tkr_component_add(next, counter, *tkr_component_get(first, counter));
        ck_assert_uint_eq(tkr_component_get(next, counter)->value, 7);
    }
    ck_assert(tkr_component_remove(first, counter));
    ck_assert(!tkr_component_remove(first, counter));
}
END_TEST

START_TEST(components_outlast_a_scene_only_if_their_object_does) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object stays = new_pivot(scene);
    const tkr_object child = new_pivot(scene);
    tkr_object_set_parent(child, stays);
    tkr_component_add(child, counter, {3});
    tkr_component_add(new_pivot(scene), counter, {4});
    tkr_remove(scene, stays);
    ck_assert_uint_eq(tkr_component_count(scene, counter), 1);
    tkr_destroy(scene);
    ck_assert_uint_eq(tkr_component_get(child, counter)->value, 3);
    ck_assert(!tkr_component_has(new_pivot(tkr_scene_new()), counter));
}
END_TEST

START_TEST(types_are_found_again_after_a_close) {
    tkr_object object = new_pivot(tkr_scene_new());
    tkr_component_add(object, counter, {1});
    reopen((tkr_config){0});
    ck_assert_ptr_null(tkr_component_get(object, counter));
    expect_error(TKR_CODE_STALE_HANDLE, "components.c", "tkr_component_get");
    object = new_pivot(tkr_scene_new());
    tkr_component_add(object, tag, {"x"});
    ck_assert(!tkr_component_has(object, counter));
    tkr_component_add(object, counter, {2});
    ck_assert_str_eq(tkr_component_get(object, tag)->letters, "x");
}
END_TEST

START_TEST(two_types_of_one_name_are_told_apart) {
    const tkr_object object = new_pivot(tkr_scene_new());
    tkr_component_add(object, counter, {1});
    tkr_component_type other = {"counter", 64, 4};
    ck_assert_ptr_null(tkr_component_get_(TKR_HERE, object, &other));
    expect_error(TKR_CODE_BAD_COMPONENT, "\"counter\"", "8 bytes", "64");
    ck_assert(!tkr_component_has_(TKR_HERE, object, NULL));
    expect_error(TKR_CODE_BAD_ARGUMENT, "TKR_COMPONENT");
}
END_TEST

START_TEST(one_object_can_have_every_type_there_may_be) {
    const tkr_object object = new_pivot(tkr_scene_new());
    static char names[256][16];
    static tkr_component_type types[256];
    for (int i = 0; i < 256; i++) {
        snprintf(names[i], sizeof names[i], "t%d", i);
        types[i] = (tkr_component_type){names[i], sizeof i, _Alignof(int)};
        ck_assert(tkr_component_add_(TKR_HERE, object, &types[i], &i) == (i < 255));
    }
    expect_error(TKR_CODE_LIMIT, "t255");
    for (int i = 0; i < 255; i++)
        ck_assert_int_eq(*(int *)tkr_component_get_(TKR_HERE, object, &types[i]), i);
}
END_TEST

void add_component_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "components");
    tcase_add_loop_test(tests, storage_agrees_with_a_plain_array, 0, 3);
    tcase_add_test(tests, a_value_may_come_from_another_object);
    tcase_add_test(tests, components_outlast_a_scene_only_if_their_object_does);
    tcase_add_test(tests, types_are_found_again_after_a_close);
    tcase_add_test(tests, two_types_of_one_name_are_told_apart);
    tcase_add_test(tests, one_object_can_have_every_type_there_may_be);
}
