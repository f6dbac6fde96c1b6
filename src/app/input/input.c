// The keyboard, the mouse and touch. Events gather in one state, and each frame sees a copy of it.
#include "app/input/input.h"

#include "app/input/gamepad.h"
#include "app/input/keys.h"
#include "app/replay/replay.h"
#include "base/io/encoding.h"
#include "base/message.h"
#include "base/text.h"

#include <tukor/extension.h>

#include <math.h>
#include <string.h>

enum {
    MAX_PINCH = 20 // doublings in one frame, which keeps the factor finite
};

struct input_state {
    struct key_state keys[KEY_COUNT];
    struct key_state buttons[BUTTON_COUNT];
    vec2s drags[BUTTON_COUNT]; // the part of `motion` during which each button was held
    vec2s cursor;              // in pixels
    vec2s motion;              // of the cursor, since the frame before
    vec2s wheel;
    float pinch; // the logarithm of the factor, to base 2
    bool is_fullscreen;
    bool has_cursor; // otherwise its next position is a jump, not a motion
};

static struct {
    struct input_state current; // what this frame sees
    struct input_state next;    // what the next frame will see
    struct text typed;          // for this frame
    struct text next_typed;
    bool is_text_claimed;
} input;

// ---- Events. Each returns whether it changed anything.

bool tkr__key_state_set(struct key_state *state, bool down) {
    if (state->is_down == down)
        return false;
    state->pressed |= down;
    state->released |= state->held;
    state->is_down = down;
    state->held = down;
    return true;
}

static bool set_key(int key, bool down) {
    if (key < TKR_KEY_SPACE || key >= KEY_COUNT)
        return false;
    struct key_state *state = &input.next.keys[key];
    const bool has_changed = tkr__key_state_set(state, down);
    state->repeated |= down && state->held;
    return has_changed || down;
}

static bool set_button(int button, bool down) {
    return button >= 0 && button < BUTTON_COUNT &&
           tkr__key_state_set(&input.next.buttons[button], down);
}

static bool move_cursor(vec2s position) {
    if (input.next.has_cursor && glms_vec2_eqv(position, input.next.cursor))
        return false;
    const vec2s step =
        input.next.has_cursor ? glms_vec2_sub(position, input.next.cursor) : GLMS_VEC2_ZERO;
    input.next.cursor = position;
    input.next.has_cursor = true;
    input.next.motion = glms_vec2_add(input.next.motion, step);
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (input.next.buttons[i].held)
            input.next.drags[i] = glms_vec2_add(input.next.drags[i], step);
    return true;
}

static bool type_character(uint32_t character) {
    if (tkr__is_control(character))
        return false;
    char bytes[UTF8_MAX_LENGTH];
    tkr__text_append_span(&input.next_typed, bytes, tkr__utf8_encode(character, bytes));
    return true;
}

static bool set_flag(bool *flag, bool value) {
    const bool has_changed = *flag != value;
    *flag = value;
    return has_changed;
}

static bool apply(const struct event *event) {
    const vec2s pair = {{event->x, event->y}};
    switch (event->kind) {
    case EVENT_KEY:
        return set_key(event->code, event->is_on);
    case EVENT_BUTTON:
        return set_button(event->code, event->is_on);
    case EVENT_CURSOR:
        return move_cursor(pair);
    case EVENT_JUMP:
        return set_flag(&input.next.has_cursor, false);
    case EVENT_WHEEL:
        input.next.wheel = glms_vec2_add(input.next.wheel, pair);
        return true;
    case EVENT_PINCH:
        input.next.pinch = glm_clamp(input.next.pinch + log2f(event->x), -MAX_PINCH, MAX_PINCH);
        return true;
    case EVENT_TEXT:
        return type_character(event->character);
    case EVENT_LABEL:
        return tkr__key_set_label(event->code, event->character);
    case EVENT_FULLSCREEN:
        return set_flag(&input.next.is_fullscreen, event->is_on);
    default:
        return tkr__gamepad_apply(event);
    }
}

void tkr__input_apply(const struct event *event) {
    if (apply(event))
        tkr__record(event);
}

void tkr__input_from_device(const struct event *event) {
    if (!tkr__settings.input_path)
        tkr__input_apply(event);
}

void tkr__input_release_all(void) {
    for (int i = 0; i < KEY_COUNT; i++)
        tkr__input_key(i, false);
    for (int i = 0; i < BUTTON_COUNT; i++)
        tkr__input_button(i, false);
}

// ---- Frames

void tkr__key_states_advance(struct key_state *states, int count) {
    for (struct key_state *state = states; state < states + count; state++) {
        state->was_held = state->held;
        state->pressed = false;
        state->repeated = false;
        state->released = false;
    }
}

static void clear_movement(struct input_state *state) {
    state->motion = GLMS_VEC2_ZERO;
    state->wheel = GLMS_VEC2_ZERO;
    state->pinch = 0;
    for (int i = 0; i < BUTTON_COUNT; i++)
        state->drags[i] = GLMS_VEC2_ZERO;
}

void tkr__input_start_frame(void) {
    input.current = input.next;
    tkr__key_states_advance(input.next.keys, KEY_COUNT);
    tkr__key_states_advance(input.next.buttons, BUTTON_COUNT);
    clear_movement(&input.next);
    tkr__text_free(&input.typed);
    input.typed = input.next_typed;
    input.next_typed = (struct text){0};
    input.is_text_claimed = false;
    tkr__gamepads_start_frame();
}

void tkr__input_share_cursor(void) {
    const struct key_state *button = &input.current.buttons[TKR_BUTTON_LEFT];
    struct drag *drag = &tkr__state.drag;
    memcpy(tkr__state.cursor, input.current.cursor.raw, sizeof tkr__state.cursor);
    drag->is_new = button->pressed;
    drag->is_held = button->held || button->pressed;
    drag->has_started |= drag->is_held;
    if (drag->is_new)
        memcpy(drag->start, tkr__state.cursor, sizeof drag->start);
    if (drag->is_held)
        memcpy(drag->end, tkr__state.cursor, sizeof drag->end);
}

void tkr__input_reset(void) {
    tkr__text_free(&input.typed);
    tkr__text_free(&input.next_typed);
    memset(&input, 0, sizeof input);
    tkr__gamepads_reset();
    tkr__key_reset_labels();
}

// ---- Claims

static void claim(struct key_state *now, struct key_state *next, int count) {
    for (int i = 0; i < count; i++) {
        now[i].released = now[i].was_held;
        now[i].pressed = false;
        now[i].repeated = false;
        now[i].held = false;
        next[i].was_held = false;
        // Only a press that comes after this frame's input counts from here on.
        next[i].held &= next[i].pressed;
        next[i].released &= next[i].pressed;
        next[i].repeated &= next[i].pressed;
    }
}

void tkr_claim_mouse(void) {
    claim(input.current.buttons, input.next.buttons, BUTTON_COUNT);
    clear_movement(&input.current);
}

void tkr_claim_keyboard(void) {
    claim(input.current.keys, input.next.keys, KEY_COUNT);
    input.is_text_claimed = true;
}

bool tkr_peek_button(tkr_button button) {
    return (unsigned)button < BUTTON_COUNT && input.current.buttons[button].is_down;
}

bool tkr_peek_key(tkr_key key) {
    return (unsigned)key < KEY_COUNT && input.current.keys[key].is_down;
}

// ---- Queries

bool tkr__require_key(int key) {
    if (key >= 'a' && key <= 'z')
        return REQUIRE(false, "'%c' is no key; write TKR_KEY_%c", key, key - 'a' + 'A');
    return REQUIRE(key >= TKR_KEY_SPACE && key < KEY_COUNT, "%d is no key; give a TKR_KEY_ value",
                   key);
}

bool tkr__require_button(int button) {
    return REQUIRE(button >= 0 && button < BUTTON_COUNT,
                   "%d is no mouse button; give a TKR_BUTTON_ value", button);
}

bool tkr_key_held_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && tkr__require_key((int)key) && input.current.keys[key].held;
}

bool tkr_key_pressed_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && tkr__require_key((int)key) && input.current.keys[key].pressed;
}

bool tkr_key_repeated_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && tkr__require_key((int)key) && input.current.keys[key].repeated;
}

bool tkr_key_released_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && tkr__require_key((int)key) && input.current.keys[key].released;
}

bool tkr_button_held_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && tkr__require_button((int)button) &&
           input.current.buttons[button].held;
}

bool tkr_button_pressed_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && tkr__require_button((int)button) &&
           input.current.buttons[button].pressed;
}

bool tkr_button_released_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && tkr__require_button((int)button) &&
           input.current.buttons[button].released;
}

vec2s tkr_get_drag_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && tkr__require_button((int)button) ? input.current.drags[button]
                                                                 : GLMS_VEC2_ZERO;
}

vec2s tkr_get_cursor(void) {
    return input.current.cursor;
}

vec2s tkr_get_cursor_motion(void) {
    return input.current.motion;
}

vec2s tkr_get_wheel(void) {
    return input.current.wheel;
}

const char *tkr_get_typed_text(void) {
    return input.is_text_claimed ? "" : tkr__text_view(&input.typed);
}

const char *tkr_key_get_label_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && tkr__require_key((int)key) ? tkr__key_label((int)key) : "";
}

float tkr_get_pinch(void) {
    return exp2f(input.current.pinch);
}

bool tkr_is_fullscreen(void) {
    return input.current.is_fullscreen;
}
