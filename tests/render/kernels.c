// The SIMD kernels against the portable ones, and both against plain arithmetic.
#include "suite.h"

#include "base/sort.h"
#include "math/transform.h"
#include "render/frustum.h"
#include "spatial/extent.h"

uint64_t portable_frustum_select(const struct frustum *frustum, int planes,
                                 const struct span_boxes *boxes, size_t count);
struct extent portable_extent_of_matrices(const struct matrix *matrices, size_t count);
void portable_box_around_each(const tkr_box *local, const struct matrix *matrices, size_t count,
                              struct span_boxes *boxes);

static vec3s random_vector(uint64_t *seed, float reach) {
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = random_between(seed, -reach, reach);
    return vector;
}

static tkr_transform random_transform(uint64_t *seed) {
    tkr_transform transform;
    const vec3s axis = random_vector(seed, 2);
    transform.rotation = (versors){{axis.x, axis.y, axis.z, random_between(seed, -2, 2)}};
    transform.position = random_vector(seed, 20);
    transform.scale = random_vector(seed, 3);
    return transform;
}

static void assert_matches_cglm(const tkr_transform *transform, const struct matrix *matrix) {
    const mat4s turned = glms_quat_rotate(glms_translate_make(transform->position),
                                          glms_quat_normalize(transform->rotation));
    const mat4s expected = glms_scale(turned, transform->scale);
    for (int i = 0; i < 16; i++)
        ck_assert_float_eq_tol(matrix->columns[i / 4][i % 4], expected.raw[i / 4][i % 4], 1e-5F);
}

START_TEST(every_way_of_composing_gives_the_same_bits) {
    size_t (*const ways[])(const struct composition *, size_t) = {tkr__compose_fours,
                                                                  tkr__compose_eights};
    uint64_t seed = 1;
    tkr_transform transforms[43];
    struct matrix matrices[43];
    struct composition jobs[43];
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        transforms[i] = random_transform(&seed);
        jobs[i] = (struct composition){&transforms[i], &matrices[i]};
    }
    const size_t done = ways[_i](jobs, COUNT_OF(jobs));
    ck_assert(done == 40 || done == 0);
    tkr__compose_many(jobs + done, COUNT_OF(jobs) - done);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        struct matrix portable;
        tkr__compose(&transforms[i], &portable);
        ck_assert_mem_eq(&portable, &matrices[i], sizeof portable);
        assert_matches_cglm(&transforms[i], &portable);
    }
}
END_TEST

static vec3s random_point_in(uint64_t *seed, const tkr_box *box, const struct matrix *matrix) {
    vec3s point = random_vector(seed, 1);
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] =
            tkr__box_center(box).raw[axis] + tkr__box_half_size(box).raw[axis] * point.raw[axis];
    return glms_mat4_mulv3(tkr__matrix_load(matrix), point, 1);
}

static bool is_seen(const struct matrix *view_proj, vec3s point) {
    const vec4s clip = glms_mat4_mulv(tkr__matrix_load(view_proj), glms_vec4(point, 1));
    return fabsf(clip.x) <= clip.w && fabsf(clip.y) <= clip.w && fabsf(clip.z) <= clip.w;
}

static struct matrix random_view_proj(uint64_t *seed) {
    const vec3s eye = random_vector(seed, 25);
    const mat4s view = glms_lookat(eye, random_vector(seed, 5), GLMS_YUP);
    const mat4s product = glms_mat4_mul(glms_perspective(1, 1.5F, 1, 30), view);
    struct matrix view_proj;
    tkr__matrix_store(&view_proj, &product);
    return view_proj;
}

// Returns how many were culled.
static size_t check_span(uint64_t *seed, size_t count) {
    const tkr_box local = {{{-0.5F, -3, -0.25F}}, {{1.5F, 1, 0.25F}}};
    struct matrix matrices[SPAN_SIZE];
    for (size_t i = 0; i < count; i++) {
        const tkr_transform transform = random_transform(seed);
        tkr__compose(&transform, &matrices[i]);
    }
    const struct matrix view_proj = random_view_proj(seed);
    struct frustum frustum;
    tkr__frustum_init(&frustum, &view_proj);

    const struct extent extents[] = {tkr__extent_of_matrices(matrices, count),
                                     portable_extent_of_matrices(matrices, count)};
    ck_assert_mem_eq(&extents[0], &extents[1], sizeof extents[0]);
    const tkr_box all = tkr__extent_box(extents, tkr__box_furthest(&local));
    static struct span_boxes each[2];
    tkr__box_around_each(&local, matrices, count, &each[0]);
    portable_box_around_each(&local, matrices, count, &each[1]);
    ck_assert_mem_eq(&each[0], &each[1], sizeof each[0]);
    const uint64_t visible = tkr__frustum_select(&frustum, ALL_PLANES, each, count);
    ck_assert_uint_eq(visible, portable_frustum_select(&frustum, ALL_PLANES, each, count));
    const int planes = tkr__frustum_classify(&frustum, &all);
    ck_assert_uint_eq(visible,
                      planes == OUTSIDE ? 0 : tkr__frustum_select(&frustum, planes, each, count));

    bool shows_culled = false;
    for (size_t i = 0; i < 50 * count; i++)
        shows_culled |= !(visible >> i % count & 1) &&
                        is_seen(&view_proj, random_point_in(seed, &local, &matrices[i % count]));
    ck_assert(!shows_culled);
    return count - (size_t)__builtin_popcountll(visible);
}

START_TEST(culling_agrees_and_drops_nothing_that_shows) {
    uint64_t seed = 2;
    size_t culled = 0;
    for (size_t round = 0; round < 4 * SPAN_SIZE; round++)
        culled += check_span(&seed, round % SPAN_SIZE + 1);
    ck_assert_uint_gt(culled, 4000);
}
END_TEST

// The keys differ in no digit, in one, or in all, so that each can be skipped or not.
START_TEST(sorting_orders_by_key_and_then_by_age) {
    static const uint32_t masks[] = {0, 0x7, 0x0300, 0x01030100, 0x80ff00ff, UINT32_MAX};
    uint64_t seed = 3;
    struct sort_item items[2 * 300];
    for (uint32_t count = 0; count <= COUNT_OF(items) / 2; count += 13) {
        for (uint32_t i = 0; i < count; i++)
            items[i] = (struct sort_item){random_below(&seed, UINT32_MAX) * 3 & masks[_i], i};
        tkr__sort(items, count);
        uint32_t ages = 0;
        for (uint32_t i = 0; i < count; i++) {
            ages += items[i].index + 1;
            ck_assert(i == 0 || items[i - 1].key < items[i].key ||
                      (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
        }
        ck_assert_uint_eq(ages, count * (count + 1) / 2);
    }
}
END_TEST

void add_kernel_tests(Suite *suite) {
    TCase *tests = add_case(suite, "kernels");
    tcase_add_loop_test(tests, every_way_of_composing_gives_the_same_bits, 0, 2);
    tcase_add_test(tests, culling_agrees_and_drops_nothing_that_shows);
    tcase_add_loop_test(tests, sorting_orders_by_key_and_then_by_age, 0, 6);
}
