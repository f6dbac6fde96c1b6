// The keyboard and the mouse. Events gather in one state, and each frame sees a copy of it.
#include "app/input.h"

#include "base/message.h"
#include "base/state.h"

#include <tukor/extension.h>
#include <tukor/input.h>

#include <math.h>
#include <string.h>

enum {
    UNKNOWN_KEY = -1,
    KEY_COUNT = TKR_KEY_MENU + 1,
    BUTTON_COUNT = 8,
};

// A key or a button.
struct key_state {
    bool is_down;  // on the device
    bool held;     // as the program sees it, which is false if the press was claimed
    bool was_held; // in the frame before
    bool pressed;  // since the frame before
    bool released; // likewise
};

struct input_state {
    struct key_state keys[KEY_COUNT];
    struct key_state buttons[BUTTON_COUNT];
    vec2s drags[BUTTON_COUNT]; // the part of `motion` during which each button was held
    vec2s cursor;              // in pixels
    vec2s motion;              // of the cursor, since the frame before
    vec2s wheel;
    bool has_cursor; // otherwise its next position is a jump, not a motion
};

static struct {
    struct input_state current; // what this frame sees
    struct input_state next;    // what the next frame will see
} input;

// ---- Events

static void set_down(struct key_state *state, bool down) {
    if (state->is_down == down)
        return;
    state->pressed |= down;
    state->released |= state->held;
    state->is_down = down;
    state->held = down;
}

void tkr__input_key(int key, bool down) {
    if (key >= 0 && key < KEY_COUNT)
        set_down(&input.next.keys[key], down);
}

void tkr__input_button(int button, bool down) {
    if (button >= 0 && button < BUTTON_COUNT)
        set_down(&input.next.buttons[button], down);
}

void tkr__input_cursor(float x, float y) {
    const vec2s position = {{x, y}};
    const vec2s step =
        input.next.has_cursor ? glms_vec2_sub(position, input.next.cursor) : GLMS_VEC2_ZERO;
    input.next.cursor = position;
    input.next.has_cursor = true;
    input.next.motion = glms_vec2_add(input.next.motion, step);
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (input.next.buttons[i].held)
            input.next.drags[i] = glms_vec2_add(input.next.drags[i], step);
}

void tkr__input_wheel(float x, float y) {
    input.next.wheel = glms_vec2_add(input.next.wheel, (vec2s){{x, y}});
}

void tkr__input_forget_cursor(void) {
    input.next.has_cursor = false;
}

void tkr__input_release_all(void) {
    for (int i = 0; i < KEY_COUNT; i++)
        tkr__input_key(i, false);
    for (int i = 0; i < BUTTON_COUNT; i++)
        tkr__input_button(i, false);
}

// ---- Frames

static void clear_changes(struct key_state *states, int count) {
    for (struct key_state *state = states; state < states + count; state++) {
        state->was_held = state->held;
        state->pressed = false;
        state->released = false;
    }
}

static void clear_movement(struct input_state *state) {
    state->motion = GLMS_VEC2_ZERO;
    state->wheel = GLMS_VEC2_ZERO;
    for (int i = 0; i < BUTTON_COUNT; i++)
        state->drags[i] = GLMS_VEC2_ZERO;
}

void tkr__input_start_frame(void) {
    input.current = input.next;
    clear_changes(input.next.keys, KEY_COUNT);
    clear_changes(input.next.buttons, BUTTON_COUNT);
    clear_movement(&input.next);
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
    input.current = (struct input_state){0};
    input.next = input.current;
}

// ---- Claims

static void claim(struct key_state *now, struct key_state *next, int count) {
    for (int i = 0; i < count; i++) {
        now[i].released = now[i].was_held;
        now[i].pressed = false;
        now[i].held = false;
        next[i].was_held = false;
        // Only a press that comes after this frame's input counts from here on.
        next[i].held &= next[i].pressed;
        next[i].released &= next[i].pressed;
    }
}

void tkr_claim_mouse(void) {
    claim(input.current.buttons, input.next.buttons, BUTTON_COUNT);
    clear_movement(&input.current);
}

void tkr_claim_keyboard(void) {
    claim(input.current.keys, input.next.keys, KEY_COUNT);
}

bool tkr_peek_button(tkr_button button) {
    return (unsigned)button < BUTTON_COUNT && input.current.buttons[button].is_down;
}

bool tkr_peek_key(tkr_key key) {
    return (unsigned)key < KEY_COUNT && input.current.keys[key].is_down;
}

// ---- Queries

static bool is_key(int key) {
    if (key >= 'a' && key <= 'z')
        return REQUIRE(false, "'%c' is no key; write TKR_KEY_%c", key, key - 'a' + 'A');
    return REQUIRE(key >= TKR_KEY_SPACE && key < KEY_COUNT, "%d is no key; give a TKR_KEY_ value",
                   key);
}

static bool is_button(int button) {
    return REQUIRE(button >= 0 && button < BUTTON_COUNT,
                   "%d is no mouse button; give a TKR_BUTTON_ value", button);
}

bool tkr_key_held_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && is_key((int)key) && input.current.keys[key].held;
}

bool tkr_key_pressed_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && is_key((int)key) && input.current.keys[key].pressed;
}

bool tkr_key_released_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && is_key((int)key) && input.current.keys[key].released;
}

bool tkr_button_held_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) && input.current.buttons[button].held;
}

bool tkr_button_pressed_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) && input.current.buttons[button].pressed;
}

bool tkr_button_released_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) && input.current.buttons[button].released;
}

vec2s tkr_get_drag_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) ? input.current.drags[button]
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

// ---- Injection

static bool are_finite(float x, float y) {
    return REQUIRE(isfinite(x) && isfinite(y), "x or y is infinite or not a number");
}

void tkr_inject_key_(tkr_site site, tkr_key key, bool down) {
    if (ENTER(site) && (int)key != UNKNOWN_KEY && is_key((int)key))
        tkr__input_key((int)key, down);
}

void tkr_inject_button_(tkr_site site, tkr_button button, bool down) {
    if (ENTER(site) && is_button((int)button))
        tkr__input_button((int)button, down);
}

void tkr_inject_cursor_(tkr_site site, float x, float y) {
    if (ENTER(site) && are_finite(x, y))
        tkr__input_cursor(x, y);
}

void tkr_inject_wheel_(tkr_site site, float x, float y) {
    if (ENTER(site) && are_finite(x, y))
        tkr__input_wheel(x, y);
}
