// A user's project for the browser tests: a button that moves a looping sound to the right.
#include <tukor/tukor.h>

#include <stdio.h>

int main(void) {
    tkr_open(&(tkr_config){.width = 400, .height = 200, .no_raw_gl = true});
    const tkr_sound sound = tkr_sound_load("tones.ogg");
    const tkr_object object = tkr_object_new(tkr_scene_new(), (tkr_mesh){0});
    tkr_object_set_position(object, (vec3s){{-5, 0, 0}});
    tkr_set_listener(tkr_camera_perspective(1, 0.1f, 10));
    tkr_sound_play_with(sound, 1, &(tkr_voice_options){.loop = true, .object = object});
    tkr_voice once = tkr_sound_play(sound);

    const tkr_area button = {0, 0, 100, 100, TKR_ANCHOR_BOTTOM_RIGHT};
    const tkr_text_style style = {
        .font = tkr_font_load("blocks.ttf"), .size = 50, .anchor = TKR_ANCHOR_CENTER};
    while (tkr_frame()) {
        if (once.id && !tkr_voice_is_playing(once)) {
            puts("ended unheard");
            once = (tkr_voice){0};
        }
        tkr_overlay_draw_rect(button, (vec4s){{0, 0, 1, 1}});
        tkr_overlay_draw_text(button, &style, "A");
        if (tkr_overlay_has_cursor(button) && tkr_button_pressed(TKR_BUTTON_LEFT))
            tkr_object_set_position(object, (vec3s){{5, 0, 0}});
        if (tkr_key_pressed(TKR_KEY_Q))
            tkr_quit();
    }
    return tkr_close();
}
