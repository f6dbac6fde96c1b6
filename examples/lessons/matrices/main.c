// Lesson 4: matrices. One square is drawn 511 times, and only its model matrix differs. Each branch
// multiplies its parent's matrix by a move, a turn and a scale of its own.
#include <tukor/tukor.h>

enum {
    LEVELS = 9
};

static tkr_mesh square; // from -1 to 1
static tkr_camera camera;
static tkr_provider placement;

// Read from the bottom up: a vertex meets the last factor first.
static mat4s branch(mat4s parent, float side, float angle) {
    const float size = cosf(angle);
    mat4s matrix = glms_translate(parent, (vec3s){{side, 1, 0}}); // 4. to the parent's top corner
    matrix = glms_rotate_z(matrix, -side * angle);                // 3. lean outwards
    matrix = glms_scale(matrix, (vec3s){{size, size, 1}});        // 2. shrink
    return glms_translate(matrix, (vec3s){{-side, 1, 0}});        // 1. a corner to the origin
}

static void draw_tree(mat4s matrix, int level, float angle) {
    const vec3s bark = {{0.85f, 0.45f, 0.2f}};
    const vec3s leaf = {{0.35f, 0.9f, 0.55f}};
    tkr_set(placement, "modelMatrix", matrix);
    tkr_set(placement, "color", glms_vec3_lerp(bark, leaf, (float)level / (float)LEVELS));
    tkr_draw(square, placement, camera);

    if (level < LEVELS) {
        draw_tree(branch(matrix, -1, angle), level + 1, angle);
        draw_tree(branch(matrix, 1, GLM_PI_2f - angle), level + 1, angle);
    }
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Matrices", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);

    tkr_material material = tkr_material_new(tkr_program_load("trafo.vert", "tinted.frag"));
    square = tkr_mesh_new(material, tkr_geometry_quad());

    // A provider holds the values of one struct of the shader. This one is filled in by hand.
    placement = tkr_provider_new("gameObject");

    // A camera computes its own. This one sees 10 units from bottom to top, in any window.
    camera = tkr_camera_orthographic(10, -1, 1);
    tkr_camera_set_position(camera, (vec3s){{0, 3.3f, 0}});

    while (tkr_frame()) {
        const float sway = 0.12f * sinf((float)tkr_get_time());
        draw_tree(glms_mat4_identity(), 1, GLM_PI_4f + sway);
    }
    return tkr_close();
}
