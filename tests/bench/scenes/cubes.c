// The cubes' shaders and lights, and the cubes with Tukor: a material and a mesh for each object.
#include "cubes.h"

#include <stdio.h>

const char *const cube_vertex_shader =
    "#version 330 core\n"
    "layout(location = 0) in vec4 vertexPosition;\n"
    "layout(location = 1) in vec3 vertexNormal;\n"
    "uniform struct { mat4 modelMatrix; } gameObject;\n"
    "uniform struct { mat4 viewProjMatrix; } camera;\n"
    "out vec3 place, normal;\n"
    "void main() {\n"
    "    vec4 world = gameObject.modelMatrix * vertexPosition;\n"
    "    gl_Position = camera.viewProjMatrix * world;\n"
    "    place = world.xyz;\n"
    "    normal = (gameObject.modelMatrix * vec4(vertexNormal, 0)).xyz;\n"
    "}\n";

const char *cube_fragment_shader(const struct workload *workload, size_t number) {
    static const char *const unlit = "vec3 light() { return 0.5 * abs(normal); }\n";
    static const char *const lit =
        "uniform struct { vec4 position; vec3 powerDensity; } lights[8];\n"
        "vec3 light() {\n"
        "    vec3 sum = vec3(0);\n"
        "    for (int i = 0; i < 8; i++) {\n"
        "        vec3 towards = lights[i].position.xyz - place * lights[i].position.w;\n"
        "        float away = max(length(towards), 0.01);\n"
        "        float cosine = max(dot(normal, towards) / away, 0.0);\n"
        "        sum += lights[i].powerDensity * cosine / (away * away);\n"
        "    }\n"
        "    return sum;\n"
        "}\n";
    static char text[1024];
    snprintf(text, sizeof text,
             "#version 330 core\n"
             "in vec3 place, normal;\n"
             "uniform struct { vec3 solidColor; } material;\n"
             "out vec4 fragmentColor;\n%s"
             "void main() { fragmentColor = vec4(material.solidColor * (0.%zu + light()), 1); }\n",
             has(workload, IS_LIT) ? lit : unlit, 3000 + number);
    return text;
}

// One beyond each corner of the block.
vec3s light_position(const struct workload *workload, int light) {
    const vec3s corner = {{light & 1 ? 1 : -1, light & 2 ? 1 : -1, light & 4 ? 1 : -1}};
    return glms_vec3_scale(corner, workload->crowd.width);
}

vec3s light_power(const struct workload *workload, int light) {
    const vec3s color = {{1, 0.2F + 0.1F * (float)light, 1 - 0.1F * (float)light}};
    return glms_vec3_scale(color, 0.5F * workload->crowd.width * workload->crowd.width);
}

// ---- With Tukor

struct colored_object colored_object_new(tkr_scene scene, tkr_program program,
                                         tkr_geometry geometry, vec3s color) {
    const tkr_material material = tkr_material_new(program);
    tkr_set(material, "solidColor", color);
    const tkr_mesh mesh = tkr_mesh_new(material, geometry);
    return (struct colored_object){material, mesh, tkr_object_new(scene, mesh)};
}

tkr_program cube_program_new(const struct workload *workload, size_t number) {
    return tkr_program_from_text(cube_vertex_shader, cube_fragment_shader(workload, number));
}

tkr_camera cube_camera_new(const struct workload *workload) {
    const tkr_lens lens = crowd_lens(&workload->crowd);
    return tkr_camera_perspective(lens.fov_y, lens.z_near, lens.z_far);
}

struct tukor_cubes {
    const struct workload *workload;
    tkr_scene scene;
    tkr_camera camera;
    tkr_program program;
    tkr_light lights[LIGHT_COUNT];
    struct colored_object cubes[];
};

static inline void move_cube(const struct tukor_cubes *self, size_t index, int frame) {
    const struct cube *cube = &self->workload->crowd.cubes[index];
    const vec2s turn = cube_turn(cube, frame);
    tkr_object_set_position(self->cubes[index].object, cube_position(cube, turn));
    tkr_object_set_rotation(self->cubes[index].object, (versors){{0, turn.x, 0, turn.y}});
}

static void add_cube(struct tukor_cubes *self, size_t index, int frame) {
    const struct workload *workload = self->workload;
    const tkr_program program =
        has(workload, HAS_PROGRAM_EACH) ? cube_program_new(workload, index) : self->program;
    const tkr_geometry geometry = has(workload, HAS_GEOMETRY_EACH)
                                      ? tkr_geometry_copy(tkr_geometry_cube())
                                      : tkr_geometry_cube();
    self->cubes[index] =
        colored_object_new(self->scene, program, geometry, cube_color(index, frame));
    move_cube(self, index, frame);
}

static void add_light(struct tukor_cubes *self, int light) {
    self->lights[light] = tkr_light_point(self->scene, light_position(self->workload, light),
                                          light_power(self->workload, light));
}

static void *start(const struct workload *workload) {
    const size_t count = workload->crowd.count;
    struct tukor_cubes *self = bench_allocate(1, sizeof *self + count * sizeof *self->cubes);
    self->workload = workload;
    self->scene = tkr_scene_new();
    self->camera = cube_camera_new(workload);
    self->program = cube_program_new(workload, 0);
    for (size_t i = 0; i < count; i++)
        add_cube(self, i, 0);
    for (int i = 0; has(workload, IS_LIT) && i < LIGHT_COUNT; i++)
        add_light(self, i);
    return self;
}

static void replace_cubes(struct tukor_cubes *self, int frame) {
    for (int turn = 0; turn < REPLACED_COUNT; turn++) {
        const size_t index = replaced_index(self->workload, frame, turn);
        tkr_destroy(self->cubes[index].object);
        tkr_destroy(self->cubes[index].mesh);
        tkr_destroy(self->cubes[index].material);
        add_cube(self, index, frame);
    }
}

static void switch_light(struct tukor_cubes *self, int frame) {
    if (frame % 2 == 1)
        tkr_destroy(self->lights[LIGHT_COUNT - 1]);
    else if (frame > 0)
        add_light(self, LIGHT_COUNT - 1);
}

static void move_and_draw_singly(const struct tukor_cubes *self, int frame) {
    for (size_t i = 0; i < self->workload->crowd.count; i++) {
        move_cube(self, i, frame);
        tkr_draw(self->cubes[i].object, self->camera);
    }
}

static double run_frame(void *state, int frame) {
    struct tukor_cubes *self = state;
    const struct workload *workload = self->workload;
    tkr_camera_look_at(self->camera, crowd_eye(&workload->crowd, frame), GLMS_VEC3_ZERO);
    if (has(workload, IS_REPLACED))
        replace_cubes(self, frame);
    if (has(workload, SWITCHES_LIGHT))
        switch_light(self, frame);
    if (has(workload, IS_DRAWN_SINGLY)) {
        move_and_draw_singly(self, frame);
        return 0;
    }
    for (size_t i = 0; has(workload, IS_MOVING) && i < workload->crowd.count; i++) {
        move_cube(self, i, frame);
        if (has(workload, IS_RECOLORED))
            tkr_set(self->cubes[i].material, "solidColor", cube_color(i, frame));
    }
    tkr_draw(self->scene, self->camera);
    return 0;
}

static const struct side tukor_cubes = {start, run_frame};
const struct pair cube_pair = {&plain_cubes, &tukor_cubes, .picture = DRAWS_THE_SAME};
