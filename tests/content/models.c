// Writes and draws small models.
#include "models.h"

#include <stdio.h>
#include <stdlib.h>

#define VIEW_SIZE 6.0f

void write_quad(const char *statements) {
    char library[1024];
    snprintf(library, sizeof library, "newmtl skin\n%s\n", statements);
    write_text("quad.mtl", library);
    write_text("quad.obj", "mtllib quad.mtl\nusemtl skin\n" QUAD_OBJ);
}

void write_png(const char *path, int width, int height, const uint8_t *rgba) {
    ck_assert(tkr_image_save(path, &(tkr_image){width, height, (uint8_t *)rgba}));
}

tkr_program program_showing(const char *members, const char *color) {
    static const char vertex[] =
        "#version 330 core\n"
        "in vec4 vertexPosition, vertexColor; in vec2 vertexTexCoord; in vec3 vertexTangent;\n"
        "uniform struct { mat4 modelMatrix; } gameObject;\n"
        "uniform struct { mat4 viewProjMatrix; } camera;\n"
        "out vec2 uv; out vec4 tint; out vec3 tangent;\n"
        "void main() {\n"
        "    uv = vertexTexCoord; tint = vertexColor; tangent = vertexTangent;\n"
        "    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;\n"
        "}\n";
    char fragment[1024];
    snprintf(fragment, sizeof fragment,
             "#version 330 core\nin vec2 uv; in vec4 tint; in vec3 tangent; out vec4 color;\n"
             "uniform struct { %s } material;\nvoid main() { color = %s; }\n",
             members, color);
    return tkr_program_from_text(vertex, fragment);
}

void draw_scene(tkr_scene scene) {
    static tkr_camera camera;
    if (!tkr_ok(camera))
        camera = tkr_camera_orthographic(VIEW_SIZE, 1, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 0, 50}}, GLMS_VEC3_ZERO);
    tkr_frame();
    tkr_draw(scene, camera);
}

void draw_model(tkr_model model) {
    const tkr_scene scene = tkr_scene_new();
    tkr_model_spawn(model, scene);
    draw_scene(scene);
    tkr_destroy(scene);
}

struct pixel pixel_at(float x, float y) {
    return screen_pixel((int)((0.5f + x / VIEW_SIZE) * SCREEN_SIZE),
                        (int)((0.5f - y / VIEW_SIZE) * SCREEN_SIZE));
}

void assert_color_at_(const char *file, int line, float x, float y, const int expected[3]) {
    const struct pixel pixel = pixel_at(x, y);
    ck_assert_msg(abs(pixel.red - expected[0]) <= 2 && abs(pixel.green - expected[1]) <= 2 &&
                      abs(pixel.blue - expected[2]) <= 2,
                  "%s:%d: (%g, %g) is (%d, %d, %d), not (%d, %d, %d)", file, line, x, y, pixel.red,
                  pixel.green, pixel.blue, expected[0], expected[1], expected[2]);
}

const char *hue_at(float x, float y) {
    static char hue[4];
    const struct pixel pixel = pixel_at(x, y);
    const int channels[] = {pixel.red, pixel.green, pixel.blue};
    const float brightest = glm_vec3_max((vec3){pixel.red, pixel.green, pixel.blue});
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        if (channels[i] > 64 && (float)channels[i] > 0.6f * brightest)
            hue[length++] = "rgb"[i];
    }
    hue[length] = '\0';
    return hue;
}
