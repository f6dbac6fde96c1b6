// A square that fills the screen, seen head-on.
#include "support/stage.h"

#include <stdio.h>

struct stage stage_with(tkr_program program) {
    struct stage stage = {.scene = tkr_scene_new(), .camera = tkr_camera_orthographic(8, 0, 20)};
    tkr_camera_set_position(stage.camera, V3(-1 / 16.0, 1 / 16.0, 10));
    stage.material = tkr_material_new(program);
    stage.mesh = tkr_mesh_new(stage.material, tkr_geometry_quad());
    stage.object = tkr_object_new(stage.scene, stage.mesh);
    tkr_object_set_scale(stage.object, V3(4, 4, 4));
    return stage;
}

struct stage stage_of(const char *vertex_name, const char *fragment_name) {
    char vertex_path[64];
    char fragment_path[64];
    snprintf(vertex_path, sizeof vertex_path, "tukor/%s.vert", vertex_name);
    snprintf(fragment_path, sizeof fragment_path, "tukor/%s.frag", fragment_name);
    return stage_with(tkr_program_load(vertex_path, fragment_path));
}

void show(const struct stage *stage) {
    ck_assert(tkr_frame());
    tkr_draw(stage->scene, stage->camera);
}

tkr_texture plain_texture(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha) {
    return tkr_texture_from_pixels(1, 1, (const uint8_t[]){red, green, blue, alpha});
}
