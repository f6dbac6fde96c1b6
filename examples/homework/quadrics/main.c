// A ray tracer of quadrics, in the course's dialect. One triangle covers the window, and trace.frag
// does the rest. The shapes are not meshes but providers of quadrics[i].
//
// A quadric is the points r = (x, y, z, 1) where r A r = 0, for a symmetric matrix A. A second
// quadric clips it: only points where r B r <= 0 are kept.
#include <tukor/tukor.h>

#include <stdio.h>

// x² a + y² b + z² c + d, which is all that most shapes need.
static mat4s diagonal(float a, float b, float c, float d) {
    return (mat4s){{{a, 0, 0, 0}, {0, b, 0, 0}, {0, 0, c, 0}, {0, 0, 0, d}}};
}

// Adds a term in y.
static mat4s plus_y(mat4s quadric, float factor) {
    quadric.raw[1][3] += factor / 2;
    quadric.raw[3][1] += factor / 2;
    return quadric;
}

// A point is on the moved surface if undoing the move takes it to the old one.
static mat4s moved(mat4s quadric, mat4s transform) {
    const mat4s undo = glms_mat4_inv(transform);
    return glms_mat4_mul(glms_mat4_transpose(undo), glms_mat4_mul(quadric, undo));
}

struct shape {
    mat4s surface, clipper;
    vec3s position, scale, color;
    float mirror; // the share of light that it mirrors
};

static void place(tkr_provider quadric, const struct shape *shape, vec3s position) {
    const mat4s transform = glms_scale(glms_translate_make(position), shape->scale);
    tkr_set(quadric, "surface", moved(shape->surface, transform));
    tkr_set(quadric, "clipper", moved(shape->clipper, transform));
}

// A child with no mesh draws nothing, and supplies its values to all that its parent draws.
static tkr_provider add(tkr_scene scene, const struct shape *shape) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "quadrics[%d]", count++);
    tkr_provider quadric = tkr_provider_new(name);
    place(quadric, shape, shape->position);
    tkr_set(quadric, "color", shape->color);
    tkr_set(quadric, "mirror", shape->mirror);
    tkr_add(scene, quadric);
    tkr_set(scene, "quadricCount", count);
    return quadric;
}

static void add_still_life(tkr_scene scene) {
    const mat4s plane = plus_y(diagonal(0, 0, 0, 0), 1);
    const mat4s sphere = diagonal(1, 1, 1, -1);
    const mat4s cylinder = diagonal(1, 0, 1, -1);
    const mat4s hyperboloid = diagonal(1, -0.85f, 1, -0.15f);
    const mat4s cone = diagonal(1, -1, 1, 0);
    const mat4s paraboloid = plus_y(diagonal(1, 0, 1, 0), -1);
    const mat4s slab = diagonal(0, 1, 0, -1);                 // y from -1 to 1
    const mat4s lower_slab = plus_y(diagonal(0, 1, 0, 0), 1); // y from -1 to 0

    const struct shape board = {plane, cylinder, {{0}}, {{6, 1, 6}}, {{1, 0.95f, 0.85f}}, 0.2f};
    tkr_set(add(scene, &board), "checks", 0.75f);

    const struct shape shapes[] = {
        {sphere, slab, {{0, 1.4f, -0.6f}}, {{1.4f, 1.4f, 1.4f}}, {{0.9f, 0.9f, 0.9f}}, 0.9f},
        {hyperboloid, slab, {{-3.2f, 1.4f, -0.4f}}, {{1, 1.4f, 1}}, {{1, 0.7f, 0.2f}}, 0.55f},
        {paraboloid, slab, {{-1.5f, 0, 2.8f}}, {{1, 0.7f, 1}}, {{0.1f, 0.55f, 0.6f}}, 0.1f},
        // A pawn.
        {cone, lower_slab, {{3, 2.3f, 0.4f}}, {{0.85f, 2.3f, 0.85f}}, {{0.8f, 0.06f, 0.05f}}, 0.1f},
        {sphere, slab, {{3, 1.6f, 0.4f}}, {{0.6f, 0.1f, 0.6f}}, {{0.8f, 0.06f, 0.05f}}, 0.1f},
        {sphere, slab, {{3, 2.1f, 0.4f}}, {{0.48f, 0.48f, 0.48f}}, {{0.8f, 0.06f, 0.05f}}, 0.1f},
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        add(scene, &shapes[i]);
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Quadrics", .row_vectors = true});

    const char *const faces[] = {"sky/posx.png", "sky/negx.png", "sky/posy.png",
                                 "sky/negy.png", "sky/posz.png", "sky/negz.png"};
    tkr_material tracer = tkr_material_new(tkr_program_load("rays.vert", "trace.frag"));
    tkr_set(tracer, "environment",
            tkr_texture_load_cube_with(
                faces, &(tkr_texture_options){.srgb = true, .mipmaps = TKR_MIPMAPS_OFF}));

    tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, tkr_mesh_new(tracer, tkr_geometry_fullscreen()));
    tkr_light_directional(scene, (vec3s){{0.62f, -0.55f, -0.56f}}, (vec3s){{1.1f, 1.05f, 0.9f}});
    add_still_life(scene);

    const struct shape marble = {
        .surface = diagonal(1, 1, 1, -1),
        .clipper = diagonal(0, 0, 0, -1), // keeps everything
        .scale = {{0.5f, 0.5f, 0.5f}},
        .color = {{0.1f, 0.2f, 0.9f}},
        .mirror = 0.15f,
    };
    tkr_provider ball = add(scene, &marble);

    tkr_camera camera = tkr_camera_perspective(glm_rad(42), 0.1f, 100);
    tkr_orbit orbit = {.target = {{0, 1, 0}}, .distance = 9.5f, .pitch = 0.22f};

    while (tkr_frame()) {
        const float height = 1.5f * fabsf(sinf(2.5f * (float)tkr_get_time()));
        place(ball, &marble, (vec3s){{1.2f, 0.5f + height, 3}});
        tkr_orbit_update(&orbit, camera);
        tkr_draw(scene, camera);
        tkr_text_draw(16, 12, &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}},
                      "Drag: turn   Wheel: zoom");
    }
    return tkr_close();
}
