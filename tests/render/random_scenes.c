// Random scenes, changed at random between frames, must look the same drawn whole as drawn object
// by object. A draw of one object is never culled, instanced or cached.
#include "suite.h"

#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_OBJECTS = 400,
    MESH_COUNT = 5,
    FRAME_COUNT = 12,
};

// A per-object value, and a float from 0 to 1 that depends on its first and last numbers.
static const struct kind {
    const char *type, *length, *shade;
    int count, most; // of its numbers; `most` is 0 for floats
} kinds[] = {
    {"float", "", "V", 1},
    {"vec2", "", "V.x * V.y", 2},
    {"vec3", "", "V.x * V.z", 3},
    {"vec4", "", "V.x * V.w", 4},
    {"int", "", "float(V) / 9.0", 1, 9},
    {"ivec2", "", "float(V.x + V.y) / 18.0", 2, 9},
    {"ivec3", "", "float(V.x + V.z) / 18.0", 3, 9},
    {"ivec4", "", "float(V.x + V.w) / 18.0", 4, 9},
    {"uint", "", "float(V) / 9.0", 1, 9},
    {"uvec2", "", "float(V.x + V.y) / 18.0", 2, 9},
    {"uvec3", "", "float(V.x + V.z) / 18.0", 3, 9},
    {"uvec4", "", "float(V.x + V.w) / 18.0", 4, 9},
    {"bool", "", "float(V)", 1, 1},
    {"bvec2", "", "float(V.x != V.y)", 2, 1},
    {"bvec3", "", "float(V.x != V.z)", 3, 1},
    {"bvec4", "", "float(V.x != V.w)", 4, 1},
    {"mat2", "", "V[0][1] * V[1][1]", 4},
    {"mat3", "", "V[0][1] * V[2][2]", 9},
    {"mat4", "", "V[0][1] * V[3][3]", 16},
    {"mat2x3", "", "V[0][1] * V[1][2]", 6},
    {"mat2x4", "", "V[0][1] * V[1][3]", 8},
    {"mat3x2", "", "V[0][1] * V[2][1]", 6},
    {"mat3x4", "", "V[0][1] * V[2][3]", 12},
    {"mat4x2", "", "V[0][1] * V[3][1]", 8},
    {"mat4x3", "", "V[0][1] * V[3][2]", 12},
    {"float", "[3]", "V[0] * V[2]", 3},
    {"sampler2D", "", "texture(V, vec2(0)).r", 0},
};

struct thing {
    tkr_object object;
    int mesh;
    int age;
    float depth;
};

static struct {
    uint64_t seed;
    const struct kind *kind;
    bool keeps_order;
    tkr_scene scene;
    tkr_camera camera;
    tkr_mesh meshes[MESH_COUNT];
    tkr_texture textures[3];
    struct thing things[MOST_OBJECTS];
    size_t count;
    int made;
} world;

static float between(float low, float high) {
    return random_between(&world.seed, low, high);
}

static uint32_t below(size_t limit) {
    return random_below(&world.seed, (uint32_t)limit);
}

static vec3s vector_between(float low, float high) {
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = between(low, high);
    return vector;
}

// ---- Making and changing

// The value is read in one stage, and the computed members in the other.
static tkr_program make_program(bool reads_in_fragment) {
    static const char *const computed =
        "fract(gameObject.position.x) * step(0.0, gameObject.modelMatrixInverse[0][1])";
    char common[512];
    char vertex[1024];
    char fragment[1024];
    snprintf(common, sizeof common,
             GLSL_HEADER "#define V gameObject.value\nuniform struct { mat4 modelMatrix, "
                         "modelMatrixInverse; vec3 position; %s value%s; } gameObject;\n",
             world.kind->type, world.kind->length);
    snprintf(vertex, sizeof vertex,
             "%sin vec4 vertexPosition; flat out float early;\n"
             "uniform struct { mat4 viewProjMatrix; } camera;\n"
             "void main() { early = %s; gl_Position = %s; }",
             common, reads_in_fragment ? computed : world.kind->shade,
             (world.kind - kinds) % 2
                 ? "vertexPosition * gameObject.modelMatrix * camera.viewProjMatrix"
                 : "camera.viewProjMatrix * (gameObject.modelMatrix * vertexPosition)");
    snprintf(fragment, sizeof fragment,
             "%sflat in float early; uniform struct { vec2 color; } material; out vec4 result;\n"
             "void main() { result = vec4(early, %s, material.color); }",
             common, reads_in_fragment ? world.kind->shade : computed);
    return tkr_program_from_text(vertex, fragment);
}

static bool is_blended(int mesh) {
    return mesh >= 3;
}

static void make_meshes(bool reads_in_fragment) {
    tkr_program program = make_program(reads_in_fragment);
    for (int i = 0; i < MESH_COUNT; i++) {
        tkr_material material = tkr_material_new(program);
        tkr_set(material, "color", 0.2 * (i + 1), is_blended(i) ? 0.6 : 1);
        const tkr_pipeline pipeline = {.blend = is_blended(i) ? TKR_BLEND_ALPHA : TKR_BLEND_NONE,
                                       .cull = i % 2 ? TKR_CULL_BACK : TKR_CULL_NONE};
        tkr_material_set_pipeline(material, &pipeline);
        world.meshes[i] = tkr_mesh_new(material, i % 3 ? tkr_geometry_cube() : tkr_geometry_quad());
    }
    for (size_t i = 0; i < COUNT_OF(world.textures); i++)
        world.textures[i] = one_color((uint8_t)(80 * i), 0, 0, 255);
}

static void set_value(tkr_object object) {
    double numbers[16];
    for (int i = 0; i < world.kind->count; i++)
        numbers[i] = world.kind->most ? (float)below((size_t)world.kind->most + 1) : between(0, 1);
    if (world.kind->count)
        ck_assert(tkr_set_doubles(object, "value", numbers, (size_t)world.kind->count));
    else
        ck_assert(tkr_set(object, "value", world.textures[below(COUNT_OF(world.textures))]));
}

static void move(tkr_object object) {
    tkr_object_set_position(object, vector_between(-9, 9));
    const vec3s angles = vector_between(0, 6);
    tkr_object_set_euler(object, angles.x, angles.y, angles.z);
    vec3s scale = vector_between(0.3F, 1);
    if (below(5) == 0)
        scale.raw[below(3)] *= -1;
    tkr_object_set_scale(object, scale);
}

static void spawn(void) {
    const int mesh = below(2) ? 0 : (int)below(MESH_COUNT); // so that one batch spans several
    tkr_object object = tkr_object_new(world.scene, world.meshes[mesh]);
    move(object);
    if (below(4))
        set_value(object);
    if (world.count && below(5) == 0)
        tkr_object_set_parent(object, world.things[below(world.count)].object);
    if (mesh == 0 && below(8) == 0)
        tkr_add(object, world.meshes[2]);
    world.things[world.count++] = (struct thing){object, mesh, world.made++};
}

static void forget_destroyed(void) {
    for (size_t i = world.count; i-- > 0;)
        if (!tkr_ok(world.things[i].object))
            world.things[i] = world.things[--world.count];
}

static void change(void) {
    const struct thing *thing = &world.things[below(world.count)];
    const uint32_t choice = below(12);
    if (choice < 3)
        move(thing->object);
    else if (choice < 5)
        set_value(thing->object);
    else if (choice == 5)
        tkr_unset(thing->object, "value");
    else if (choice == 6)
        tkr_object_set_visible(thing->object, below(2));
    else if (choice == 7)
        tkr_object_set_layer(thing->object, (int)below(3) - 1);
    else if (choice == 8)
        tkr_destroy(thing->object);
    else if (choice == 9 && !is_blended(thing->mesh))
        tkr_set(thing->object, "modelMatrix", glms_translate_make(vector_between(-9, 9)));
    else if (world.count < MOST_OBJECTS)
        spawn();
    forget_destroyed();
}

// ---- The reference

static int compare_things(const void *first, const void *second) {
    const struct thing *a = first;
    const struct thing *b = second;
    const int layers = tkr_object_get_layer(a->object) - tkr_object_get_layer(b->object);
    if (layers || is_blended(a->mesh) != is_blended(b->mesh))
        return layers ? layers : is_blended(a->mesh) - is_blended(b->mesh);
    if (is_blended(a->mesh) && a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return a->age - b->age;
}

static bool is_shown(tkr_object object) {
    for (; object.id; object = tkr_object_get_parent(object))
        if (!tkr_object_is_visible(object))
            return false;
    return true;
}

static void draw_one_by_one(void) {
    for (struct thing *thing = world.things; thing < world.things + world.count; thing++)
        thing->depth =
            tkr_camera_project(world.camera, tkr_object_get_world_position(thing->object)).z;
    qsort(world.things, world.count, sizeof *world.things, compare_things);
    tkr_frame();
    for (size_t i = 0; i < world.count; i++)
        if (is_shown(world.things[i].object))
            tkr_draw(world.things[i].object, world.camera);
}

static tkr_stats compare_frame(int frame) {
    static uint8_t whole[SCREEN_SIZE * SCREEN_SIZE * 4];
    static uint8_t apart[sizeof whole];
    const tkr_stats stats = draw_frame(world.scene, world.camera);
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, whole);
    draw_one_by_one();
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, apart);
    size_t different = 0;
    size_t covered = 0;
    for (size_t i = 0; i < sizeof whole; i++) {
        different += whole[i] != apart[i];
        covered += i % 4 == 2 && whole[i] != 0;
    }
    ck_assert_msg(different == 0, "%s, frame %d: %zu bytes differ", world.kind->type, frame,
                  different);
    ck_assert_uint_gt(covered, 20);
    return stats;
}

START_TEST(a_scene_looks_as_its_objects_drawn_one_by_one) {
    reopen((tkr_config){.row_vectors = _i % 2});
    memset(&world, 0, sizeof world);
    world.seed = (uint64_t)_i;
    world.kind = &kinds[_i];
    world.keeps_order = _i % 5 == 4;
    world.scene = tkr_scene_new();
    world.camera =
        world.keeps_order ? tkr_camera_orthographic(16, 1, 200) : tkr_camera_perspective(1, 1, 200);
    make_meshes(_i / 2 % 2);
    while (world.count < MOST_OBJECTS * 3 / 4)
        spawn();

    size_t culled = 0;
    size_t calls_saved = 0;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        const float distance = frame / 3 % 2 ? 70 : 14; // from afar, nothing is culled
        if (frame % 3 == 0)
            tkr_camera_look_at(world.camera, glms_vec3_scale_as(vector_between(-1, 1), distance),
                               GLMS_VEC3_ZERO);
        for (uint32_t changes = frame % 2 ? 2 : below(60); changes > 0; changes--)
            change();
        const tkr_stats stats = compare_frame(frame);
        culled += stats.culled;
        calls_saved += stats.instances - stats.draw_calls;
    }
    ck_assert_uint_gt(culled, 0);
    ck_assert_msg((calls_saved > 0) == (world.kind->count > 0), "%s: %zu calls saved",
                  world.kind->type, calls_saved);
}
END_TEST

void add_random_scene_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "random scenes");
    tcase_add_loop_test(tests, a_scene_looks_as_its_objects_drawn_one_by_one, 0, COUNT_OF(kinds));
}
