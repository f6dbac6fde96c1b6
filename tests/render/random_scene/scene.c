// Making, changing and comparing one random scene.
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 64,
    MOST_OBJECTS = 400,
    MESH_COUNT = 5,
    TEXTURE_COUNT = 3,
    FRAME_COUNT = 15,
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
    {"vec4", "[40]", "V[0].x * V[39].w", 160},
    {"mat4", "[12]", "V[0][0][1] * V[11][3][3]", 192},
    {"ivec2", "[30]", "float(V[0].x + V[29].y) / 18.0", 60, 9},
    {"sampler2D", "", "texture(V, vec2(0)).r", 0},
};

_Static_assert(sizeof kinds / sizeof *kinds == RANDOM_SCENE_COUNT, "a scene for each kind");

// The first three are the ones that most scenes have.
static const tkr_pipeline pipelines[] = {
    {0},
    {.cull = TKR_CULL_BACK},
    {.blend = TKR_BLEND_ALPHA},
    {.blend = TKR_BLEND_ALPHA, .depth_test = TKR_DEPTH_OFF},
    {.no_depth_write = true},
};

struct thing {
    tkr_object object;
    tkr_mesh mesh;
    tkr_provider provider; // its own, or empty
    int age;
    int range;   // of its layer; odd if it has no depth test
    float depth; // 0 unless it is sorted by that
};

static struct {
    uint64_t seed;
    const struct kind *kind;
    uint32_t own_meshes; // so many in four objects have a mesh of their own
    uint32_t pipeline_count;
    tkr_scene scene;
    tkr_camera cameras[2];
    tkr_program program;
    tkr_provider shared; // a child of some materials
    tkr_geometry geometries[2];
    tkr_mesh meshes[MESH_COUNT];
    tkr_texture textures[TEXTURE_COUNT];
    struct thing things[MOST_OBJECTS];
    size_t count;
    int made;
    size_t culled, calls_saved;
} world;

static uint32_t below(size_t limit) {
    world.seed = world.seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((world.seed >> 33) % limit);
}

static float between(float low, float high) {
    return low + (high - low) * (float)below(1 << 24) / (float)(1 << 24);
}

static vec3s vector_between(float low, float high) {
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = between(low, high);
    return vector;
}

// ---- Making

// The value is read in one stage, and the computed members in the other.
static tkr_program make_program(bool reads_in_fragment) {
    static const char *const computed =
        "fract(gameObject.position.x) * step(0.0, gameObject.modelMatrixInverse[0][1])";
    char common[512];
    char vertex[1024];
    char fragment[1024];
    snprintf(common, sizeof common,
             "#version 300 es\nprecision highp float;\nprecision highp int;\n"
             "#define V gameObject.value\nuniform struct { mat4 modelMatrix, "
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
    snprintf(
        fragment, sizeof fragment,
        "%sflat in float early; out vec4 result;\n"
        "uniform struct { vec2 color; float glow; } material; uniform struct { float dark; } "
        "mesh;\n"
        "void main() { result = vec4(early + material.glow, %s - mesh.dark, material.color); }",
        common, reads_in_fragment ? world.kind->shade : computed);
    return tkr_program_from_text(vertex, fragment);
}

static void recolor(tkr_id provider) {
    const float blue = between(0.2F, 1);
    tkr_set(((tkr_provider){provider}), "color", blue, between(0.5F, 1));
}

static tkr_material make_material(uint32_t pipeline) {
    tkr_material material = tkr_material_new(world.program);
    recolor(material.id);
    tkr_material_set_pipeline(material, &pipelines[pipeline]);
    if (below(4) == 0)
        tkr_add(material, world.shared);
    return material;
}

static uint32_t any_pipeline(void) {
    return below(2) ? 0 : below(world.pipeline_count);
}

static void make_shared_things(bool reads_in_fragment) {
    world.program = make_program(reads_in_fragment);
    world.shared = tkr_provider_new("material");
    world.geometries[0] = tkr_geometry_cube();
    world.geometries[1] = tkr_geometry_quad();
    for (uint32_t i = 0; i < MESH_COUNT; i++)
        world.meshes[i] = tkr_mesh_new(make_material(i < 2 ? 0 : (i - 1) % world.pipeline_count),
                                       world.geometries[i % 2]);
    for (size_t i = 0; i < TEXTURE_COUNT; i++)
        world.textures[i] =
            tkr_texture_from_pixels(1, 1, (const uint8_t[]){(uint8_t)(80 * i), 0, 0, 255});
}

static void set_value(tkr_object object) {
    double numbers[192];
    for (int i = 0; i < world.kind->count; i++)
        numbers[i] = world.kind->most ? (float)below((size_t)world.kind->most + 1) : between(0, 1);
    if (world.kind->count)
        tkr_set_doubles(object, "value", numbers, (size_t)world.kind->count);
    else
        tkr_set(object, "value", world.textures[below(TEXTURE_COUNT)]);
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

static tkr_mesh any_mesh(void) {
    if (below(4) >= world.own_meshes)
        return world.meshes[below(2) ? 0 : below(MESH_COUNT)]; // so that one batch spans several
    const tkr_material material = below(4) ? make_material(any_pipeline())
                                           : tkr_mesh_get_material(world.meshes[below(MESH_COUNT)]);
    return tkr_mesh_new(material, world.geometries[below(8) == 0]);
}

static void spawn(void) {
    struct thing thing = {.mesh = any_mesh(), .age = world.made++};
    thing.object = tkr_object_new(world.scene, thing.mesh);
    move(thing.object);
    if (below(4))
        set_value(thing.object);
    if (world.count && below(5) == 0)
        tkr_object_set_parent(thing.object, world.things[below(world.count)].object);
    if (thing.mesh.id == world.meshes[0].id && below(8) == 0)
        tkr_add(thing.object, world.meshes[1]);
    if (below(16) < world.own_meshes) {
        thing.provider = tkr_provider_new("material");
        tkr_add(thing.object, thing.provider);
    }
    world.things[world.count++] = thing;
}

// ---- Changing

static tkr_pipeline pipeline_of(const struct thing *thing) {
    return tkr_material_get_pipeline(tkr_mesh_get_material(thing->mesh));
}

// An object with two meshes has the first two shared ones, which must stay opaque, and must not
// come to lie in the same plane.
static bool may_reshape(tkr_mesh mesh) {
    const tkr_id material = tkr_mesh_get_material(mesh).id;
    return material != tkr_mesh_get_material(world.meshes[0]).id &&
           material != tkr_mesh_get_material(world.meshes[1]).id;
}

static void change_object(const struct thing *thing) {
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
    else if (choice == 9 && !may_reshape(thing->mesh))
        tkr_set(thing->object, "modelMatrix", glms_translate_make(vector_between(-9, 9)));
    else if (world.count < MOST_OBJECTS)
        spawn();
}

static void change_provider(const struct thing *thing) {
    const tkr_material material = tkr_mesh_get_material(thing->mesh);
    const uint32_t choice = below(12);
    if (choice < 3)
        recolor(material.id);
    else if (choice == 3)
        tkr_set(thing->mesh, "dark", between(0, 0.3F));
    else if (choice == 4)
        tkr_set(world.shared, "glow", between(0, 0.5F));
    else if (choice == 5)
        tkr_set(material, "glow", between(0, 0.5F));
    else if (choice == 6)
        tkr_unset(material, "glow");
    else if (choice == 7 && may_reshape(thing->mesh))
        tkr_mesh_set_geometry(thing->mesh, world.geometries[below(2)]);
    else if (choice == 8 && may_reshape(thing->mesh))
        tkr_material_set_pipeline(material, &pipelines[any_pipeline()]);
    else if (choice == 9 && may_reshape(thing->mesh))
        tkr_mesh_set_material(thing->mesh, make_material(any_pipeline()));
    else if (thing->provider.id)
        recolor(thing->provider.id);
}

static void change(void) {
    const struct thing *thing = &world.things[below(world.count)];
    if (below(3))
        change_object(thing);
    else
        change_provider(thing);
    for (size_t i = world.count; i-- > 0;)
        if (!tkr_ok(world.things[i].object))
            world.things[i] = world.things[--world.count];
}

// The scene wins over all that is in it.
static void change_scene(void) {
    const uint32_t choice = below(8);
    if (choice == 0)
        tkr_set(world.scene, "glow", between(0, 0.5F));
    else if (choice < 4)
        tkr_unset(world.scene, "glow");
}

// ---- The reference

static int compare_ages(const void *first, const void *second) {
    const struct thing *a = first;
    const struct thing *b = second;
    const int layers = tkr_object_get_layer(a->object) - tkr_object_get_layer(b->object);
    return layers ? layers : a->age - b->age;
}

static int compare_places(const void *first, const void *second) {
    const struct thing *a = first;
    const struct thing *b = second;
    const int blends = (int)pipeline_of(a).blend - (int)pipeline_of(b).blend;
    if (a->range != b->range || blends)
        return a->range != b->range ? a->range - b->range : blends;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return a->age - b->age;
}

static bool is_shown(tkr_object object) {
    for (; object.id; object = tkr_object_get_parent(object))
        if (!tkr_object_is_visible(object))
            return false;
    return true;
}

static void sort_things(tkr_camera camera) {
    const mat4s view = tkr_camera_get_matrix(camera, TKR_CAMERA_VIEW);
    qsort(world.things, world.count, sizeof *world.things, compare_ages);
    int range = 0;
    for (struct thing *thing = world.things; thing < world.things + world.count; thing++) {
        if (thing > world.things &&
            tkr_object_get_layer(thing->object) != tkr_object_get_layer(thing[-1].object))
            range += 2;
        const tkr_pipeline pipeline = pipeline_of(thing);
        const bool is_fixed = pipeline.depth_test == TKR_DEPTH_OFF && is_shown(thing->object);
        const vec3s seen = glms_mat4_mulv3(view, tkr_object_get_world_position(thing->object), 1);
        thing->range = range + is_fixed;
        thing->depth = pipeline.blend == TKR_BLEND_NONE ? 0 : -seen.z;
        range += 2 * is_fixed;
    }
    qsort(world.things, world.count, sizeof *world.things, compare_places);
}

static void draw_whole(tkr_camera camera) {
    const tkr_stats before = tkr_get_stats();
    tkr_draw(world.scene, camera);
    const tkr_stats after = tkr_get_stats();
    world.culled += after.culled - before.culled;
    world.calls_saved +=
        after.instances - before.instances - (after.draw_calls - before.draw_calls);
}

static void draw_one_by_one(tkr_camera camera) {
    sort_things(camera);
    for (size_t i = 0; i < world.count; i++)
        if (is_shown(world.things[i].object))
            tkr_draw(world.things[i].object, camera);
}

static const char *compare(tkr_target target, tkr_camera camera) {
    static uint8_t pictures[2][SIZE * SIZE * 4];
    for (int i = 0; i < 2; i++) {
        tkr_target_begin(target);
        (i == 0 ? draw_whole : draw_one_by_one)(camera);
        tkr_read_pixels(0, 0, SIZE, SIZE, pictures[i]);
        tkr_target_end();
    }
    size_t covered = 0;
    for (size_t i = 2; i < sizeof *pictures; i += 4)
        covered += pictures[0][i] != 0;
    if (covered <= 20)
        return "the picture is nearly empty";
    return memcmp(pictures[0], pictures[1], sizeof *pictures) == 0 ? NULL : "the pictures differ";
}

// ---- The whole

tkr_config random_scene_config(int number) {
    return (tkr_config){
        .width = SIZE, .height = SIZE, .row_vectors = number % 2, .no_raw_gl = number / 2 % 2};
}

static void make_world(int number) {
    memset(&world, 0, sizeof world);
    world.seed = (uint64_t)number;
    world.kind = &kinds[number];
    world.own_meshes = 2 * (uint32_t)(number % 3);
    world.pipeline_count = number % 7 < 3 ? 5 : 3;
    world.scene = tkr_scene_new();
    tkr_add_struct_name(world.scene, "material");
    world.cameras[number % 5 == 4] = tkr_camera_perspective(1, 1, 200);
    world.cameras[number % 5 != 4] = tkr_camera_orthographic(16, 1, 200); // which keeps the order
    tkr_camera_look_at(world.cameras[1], (vec3s){{5, 7, 20}}, GLMS_VEC3_ZERO);
    make_shared_things(number / 4 % 2);
    while (world.count < MOST_OBJECTS * 3 / 4)
        spawn();
}

// Frames come in threes: the camera jumps and much changes, little changes, and only one value
// does.
static void advance(int frame) {
    const float distance = frame / 3 % 2 ? 70 : 14; // from afar, nothing is culled
    if (frame % 3 == 0)
        tkr_camera_look_at(world.cameras[0], glms_vec3_scale_as(vector_between(-1, 1), distance),
                           GLMS_VEC3_ZERO);
    for (uint32_t changes = frame % 3 == 0   ? below(90)
                            : frame % 3 == 1 ? 4
                                             : 0;
         changes > 0; changes--)
        change();
    if (frame % 3 == 2)
        change_provider(&world.things[below(world.count)]);
    change_scene();
}

const char *check_random_scene(int number) {
    static char text[128];
    make_world(number);
    const tkr_target target = tkr_target_new(&(tkr_target_desc){.width = SIZE, .height = SIZE});
    const char *fault = NULL;
    int frame = 0;
    for (; !fault && frame < FRAME_COUNT; frame++) {
        tkr_frame();
        advance(frame);
        fault = compare(target, world.cameras[0]);
        if (!fault && frame % 4 == 0)
            fault = compare(target, world.cameras[1]);
    }
    if (!fault && world.culled == 0)
        fault = "nothing was culled";
    if (!fault && (world.calls_saved > 0) != (world.kind->count > 0))
        fault = "instancing must save calls, unless each object has a texture";
    snprintf(text, sizeof text, "scene %d (%s%s), frame %d: %s", number, world.kind->type,
             world.kind->length, frame, fault ? fault : "");
    return fault ? text : NULL;
}
