// The stages that move particles, against values worked by hand.
#include "effects/harness.h"

#include <string.h>

enum {
    MOST = 1024
};

static tkr_particle seen[MOST];

static size_t run(tkr_emitter emitter, int steps, float time_step) {
    for (int i = 0; i < steps; i++)
        tkr_emitter_update(emitter, time_step);
    return tkr_emitter_get_particles(emitter, seen, MOST);
}

// An emitter of one long-lived particle, born already.
static tkr_emitter launch(vec3s position, vec3s velocity, tkr_update_stage update) {
    const tkr_emitter emitter =
        tkr_emitter_new(&(tkr_emitter_desc){.initialize = {.position = position,
                                                           .direction = velocity,
                                                           .speed = {glms_vec3_norm(velocity)},
                                                           .lifetime = {100},
                                                           .spin = {2}},
                                            .update = update});
    tkr_emitter_burst(emitter, 1);
    return emitter;
}

START_TEST(a_stream_is_even_at_any_frame_rate) {
    const tkr_emitter emitter = tkr_emitter_new(
        &(tkr_emitter_desc){.spawn = {.rate = 10}, .initialize = {.speed = {2}, .lifetime = {1}}});
    const int step_counts[] = {1, 7, 200};
    for (size_t i = 0; i < 3; i++) {
        tkr_emitter_restart(emitter);
        ck_assert_uint_eq(run(emitter, step_counts[i], 2.55F / (float)step_counts[i]), 10);
        for (int j = 0; j < 10; j++)
            assert_vec3(seen[j].position, 0, 2 * (0.95 - 0.1 * j), 0);
    }
}
END_TEST

START_TEST(bursts_repeat_and_capacity_holds) {
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .capacity = 25, .spawn = {.burst = 10, .burst_interval = 1}, .initialize.lifetime = {3}});
    ck_assert_uint_eq(run(emitter, 0, 0), 0);
    ck_assert_uint_eq(run(emitter, 4, 0.25F), 10);
    ck_assert_uint_eq(run(emitter, 1, 0.25F), 20);
    ck_assert_uint_eq(run(emitter, 4, 0.25F), 25);

    tkr_emitter_desc desc = tkr_emitter_get_desc(emitter);
    desc.spawn.burst_interval = 0;
    ck_assert(tkr_emitter_set_desc(emitter, &desc));
    ck_assert_uint_eq(run(emitter, 4, 0.25F), 15);
    ck_assert_uint_eq(run(emitter, 8, 0.25F), 0);

    tkr_emitter_set_position(emitter, VEC3(1, 2, 3));
    tkr_emitter_burst(emitter, SIZE_MAX);
    ck_assert_uint_eq(run(emitter, 0, 0), 25);
    assert_vec3(seen[24].position, 1, 2, 3);
    desc.spawn.rate = FLT_MAX;
    tkr_emitter_set_desc(emitter, &desc);
    ck_assert_uint_eq(run(emitter, 2, FLT_MAX), 25);
}
END_TEST

START_TEST(particles_start_evenly_within_their_ranges) {
    const tkr_emitter emitter =
        tkr_emitter_new(&(tkr_emitter_desc){.spawn = {.burst = MOST},
                                            .initialize = {.position = {{5, 0, 0}},
                                                           .radius = 2,
                                                           .direction = {{0, 0, -1e-30F}},
                                                           .spread = GLM_PIf / 3,
                                                           .speed = {1, 3},
                                                           .angle = {-1, 0}}});
    ck_assert_uint_eq(run(emitter, 1, 0), MOST);
    int inner = 0;
    int narrow = 0;
    for (size_t i = 0; i < MOST; i++) {
        const float distance = glms_vec3_distance(seen[i].position, VEC3(5, 0, 0));
        const float speed = glms_vec3_norm(seen[i].velocity);
        ck_assert(distance < 2.001F && speed > 0.999F && speed < 3.001F);
        ck_assert(-seen[i].velocity.z / speed > 0.499F && seen[i].angle <= 0 &&
                  seen[i].angle >= -1);
        inner += distance < 1;
        narrow += -seen[i].velocity.z / speed > 0.75F;
    }
    ck_assert_float_eq_tol(inner, MOST / 8.0, 35);
    ck_assert_float_eq_tol(narrow, MOST / 2.0, 50);
}
END_TEST

START_TEST(the_seed_decides_everything) {
    static tkr_particle first[MOST];
    tkr_emitter_desc desc = {.seed = 5,
                             .spawn = {.rate = 300},
                             .update = {.turbulence = 3},
                             .initialize = {.extent = {{1, 0, 2}}, .spread = 1, .speed = {0, 1}}};
    const tkr_emitter emitter = tkr_emitter_new(&desc);
    const size_t size = run(emitter, 40, 0.02F) * sizeof *seen;
    memcpy(first, seen, size);
    tkr_emitter_restart(emitter);
    run(emitter, 40, 0.02F);
    ck_assert_mem_eq(first, seen, size);
    desc.seed = 6;
    run(tkr_emitter_new(&desc), 40, 0.02F);
    ck_assert_mem_ne(first, seen, size);
}
END_TEST

START_TEST(forces_follow_the_textbook) {
    run(launch(VEC3(0, 0, 0), VEC3(3, 4, 0), (tkr_update_stage){.gravity = {{0, -10, 0}}}), 8,
        0.25F);
    assert_vec3(seen[0].position, 6, -12, 0);
    assert_vec3(seen[0].velocity, 3, -16, 0);
    ck_assert_float_eq_tol(seen[0].angle, 4, 1e-5);

    // v = 1 + 4 / e^2t along x, and a fall that nears 10 / 2.
    const tkr_update_stage air = {.gravity = {{0, -10, 0}}, .drag = 2, .wind = {{1, 0, 0}}};
    run(launch(VEC3(0, 0, 0), VEC3(5, 0, 0), air), 100, 0.01F);
    assert_vec3(seen[0].velocity, 1.5413, -4.3233, 0);
    assert_vec3(seen[0].position, 2.7293, -2.8383, 0);
}
END_TEST

START_TEST(turbulence_stirs_without_drift) {
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .initialize = {.extent = {{50, 50, 50}}}, .update = {.turbulence = 100}});
    tkr_emitter_burst(emitter, MOST);
    run(emitter, 1, 0.01F);
    vec3s sum = {{0}};
    float speeds = 0;
    for (size_t i = 0; i < MOST; i++) {
        sum = glms_vec3_add(sum, seen[i].velocity);
        speeds += glms_vec3_norm(seen[i].velocity);
    }
    ck_assert_float_eq_tol(speeds / MOST, 1.3, 0.3);
    ck_assert_float_lt(glms_vec3_norm(sum) / MOST, 0.1);
}
END_TEST

START_TEST(planes_bounce_and_kill) {
    tkr_update_stage floor = {
        .colliders = {
            [3] = {
                TKR_COLLIDER_PLANE, {{0, -1, 0}}, {{0, 7, 0}}, .bounce = 0.5F, .friction = 0.25F}}};
    run(launch(VEC3(0, 0, 0), VEC3(4, -2, 0), floor), 1, 1);
    assert_vec3(seen[0].position, 4, -1, 0);
    assert_vec3(seen[0].velocity, 3, 1, 0);
    floor.colliders[3].kills = true;
    const tkr_emitter doomed = launch(VEC3(0, 0, 0), VEC3(4, -2, 0), floor);
    ck_assert_uint_eq(run(doomed, 1, 0.4F), 1);
    ck_assert_uint_eq(run(doomed, 1, 0.4F), 0);
}
END_TEST

START_TEST(spheres_stop_the_fastest_and_let_the_slow_slide) {
    tkr_update_stage ball = {.colliders = {{TKR_COLLIDER_SPHERE, .radius = 1, .bounce = 1}}};
    run(launch(VEC3(-5, 0, 0), VEC3(100, 0, 0), ball), 1, 1);
    assert_vec3(seen[0].position, -1, 0, 0);
    assert_vec3(seen[0].velocity, -100, 0, 0);
    run(launch(VEC3(-5, 0.6F, 0), VEC3(10, 0, 0), ball), 1, 1); // the normal is (-0.8, 0.6, 0)
    assert_vec3(seen[0].velocity, -2.8, 9.6, 0);
    run(launch(VEC3(-5, 1.01F, 0), VEC3(10, 0, 0), ball), 1, 1);
    assert_vec3(seen[0].position, 5, 1.01, 0);
    run(launch(VEC3(0, 0, 0), VEC3(0, 0, 0), ball), 1, 1);
    assert_vec3(seen[0].position, 0, 1, 0);

    ball.colliders[0].bounce = 0;
    ball.gravity = VEC3(0, -10, 0);
    const tkr_emitter slider = launch(VEC3(0.1F, 1, 0), VEC3(0, 0, 0), ball);
    for (int step = 0; step < 120; step++) {
        run(slider, 1, 1 / 60.0F);
        ck_assert_float_gt(glms_vec3_norm(seen[0].position), 0.9999);
    }
    ck_assert_float_lt(seen[0].position.y, -1);
}
END_TEST

// ---- Stages of the user's

static size_t spawn_three(float time_step, void *user_data) {
    (void)time_step;
    ++*(int *)user_data;
    return 3;
}

static void line_up(tkr_particle *particles, size_t count, float time_step, void *user_data) {
    (void)time_step;
    (void)user_data;
    for (size_t i = 0; i < count; i++)
        particles[i].position.x = (float)i;
}

static void spoil_first(tkr_particle *particles, size_t count, float time_step, void *user_data) {
    (void)count;
    (void)time_step;
    (void)user_data;
    particles[0].lifetime = NAN;
    particles[0].position.x = NAN;
}

START_TEST(callbacks_join_each_stage) {
    int calls = 0;
    const tkr_emitter emitter = tkr_emitter_new(
        &(tkr_emitter_desc){.spawn.callback = spawn_three,
                            .initialize.callback = line_up,
                            .update.callback = spoil_first,
                            .output = {.callback = spoil_first, .sort_camera = front_camera(1)},
                            .user_data = &calls});
    ck_assert_uint_eq(run(emitter, 2, 0.1F), 5);
    ck_assert_int_eq(calls, 2);
    const float expected[] = {1, 2, 0, 1, 2};
    for (size_t i = 0; i < 5; i++)
        ck_assert_float_eq(seen[i].position.x, expected[i]);
}
END_TEST

static void misbehave(tkr_particle *particles, size_t count, float time_step, void *user_data) {
    const tkr_emitter *emitter = user_data;
    tkr_emitter_update(*emitter, time_step);
    expect_error(TKR_CODE_WRONG_STATE, "its own callbacks");
    tkr_destroy(*emitter);
    particles[count - 1].age = 0;
}

START_TEST(a_callback_cannot_pull_its_emitter_away) {
    tkr_emitter emitter;
    emitter = tkr_emitter_new(&(tkr_emitter_desc){.spawn = {.rate = 50, .burst = 5},
                                                  .initialize.callback = misbehave,
                                                  .output.callback = misbehave,
                                                  .user_data = &emitter});
    tkr_emitter_update(emitter, 0.1F);
    ck_assert(!tkr_ok(emitter));
}
END_TEST

// ---- Bad input

START_TEST(a_bad_field_is_named) {
    const struct {
        const char *text;
        tkr_emitter_desc desc;
    } cases[] = {
        {"capacity", {.capacity = SIZE_MAX}},
        {"spawn.rate", {.spawn.rate = -1}},
        {"initialize.position", {.initialize.position = {{0, INFINITY, 0}}}},
        {"initialize.spread", {.initialize.spread = 30}},
        {"initialize.speed", {.initialize.speed = {2, 1}}},
        {"initialize.lifetime", {.initialize.lifetime = {-1, 1}}},
        {"initialize.size", {.initialize.size = {NAN}}},
        {"update.drag", {.update.wind = {{1, 0, 0}}}},
        {"sphere's radius", {.update.colliders = {{TKR_COLLIDER_SPHERE}}}},
        {"bounce", {.update.colliders = {{TKR_COLLIDER_PLANE, .bounce = 2}}}},
        {"output.size_count", {.output.size_count = 9}},
        {"output.color_count", {.output.colors = {{{1, 0, 0, 1}}}}},
        {"output.columns", {.output.columns = -1}},
        {"output.texture", {.output.rows = 4}},
        {"output.blend", {.output.blend = (tkr_blend)7}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const tkr_emitter emitter = tkr_emitter_new(&cases[i].desc);
        expect_error(TKR_CODE_BAD_ARGUMENT, "particles.c", "tkr_emitter_new", cases[i].text);
        ck_assert_uint_eq(run(emitter, 1, 1), 0);
        tkr_draw(emitter);
        expect_silence();
    }
}
END_TEST

START_TEST(bad_calls_change_nothing) {
    ck_assert(!tkr_ok(tkr_emitter_new(NULL)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
    const tkr_geometry points =
        tkr_geometry_new(&(tkr_geometry_desc){1, .primitive = TKR_PRIMITIVE_POINTS});
    ck_assert(!tkr_ok(tkr_emitter_new(&(tkr_emitter_desc){.output.geometry = points})));
    expect_error(TKR_CODE_BAD_GEOMETRY);

    const tkr_emitter emitter = launch(VEC3(0, 0, 0), VEC3(1, 0, 0), (tkr_update_stage){0});
    tkr_emitter_update(emitter, NAN);
    expect_error(TKR_CODE_BAD_ARGUMENT, "time step");
    ck_assert(!tkr_emitter_set_position(emitter, VEC3(NAN, 0, 0)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "position");
    ck_assert(!tkr_emitter_set_desc(emitter, &(tkr_emitter_desc){.capacity = 2, .spawn.rate = 9}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "capacity cannot change");
    tkr_emitter_get_particles(emitter, NULL, 1);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
    ck_assert_uint_eq(run(emitter, 1, 1), 1);
    assert_vec3(seen[0].position, 1, 0, 0);
}
END_TEST

// No sine takes part when the spread is zero, so these are the same on every platform.
START_TEST(a_seed_gives_the_very_numbers_that_it_always_has) {
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .seed = 7, .spawn.burst = 1, .initialize = {.direction = {{1, 2, 3}}, .speed = {1}}});
    tkr_emitter_update(emitter, 0);
    tkr_particle particle;
    ck_assert_uint_eq(tkr_emitter_get_particles(emitter, &particle, 1), 1);
    ck_assert_float_eq(particle.velocity.x, 0x1.11acfp-2F);
    ck_assert_float_eq(particle.velocity.z, 0x1.9a8366p-1F);
    ck_assert_float_eq(particle.random, 0x1.a82e7p-4F);
}
END_TEST

void add_particle_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "particles");
    tcase_add_test(tests, a_stream_is_even_at_any_frame_rate);
    tcase_add_test(tests, bursts_repeat_and_capacity_holds);
    tcase_add_test(tests, particles_start_evenly_within_their_ranges);
    tcase_add_test(tests, the_seed_decides_everything);
    tcase_add_test(tests, forces_follow_the_textbook);
    tcase_add_test(tests, turbulence_stirs_without_drift);
    tcase_add_test(tests, planes_bounce_and_kill);
    tcase_add_test(tests, spheres_stop_the_fastest_and_let_the_slow_slide);
    tcase_add_test(tests, callbacks_join_each_stage);
    tcase_add_test(tests, a_callback_cannot_pull_its_emitter_away);
    tcase_add_test(tests, a_bad_field_is_named);
    tcase_add_test(tests, bad_calls_change_nothing);
    tcase_add_test(tests, a_seed_gives_the_very_numbers_that_it_always_has);
}
