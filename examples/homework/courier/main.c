// A third-person game with an animated character, colliders, sound and a pause menu. Collect the
// parcels of a village, and bring them to the mailbox. The level is the scene file level.json.
#include <tukor/tukor.h>

#include <stdio.h>

// ---- The components that level.json uses

typedef struct {
    char town[32];
} parcel;
TKR_COMPONENT(parcel);

typedef struct {
    float rate; // in radians per second
} spin;
TKR_COMPONENT(spin);

static void turn_spinners(const tkr_chunk *chunk) {
    const spin *spins = tkr_chunk_column(chunk, spin);
    for (size_t i = 0; i < chunk->count; i++)
        tkr_object_rotate(chunk->objects[i], spins[i].rate * chunk->time_step, GLMS_YUP);
}

// ---- The state

static const float walk_speed = 2.2f, run_speed = 5.5f, turn_speed = 2.6f;
static const float jump_speed = 7, gravity = 20, step_height = 0.3f;

static struct { tkr_sound step, jump, parcel, fanfare, click; } sounds;

// All that starts afresh with a new game.
static struct game {
    tkr_scene level;
    tkr_camera camera;
    tkr_chase chase;
    tkr_object courier, mailbox;
    float speed, rising_speed;
    float stride; // how far the courier has gone since the last footstep
    bool is_on_ground;
    size_t parcel_count; // at the start
    float seconds;
    bool is_won;
    char message[128];
    float message_seconds; // that it is still shown for
    int menu_choice;
} game;

static size_t count_parcels_left(void) {
    return tkr_component_count(game.level, parcel);
}

static void say(const char *message) {
    snprintf(game.message, sizeof game.message, "%s", message);
    game.message_seconds = 4;
}

static void play_at(tkr_object object, tkr_sound sound, float volume) {
    tkr_sound_play_with(sound, volume, &(tkr_voice_options){.object = object, .follow_time = true});
}

static void start_game(void) {
    tkr_destroy(game.level);
    game = (struct game){.level = tkr_scene_load("level.json"), .is_on_ground = true};
    game.camera = tkr_scene_get_camera(game.level, 0);
    game.courier = tkr_scene_find(game.level, "courier");
    game.mailbox = tkr_scene_find(game.level, "mailbox");
    game.parcel_count = count_parcels_left();
    // The model faces +z, so its back is at -z.
    game.chase = (tkr_chase){.target = game.courier,
                             .offset = {{0, 2.9f, -5.2f}},
                             .aim = {{0, 1.5f, 0}},
                             .clearance = 0.3f};
    tkr_system_new(game.level, &(tkr_system_desc){.run = turn_spinners, .with = {TKR_TYPE(spin)}});
    tkr_set_listener(game.camera);
    tkr_set_paused(false);
    say("„Jó reggelt!” Find the parcels, and bring them to the red mailbox.");
}

// ---- The courier

typedef struct {
    float ahead, left; // from -1 to 1
    bool runs, jumps;
} controls;

static controls read_controls(void) {
    const int ahead = (tkr_key_held(TKR_KEY_W) || tkr_key_held(TKR_KEY_UP)) -
                      (tkr_key_held(TKR_KEY_S) || tkr_key_held(TKR_KEY_DOWN));
    const int left = (tkr_key_held(TKR_KEY_A) || tkr_key_held(TKR_KEY_LEFT)) -
                     (tkr_key_held(TKR_KEY_D) || tkr_key_held(TKR_KEY_RIGHT));
    return (controls){
        .ahead = ahead ? (float)ahead : -tkr_gamepad_get_axis(0, TKR_GAMEPAD_LEFT_Y),
        .left = left ? (float)left : -tkr_gamepad_get_axis(0, TKR_GAMEPAD_LEFT_X),
        .runs = tkr_key_held(TKR_KEY_LEFT_SHIFT) || tkr_key_held(TKR_KEY_RIGHT_SHIFT) ||
                tkr_gamepad_held(0, TKR_GAMEPAD_X),
        .jumps = tkr_key_pressed(TKR_KEY_SPACE) || tkr_gamepad_pressed(0, TKR_GAMEPAD_A),
    };
}

static void move_courier(controls wish, float time_step) {
    tkr_object_rotate(game.courier, wish.left * turn_speed * time_step, GLMS_YUP);
    const float wanted_speed = wish.ahead * (wish.runs && wish.ahead > 0 ? run_speed : walk_speed);
    game.speed = glm_lerp(wanted_speed, game.speed, expf(-10 * time_step));
    if (wish.jumps && game.is_on_ground) {
        game.rising_speed = jump_speed;
        tkr_animation_play_with(game.courier, "Jump",
                                &(tkr_play_options){.fade = 0.1f, .once = true});
        play_at(game.courier, sounds.jump, 0.6f);
    }

    // The speed in the middle of the step gives the same jump at any frame rate.
    const vec3s velocity = {{0, game.rising_speed - gravity * time_step / 2, game.speed}};
    const vec3s offset = glms_quat_rotatev(tkr_object_get_rotation(game.courier),
                                           glms_vec3_scale(velocity, time_step));
    const tkr_move_result move =
        tkr_object_walk(game.courier, offset, &(tkr_walk_options){.step_height = step_height});
    game.is_on_ground = move.is_on_ground;
    game.rising_speed =
        move.is_on_ground || move.hit_ceiling ? 0 : game.rising_speed - gravity * time_step;

    game.stride += move.is_on_ground ? glms_vec3_norm(move.moved) : 0;
    if (game.stride > 0.2f + 0.22f * fabsf(game.speed)) {
        game.stride = 0;
        play_at(game.courier, sounds.step, 0.5f);
    }
}

// Each clip plays at the speed at which the feet do not slip.
static void animate_courier(void) {
    if (!game.is_on_ground)
        return;
    const char *clip = game.is_won ? "Cheer" : "Idle";
    tkr_play_options options = {.fade = 0.15f};
    if (fabsf(game.speed) > 0.3f) {
        const bool is_running = game.speed > 1.3f * walk_speed;
        clip = is_running ? "Run" : "Walk";
        options.speed = game.speed / (is_running ? 5 : 1.4f);
    }
    tkr_animation_play_with(game.courier, clip, &options);
}

// ---- The rules

static void reach_mailbox(void) {
    if (count_parcels_left() > 0) {
        say("Some parcels are still missing.");
        return;
    }
    game.is_won = true;
    game.message_seconds = 0;
    // The courier turns to the square, and the camera comes round to the front.
    game.speed = 0;
    tkr_object_set_euler(game.courier, 0, 0, 0);
    game.chase.offset = (vec3s){{1.5f, 1.6f, 4.5f}};
    game.chase.aim = (vec3s){{0, 1.1f, 0}};
    tkr_sound_play(sounds.fanfare);
    printf("Delivered %zu parcels in %.1f seconds\n", game.parcel_count, game.seconds);
}

static void handle_triggers(void) {
    tkr_trigger_event event;
    while (tkr_scene_poll_trigger(game.level, &event)) {
        if (!event.has_entered || event.object.id != game.courier.id || game.is_won)
            continue;
        const parcel *found = tkr_component_get(event.trigger, parcel);
        if (found) {
            char message[64];
            snprintf(message, sizeof message, "A parcel for %s", found->town);
            say(message);
            play_at(event.trigger, sounds.parcel, 1);
            tkr_destroy(event.trigger);
        } else if (event.trigger.id == game.mailbox.id) {
            reach_mailbox();
        }
    }
}

static void update(void) {
    const float time_step = tkr_get_time_step();
    game.seconds += game.is_won ? 0 : time_step;
    game.message_seconds -= time_step;
    move_courier(game.is_won ? (controls){0} : read_controls(), time_step);
    animate_courier();
    handle_triggers();
    tkr_scene_update(game.level);
    tkr_chase_update(&game.chase, game.camera);
}

// ---- The display and the menu

static const vec4s panel_color = {{0.06f, 0.09f, 0.18f, 0.72f}};
static const vec4s gold = {{1, 0.78f, 0.2f, 1}};

static void draw_panel(tkr_area area, float text_size, const char *text) {
    tkr_overlay_draw_rect(area, panel_color);
    tkr_overlay_draw_text(area, &(tkr_text_style){.size = text_size, .anchor = TKR_ANCHOR_CENTER},
                          text);
}

static void draw_hud(void) {
    const size_t found = game.parcel_count - count_parcels_left();
    tkr_overlay_draw_rect((tkr_area){16, 16, 106 + 26 * (float)game.parcel_count, 40}, panel_color);
    tkr_text_draw(28, 24, &(tkr_text_style){.size = 20}, "Parcels");
    for (size_t i = 0; i < game.parcel_count; i++)
        tkr_overlay_draw_rect((tkr_area){116 + 26 * (float)i, 26, 20, 20},
                              i < found ? gold : (vec4s){{1, 1, 1, 0.2f}});

    char clock[32];
    snprintf(clock, sizeof clock, "%d:%02d", (int)game.seconds / 60, (int)game.seconds % 60);
    draw_panel((tkr_area){16, 16, 84, 40, TKR_ANCHOR_TOP_RIGHT}, 20, clock);

    const float width = tkr_overlay_get_size().x;
    const tkr_text_style banner = {.color = gold,
                                   .outline = {{0.06f, 0.09f, 0.18f, 1}},
                                   .size = 22,
                                   .anchor = TKR_ANCHOR_BOTTOM,
                                   .bold = true,
                                   .wrap_width = 0.9f * width};
    if (game.message_seconds > 0)
        tkr_text_draw(0, 44, &banner, game.message);
    draw_panel((tkr_area){0, 0, width, 30, TKR_ANCHOR_BOTTOM}, fminf(16, width / 40),
               "Arrows: walk and turn   Shift: run   Space: jump   P: pause");
}

// Draws a title with buttons below it, and returns the number of the one that is pressed, or -1.
static int run_menu(const char *title, const char *const *labels, int count) {
    game.menu_choice +=
        (tkr_key_pressed(TKR_KEY_DOWN) || tkr_gamepad_pressed(0, TKR_GAMEPAD_DPAD_DOWN)) -
        (tkr_key_pressed(TKR_KEY_UP) || tkr_gamepad_pressed(0, TKR_GAMEPAD_DPAD_UP));
    game.menu_choice = (game.menu_choice + count) % count;
    bool is_pressed = tkr_key_pressed(TKR_KEY_ENTER) || tkr_gamepad_pressed(0, TKR_GAMEPAD_A);

    const float top = 40 - 28 * (float)count;
    tkr_overlay_draw_rect((tkr_area){32, 0, 280, 104 + 56 * (float)count, TKR_ANCHOR_LEFT},
                          panel_color);
    tkr_overlay_draw_text((tkr_area){32, top - 44, 280, 80, TKR_ANCHOR_LEFT},
                          &(tkr_text_style){gold, .size = 26, .anchor = TKR_ANCHOR_CENTER}, title);
    for (int i = 0; i < count; i++) {
        const tkr_area area = {52, top + 24 + 56 * (float)i, 240, 44, TKR_ANCHOR_LEFT};
        const bool is_clicked = tkr_button_pressed(TKR_BUTTON_LEFT);
        if (tkr_overlay_has_cursor(area) &&
            (is_clicked || !glms_vec2_eq(tkr_get_cursor_motion(), 0))) {
            game.menu_choice = i;
            is_pressed |= is_clicked;
        }
        const bool is_chosen = i == game.menu_choice;
        tkr_overlay_draw_rect(area, (vec4s){{0.2f, 0.5f, 0.9f, is_chosen ? 1 : 0.3f}});
        tkr_overlay_draw_text(area, &(tkr_text_style){.size = 20, .anchor = TKR_ANCHOR_CENTER},
                              labels[i]);
    }
    if (is_pressed)
        tkr_sound_play(sounds.click);
    return is_pressed ? game.menu_choice : -1;
}

static void run_pause_menu(void) {
    enum {
        RESUME,
        RESTART,
        SOUND,
        QUIT,
        COUNT
    };
    static bool is_muted;
    const char *labels[COUNT] = {"Go on", "Start again", is_muted ? "Sound: off" : "Sound: on",
                                 "Quit"};
    switch (run_menu("Paused", labels, COUNT)) {
    case RESUME:
        tkr_set_paused(false);
        break;
    case RESTART:
        start_game();
        break;
    case SOUND:
        is_muted = !is_muted;
        tkr_set_master_volume(is_muted ? 0 : 1);
        break;
    case QUIT:
        tkr_quit();
        break;
    default:
        break;
    }
}

static void run_final_menu(void) {
    const int pressed =
        run_menu("All delivered!\n„Köszönjük!”", (const char *[]){"Play again", "Quit"}, 2);
    if (pressed == 0)
        start_game();
    else if (pressed == 1)
        tkr_quit();
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Courier", .samples = 4, .no_raw_gl = true});
    tkr_component_describe(parcel, TKR_FIELD(parcel, town));
    tkr_component_describe(spin, TKR_FIELD(spin, rate));
    sounds.step = tkr_sound_load("sounds/step.wav");
    sounds.jump = tkr_sound_load("sounds/jump.wav");
    sounds.parcel = tkr_sound_load("sounds/parcel.wav");
    sounds.fanfare = tkr_sound_load("sounds/fanfare.wav");
    sounds.click = tkr_sound_load("sounds/click.wav");
    // The direction is that of the sun in level.json.
    const tkr_shadow shadow = tkr_shadow_new(
        &(tkr_shadow_desc){.direction = {{0.62f, -0.55f, -0.56f}}, .cascades = 2, .reach = 50});
    start_game();

    while (tkr_frame()) {
        if (!tkr_is_paused())
            update();
        tkr_shadow_update(shadow, game.level, game.camera);
        tkr_draw(game.level, game.camera, shadow);
        draw_hud();

        if (game.is_won) {
            run_final_menu();
        } else if (tkr_key_pressed(TKR_KEY_P) || tkr_key_pressed(TKR_KEY_ESCAPE) ||
                   tkr_gamepad_pressed(0, TKR_GAMEPAD_START)) {
            tkr_set_paused(!tkr_is_paused());
            game.menu_choice = 0;
        } else if (tkr_is_paused()) {
            run_pause_menu();
        }
    }
    return tkr_close();
}
