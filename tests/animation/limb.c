// The limb that the tests animate.
#include "limb.h"

#include "base/state.h"

#include <stdlib.h>

enum {
    MOST_ROWS = 65,
    SPAN = 8,
};

#define ROOT_HALF 0.70710678f

tkr_geometry limb_geometry(int rows) {
    float positions[2 * MOST_ROWS][3];
    float normals[2 * MOST_ROWS][3];
    uint8_t joints[2 * MOST_ROWS][4];
    float weights[2 * MOST_ROWS][4];
    uint32_t indices[MOST_ROWS][6];
    for (int i = 0; i < 2 * rows; i++) {
        const int row = i / 2;
        const float y = 2.0f * (float)row / (float)(rows - 1);
        const float upper = y < 1 ? 0 : y > 1 ? 1 : 0.5f;
        memcpy(positions[i], (float[]){i % 2 ? 0.25f : -0.25f, y, 0}, sizeof positions[i]);
        memcpy(normals[i], (float[]){0, 0, 1}, sizeof normals[i]);
        memcpy(joints[i], (uint8_t[]){0, 1, 0, 0}, sizeof joints[i]);
        memcpy(weights[i], (float[]){1 - upper, upper, 0, 0}, sizeof weights[i]);
    }
    for (uint32_t i = 0; i < 2 * (uint32_t)rows; i += 2)
        memcpy(indices[i / 2], (uint32_t[]){i, i + 1, i + 3, i, i + 3, i + 2}, sizeof *indices);
    return tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 2 * (size_t)rows,
        .index_count = 6 * (size_t)(rows - 1),
        .indices = indices[0],
        .attributes = {{"vertexPosition", 3, positions},
                       {"vertexNormal", 3, normals},
                       {"blendIndices", 4, joints, TKR_ATTRIBUTE_UINT8},
                       {"blendWeights", 4, weights}},
    });
}

tkr_model limb_model_of(tkr_material material, tkr_geometry geometry) {
    const tkr_joint_desc joints[] = {
        {"shoulder"}, {"elbow", "shoulder", V3(0, 1, 0)}, {"hand", "elbow", V3(0, 1, 0)}};
    const tkr_model model =
        tkr_model_new(&(tkr_model_desc){joints, 3, &(tkr_mesh_desc){material, geometry}, 1});
    const float second[] = {0, 1};
    const float bent[] = {0, 0, 0, 1, 0, 0, ROOT_HALF, ROOT_HALF};
    const float clockwise[] = {0, 0, -ROOT_HALF, ROOT_HALF};
    const tkr_channel bend = {"elbow", TKR_CHANNEL_ROTATION, 2, second, bent};
    const tkr_channel slide = {"shoulder", TKR_CHANNEL_POSITION, 2, (float[]){0, 2},
                               (float[]){0, 0, 0, 2, 0, 0}};
    const tkr_channel rise = {"shoulder", TKR_CHANNEL_POSITION, 1, second + 1, (float[]){0, 1, 0}};
    const tkr_channel swing[] = {{"shoulder", TKR_CHANNEL_ROTATION, 1, second, clockwise},
                                 {"elbow", TKR_CHANNEL_ROTATION, 1, second, clockwise}};
    tkr_model_add_clip(model, "bend", &bend, 1);
    tkr_model_add_clip(model, "slide", &slide, 1);
    tkr_model_add_clip(model, "rise", &rise, 1);
    tkr_model_add_clip(model, "swing", swing, 2);
    return model;
}

tkr_model limb_model(tkr_material material) {
    return limb_model_of(material, limb_geometry(9));
}

tkr_material white_material(void) {
    return tkr_material_new(tkr_program_load("tukor/unlit.vert", "tukor/vertex_color.frag"));
}

struct show show_of(tkr_model model) {
    struct show show = {tkr_scene_new(), tkr_camera_orthographic(SPAN, 0.1f, 20), model};
    show.root = tkr_model_spawn(model, show.scene);
    tkr_camera_look_at(show.camera, V3(0, 0, 10), GLMS_VEC3_ZERO);
    tkr_set_clear_color(0, 0, 0, 1);
    return show;
}

struct show show_of_limb(void) {
    return show_of(limb_model(white_material()));
}

void draw_show(const struct show *show) {
    tkr_frame();
    tkr_draw(show->scene, show->camera);
}

void pose(tkr_object root, const char *clip, double time) {
    ck_assert(tkr_animation_play(root, clip) && tkr_animation_set_time(root, time));
}

void pass_time(tkr_scene scene, double seconds) {
    tkr__state.time_step = seconds;
    tkr_scene_update(scene);
}

vec3s joint_position(tkr_object root, const char *name) {
    tkr_joint_info joints[16];
    const size_t count = tkr_animation_get_joints(root, joints, COUNT_OF(joints));
    for (size_t i = 0; i < count && i < COUNT_OF(joints); i++) {
        const float *origin = joints[i].world_matrix[3];
        if (strcmp(joints[i].name, name) == 0)
            return V3(origin[0], origin[1], origin[2]);
    }
    ck_abort_msg("there is no joint \"%s\"", name);
    return GLMS_VEC3_ZERO;
}

// ---- Pixels

static int screen_side(void) {
    return tkr__state.viewport[0];
}

size_t screen_bytes(void) {
    return 4 * (size_t)screen_side() * (size_t)screen_side();
}

uint8_t *read_screen(void) {
    uint8_t *pixels = malloc(screen_bytes());
    ck_assert(pixels && tkr_read_pixels(0, 0, screen_side(), screen_side(), pixels));
    return pixels;
}

bool is_covered(float x, float y) {
    const float side = (float)screen_side();
    const struct pixel pixel =
        screen_pixel((int)(side * (0.5f + x / SPAN)), (int)(side * (0.5f - y / SPAN)));
    return pixel.red || pixel.green || pixel.blue;
}

void assert_silhouette_at(const char *file, int line, const float expected[4]) {
    const int side = screen_side();
    const float step = (float)SPAN / (float)side;
    uint8_t *pixels = read_screen();
    float box[] = {SPAN, SPAN, -SPAN, -SPAN};
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        const uint8_t *pixel = pixels + 4 * (size_t)i;
        const float at[] = {step * ((float)(i % side) + 0.5f) - SPAN / 2.0f,
                            SPAN / 2.0f - step * ((float)row + 0.5f)};
        for (int axis = 0; axis < 2 && (pixel[0] || pixel[1] || pixel[2]); axis++) {
            box[axis] = fminf(box[axis], at[axis]);
            box[2 + axis] = fmaxf(box[2 + axis], at[axis]);
        }
    }
    free(pixels);
    for (int i = 0; i < 4; i++)
        ck_assert_msg(fabsf(box[i] - expected[i]) <= 1.5f * step,
                      "%s:%d: the silhouette is (%.2f, %.2f) to (%.2f, %.2f)", file, line, box[0],
                      box[1], box[2], box[3]);
}
