// Calls on opening and closing, frames, input, messages, extensions and the inspector.
#include "arguments.h"

#include "base/memory.h"
#include "gpu/device/device.h"
#include "support/gl_objects.h"

#include <tukor/extension.h>
#include <tukor/inspector.h>

// ---- Messages

static void on_message(const tkr_message *message, void *user_data) {
    (void)user_data;
    list("    says %s: %.150s", tkr_code_name(message->code), message->text);
    if (is_odd())
        act_in_callback("message", 0);
    read_text(message->file);
}

static void read_messages(void) {
    tkr_message message;
    for (size_t i = 0; tkr_message_at(i, &message); i++)
        read_text(message.text);
}

CALL(1, read_messages());
CALL(1, tkr_dismiss_messages());
CALL(1, read_text(tkr_code_name(ENUM(TKR_CODE_APPLICATION))));
CALL(1, tkr_report(ENUM(TKR_ERROR), ENUM(TKR_CODE_APPLICATION), "number %u", below(100)));

// ---- Opening and closing

static void check_context(void) {
    const char *example = NULL;
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(count_named_gl_objects(&example) == 0);
}

// Something to draw, so that a short run gets far.
static void make_world(void) {
    const tkr_scene scene = {KEEP(tkr_scene_new())};
    const tkr_camera camera = {KEEP(tkr_camera_perspective(1, 0.1F, 1000))};
    tkr_camera_look_at(camera, (vec3s){{0, 2, 9}}, (vec3s){{0, 0, 0}});
    KEEP(tkr_light_directional(scene, (vec3s){{1, -2, -1}}, (vec3s){{1, 1, 1}}));
    KEEP(tkr_provider_new("fog"));
    KEEP(tkr_texture_load(path_to_read(IMAGE_FILE)));
    KEEP(tkr_geometry_sphere(6));
    KEEP(tkr_geometry_cube());
    KEEP(tkr_program_load("tukor/unlit.vert", "tukor/solid.frag"));
    for (int i = 0; i < 2; i++)
        KEEP(tkr_mesh_new((tkr_material){KEEP(tkr_material_new(PROGRAM))}, GEOMETRY));
    for (int i = 0; i < 4; i++)
        tkr_object_set_position((tkr_object){KEEP(tkr_object_new(scene, MESH))}, POINT);
}

void open_with_a_world(void) {
    tkr__device_probe = check_context;
    tkr_set_message_callback(on_message, NULL);
    const tkr_config config = {.headless = true,
                               .width = integer_between(16, 32),
                               .height = integer_between(16, 32),
                               .row_vectors = one_in(8),
                               .no_raw_gl = one_in(2),
                               .samples = one_in(8) ? 4 : 0,
                               .reload = ENUM(TKR_TOGGLE_OFF)};
    if (tkr_open(&config))
        make_world();
}

void close_and_check(void) {
    tkr_close();
    if (is_in_callback())
        return;
    tkr__memory_probe.fail_at = 0;
    CHECK(!tkr_is_open());
    CHECK(tkr__memory_probe.live_blocks == 0);
}

// Opening is slow, so this is rare. The calls in between find Tukor closed.
static void reopen(void) {
    if (!is_in_callback() && !one_in(4))
        return;
    close_and_check();
    for (int i = 0; i < 4; i++)
        act_in_callback("(none: Tukor is closed)", 0);
    open_with_a_world();
}

CALL(2, reopen());
CALL(2, if (is_odd()) tkr__memory_probe.fail_at = tkr__memory_probe.attempts + 1 + below(60));

// ---- Frames and the window

CALL(25, tkr_frame());
CALL(1, if (is_odd()) tkr_quit());
CALL(1, tkr_set_clear_color(FRACTION, FRACTION, FRACTION, FRACTION), tkr_get_clear_color());
CALL(1, tkr_get_time(), tkr_get_time_step(), tkr_get_frame_count(), tkr_get_version());
CALL(1, tkr_arguments_to_utf8(integer_between(0, 1), is_odd() ? NULL : (char *[]){"a", NULL}));
CALL(1, tkr_get_screen_size(), tkr_get_pixel_ratio(), tkr_gl_is_es(), tkr_get_glfw_window());
CALL(1, tkr_set_window_size(integer_between(1, 48), integer_between(1, 48)));
CALL(1, tkr_set_window_title(TEXT));
CALL(1, tkr_set_fullscreen(FLAG), tkr_is_fullscreen());
CALL(1, tkr_show_loading_screen());
CALL(1, tkr_set_time_scale(POSITIVE), tkr_set_paused(one_in(4)));
CALL(1, tkr_get_time_scale(), tkr_is_paused(), tkr_get_real_time(), tkr_get_real_time_step());
CALL(1,
     tkr_fixed_step_next(DESC(tkr_fixed_step, OR_ZERO(POSITIVE), integer_between(0, 3), NUMBER)));

// ---- Input

static tkr_key any_key(void) {
    static const tkr_key keys[] = {TKR_KEY_W, TKR_KEY_A, TKR_KEY_E, TKR_KEY_F1, TKR_KEY_ENTER};
    return FLAG ? keys[below(COUNT_OF(keys))] : ENUM(TKR_KEY_MENU);
}

#define KEY any_key()
#define BUTTON ENUM(TKR_BUTTON_FORWARD)
#define GAMEPAD integer_between(0, TKR_MAX_GAMEPADS - 1)
#define GAMEPAD_BUTTON GAMEPAD, ENUM(TKR_GAMEPAD_DPAD_LEFT)
#define GAMEPAD_AXIS GAMEPAD, ENUM(TKR_GAMEPAD_RIGHT_TRIGGER)

CALL(2, tkr_inject_key(KEY, FLAG));
CALL(2, tkr_inject_button(BUTTON, FLAG));
CALL(2, tkr_inject_cursor(number_between(0, 32), number_between(0, 32)));
CALL(1, tkr_inject_wheel(NUMBER, NUMBER));
CALL(1, tkr_key_held(KEY), tkr_key_pressed(KEY), tkr_key_released(KEY), tkr_peek_key(KEY));
CALL(1, tkr_button_held(BUTTON), tkr_button_pressed(BUTTON), tkr_button_released(BUTTON));
CALL(1, tkr_get_cursor(), tkr_get_cursor_motion(), tkr_get_drag(BUTTON), tkr_get_wheel());
CALL(1, tkr_inject_text(TEXT), tkr_inject_pinch(POSITIVE), tkr_get_pinch());
CALL(1, read_text(tkr_get_typed_text()), read_text(tkr_key_get_label(KEY)), tkr_key_repeated(KEY));
CALL(1, tkr_inject_gamepad(GAMEPAD, FLAG), tkr_inject_gamepad_button(GAMEPAD_BUTTON, FLAG));
CALL(1, tkr_inject_gamepad_axis(GAMEPAD_AXIS, FRACTION), tkr_set_gamepad_dead_zone(FRACTION));
CALL(1, tkr_gamepad_is_connected(GAMEPAD), tkr_gamepad_get_axis(GAMEPAD_AXIS));
CALL(1, tkr_gamepad_held(GAMEPAD_BUTTON), tkr_gamepad_pressed(GAMEPAD_BUTTON),
     tkr_gamepad_released(GAMEPAD_BUTTON));
CALL(1, tkr_set_cursor_captured(FLAG));
CALL(1, tkr_claim_mouse(), tkr_claim_keyboard(), tkr_peek_button(BUTTON));

// ---- Extensions

static void on_extension_event(void *state) {
    act_in_callback("extension", 0);
    ++*(int *)state;
}

// The data is a handle that this one owns, as an effect owns its material.
static void on_handle_destroy(void *data) {
    const tkr_id *owned = data;
    act_in_callback("handle's destroy", *owned);
    if (tkr_ok_(*owned))
        tkr_destroy_(TKR_HERE, *owned);
}

static const tkr_extension extensions[] = {
    {sizeof(int), 0, on_extension_event, on_extension_event, on_extension_event},
    {sizeof(int), 1, on_extension_event, NULL, on_extension_event},
    {sizeof(int), -1, NULL, on_extension_event, NULL},
    {0},
};

static const tkr_handle_type handle_types[] = {
    {"owner", sizeof(tkr_id), on_handle_destroy},
    {"label", sizeof(tkr_id), NULL},
};

#define HANDLE_TYPE OR_NULL(&handle_types[one_in(4)])

static void make_handle(const tkr_handle_type *type) {
    tkr_id *owned = tkr_handle_get_data(type, keep(CUSTOM_HANDLES, tkr_handle_new(type)));
    if (owned)
        *owned = any_handle();
}

CALL(3, tkr_extension_get_state(OR_NULL(&extensions[below(COUNT_OF(extensions))])));
MAKER(CUSTOM_HANDLES, 4, make_handle(HANDLE_TYPE));
CALL(1, tkr_handle_get_data(HANDLE_TYPE, handle_from(CUSTOM_HANDLES)));
CALL(1, keep(CUSTOM_HANDLES, tkr_handle_next(HANDLE_TYPE, OR_ZERO(handle_from(CUSTOM_HANDLES)))));

// ---- The inspector

#ifdef HAS_INSPECTOR
CALL(1, tkr_inspector_enable(), tkr_inspector_is_visible());
CALL(1, tkr_inspector_set_visible(FLAG));
CALL(2, tkr_inspector_select(PROVIDER), tkr_inspector_get_selection());
CALL(1, tkr_inspector_draw());
#endif
