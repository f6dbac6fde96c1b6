// An application with its own GLFW window and its own glad, which checks its own picture. Under
// -march=native, cglm may align matrices differently here than in the library.
#include <glad/gl.h>

#include "shaders.h"

#include <GLFW/glfw3.h>
#include <tukor/tukor.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    SIZE = 64
};

static GLFWwindow *open_window(void) {
    if (!glfwInit())
        return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(SIZE, SIZE, "Own window", NULL, NULL);
    glfwMakeContextCurrent(window);
    return window && gladLoadGL(glfwGetProcAddress) ? window : NULL;
}

static bool has_color(int x, int red, int green, int blue) {
    uint8_t rgba[4] = {0};
    glReadPixels(x, SIZE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    printf("at %d: %d %d %d\n", x, rgba[0], rgba[1], rgba[2]);
    return abs(rgba[0] - red) <= 1 && abs(rgba[1] - green) <= 1 && abs(rgba[2] - blue) <= 1;
}

int main(void) {
    if (!open_window())
        return EXIT_FAILURE;
    tkr_open(&(tkr_config){.gl_loader = glfwGetProcAddress});
    tkr_material material = tkr_material_new(tkr_program_from_text(vertex_text, fragment_text));
    tkr_set(material, "solidColor", 1.0f, 0.5f, 0.2f);
    tkr_set(material, "placement", glms_translate_make((vec3s){{0.25f, 0, 0}}));
    const mat4s half_way = tkr_get_mat4(material, "placement");
    tkr_set(material, "placement", glms_mat4_mul(half_way, half_way));

    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    tkr_frame();
    tkr_draw(tkr_mesh_new(material, tkr_geometry_quad()));
    const bool was_drawn = has_color(SIZE - 2, 255, 128, 51);
    const int status = tkr_close();

    // The context is still the application's.
    const bool has_background = has_color(SIZE / 2 - 2, 0, 0, 255);
    glfwTerminate();
    return was_drawn && has_background ? status : EXIT_FAILURE;
}
