// Random scenes: saving, loading and saving gives the same bytes, the same objects and the same
// picture.
#include "scenes.h"
#include "suite.h"

#include "base/hash.h"

#include <stdlib.h>
#include <sys/stat.h>

#define ARM TEST_CASES "animation/arm.glb"

enum {
    SEEDS = 12,
    STEPS = 90,
    MOST_OBJECTS = 1024,
};

static const char vertex_text[] =
    "#version 330 core\nin vec4 vertexPosition; out vec3 tint;\n"
    "uniform struct { mat4 modelMatrix; vec3 tint; } gameObject;\n"
    "uniform struct { mat4 viewProjMatrix; } camera;\n"
    "void main() { tint = gameObject.tint;\n"
    "  gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition; }\n";
static const char fragment_text[] =
    "#version 330 core\nin vec3 tint; out vec4 color;\n"
    "uniform struct { vec4 baseColor; sampler2D map; } material;\n"
    "uniform struct { float shade; } mesh; uniform struct { float haze; } fog;\n"
    "uniform struct { float glow; } scene; uniform struct { vec3 powerDensity; } lights[2];\n"
    "void main() { color = vec4(0.5 * material.baseColor.rgb * texture(material.map, "
    "vec2(0.5)).rgb\n"
    "  + 0.2 * (tint + mesh.shade + fog.haze + scene.glow) + 0.1 * lights[1].powerDensity, 0.7); "
    "}\n";

struct random_world {
    uint64_t seed;
    tkr_scene scene;
    tkr_program program;
    tkr_model model, arm;
    tkr_material materials[3];
    tkr_mesh meshes[4];
};

#define BELOW(limit) random_below(&world->seed, limit)
#define BETWEEN(low, high) random_between(&world->seed, low, high)

static vec3s any_vector(struct random_world *world, float low, float high) {
    vec3s vector;
    for (int i = 0; i < 3; i++)
        vector.raw[i] = BETWEEN(low, high);
    return vector;
}

static tkr_object any_object(struct random_world *world) {
    tkr_object objects[MOST_OBJECTS];
    const size_t count = tkr_scene_get_objects(world->scene, objects, MOST_OBJECTS);
    return count ? objects[BELOW(count < MOST_OBJECTS ? count : MOST_OBJECTS)]
                 : tkr_object_new(world->scene, (tkr_mesh){0});
}

static tkr_geometry any_geometry(struct random_world *world) {
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0.1F};
    switch (BELOW(5)) {
    case 0:
        return tkr_geometry_sphere(5 + (int)BELOW(20));
    case 1:
        return tkr_geometry_torus(0.3F, 6);
    case 2:
        return tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 3, .positions = corners});
    case 3:
        return tkr_mesh_get_geometry(tkr_model_get_mesh(world->model, 0));
    default:
        return tkr_geometry_cube();
    }
}

static void make_assets(struct random_world *world) {
    world->model = tkr_model_load_with("car.gltf", &(tkr_model_options){.program = world->program});
    world->arm = tkr_model_load_with(ARM, &(tkr_model_options){.program = world->program});
    tkr_model_load_clips(world->arm, ARM, "again");
    const tkr_texture texture = tkr_texture_load("map.png");
    for (size_t i = 0; i < COUNT_OF(world->materials); i++) {
        const tkr_material material = world->materials[i] = tkr_material_new(world->program);
        tkr_set(material, "baseColor", glms_vec4(any_vector(world, 0, 1), 1));
        if (BELOW(2))
            tkr_set(material, "map", texture);
        // Without a depth test, the picture shows the order in which the objects were made.
        tkr_material_set_pipeline(
            material,
            &(tkr_pipeline){.blend = (tkr_blend)BELOW(2), .depth_test = (tkr_depth_test)BELOW(2)});
    }
    for (size_t i = 0; i < COUNT_OF(world->meshes); i++) {
        const tkr_geometry geometry = any_geometry(world);
        world->meshes[i] = tkr_mesh_new(world->materials[BELOW(3)], geometry);
    }
    tkr_set(world->meshes[0], "shade", BETWEEN(0, 1));
    tkr_mesh_set_lod(world->meshes[1],
                     &(tkr_lod_desc){.levels = {{0.5F, .geometry = tkr_geometry_quad()},
                                                {0.3F, .mesh = world->meshes[0]}}});
    tkr_mesh_generate_lod(BELOW(2) ? world->meshes[2] : tkr_model_get_mesh(world->model, 1));
}

static tkr_object any_new_object(struct random_world *world) {
    const uint32_t choice = BELOW(9);
    if (choice < 4)
        return tkr_object_new(world->scene, world->meshes[choice]);
    if (choice < 6)
        return tkr_model_spawn(choice == 4 ? world->model : world->arm, world->scene);
    if (choice < 8)
        return tkr_prefab_spawn(choice == 6 ? "prefab.json" : "art/outer.json", world->scene);
    return tkr_object_new(world->scene, (tkr_mesh){0});
}

static void add_object(struct random_world *world) {
    const tkr_object object = any_new_object(world);
    tkr_object_set_position(object, any_vector(world, -2, 2));
    tkr_object_set_scale(object, any_vector(world, 0.3F, 0.9F));
}

static void add_nested_scene(struct random_world *world, tkr_object object) {
    const tkr_scene nested = tkr_scene_new();
    tkr_object_set_position(tkr_object_new(nested, world->meshes[3]), any_vector(world, -2, 2));
    tkr_add(object, nested);
}

static bool is_within(tkr_object object, tkr_object root) {
    while (object.id && object.id != root.id)
        object = tkr_object_get_parent(object);
    return object.id != 0;
}

static void animate(struct random_world *world) {
    tkr_object root = any_object(world);
    while (root.id && tkr_animation_get_clips(root, NULL, 0) == 0)
        root = tkr_object_get_parent(root);
    if (!root.id)
        return;
    const tkr_play_options options = {.speed = BETWEEN(-2, 2), .mask = BELOW(3) ? NULL : "b1"};
    if (BELOW(5) == 0) {
        tkr_animation_stop(root, NULL, 0);
        return;
    }
    tkr_animation_play_with(root, BELOW(2) ? "again" : NULL, &options);
    tkr_animation_set_time(root, BETWEEN(0, 1));
    if (BELOW(2))
        tkr_animation_set_weight(root, "again", BETWEEN(0.1F, 1));
}

static void change_object(struct random_world *world) {
    static const char *const names[] = {"", "door", "wheel", "kő", "a", "b"};
    const tkr_object object = any_object(world);
    const tkr_object other = any_object(world);
    const vec3s vector = any_vector(world, 0, 1);
    switch (BELOW(15)) {
    case 0:
        tkr_object_set_name(object, names[BELOW(COUNT_OF(names))]);
        break;
    case 1:
    case 2:
        tkr_object_set_parent(object, is_within(other, object) ? (tkr_object){0} : other);
        break;
    case 3:
        tkr_object_set_euler(object, vector.x, vector.y, vector.z);
        break;
    case 4:
        tkr_object_set_euler(object, 0, 0, glm_rad((float)BELOW(360)));
        break;
    case 5:
        tkr_object_set_visible(object, BELOW(2));
        break;
    case 6:
        tkr_object_set_layer(object, (int)BELOW(3) - 1);
        tkr_object_set_pickable(other, BELOW(2));
        break;
    case 7:
    case 8:
        tkr_allow_unknown(object, true);
        tkr_set(object, "tint", vector);
        break;
    case 9:
        tkr_component_add(object, guard, {.speed = vector.x, .target = other});
        break;
    case 10:
        tkr_add(object, world->meshes[BELOW(4)]);
        break;
    case 11:
        tkr_light_set_parent(tkr_light_point(world->scene, vector, vector), object);
        break;
    case 12:
        if (BELOW(4) == 0)
            add_nested_scene(world, object);
        break;
    case 13:
        tkr_object_set_collider(
            object, &(tkr_collider_desc){BELOW(TKR_COLLIDER_MESH),
                                         .half_size = BELOW(2) ? vector : GLMS_VEC3_ZERO});
        break;
    default:
        tkr_destroy(object);
    }
}

static void make_scene(struct random_world *world) {
    world->scene = tkr_scene_new();
    make_assets(world);
    const tkr_provider fog = tkr_provider_new("fog");
    tkr_set(fog, "haze", BETWEEN(0, 1));
    tkr_add(world->scene, fog);
    tkr_set(world->scene, "glow", BETWEEN(0, 1));
    const tkr_light first = tkr_light_directional(world->scene, GLMS_YUP, GLMS_YUP);
    tkr_light_spot(world->scene, GLMS_YUP, GLMS_XUP, BETWEEN(0.1F, 3), GLMS_ZUP);
    const tkr_camera camera = BELOW(2) ? tkr_camera_perspective(BETWEEN(0.5F, 1), 1, INFINITY)
                                       : tkr_camera_orthographic(7, 1, 30);
    tkr_camera_look_at(camera, glms_vec3_add(any_vector(world, -2, 2), (vec3s){{0, 0, 9}}),
                       GLMS_VEC3_ZERO);
    tkr_camera_set_reordering(camera, false); // or either of two at the same depth may show
    tkr_scene_add_camera(world->scene, camera);
    for (int step = 0; step < STEPS; step++)
        (BELOW(4) == 0 || step < 5 ? add_object : BELOW(6) ? change_object : animate)(world);
    tkr_scene_update(world->scene);
    if (BELOW(2))
        tkr_destroy(first);
}

static void take_picture(tkr_scene scene, uint8_t *pixels) {
    tkr_frame();
    tkr_draw(scene, tkr_scene_get_camera(scene, 0));
    glReadPixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

static uint64_t hash_place(uint64_t hash, tkr_object object) {
    if (!tkr_ok(object))
        return hash;
    const mat4s matrix = tkr_object_get_world_matrix(object);
    for (int i = 0; i < 16; i++)
        hash = tkr__hash(hash, &(long){lroundf(64 * matrix.raw[i / 4][i % 4])}, sizeof(long));
    return tkr__hash_string(hash, tkr_object_get_name(object));
}

static uint64_t hash_object(tkr_object object) {
    const tkr_collider_desc collider = tkr_object_get_collider(object);
    const guard *component = tkr_component_get(object, guard);
    const double settings[] = {tkr_object_is_visible(object),
                               tkr_object_is_pickable(object),
                               tkr_object_get_layer(object),
                               collider.kind,
                               collider.radius,
                               collider.half_size.x,
                               collider.center.y,
                               component ? component->speed : -1,
                               (double)tkr_animation_get_playbacks(object, NULL, 0)};
    uint64_t hash = hash_place(tkr__hash(HASH_INITIAL_STATE, settings, sizeof settings), object);
    hash = hash_place(hash, tkr_object_get_parent(object));
    return hash_place(hash, component ? component->target : (tkr_object){0});
}

// What a program can ask of the objects, in any order. Equal files could both lack something.
static uint64_t hash_scene(tkr_scene scene) {
    tkr_object objects[MOST_OBJECTS];
    const size_t count = tkr_scene_get_objects(scene, objects, MOST_OBJECTS);
    uint64_t sum = count;
    for (size_t i = 0; i < count && i < MOST_OBJECTS; i++)
        sum += hash_object(objects[i]);
    return sum;
}

static void check_seed(struct random_world *world) {
    static uint8_t before[SCREEN_SIZE * SCREEN_SIZE * 4], after[sizeof before];
    const uint64_t seed = world->seed;
    make_scene(world);
    const tkr_scene twin = round_trip(world->scene);
    ck_assert(tkr_scene_save(twin, "art/elsewhere.json"));
    tkr_destroy(twin);
    const tkr_scene loaded = tkr_scene_load("art/elsewhere.json");
    take_picture(world->scene, before);
    take_picture(loaded, after);
    ck_assert_msg(memcmp(before, after, sizeof before) == 0, "seed %d", (int)seed);
    ck_assert_msg(hash_scene(loaded) == hash_scene(world->scene), "seed %d", (int)seed);
    tkr_destroy(loaded);
    tkr_destroy(world->scene);
    tkr_destroy(world->model);
    tkr_destroy(world->arm);
}

// SCENE_SEEDS asks for more seeds than a quick run has time for.
START_TEST(a_random_scene_comes_back_the_same) {
    describe_guard();
    write_car();
    write_image("map.png", 255, 128, 64);
    write_text("r.vert", vertex_text);
    write_text("r.frag", fragment_text);
    write_scene(
        "prefab.json",
        "'programs': {'r': {'vertex': 'r.vert', 'fragment': 'r.frag'}},"
        "'objects': [{'name': 'van', 'model': {'path': 'car.gltf', 'program': 'r'},"
        "'values': {'tint': [0, 1, 0]}, 'parts': [{'part': 'door', 'layer': 1}]},"
        "{'name': 'driver', 'collider': 'sphere', 'parent': {'object': 'van', 'part': 'door'},"
        "'components': {'guard': {'target': {'object': 'van'}}}}]");
    ck_assert(mkdir("art", 0700) == 0);
    write_scene(
        "art/outer.json",
        "'objects': [{'prefab': '../prefab.json', 'parts': [{'part': 'driver', 'scale': 2}]},"
        "{'name': 'crane', 'animation': 'ArmatureAction', 'model': {'path': '" ARM "',"
        "'clips': [{'path': '" ARM "', 'name': 'again'}],"
        "'program': {'vertex': '../r.vert', 'fragment': '../r.frag'}}}]");
    const tkr_program program = tkr_program_load("r.vert", "r.frag");
    const char *wanted = getenv("SCENE_SEEDS");
    for (uint64_t seed = 1; seed <= (wanted ? strtoull(wanted, NULL, 10) : SEEDS); seed++)
        check_seed(&(struct random_world){.seed = seed, .program = program});
}
END_TEST

void add_scene_random_tests(Suite *suite) {
    tcase_add_test(add_gl_case(suite, "random scene files"), a_random_scene_comes_back_the_same);
}
