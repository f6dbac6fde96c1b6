// Contacts, against values worked out by hand, a slow reference and brute force.
#include "hull.h"
#include "suite.h"

static tkr_contact only_contact(tkr_object object) {
    tkr_contact contact;
    ck_assert_uint_eq(tkr_object_find_contacts(object, &contact, 1), 1);
    return contact;
}

static void assert_on_surface(const struct hull *hull, vec3s point) {
    const struct hull dot = ball_hull(point, 0);
    ck_assert_double_eq_tol(hull_distance(&dot, hull), 0, 1e-4);
}

// Returns whether they overlap.
static bool check_random_pair(uint64_t *seed, tkr_collider_kind first, tkr_collider_kind second) {
    const tkr_scene scene = tkr_scene_new();
    struct hull a;
    struct hull b;
    const tkr_object object = random_solid(seed, scene, first, &a);
    const tkr_object other = random_solid(seed, scene, second, &b);
    const double distance = hull_distance(&a, &b);
    tkr_contact contact;
    const size_t count = tkr_scene_find_contacts(scene, &contact, 1);
    if (fabs(distance) > 1e-5 && count != (distance < 0))
        ck_abort_msg("kinds %d and %d at distance %g: %zu contacts", first, second, distance,
                     count);
    if (count) {
        ck_assert(contact.object.id == object.id && contact.other.id == other.id);
        ck_assert_double_eq_tol(contact.depth, -distance, 1e-4);
        ck_assert_double_eq_tol(hull_gap(&a, &b, contact.normal), distance, 1e-4);
        assert_on_surface(&a, glms_vec3_muladds(contact.normal, -contact.depth / 2, contact.point));
        assert_on_surface(&b, glms_vec3_muladds(contact.normal, contact.depth / 2, contact.point));
        ck_assert_float_eq_tol(only_contact(other).depth, contact.depth, 1e-5F);
    }
    tkr_destroy(scene);
    return count;
}

START_TEST(every_pair_of_shapes_agrees_with_the_reference) {
    uint64_t seed = 1;
    for (int first = TKR_COLLIDER_PLANE; first <= TKR_COLLIDER_MESH; first++) {
        for (int second = TKR_COLLIDER_PLANE; second <= TKR_COLLIDER_MESH; second++) {
            if (first == TKR_COLLIDER_PLANE && second == first)
                continue;
            int overlapping = 0;
            for (int i = 0; i < 80; i++)
                overlapping += check_random_pair(&seed, first, second);
            ck_assert(overlapping > 3 && overlapping < 77);
        }
    }
}
END_TEST

// These are the cases in which the bounds that tkr_scene_find_in_sphere uses would mislead.
START_TEST(turned_hidden_and_endless_things_collide_as_they_look) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object wall = tkr_object_new(scene, plain_mesh(tkr_geometry_cube()));
    tkr_object_set_scale(wall, VEC3(10, 1, 0.1F));
    tkr_object_set_euler(wall, 0, 0, glm_rad(45));
    tkr_object_set_collider(wall, COLLIDER(TKR_COLLIDER_BOX));
    const tkr_object ball = ball_at(scene, VEC3(6, 0, 6), 0.3F);
    ck_assert_uint_eq(count_contacts(ball), 0);

    tkr_object_set_visible(wall, false);
    tkr_object_set_position(ball, GLMS_VEC3_ZERO);
    ck_assert_float_eq_tol(only_contact(ball).depth, 0.4F, 1e-5F);

    const tkr_object floor = tkr_object_new(scene, plain_mesh(tkr_geometry_infinite_plane()));
    tkr_object_set_collider(floor, COLLIDER(TKR_COLLIDER_PLANE));
    tkr_object_set_position(ball, VEC3(5, 0, 0));
    const tkr_contact sunk = only_contact(ball);
    ck_assert(sunk.other.id == floor.id);
    assert_near(sunk.normal, 0, 1, 0);
    assert_near(sunk.point, 5, -0.15F, 0);

    const tkr_ray down = {VEC3(5, 2, 0), VEC3(0, -1, 0)};
    const tkr_cast_hit hit = tkr_scene_cast_ray(scene, down, &(tkr_cast_options){.ignore = ball});
    ck_assert(hit.object.id == floor.id && hit.distance == 2);
}
END_TEST

enum {
    BALL_COUNT = 300
};

struct ball {
    tkr_object object;
    vec3s center;
    tkr_collider_desc desc;
};

static void make_ball(uint64_t *seed, tkr_scene scene, struct ball *ball) {
    ball->desc = (tkr_collider_desc){TKR_COLLIDER_SPHERE, .radius = random_between(seed, 0.1F, 1)};
    ball->desc.layer = (int)random_below(seed, 3);
    ball->desc.ignored_layers = random_below(seed, 4) ? 0 : random_below(seed, 8);
    ball->center = random_vector(seed, 6);
    ball->object = solid_at(scene, ball->center, &ball->desc);
    tkr_object_set_user_data(ball->object, ball);
}

static bool balls_meet(const struct ball *a, const struct ball *b) {
    return !(a->desc.ignored_layers >> b->desc.layer & 1) &&
           !(b->desc.ignored_layers >> a->desc.layer & 1) &&
           glms_vec3_distance(a->center, b->center) < a->desc.radius + b->desc.radius;
}

static void compare_with_brute_force(tkr_scene scene, const struct ball *balls) {
    static tkr_contact contacts[10 * BALL_COUNT];
    static bool is_found[BALL_COUNT][BALL_COUNT];
    memset(is_found, 0, sizeof is_found);
    const size_t count = tkr_scene_find_contacts(scene, contacts, COUNT_OF(contacts));
    for (size_t i = 0; i < count; i++) {
        const ptrdiff_t a = (struct ball *)tkr_object_get_user_data(contacts[i].object) - balls;
        const ptrdiff_t b = (struct ball *)tkr_object_get_user_data(contacts[i].other) - balls;
        is_found[a][b] = is_found[b][a] = true;
    }
    size_t expected = 0;
    size_t wrong = 0;
    for (size_t a = 0; a < BALL_COUNT; a++) {
        size_t own = 0;
        for (size_t b = 0; b < BALL_COUNT; b++) {
            const bool meets = a != b && balls_meet(&balls[a], &balls[b]);
            wrong += meets != is_found[a][b];
            own += meets;
        }
        wrong += own != count_contacts(balls[a].object);
        expected += own;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(2 * count, expected);
    ck_assert_uint_gt(count, 20);
}

START_TEST(a_changing_crowd_agrees_with_brute_force) {
    static struct ball balls[BALL_COUNT];
    uint64_t seed = 2;
    const tkr_scene scene = tkr_scene_new();
    for (size_t i = 0; i < BALL_COUNT; i++)
        make_ball(&seed, scene, &balls[i]);
    for (int round = 0; round < 40; round++) {
        compare_with_brute_force(scene, balls);
        const uint32_t changes = 1U << random_below(&seed, 10);
        for (uint32_t i = 0; i < changes; i++) {
            struct ball *ball = &balls[random_below(&seed, BALL_COUNT)];
            ball->center = glms_vec3_add(ball->center, random_vector(&seed, 0.5F));
            tkr_object_set_position(ball->object, ball->center);
            if (random_below(&seed, 16) == 0) {
                tkr_destroy(ball->object);
                make_ball(&seed, scene, ball);
            }
        }
    }
}
END_TEST

START_TEST(sprites_push_each_other_sideways) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_mesh quad = plain_mesh(tkr_geometry_quad());
    const tkr_object tile = tkr_object_new(scene, quad);
    tkr_object_set_collider(tile, COLLIDER(TKR_COLLIDER_BOX));
    const tkr_object sprite = object_at(scene, quad, 0.9F, 0.2F, 0);
    tkr_object_set_scale(sprite, VEC3(0.25F, 0.25F, 1));
    tkr_object_set_euler(sprite, 0, 0, GLM_PIf);
    for (int kind = TKR_COLLIDER_SPHERE; kind <= TKR_COLLIDER_MESH; kind++) {
        tkr_object_set_collider(sprite, COLLIDER(kind));
        assert_near(only_contact(sprite).normal, 1, 0, 0);
        ck_assert_float_eq_tol(only_contact(sprite).depth, 0.35F, 1e-5F);
    }

    // Thin cubes at different depths.
    tkr_destroy(tile);
    tkr_destroy(sprite);
    const tkr_collider_desc thin = {TKR_COLLIDER_BOX, .half_size = {{1, 1, 0.01F}}, .is_2d = true};
    solid_at(scene, VEC3(0, 0, -3), &thin);
    const tkr_contact contact = only_contact(solid_at(scene, VEC3(0.2F, -1, 5), &thin));
    assert_near(contact.normal, 0, -1, 0);
    ck_assert_float_eq_tol(contact.depth, 1, 1e-5F);
}
END_TEST

void add_contact_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "contacts");
    tcase_add_test(tests, every_pair_of_shapes_agrees_with_the_reference);
    tcase_add_test(tests, turned_hidden_and_endless_things_collide_as_they_look);
    tcase_add_test(tests, a_changing_crowd_agrees_with_brute_force);
    tcase_add_test(tests, sprites_push_each_other_sideways);
}
