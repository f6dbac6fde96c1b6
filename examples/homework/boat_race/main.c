// A boat race around an island of penguins, with lights, a sky, planar shadows and a rear-view
// mirror. Everything in it is an object with some models (models.h) and behaviours (behaviours.h).
#include "behaviours.h"
#include "models.h"

enum {
    BOAT_COUNT = 4,
    PENGUIN_COUNT = 9,
    BUOY_COUNT = 18,
};

static struct {
    tkr_scene cast;     // all that casts a shadow
    tkr_scene backdrop; // the sea, its foam and the sky
    tkr_material sea_shadow, ice_shadow;
    tkr_object boats[BOAT_COUNT]; // the first is the player's
    tkr_object penguins[PENGUIN_COUNT];
} race;

static vec3s around_island(float angle, float distance) {
    return (vec3s){{distance * cosf(angle), 0, -distance * sinf(angle)}};
}

static tkr_object spawn(tkr_provider model, vec3s position) {
    tkr_object object = tkr_object_new(race.cast, (tkr_mesh){0});
    tkr_add(object, model);
    tkr_object_set_position(object, position);
    return object;
}

// ---- The cast

static void add_boats(tkr_program program, tkr_provider penguin) {
    const vec3s paints[BOAT_COUNT] = {
        {{0.95f, 0.25f, 0.15f}}, {{1, 0.8f, 0.15f}}, {{0.2f, 0.75f, 0.4f}}, {{0.6f, 0.35f, 0.9f}}};
    const float starts[BOAT_COUNT] = {-0.8f, -0.4f, -0.25f, -1.45f};
    const float lanes[BOAT_COUNT] = {16, 19.5f, 14.5f, 17.5f};
    for (int i = 0; i < BOAT_COUNT; i++) {
        tkr_object boat = spawn(boat_model(program, paints[i]), around_island(starts[i], lanes[i]));
        tkr_component_add(boat, floats, {0});
        tkr_component_add(boat, sails,
                          {.speed = 5, .heading = starts[i], .laps = starts[i] / (2 * GLM_PIf)});
        tkr_component_add(boat, autopilot, {lanes[i], 0.046f * lanes[i]});

        tkr_object skipper = spawn(penguin, (vec3s){{-0.15f, 0.55f, 1.35f}});
        tkr_object_set_scale(skipper, glms_vec3_fill(0.7f));
        tkr_object_set_parent(skipper, boat);
        race.boats[i] = boat;
    }
    tkr_component_add(race.boats[0], helm, {false});
}

static void add_cast(void) {
    tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    tkr_provider penguin = penguin_model(program);
    add_boats(program, penguin);
    spawn(island_model(program), GLMS_VEC3_ZERO);

    for (int i = 0; i < PENGUIN_COUNT; i++) {
        vec3s home = around_island(2 * GLM_PIf * (float)i / (float)PENGUIN_COUNT, 5.8f);
        home.y = ICE_HEIGHT;
        race.penguins[i] = spawn(penguin, home);
        tkr_component_add(race.penguins[i], waddles, {home, 0.7f, 3.3f + 0.5f * sinf((float)i)});
    }

    tkr_provider swim_ring = swim_ring_model(program);
    for (int i = 0; i < 3; i++) {
        const vec3s home = around_island(2.1f * (float)i - 0.35f, 11.5f);
        tkr_object swimmer = spawn(penguin, home);
        tkr_add(swimmer, swim_ring);
        tkr_component_add(swimmer, waddles, {home, 0.5f, 2.6f});
        tkr_component_add(swimmer, floats, {0.4f});
    }

    tkr_provider buoy = buoy_model(program);
    for (int i = 0; i < BUOY_COUNT; i++) {
        const vec3s place = around_island(2 * GLM_PIf * (float)i / (float)BUOY_COUNT, 24);
        tkr_component_add(spawn(buoy, place), floats, {0});
    }
    add_behaviours(race.cast, race.backdrop, foam_model(program));
}

// ---- Light, sea and sky

static void add_lights(void) {
    tkr_set(race.cast, "ambientColor", 0.42f, 0.47f, 0.58f);
    tkr_set(race.backdrop, "ambientColor", 0.3f, 0.48f, 0.62f);
    // One light serves both scenes. It is lights[0], along which flatten.vert casts the shadows.
    tkr_add(race.backdrop, tkr_light_directional(race.cast, (vec3s){{0.62f, -0.55f, -0.56f}},
                                                 (vec3s){{0.85f, 0.78f, 0.62f}}));
    // A lantern at the stern warms the player's sail.
    tkr_light lantern = tkr_light_point(race.cast, (vec3s){{0, 2, 3}}, (vec3s){{1.6f, 1, 0.4f}});
    tkr_light_set_parent(lantern, race.boats[0]);
}

static tkr_material material_with_sky(const char *vertex_path, const char *fragment_path,
                                      tkr_texture sky) {
    tkr_material material = tkr_material_new(tkr_program_load(vertex_path, fragment_path));
    tkr_set(material, "environmentTexture", sky);
    return material;
}

static void add_backdrop(void) {
    const char *const faces[] = {"sky/posx.png", "sky/negx.png", "sky/posy.png",
                                 "sky/negy.png", "sky/posz.png", "sky/negz.png"};
    tkr_texture sky =
        tkr_texture_load_cube_with(faces, &(tkr_texture_options){.mipmaps = TKR_MIPMAPS_OFF});
    tkr_material air = material_with_sky("tukor/sky.vert", "tukor/sky.frag", sky);
    tkr_material sea = material_with_sky("tukor/lit.vert", "sea.frag", sky);
    tkr_set(sea, "sunlight", 1);
    tkr_object_new(race.backdrop, tkr_mesh_new(air, tkr_geometry_fullscreen()));
    tkr_object_new(race.backdrop, tkr_mesh_new(sea, tkr_geometry_infinite_plane()));

    // A shadow is the sea once more, with no sunlight. Being opaque, it is no darker where two
    // overlap. The bias pulls it in front of the surface that it lies on.
    const tkr_pipeline decal = {.depth_bias = -2, .no_depth_write = true};
    race.sea_shadow = material_with_sky("flatten.vert", "sea.frag", sky);
    tkr_material_set_pipeline(race.sea_shadow, &decal);

    race.ice_shadow = tkr_material_new(tkr_program_load("flatten.vert", "tukor/solid.frag"));
    tkr_material_set_pipeline(race.ice_shadow, &decal);
    tkr_set(race.ice_shadow, "groundHeight", ICE_HEIGHT);
    tkr_set(race.ice_shadow, "solidColor", 0.55f, 0.63f, 0.78f);
}

// ---- Drawing

static void draw_world(tkr_camera camera) {
    tkr_draw(race.cast, camera);
    tkr_draw(race.backdrop, camera);
    // The same meshes again, with another material in place of their own.
    tkr_draw(race.cast, camera, tkr_override(race.sea_shadow));
    for (int i = 0; i < PENGUIN_COUNT; i++)
        tkr_draw(race.penguins[i], camera, tkr_override(race.ice_shadow));
}

static void chase(tkr_camera camera, tkr_object boat) {
    const vec3s position = tkr_object_get_position(boat);
    const versors heading = glms_quatv(tkr_component_get(boat, sails)->heading, GLMS_YUP);
    const vec3s ground = {{position.x, 0, position.z}}; // or the camera would bob too
    tkr_camera_look_at(camera,
                       glms_vec3_add(ground, glms_quat_rotatev(heading, (vec3s){{2.2f, 4, 8.5f}})),
                       glms_vec3_add(ground, glms_quat_rotatev(heading, (vec3s){{-3, 1.5f, -3}})));
}

// Shows a target's picture with left and right swapped, as a mirror does.
static tkr_mesh mirror_glass(tkr_target target) {
    tkr_material glass =
        tkr_material_new(tkr_program_load("tukor/fullscreen.vert", "tukor/textured.frag"));
    tkr_set(glass, "colorTexture", tkr_target_get_color(target, 0));
    tkr_set(glass, "textureScale", -1, 1);
    return tkr_mesh_new(glass, tkr_geometry_fullscreen());
}

static void draw_mirror(tkr_mesh glass) {
    const tkr_size screen = tkr_get_screen_size();
    const int unit = screen.height < 180 ? 1 : screen.height / 180;
    tkr_viewport_begin((tkr_rect){screen.width - 98 * unit, 4 * unit, 94 * unit, 34 * unit});
    tkr_clear((vec4s){{0.1f, 0.12f, 0.18f, 1}}); // the frame
    tkr_viewport_begin((tkr_rect){unit, unit, 92 * unit, 32 * unit});
    tkr_draw(glass);
    tkr_viewport_end();
    tkr_viewport_end();
}

static void draw_standing(void) {
    const float laps = tkr_component_get(race.boats[0], sails)->laps;
    int place = 1;
    for (int i = 1; i < BOAT_COUNT; i++)
        place += tkr_component_get(race.boats[i], sails)->laps > laps;
    // In a small window, as on a phone, the text shrinks and stays clear of the mirror.
    const float width = (float)tkr_get_screen_size().width / tkr_get_pixel_ratio();
    const tkr_text_style help = {.size = fminf(18, width / 26), .anchor = TKR_ANCHOR_BOTTOM_LEFT};
    tkr_text_style style = {
        .size = fminf(28, width / 28), .bold = true, .outline = {{0.1f, 0.2f, 0.4f, 1}}};
    tkr_text_printf(20, 12, &style, "Lap %d  Place %d/%d", 1 + (int)fmaxf(laps, 0), place,
                    BOAT_COUNT);
    if (!tkr_component_get(race.boats[0], helm)->is_manned)
        tkr_text_draw(20, 12, &help, "Arrow keys: take the helm");
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Boat race", .samples = 4});
    race.cast = tkr_scene_new();
    race.backdrop = tkr_scene_new();
    add_cast();
    add_lights();
    add_backdrop();

    tkr_camera camera = tkr_camera_perspective(glm_rad(48), 0.5f, 2000);
    tkr_camera rear_camera = tkr_camera_perspective(glm_rad(36), 0.5f, 2000);
    tkr_camera_set_parent(rear_camera, race.boats[0]);
    tkr_camera_look_at(rear_camera, (vec3s){{0, 2, 2.2f}}, (vec3s){{-2, 2, 12}});
    tkr_target mirror = tkr_target_new(
        &(tkr_target_desc){.width = 368, .height = 128, .options = {.wrap = TKR_WRAP_REPEAT}});
    tkr_mesh glass = mirror_glass(mirror);

    while (tkr_frame()) {
        tkr_scene_update(race.cast);
        tkr_scene_update(race.backdrop);
        chase(camera, race.boats[0]);

        tkr_target_begin(mirror);
        draw_world(rear_camera);
        tkr_target_end();

        draw_world(camera);
        draw_mirror(glass);
        draw_standing();
    }
    return tkr_close();
}
