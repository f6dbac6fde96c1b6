// The board of squares, and the list of the tests that use it.
#include "render/board.h"

static const char vertex_text[] =
    "#version 330 core\n"
    "uniform struct { mat4 modelMatrix; } gameObject;\n"
    "uniform struct { mat4 viewProjMatrix; } camera;\n"
    "in vec4 vertexPosition;\n"
    "void main() {\n"
    "    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;\n"
    "}\n";

tkr_program with_fragment(const char *text) {
    return tkr_program_from_text(vertex_text, text);
}

tkr_program with_main(const char *body) {
    char text[1024];
    snprintf(text, sizeof text,
             "#version 330 core\nuniform struct { vec4 solidColor; } material;\n"
             "layout(location = 0) out vec4 color;\nvoid main() { %s }\n",
             body);
    return with_fragment(text);
}

struct board new_board(void) {
    return (struct board){tkr_scene_new(), tkr_camera_orthographic(8, -10, 10),
                          with_main("color = material.solidColor;")};
}

tkr_object add_square(const struct board *board, float x, float y, float z, vec4s color) {
    const tkr_material material = tkr_material_new(board->solid);
    tkr_set(material, "solidColor", color);
    const tkr_object square =
        tkr_object_new(board->scene, tkr_mesh_new(material, tkr_geometry_quad()));
    tkr_object_set_position(square, (vec3s){{x, y, z}});
    return square;
}

tkr_material material_of(tkr_object square) {
    tkr_provider mesh = {0};
    ck_assert(tkr_child_at(square, 0, &mesh));
    return tkr_mesh_get_material((tkr_mesh){mesh.id});
}

void set_pipeline(tkr_object square, tkr_pipeline pipeline) {
    ck_assert(tkr_material_set_pipeline(material_of(square), &pipeline));
}

void show(const struct board *board) {
    ck_assert(tkr_frame());
    tkr_draw(board->scene, board->camera);
}

void add_tests(Suite *suite) {
    add_pipeline_tests(suite);
    add_explain_tests(suite);
    add_watch_tests(suite);
}
