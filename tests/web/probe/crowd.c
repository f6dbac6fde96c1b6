// Draws a crowd of posed characters instanced and then one by one, and compares the pictures.
#include "crowd.h"

#include <tukor/tukor.h>

#include <stdio.h>
#include <string.h>

enum {
    SIDE = 128,
    ROW = 4,
};

// A triangle whose tip follows the second joint.
static tkr_model make_character(tkr_program program) {
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 3,
        .attributes = {{"vertexPosition", 2, (float[]){-0.3f, 0, 0.3f, 0, 0, 0.9f}},
                       {"blendIndices", 4, (float[12]){[8] = 1}},
                       {"blendWeights", 4, (float[12]){[0] = 1, [4] = 1, [8] = 1}}},
    });
    const tkr_joint_desc joints[] = {{"foot"}, {"tip", "foot", {{0, 0.3f, 0}}}};
    const tkr_model model = tkr_model_new(
        &(tkr_model_desc){joints, 2, &(tkr_mesh_desc){tkr_material_new(program), geometry}, 1});
    const tkr_channel nod = {"tip", TKR_CHANNEL_ROTATION, 2, (float[]){0, 1},
                             (float[]){0, 0, 0, 1, 0, 0, 1, 1}};
    tkr_model_add_clip(model, "nod", &nod, 1);
    return model;
}

// Returns the number of draw calls.
static size_t photograph(tkr_scene scene, tkr_camera camera, uint8_t *rgba) {
    tkr_frame();
    tkr_draw(scene, camera);
    tkr_read_pixels(0, 0, SIDE, SIDE, rgba);
    return tkr_get_stats().draw_calls;
}

static void compare(const char *name, tkr_program program) {
    static uint8_t at_rest[4 * SIDE * SIDE], instanced[4 * SIDE * SIDE], separate[4 * SIDE * SIDE];
    const tkr_scene scene = tkr_scene_new();
    const tkr_camera camera = tkr_camera_orthographic(ROW + 1, -10, 10);
    const tkr_model model = make_character(program);
    tkr_object roots[ROW * ROW];
    for (int i = 0; i < ROW * ROW; i++) {
        const int row = i / ROW;
        roots[i] = tkr_model_spawn(model, scene);
        tkr_object_set_position(roots[i], (vec3s){{(float)(i % ROW) - 1.5f, (float)row - 2, 0}});
    }
    photograph(scene, camera, at_rest);
    for (int i = 0; i < ROW * ROW; i++) {
        tkr_animation_play(roots[i], NULL);
        tkr_animation_set_time(roots[i], (double)i / (ROW * ROW));
    }
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, true);
    const size_t few = photograph(scene, camera, instanced);
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, false);
    const size_t many = photograph(scene, camera, separate);
    printf("%s: %s, and %s in %zu and in %zu draws\n", name,
           memcmp(at_rest, instanced, sizeof at_rest) ? "posed" : "at rest",
           memcmp(instanced, separate, sizeof separate) ? "different" : "the same", few, many);
}

int compare_crowds(void) {
    tkr_open(&(tkr_config){.width = SIDE, .height = SIDE});
    compare("stock", tkr_program_load("tukor/lit.vert", "tukor/vertex_color.frag"));
    compare("own", tkr_program_from_text(
                       "#version 300 es\n#pragma tukor row_vectors\n"
                       "in vec4 vertexPosition, blendIndices, blendWeights;\n"
                       "uniform struct { mat4 modelMatrix; mat4 bones[256]; } gameObject;\n"
                       "uniform struct { mat4 viewProjMatrix; } camera;\n"
                       "void main() {\n"
                       "  gl_Position = vertexPosition * gameObject.bones[int(blendIndices.x)] *\n"
                       "      blendWeights.x * gameObject.modelMatrix * camera.viewProjMatrix;\n"
                       "}\n",
                       "#version 300 es\nout highp vec4 color; void main() { color = vec4(1); }"));
    return tkr_close();
}
