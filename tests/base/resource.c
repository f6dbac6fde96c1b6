// Handles and the reference-counted things behind them.
#include "suite.h"

#include "base/array.h"
#include "base/call.h"
#include "base/resource.h"

struct thing {
    struct resource resource;
    struct resource *used;
};

static size_t freed;

static void free_thing(struct resource *resource) {
    struct thing *thing = CONTAINER_OF(resource, struct thing, resource);
    tkr__release(thing->used);
    tkr__free(thing);
    freed++;
}

static const struct resource_class texture_class = {.kind = KIND_TEXTURE, .free = free_thing};
static const struct resource_class mesh_class = {.kind = KIND_MESH, .free = free_thing};

// Takes over the caller's reference to `used`.
static struct resource *new_thing(const struct resource_class *class, struct resource *used) {
    struct thing *thing = NEW(struct thing);
    tkr__resource_init(&thing->resource, class);
    thing->used = used;
    return &thing->resource;
}

static tkr_id new_handle(const struct resource_class *class) {
    return tkr__publish(new_thing(class, NULL));
}

START_TEST(an_id_gives_back_its_parts) {
    const tkr_id first = tkr__id_new(KIND_OTHER, ID_INDEX_LIMIT - 1);
    const tkr_id second = tkr__id_new(KIND_PROVIDER, 0);
    ck_assert_int_eq(tkr__id_kind(first), KIND_OTHER);
    ck_assert_uint_eq(tkr__id_index(first), ID_INDEX_LIMIT - 1);
    ck_assert_uint_eq(tkr__id_serial(second), tkr__id_serial(first) + 1);

    const tkr_id changed = tkr__id_with_kind(first, KIND_MESH);
    ck_assert_int_eq(tkr__id_kind(changed), KIND_MESH);
    ck_assert_uint_eq(tkr__id_with_kind(changed, KIND_OTHER), first);
}
END_TEST

START_TEST(each_kind_of_bad_handle_has_its_own_message) {
    const tkr_id texture = new_handle(&texture_class);
    ck_assert_ptr_null(tkr__resolve(0, KIND_TEXTURE));
    expect_error(TKR_CODE_EMPTY_HANDLE, "texture");
    ck_assert_ptr_null(tkr__resolve(texture, KIND_MESH));
    expect_error(TKR_CODE_BAD_ARGUMENT, "texture", "mesh");
    ck_assert_ptr_null(tkr__resolve(FAILED_ID, KIND_TEXTURE));
    ck_assert_uint_eq(message_count(), 0);

    tkr__call.site = "main.c:8";
    tkr__retire(tkr__resolve(texture, KIND_NONE));
    tkr__call.site = "main.c:9";
    ck_assert_ptr_null(tkr__resolve(texture, KIND_TEXTURE));
    expect_error(TKR_CODE_STALE_HANDLE, "main.c:9:", "destroyed at main.c:8");
    ck_assert_ptr_null(tkr__resolve(UINT64_MAX, KIND_NONE));
    expect_error(TKR_CODE_STALE_HANDLE);
}
END_TEST

START_TEST(a_used_resource_outlives_its_handle) {
    struct resource *texture = new_thing(&texture_class, NULL);
    const tkr_id texture_id = tkr__publish(texture);
    tkr__retain(texture);
    const tkr_id mesh = tkr__publish(new_thing(&mesh_class, texture));

    tkr__retire(texture);
    ck_assert_ptr_null(tkr__peek(texture_id));
    ck_assert_uint_eq(freed, 0);
    tkr__retire(tkr__peek(mesh));
    ck_assert_uint_eq(freed, 2);
}
END_TEST

START_TEST(a_long_chain_is_freed_without_recursion) {
    const size_t length = 300000;
    struct resource *head = NULL;
    for (size_t i = 0; i < length; i++)
        head = new_thing(&mesh_class, head);
    tkr__release(head);
    ck_assert_uint_eq(freed, length);
}
END_TEST

START_TEST(a_failed_publication_frees_the_resource) {
    struct resource *texture = new_thing(&texture_class, NULL);
    fail_allocation(1);
    ck_assert_uint_eq(tkr__publish(texture), FAILED_ID);
    expect_error(TKR_CODE_OUT_OF_MEMORY);
    ck_assert_uint_eq(freed, 1);
    ck_assert_uint_eq(tkr__publish(NULL), FAILED_ID);
}
END_TEST

START_TEST(a_walk_meets_the_live_handles_of_one_kind) {
    const tkr_id first = new_handle(&mesh_class);
    new_handle(&texture_class);
    const tkr_id destroyed = new_handle(&mesh_class);
    const tkr_id last = new_handle(&mesh_class);
    tkr__retire(tkr__peek(destroyed));

    ck_assert_ptr_eq(tkr__next_resource(KIND_MESH, NULL), tkr__peek(first));
    ck_assert_ptr_eq(tkr__next_resource(KIND_MESH, tkr__peek(first)), tkr__peek(last));
    ck_assert_ptr_null(tkr__next_resource(KIND_MESH, tkr__peek(last)));
}
END_TEST

// Places in the table are used again, within one run and after a close; handles never are.
START_TEST(a_stale_handle_never_comes_back) {
    struct {
        tkr_id id;
        struct resource *resource;
    } made[600] = {0};
    uint64_t seed = 2;
    size_t mistakes = 0;
    for (uint32_t count = 0; count < COUNT_OF(made); count++) {
        if (count == COUNT_OF(made) / 2) {
            tkr__free_everything();
            for (size_t i = 0; i < count; i++)
                made[i].resource = NULL;
        }
        made[count].resource = new_thing(&texture_class, NULL);
        made[count].id = tkr__publish(made[count].resource);

        const size_t victim = random_below(&seed, count + 1);
        if (made[victim].resource)
            tkr__retire(made[victim].resource);
        made[victim].resource = NULL;
        for (size_t i = 0; i <= count; i++)
            mistakes += tkr__peek(made[i].id) != made[i].resource;
    }
    ck_assert_uint_eq(mistakes, 0);
}
END_TEST

static struct resource *revived;

static void free_and_revive(struct resource *resource) {
    free_thing(resource);
    tkr__retain(revived);
}

START_TEST(what_waits_to_be_freed_can_get_a_new_user) {
    static const struct resource_class reviving_class = {.free = free_and_revive};
    revived = new_thing(&texture_class, NULL);
    tkr__release(new_thing(&reviving_class, revived));
    ck_assert_uint_eq(freed, 1);
    tkr__release(revived);
    ck_assert_uint_eq(freed, 2);
}
END_TEST

static void reset_count(void) {
    freed = 0;
}

void add_resource_tests(Suite *suite) {
    TCase *tests = add_base_case(suite, "resource");
    tcase_add_checked_fixture(tests, reset_count, NULL);
    tcase_add_test(tests, an_id_gives_back_its_parts);
    tcase_add_test(tests, each_kind_of_bad_handle_has_its_own_message);
    tcase_add_test(tests, a_used_resource_outlives_its_handle);
    tcase_add_test(tests, what_waits_to_be_freed_can_get_a_new_user);
    tcase_add_test(tests, a_long_chain_is_freed_without_recursion);
    tcase_add_test(tests, a_failed_publication_frees_the_resource);
    tcase_add_test(tests, a_walk_meets_the_live_handles_of_one_kind);
    tcase_add_test(tests, a_stale_handle_never_comes_back);
}
