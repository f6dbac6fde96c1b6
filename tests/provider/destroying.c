// Destroying things that others still hold, and trees that are put together the wrong way round.
#include "suite.h"
#include "support/drawn.h"

#include "base/memory.h"

#include <tukor/extension.h>

static size_t child_count(tkr_provider parent) {
    tkr_provider child;
    size_t count = 0;
    while (tkr_child_at(parent, count, &child))
        count++;
    return count;
}

// ---- Leaving parents

// `handle` is what tkr_destroy takes.
struct guest {
    tkr_provider handle, provider;
};

enum {
    GUEST_KINDS = 5
};

static struct guest new_guest(int kind, tkr_scene elsewhere) {
    if (kind == 0) {
        const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){.spawn.burst = 10});
        tkr_emitter_update(emitter, 0.01F);
        return (struct guest){{emitter.id}, {emitter.provider_id}};
    }
    if (kind == 1) {
        const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.resolution = 64});
        return (struct guest){{shadow.id}, {shadow.provider_id}};
    }
    if (kind == 2) {
        const tkr_post post = tkr_post_new(NULL);
        return (struct guest){{post.id}, {post.provider_id}};
    }
    const tkr_id id = kind == 3 ? tkr_light_point(elsewhere, GLMS_YUP, GLMS_VEC3_ONE).id
                                : tkr_object_new(elsewhere, (tkr_mesh){0}).id;
    return (struct guest){{id}, {id}};
}

START_TEST(what_is_destroyed_leaves_every_parent_and_stops_costing) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_scene elsewhere = tkr_scene_new();
    const tkr_camera camera = front_camera();
    const tkr_mesh mesh = color_mesh(color_program(), RED, OPAQUE);
    const tkr_provider folder = tkr_provider_new("folder");
    const tkr_provider never_drawn = tkr_provider_new("folder");
    tkr_add(scene, folder);
    tkr_object ships[8];
    for (size_t i = 0; i < COUNT_OF(ships); i++)
        ships[i] = object_at(scene, mesh, 0, 0, 0);

    size_t blocks = 0;
    for (size_t round = 0; round < 3 * COUNT_OF(ships); round++) {
        const tkr_object ship = ships[round % COUNT_OF(ships)];
        const struct guest guest = new_guest(_i, elsewhere);
        ck_assert(tkr_add(folder, guest.provider) && tkr_add(never_drawn, guest.provider));
        if (_i < GUEST_KINDS - 1) // an object joins those two in another way
            ck_assert(tkr_add(scene, guest.provider) && tkr_add(ship, guest.provider));
        tkr_frame();
        tkr_draw(scene, camera);
        tkr_destroy(guest.handle);
        ck_assert_uint_eq(child_count(folder) + child_count(never_drawn), 0);
        ck_assert_uint_eq(child_count(tkr_as_provider(scene)), 1);
        ck_assert_uint_eq(child_count(tkr_as_provider(ship)), 1);

        tkr_frame();
        tkr_draw(scene, camera);
        assert_center(255, 0, 0, 255);
        ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
        if (round == COUNT_OF(ships))
            blocks = tkr__memory_probe.live_blocks;
    }
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, blocks);
}
END_TEST

START_TEST(a_destroyed_emitter_is_no_longer_a_level_of_detail) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_program program = color_program();
    const tkr_mesh mesh = color_mesh(program, RED, OPAQUE);
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){0});
    const tkr_mesh sparks = tkr_emitter_get_mesh(emitter);
    tkr_mesh_set_lod(
        mesh, &(tkr_lod_desc){.levels = {{0.5F, .mesh = sparks},
                                         {0.1F, .mesh = color_mesh(program, BLUE, OPAQUE)}}});
    const tkr_object object = object_at(scene, mesh, 0, 0, 0);
    tkr_destroy(emitter);
    tkr_frame();
    tkr_draw(scene, front_camera());
    assert_center(255, 0, 0, 255);
    tkr_object_set_position(object, (vec3s){{0, 0, -16}});
    tkr_frame();
    tkr_draw(scene, front_camera());
    assert_center(0, 0, 255, 255);
}
END_TEST

// ---- Calls from a callback that frees

START_TEST(a_shadow_with_a_second_name_can_be_destroyed) {
    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.resolution = 64});
    tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    ck_assert(tkr_add_struct_name(shadow, "sunShadow"));
    if (_i)
        tkr_destroy(shadow);
    ck_assert_int_eq(tkr_ok(shadow), !_i);
}
END_TEST

// The first provider's layout is still waiting to be freed when the second one asks for it.
static void replace_provider(void *data) {
    tkr_provider *provider = *(tkr_provider **)data;
    tkr_add_struct_name(*provider, "other");
    tkr_set(*provider, "density", 0.25);
    *provider = tkr_provider_new("fog");
    tkr_set(*provider, "density", 0.5);
}

START_TEST(a_destroy_callback_may_use_what_it_has_just_let_go_of) {
    static const tkr_handle_type type = {"user", sizeof(tkr_provider *), replace_provider};
    const tkr_mesh mesh =
        filling_mesh(FRAGMENT("uniform struct { float density; } fog;", "vec4(fog.density)"));
    tkr_provider fog = tkr_provider_new("fog");
    tkr_set(fog, "density", 1);
    const tkr_provider user = {tkr_handle_new(&type)};
    *(tkr_provider **)tkr_handle_get_data(&type, user.id) = &fog;
    tkr_destroy(user);
    tkr_draw(mesh, fog);
    assert_center(128, 128, 128, 128);
}
END_TEST

// ---- The wrong way round

START_TEST(spawning_a_model_refuses_a_cycle) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_material material = tkr_material_new(color_program());
    tkr_add(material, scene);
    const tkr_model model = tkr_model_load(TEST_CASES "models/two_materials.obj");
    tkr_mesh_set_material(tkr_model_get_mesh(model, 0), material);
    ck_assert(!tkr_ok(tkr_model_spawn(model, scene)));
    expect_error(TKR_CODE_CYCLE, "destroying.c", "tkr_model_spawn");
    ck_assert_uint_eq(tkr_scene_get_objects(scene, NULL, 0), 0);
    tkr_draw(scene, front_camera());
}
END_TEST

START_TEST(a_material_with_a_mesh_below_it_is_drawn_but_not_merged) {
    const tkr_program program = color_program();
    const tkr_mesh mesh = color_mesh(program, RED, OPAQUE);
    const tkr_scene scene = tkr_scene_new();
    const tkr_camera camera = front_camera();
    tkr_add(scene, program);
    tkr_scene_set_hlod(scene, &(tkr_hlod_desc){.cell_size = 10});
    tkr_object_new(scene, mesh);
    if (_i)
        tkr_draw(scene, camera);
    tkr_add(tkr_mesh_get_material(mesh), color_mesh(program, GREEN, OPAQUE));
    tkr_draw(scene, camera);
    discard_messages();
    ck_assert_uint_eq(tkr_scene_get_hlod_info(scene).unmergeable, 1);
    assert_center(255, 0, 0, 255);
}
END_TEST

void add_destroying_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "destroying");
    tcase_add_loop_test(tests, what_is_destroyed_leaves_every_parent_and_stops_costing, 0,
                        GUEST_KINDS);
    tcase_add_test(tests, a_destroyed_emitter_is_no_longer_a_level_of_detail);
    tcase_add_loop_test(tests, a_shadow_with_a_second_name_can_be_destroyed, 0, 2);
    tcase_add_test(tests, a_destroy_callback_may_use_what_it_has_just_let_go_of);
    tcase_add_test(tests, spawning_a_model_refuses_a_cycle);
    tcase_add_loop_test(tests, a_material_with_a_mesh_below_it_is_drawn_but_not_merged, 0, 2);
}
