// A user's project for the browser tests: a red screen of 100 tiles that prints its input.
#include "crowd.h"

#include <tukor/input.h>
#include <tukor/tukor.h>

#include <stdio.h>
#include <string.h>

enum {
    TILES_A_SIDE = 10
};

static void print_vector(const char *name, vec2s vector) {
    if (vector.x != 0 || vector.y != 0)
        printf("%s %.0f %.0f\n", name, vector.x + 0.0, vector.y + 0.0);
}

static void print_input(void) {
    for (tkr_key key = TKR_KEY_SPACE; key <= TKR_KEY_MENU; key++) {
        const bool is_key = key < 'a' || key > 'z';
        if (is_key && tkr_key_pressed(key))
            printf("pressed %d\n", key);
        if (is_key && tkr_key_released(key))
            printf("released %d\n", key);
    }
    for (tkr_button button = TKR_BUTTON_LEFT; button <= TKR_BUTTON_MIDDLE; button++)
        if (tkr_button_pressed(button))
            printf("button %d at %.0f %.0f\n", button, tkr_get_cursor().x, tkr_get_cursor().y);
    print_vector("drag", tkr_get_drag(TKR_BUTTON_RIGHT));
    print_vector("wheel", tkr_get_wheel());
}

static void print_gamepad(void) {
    static bool was_connected;
    if (tkr_gamepad_is_connected(0) != was_connected)
        puts(was_connected ? "gamepad lost" : "gamepad found");
    was_connected = tkr_gamepad_is_connected(0);
    for (tkr_gamepad_button button = TKR_GAMEPAD_A; button <= TKR_GAMEPAD_DPAD_LEFT; button++)
        if (tkr_gamepad_pressed(0, button))
            printf("gamepad button %d, stick %g, trigger %g\n", button,
                   tkr_gamepad_get_axis(0, TKR_GAMEPAD_LEFT_Y),
                   tkr_gamepad_get_axis(0, TKR_GAMEPAD_RIGHT_TRIGGER));
}

static void print_devices(tkr_orbit *orbit, tkr_camera camera) {
    static bool was_fullscreen;
    if (tkr_is_fullscreen() != was_fullscreen)
        puts(was_fullscreen ? "windowed" : "full screen");
    was_fullscreen = tkr_is_fullscreen();
    if (*tkr_get_typed_text())
        printf("typed %s\n", tkr_get_typed_text());
    if (tkr_key_pressed(TKR_KEY_F2))
        printf("label %s\n", tkr_key_get_label(TKR_KEY_SEMICOLON));
    if (tkr_key_pressed(TKR_KEY_F3))
        tkr_set_fullscreen(!tkr_is_fullscreen());
    tkr_orbit_update(orbit, camera);
    if (tkr_key_pressed(TKR_KEY_F6))
        printf("distance %.2f, yaw %.2f\n", orbit->distance, orbit->yaw);
    print_gamepad();
}

static void print_new_size(void) {
    static tkr_size last;
    const tkr_size size = tkr_get_screen_size();
    if (size.width != last.width || size.height != last.height)
        printf("size %d %d ratio %g\n", size.width, size.height, tkr_get_pixel_ratio());
    last = size;
}

static tkr_scene make_tiles(void) {
    const tkr_material red =
        tkr_material_new(tkr_program_load("shaders/plain.vert", "shaders/színes #1.frag"));
    tkr_set(red, "solidColor", 1, 0, 0);
    tkr_set(red, "brightness", 1);
    const tkr_mesh mesh = tkr_mesh_new(red, tkr_geometry_quad());
    const tkr_scene scene = tkr_scene_new();
    const float half = 1.0f / TILES_A_SIDE;
    for (int row = 0; row < TILES_A_SIDE; row++)
        for (int column = 0; column < TILES_A_SIDE; column++) {
            const tkr_object tile = tkr_object_new(scene, mesh);
            const vec3s centre = {{(float)(2 * column + 1) * half, (float)(2 * row + 1) * half}};
            tkr_object_set_position(tile, glms_vec3_sub(centre, (vec3s){{1, 1, 0}}));
            tkr_object_set_scale(tile, (vec3s){{half, half, 1}});
        }
    return scene;
}

static int show_model(const char *path) {
    tkr_open(&(tkr_config){.width = 400, .height = 200});
    const tkr_scene scene = tkr_scene_new();
    tkr_model_spawn(tkr_model_load(path), scene);
    const tkr_camera camera = tkr_camera_orthographic(2, -10, 10);
    while (tkr_frame())
        tkr_draw(scene, camera);
    return tkr_close();
}

// An argument is used as the title and reported as a warning, unless it is "reopen", "crowd" or a
// model.
int main(int argc, char **argv) {
    const char *argument = argc > 1 ? argv[1] : NULL;
    if (argument && strcmp(argument, "crowd") == 0)
        return compare_crowds();
    if (argument && strstr(argument, "models/"))
        return show_model(argument);
    if (argument && strcmp(argument, "reopen") == 0) {
        tkr_open(NULL);
        tkr_frame();
        tkr_close();
        argument = NULL;
    }
    tkr_open(&(tkr_config){.title = argument, .width = 400, .height = 200});
    if (argument)
        tkr_report(TKR_WARNING, TKR_CODE_APPLICATION, "%s", argument);

    const tkr_scene tiles = make_tiles();
    const tkr_camera camera = tkr_camera_perspective(1, 0.1f, 100);
    tkr_orbit orbit = {.distance = 8};
    while (tkr_frame()) {
        print_new_size();
        print_devices(&orbit, camera);
        print_input();
        if (tkr_key_pressed(TKR_KEY_R))
            tkr_set_window_size(100, 150);
        if (tkr_key_pressed(TKR_KEY_C))
            tkr_set_cursor_captured(true);
        if (tkr_key_pressed(TKR_KEY_Q))
            tkr_quit();
        tkr_draw(tiles);
    }
    return tkr_close();
}
