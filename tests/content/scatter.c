// Scattering points and objects over a surface.
#include "suite.h"
#include "support/objects.h"

#include "base/hash.h"
#include "base/message.h"

enum {
    COUNT = 2000
};

static tkr_transform places[COUNT];

static tkr_object solid(tkr_geometry geometry, vec3s scale) {
    const tkr_object object = tkr_object_new(tkr_scene_new(), plain_mesh(geometry));
    tkr_object_set_scale(object, scale);
    return object;
}

static vec3s own_axis(const tkr_transform *transform, vec3s axis) {
    return glms_quat_rotatev(transform->rotation, axis);
}

START_TEST(places_are_even_by_area_and_stand_on_the_surface) {
    // The top and bottom have 32 of its 88 square units.
    const tkr_object box = solid(tkr_geometry_cube(), VEC3(_i ? -2 : 2, 1.75F, 2));
    const tkr_scatter_desc desc = {.surface = box,
                                   .count = COUNT,
                                   .min_scale = 2,
                                   .max_scale = 3,
                                   .random_turn = true,
                                   .alignment = 1,
                                   .offset = 0.5F};
    ck_assert_uint_eq(tkr_scatter(&desc, places), COUNT);
    float level = 0;
    float sizes = 0;
    float worst = 0;
    vec3s headings = GLMS_VEC3_ZERO;
    for (const tkr_transform *place = places; place < places + COUNT; place++) {
        const vec3s up = own_axis(place, GLMS_YUP);
        const tkr_hit hit = tkr_object_pick(box, (tkr_ray){place->position, glms_vec3_negate(up)});
        worst = fmaxf(worst, fabsf(hit.distance - place->scale.x / 2));
        worst = fmaxf(worst, glms_vec3_distance(hit.normal, up) + hit.is_back_face);
        level += fabsf(up.y);
        sizes += place->scale.y;
        headings = glms_vec3_add(headings, own_axis(place, GLMS_XUP));
    }
    ck_assert_float_lt(worst, 1e-4F);
    ck_assert_float_eq_tol(level / COUNT, 32.0F / 88, 0.04F);
    ck_assert_float_eq_tol(sizes / COUNT, 2.5F, 0.03F);
    ck_assert_float_lt(glms_vec3_norm(headings) / COUNT, 0.06F);
}
END_TEST

static float east_only(vec3s point, vec3s normal, void *user_data) {
    (void)normal;
    (void)user_data;
    return point.x > 0 ? 0.5F : 0;
}

START_TEST(slope_density_and_spacing_all_hold) {
    const tkr_scatter_desc desc = {.surface = solid(tkr_geometry_sphere(64), VEC3(10, 10, 10)),
                                   .count = COUNT,
                                   .max_slope = glm_rad(60),
                                   .spacing = 1,
                                   .density = east_only};
    const size_t count = tkr_scatter(&desc, places);
    ck_assert(count > 90 && count < 150); // 157 square units, at about 0.7 to each when full
    float nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        ck_assert(places[i].position.x > 0 && places[i].position.y > 4.5F);
        assert_near(own_axis(&places[i], VEC3(1, 2, 3)), 1, 2, 3);
        for (size_t j = 0; j < i; j++)
            nearest = fminf(nearest, glms_vec3_distance(places[i].position, places[j].position));
    }
    ck_assert(nearest > 0.9999F && nearest < 1.05F);
}
END_TEST

static uint64_t hash_places(size_t count) {
    uint64_t hash = HASH_INITIAL_STATE;
    for (size_t i = 0; i < count; i++)
        hash = tkr__hash(hash, &places[i], offsetof(tkr_transform, scale) + sizeof(vec3s));
    return hash;
}

// Users' worlds depend on this number, so it must stay, on every compiler and in every release.
START_TEST(a_seed_gives_the_same_bits_for_good) {
    tkr_scatter_desc desc = {.surface = solid(tkr_geometry_cube(), VEC3(7, 3, 5)),
                             .count = 100,
                             .seed = 2024,
                             .max_slope = 2,
                             .spacing = 0.5F,
                             .min_scale = 0.5F,
                             .max_scale = 1.7F,
                             .random_turn = true,
                             .alignment = 0.3F,
                             .offset = 1};
    ck_assert_uint_eq(tkr_scatter(&desc, places), 100);
    const uint64_t hash = hash_places(100);
    ck_assert_uint_eq(hash, UINT64_C(18229822114902908395));
    desc.count = 300;
    tkr_scatter(&desc, places);
    ck_assert_uint_eq(hash_places(100), hash);
    desc.seed++;
    tkr_scatter(&desc, places);
    ck_assert_uint_ne(hash_places(100), hash);
}
END_TEST

START_TEST(points_become_objects_in_their_order) {
    const vec3s points[] = {{{1, 0, 0}}, {{2, 0, 0}}, {{-3, 0, 0}}, {{-3, 0.1F, 0}}};
    const vec3s normals[] = {{{3, 4, 0}}, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 1, 0}}};
    const tkr_scene scene = tkr_scene_new();
    tkr_object first;
    const tkr_scatter_desc desc = {.points = points,
                                   .normals = normals,
                                   .count = 4,
                                   .max_slope = 1,
                                   .spacing = 0.2F,
                                   .alignment = 1};
    ck_assert_uint_eq(
        tkr_scatter_objects(scene, color_mesh(color_program(), RED, OPAQUE), &desc, &first, 1), 2);
    assert_near(glms_quat_rotatev(tkr_object_get_rotation(first), GLMS_YUP), 0.6F, 0.8F, 0);
    tkr_draw(scene, front_camera());
    assert_pixel(36, 32, 255, 0, 0, 255);
    assert_pixel(20, 32, 255, 0, 0, 255);
}
END_TEST

START_TEST(a_bad_descriptor_is_reported) {
    const tkr_object pivot = new_pivot(tkr_scene_new());
    const vec3s point = {{NAN}};
    const struct {
        tkr_scatter_desc desc;
        const char *complaint;
    } cases[] = {
        {{.count = 1}, "either"},
        {{.surface = pivot, .points = &point}, "either"},
        {{.surface = pivot, .count = 1}, "no triangles"},
        {{.points = &point, .count = 1}, "point 0"},
        {{.surface = pivot, .count = SIZE_MAX}, "count"},
        {{.surface = pivot, .max_slope = 30}, "radians"},
        {{.surface = pivot, .max_scale = 0.5F}, "min_scale"},
        {{.surface = pivot, .spacing = -1}, "spacing"},
        {{.surface = pivot, .alignment = NAN}, "alignment"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tkr__forget_messages();
        ck_assert_uint_eq(tkr_scatter(&cases[i].desc, places), 0);
        expect_error(TKR_CODE_BAD_ARGUMENT, cases[i].complaint);
    }
}
END_TEST

void add_scatter_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "scatter");
    tcase_add_loop_test(tests, places_are_even_by_area_and_stand_on_the_surface, 0, 2);
    tcase_add_test(tests, slope_density_and_spacing_all_hold);
    tcase_add_test(tests, a_seed_gives_the_same_bits_for_good);
    tcase_add_test(tests, points_become_objects_in_their_order);
    tcase_add_test(tests, a_bad_descriptor_is_reported);
}
