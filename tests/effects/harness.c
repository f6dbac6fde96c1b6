// What the tests of this folder share, and the list of their cases.
#include "effects/harness.h"

#include <stdlib.h>

struct picture take_picture(void) {
    struct picture picture;
    ck_assert(tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, (uint8_t *)&picture));
    return picture;
}

int count_differences(const struct picture *a, const struct picture *b, int levels) {
    int count = 0;
    for (int y = 0; y < SCREEN_SIZE; y++) {
        for (int x = 0; x < SCREEN_SIZE; x++) {
            const struct pixel p = a->at[y][x];
            const struct pixel q = b->at[y][x];
            count += abs(p.red - q.red) > levels || abs(p.green - q.green) > levels ||
                     abs(p.blue - q.blue) > levels;
        }
    }
    return count;
}

tkr_material surface_material(const char *text) {
    static const char vertex[] =
        "in vec4 vertexPosition; in vec3 vertexNormal; out vec3 position; out vec3 normal;\n"
        "uniform struct { mat4 modelMatrix; } gameObject;\n"
        "uniform struct { mat4 viewProjMatrix; } camera;\n"
        "void main() {\n"
        "    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;\n"
        "    position = (gameObject.modelMatrix * vertexPosition).xyz;\n"
        "    normal = transpose(inverse(mat3(gameObject.modelMatrix))) * vertexNormal;\n"
        "}\n";
    char fragment[1024];
    snprintf(fragment, sizeof fragment,
             "in vec3 position; in vec3 normal; out vec4 fragmentColor;\n%s\n", text);
    return tkr_material_new(tkr_program_from_text(vertex, fragment));
}

tkr_material screen_material(const char *declarations, const char *color) {
    char fragment[1024];
    snprintf(fragment, sizeof fragment,
             "%s\nin vec2 texCoord; out vec4 fragmentColor; void main() { fragmentColor = %s; }\n",
             declarations, color);
    return tkr_material_new(tkr_program_new(
        &(tkr_program_desc){.vertex_path = "tukor/fullscreen.vert", .fragment_text = fragment}));
}

void paint(const char *color) {
    tkr_draw(tkr_mesh_new(screen_material("", color), tkr_geometry_fullscreen()));
}

tkr_camera front_camera(float height) {
    const tkr_camera camera = tkr_camera_orthographic(height, 1, 100);
    tkr_camera_set_position(camera, VEC3(0, 0, 10));
    return camera;
}

tkr_object place(tkr_scene scene, tkr_mesh mesh, vec3s position, vec3s scale) {
    const tkr_object object = tkr_object_new(scene, mesh);
    tkr_object_set_position(object, position);
    tkr_object_set_scale(object, scale);
    return object;
}

void add_tests(Suite *suite) {
    add_shadow_tests(suite);
    add_planar_shadow_tests(suite);
    add_post_tests(suite);
    add_bake_tests(suite);
    add_environment_tests(suite);
    add_stock_change_tests(suite);
    add_transparency_tests(suite);
    add_plant_tests(suite);
    add_overdraw_tests(suite);
    add_particle_tests(suite);
    add_particle_output_tests(suite);
    add_lifetime_tests(suite);
    add_memory_tests(suite);
    add_overlay_tests(suite);
    add_font_tests(suite);
    add_area_tests(suite);
}
