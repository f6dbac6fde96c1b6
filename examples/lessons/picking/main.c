// Lesson 12: picking. The cursor stands for a ray from the camera, and the scene tells what the ray
// hits first, where, and which way that surface faces.
#include <tukor/tukor.h>

static tkr_scene scene;
static tkr_mesh cube;
static tkr_object floor_object;

// The cubes fill the cells of a grid. This is the middle of the cell in front of the surface.
static vec3s cell_at(tkr_hit hit) {
    const vec3s inside = glms_vec3_add(hit.point, glms_vec3_scale(hit.normal, 0.5f));
    return (vec3s){{floorf(inside.x) + 0.5f, floorf(inside.y) + 0.5f, floorf(inside.z) + 0.5f}};
}

static tkr_object add_cube(vec3s position) {
    static float hue;
    hue += 0.45f;
    tkr_object object = tkr_object_new(scene, cube);
    tkr_object_set_position(object, position);
    tkr_object_set_scale(object, glms_vec3_fill(0.48f));
    tkr_set(object, "tint", 0.65f + 0.35f * cosf(hue), 0.65f + 0.3f * cosf(hue - 2.1f),
            0.65f + 0.35f * cosf(hue + 2.1f));
    return object;
}

static void build_scene(void) {
    scene = tkr_scene_new();
    tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    tkr_light_directional(scene, (vec3s){{-0.6f, -2, -1.4f}}, (vec3s){{0.8f, 0.8f, 0.75f}});
    tkr_set(scene, "ambientColor", 0.35f, 0.36f, 0.42f);

    tkr_material tiles = tkr_material_new(program);
    tkr_set(tiles, "colorTexture", tkr_texture_load("tiles.png"));
    tkr_set(tiles, "textureScale", 5, 5);
    tkr_set(tiles, "baseColor", 0.36f, 0.42f, 0.54f);
    floor_object = tkr_object_new(scene, tkr_mesh_new(tiles, tkr_geometry_plane(1)));
    tkr_object_set_scale(floor_object, glms_vec3_fill(5));

    cube = tkr_mesh_new(tkr_material_new(program), tkr_geometry_cube());
    for (int level = 0; level < 3; level++)
        for (int x = level; x < 5 - level; x++)
            add_cube((vec3s){{(float)x - 2.5f, (float)level + 0.5f, -1.5f}});
    add_cube((vec3s){{-2.5f, 0.5f, 2.5f}});
    add_cube((vec3s){{2.5f, 0.5f, 1.5f}});
}

// Returns the cube that is being dragged after this frame's input, or an empty handle.
static tkr_object edit(tkr_hit hit, tkr_object dragged) {
    const bool is_on_cube = tkr_ok(hit.object) && hit.object.id != floor_object.id;
    if (tkr_ok(dragged)) {
        // Only once the mouse moves, or a mere click would send the cube to what is behind it.
        if (tkr_ok(hit.object) && !glms_vec2_eq(tkr_get_drag(TKR_BUTTON_LEFT), 0))
            tkr_object_set_position(dragged, cell_at(hit));
        return tkr_button_held(TKR_BUTTON_LEFT) ? dragged : (tkr_object){0};
    }
    if (tkr_button_pressed(TKR_BUTTON_LEFT) && tkr_ok(hit.object))
        return is_on_cube ? hit.object : add_cube(cell_at(hit));
    if (tkr_key_pressed(TKR_KEY_X) && is_on_cube)
        tkr_destroy(hit.object);
    return (tkr_object){0};
}

// In a small window, as on a phone, the text shrinks.
static void draw_controls(void) {
    const float width = (float)tkr_get_screen_size().width / tkr_get_pixel_ratio();
    const tkr_text_style style = {.size = fminf(18, width / 28), .outline = {{0, 0, 0, 0.7f}}};
    tkr_text_draw(16, 12, &style,
                  "Click the floor: add   X: remove\nDrag a cube: move      Right drag: turn");
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Picking", .samples = 4});
    tkr_set_clear_color(0.09f, 0.11f, 0.16f, 1);
    build_scene();

    tkr_camera camera = tkr_camera_perspective(glm_rad(35), 0.1f, 100);
    tkr_orbit orbit = {.target = {{0, -0.2f, 0.4f}},
                       .distance = 15,
                       .yaw = 0.4f,
                       .pitch = 0.5f,
                       .button = TKR_BUTTON_RIGHT};
    tkr_object dragged = {0};

    while (tkr_frame()) {
        tkr_orbit_update(&orbit, camera);

        // The ray passes through the dragged cube, to find what it should stand on.
        const tkr_ray ray = tkr_camera_ray(camera, tkr_get_cursor());
        const tkr_hit hit = tkr_scene_pick_with(scene, ray, &(tkr_pick_options){.ignore = dragged});
        dragged = edit(hit, dragged);

        const tkr_object marked = tkr_ok(dragged) ? dragged : hit.object;
        if (marked.id == floor_object.id)
            tkr_lines_add_circle(hit.point, hit.normal, 0.3f, GLMS_VEC3_ONE);
        else if (tkr_ok(marked))
            tkr_lines_add_box(marked, glms_vec3_fill(-1.03f), glms_vec3_fill(1.03f), GLMS_VEC3_ONE);

        tkr_draw(scene, camera);
        tkr_lines_draw(camera, &(tkr_line_style){.width = 3});
        draw_controls();
    }
    return tkr_close();
}
