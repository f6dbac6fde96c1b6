// What models share, when it is freed, and running out of memory.
#include "models.h"
#include "suite.h"

#include "base/message.h"

#include <stdio.h>

// Two nodes with one mesh, of which the second is sheared.
static const char twins[] =
    "{\"meshes\": [{\"vertices\": [0,0,0, 2,0,0, 0,2,0], \"faces\": [[0,1,2]]}],"
    " \"rootnode\": {\"name\": \"pair\", \"children\": [{\"name\": \"right\", \"meshes\": [0, 0]},"
    " {\"name\": \"left\", \"meshes\": [0],"
    " \"transformation\": [1,1,0,-3, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]}}";

static tkr_geometry geometry_of(tkr_model model) {
    return tkr_mesh_get_geometry(tkr_model_get_mesh(model, 0));
}

// A software driver compiles this many times faster than the stock shaders.
static tkr_model load_unlit(const char *path) {
    const tkr_program program =
        program_showing("vec4 baseColor; sampler2D colorTexture;",
                        "material.baseColor * texture(material.colorTexture, uv)");
    return tkr_model_load_with(path, &(tkr_model_options){.program = program});
}

START_TEST(a_mesh_used_twice_is_stored_once) {
    write_text("twins.json", twins);
    const tkr_model model = load_unlit("twins.json");
    const tkr_model_info info = tkr_model_get_info(model);
    ck_assert(info.meshes == 1 && info.triangles == 2);

    const tkr_scene scene = tkr_scene_new();
    const tkr_object root = tkr_model_spawn(model, scene);
    tkr_object_set_position(tkr_model_spawn(model, scene), (vec3s){{0, -3, 0}});
    ck_assert_uint_eq(tkr_object_get_children(root, NULL, 0), 2);
    draw_scene(scene);
    ck_assert_uint_eq(tkr_get_stats().triangles, 4);
    ck_assert_str_eq(hue_at(-1.3f, 1.4f), "rgb");
    assert_color_at(-2.8f, 1.4f, 0, 0, 0);

    ck_assert_str_eq(tkr_object_get_name(root), "pair");
    tkr_object_set_visible(tkr_object_find(root, "left"), false);
    draw_scene(scene);
    assert_color_at(-1.3f, 1.4f, 0, 0, 0);

    tkr_destroy(root);
    draw_scene(scene);
    ck_assert_uint_eq(tkr_get_stats().triangles, 2);
}
END_TEST

static void write_change(const char *member) {
    char text[256];
    snprintf(text, sizeof text,
             "#version 330 core\n#include <tukor/change_pbr.glsl>\nuniform float %s;\n"
             "void changeSurface(inout Surface surface) { surface.roughness = %s; }\n",
             member, member);
    write_text("own.frag", text);
}

// Glass needs a define, so the model draws it with a copy of the program.
START_TEST(a_reload_reaches_the_copies_of_a_changed_program) {
    write_change("before");
    const tkr_program program = tkr_program_load("tukor/lit.vert", "own.frag");
    const tkr_model model =
        tkr_model_load_with(LOOKS "transmission.gltf", &(tkr_model_options){.program = program});
    write_change("after");
    ck_assert(tkr_program_reload(program));
    size_t copies = 0;
    for (size_t i = 0; i < tkr_model_get_info(model).meshes; i++) {
        const tkr_material material = tkr_mesh_get_material(tkr_model_get_mesh(model, i));
        copies += tkr_material_get_program(material).id != program.id;
        ck_assert(tkr_has(material, "after") && !tkr_has(material, "before"));
    }
    ck_assert_uint_gt(copies, 0);
    tkr_destroy(model);
    ck_assert(tkr_program_reload(program));
}
END_TEST

START_TEST(one_plain_object_spawns_as_one) {
    write_text("a.obj", "o Door\n" QUAD_OBJ);
    const tkr_scene scene = tkr_scene_new();
    tkr_model_spawn(load_unlit("a.obj"), scene);
    ck_assert(tkr_ok(tkr_scene_find(scene, "Door")));
    ck_assert_uint_eq(tkr_scene_get_objects(scene, NULL, 0), 1);
}
END_TEST

START_TEST(two_loads_share_the_decoding_and_nothing_else) {
    write_quad("Kd 1 0 0");
    const tkr_model first = load_unlit("quad.obj");
    const tkr_model second = load_unlit("./quad.obj");
    ck_assert(first.id != second.id && geometry_of(first).id == geometry_of(second).id);
    tkr_set(tkr_mesh_get_material(tkr_model_get_mesh(first, 0)), "baseColor", 0, 1, 0);
    draw_model(first);
    ck_assert_str_eq(hue_at(1, 1), "g");

    ck_assert(!tkr_geometry_set_instance_count(geometry_of(first), 0));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_geometry_copy");
    tkr_destroy(geometry_of(first));
    tkr_destroy(first);
    draw_model(second);
    ck_assert_str_eq(hue_at(1, 1), "r");
}
END_TEST

START_TEST(a_change_to_any_of_its_files_is_seen) {
    write_quad("Kd 1 0 0");
    const tkr_model red = load_unlit("quad.obj");
    write_quad("Kd 0 1 0");
    draw_model(load_unlit("quad.obj"));
    ck_assert_str_eq(hue_at(1, 1), "g");

    write_quad("map_Kd late.png");
    const tkr_model plain = load_unlit("quad.obj");
    expect_warning(TKR_CODE_MISSING_FILE, "late.png");
    ck_assert(geometry_of(plain).id == geometry_of(load_unlit("quad.obj")).id);
    write_png("late.png", 1, 1, (const uint8_t[]){0, 0, 255, 255});
    draw_model(load_unlit("quad.obj"));
    ck_assert_str_eq(hue_at(1, 1), "b");

    draw_model(red);
    ck_assert_str_eq(hue_at(1, 1), "r");
}
END_TEST

static void destroy_in_order(int order) {
    const tkr_model model = tkr_model_load(MODELS "texture_plain.obj");
    const tkr_mesh mesh = tkr_model_get_mesh(model, 0);
    const tkr_material material = tkr_mesh_get_material(mesh);
    if (order == 0) {
        tkr_destroy(tkr_get_texture(material, "colorTexture"));
        tkr_destroy(tkr_material_get_program(material));
        tkr_destroy(material);
        tkr_destroy(mesh);
    }
    const tkr_scene scene = tkr_scene_new();
    tkr_model_spawn(model, scene);
    tkr_destroy(model);
    ck_assert(!tkr_ok(mesh) && !tkr_ok(material));
    draw_scene(scene);
    ck_assert_str_eq(hue_at(0.4f, 1.2f), "r");
    tkr_destroy(scene);
}

START_TEST(destroying_in_any_order_frees_it_with_its_last_user) {
    destroy_in_order(0);
    destroy_in_order(1);
    const size_t gl_object_count = count_gl_objects();
    const size_t block_count = tkr__memory_probe.live_blocks;
    for (int round = 0; round < 4; round++)
        destroy_in_order(round % 2);
    ck_assert_uint_eq(count_gl_objects(), gl_object_count);
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, block_count);
}
END_TEST

// ---- Out of memory

static void load_twice_and_draw(const char *path) {
    const tkr_model first = tkr_model_load(path);
    const tkr_model second = tkr_model_load(path);
    draw_model(second);
    tkr_destroy(first);
    tkr_destroy(second);
}

// The stock programs are made before the sweep, and closing the library checks for leaks after it.
static void fail_each_allocation(const char *path) {
    tkr_model_load("absent.obj");
    load_twice_and_draw(path);
    for (size_t count = 1;; count++) {
        discard_messages();
        tkr__forget_messages();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + count;
        load_twice_and_draw(path);
        if (tkr__memory_probe.attempts < tkr__memory_probe.fail_at)
            break;
        expect_error(TKR_CODE_OUT_OF_MEMORY);
        expect_silence();
    }
    tkr__memory_probe.fail_at = 0;
    expect_silence();
    ck_assert_str_ne(hue_at(0.4f, 1.2f), "");
}

START_TEST(each_allocation_of_a_load_and_a_draw_may_fail) {
    write_png("a.png", 1, 1, (const uint8_t[]){200, 200, 200, 250});
    write_quad("map_Kd " MODELS "maps/corners.png\nbump a.png\nmap_d a.png");
    fail_each_allocation("quad.obj");
    write_text("twins.json", twins);
    fail_each_allocation("twins.json");
#ifdef TUKOR_HAS_ASSIMP
    fail_each_allocation(MODELS "texture_embedded.glb");
#endif
}
END_TEST

void add_model_lifetime_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "model lifetime");
    tcase_add_test(tests, a_mesh_used_twice_is_stored_once);
    tcase_add_test(tests, a_reload_reaches_the_copies_of_a_changed_program);
    tcase_add_test(tests, one_plain_object_spawns_as_one);
    tcase_add_test(tests, two_loads_share_the_decoding_and_nothing_else);
    tcase_add_test(tests, a_change_to_any_of_its_files_is_seen);
    tcase_add_test(tests, destroying_in_any_order_frees_it_with_its_last_user);
    tcase_add_test(tests, each_allocation_of_a_load_and_a_draw_may_fail);
}
