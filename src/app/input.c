#include "app/input.h"

#include "base/message.h"

#include <tukor/extension.h>
#include <tukor/input.h>

#include <math.h>

enum {
    UNKNOWN_KEY = -1,
    KEY_COUNT = TKR_KEY_MENU + 1,
    BUTTON_COUNT = 8,
};

// A key or a button.
struct contact {
    bool is_down; // in fact; it is not `held` if its press was claimed
    bool held;
    bool was_held; // in the frame before
    bool pressed;
    bool released;
};

struct input {
    struct contact keys[KEY_COUNT];
    struct contact buttons[BUTTON_COUNT];
    vec2s drags[BUTTON_COUNT];
    vec2s cursor;
    vec2s motion;
    vec2s wheel;
    bool has_cursor;
};

static struct input current; // what this frame sees
static struct input coming;  // what the next will see

// ---- Events

static void move_contact(struct contact *contact, bool down) {
    if (contact->is_down == down)
        return;
    contact->pressed |= down;
    contact->released |= contact->held;
    contact->is_down = down;
    contact->held = down;
}

void tkr__input_key(int key, bool down) {
    if (key >= 0 && key < KEY_COUNT)
        move_contact(&coming.keys[key], down);
}

void tkr__input_button(int button, bool down) {
    if (button >= 0 && button < BUTTON_COUNT)
        move_contact(&coming.buttons[button], down);
}

void tkr__input_cursor(float x, float y) {
    const vec2s place = {{x, y}};
    const vec2s step = coming.has_cursor ? glms_vec2_sub(place, coming.cursor) : GLMS_VEC2_ZERO;
    coming.cursor = place;
    coming.has_cursor = true;
    coming.motion = glms_vec2_add(coming.motion, step);
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (coming.buttons[i].held)
            coming.drags[i] = glms_vec2_add(coming.drags[i], step);
}

void tkr__input_wheel(float x, float y) {
    coming.wheel = glms_vec2_add(coming.wheel, (vec2s){{x, y}});
}

void tkr__input_forget_cursor(void) {
    coming.has_cursor = false;
}

void tkr__input_release_all(void) {
    for (int i = 0; i < KEY_COUNT; i++)
        tkr__input_key(i, false);
    for (int i = 0; i < BUTTON_COUNT; i++)
        tkr__input_button(i, false);
}

// ---- Frames

static void settle_contacts(struct contact *contacts, int count) {
    for (struct contact *contact = contacts; contact < contacts + count; contact++) {
        contact->was_held = contact->held;
        contact->pressed = false;
        contact->released = false;
    }
}

static void clear_movement(struct input *input) {
    input->motion = GLMS_VEC2_ZERO;
    input->wheel = GLMS_VEC2_ZERO;
    for (int i = 0; i < BUTTON_COUNT; i++)
        input->drags[i] = GLMS_VEC2_ZERO;
}

void tkr__input_start_frame(void) {
    current = coming;
    settle_contacts(coming.keys, KEY_COUNT);
    settle_contacts(coming.buttons, BUTTON_COUNT);
    clear_movement(&coming);
}

void tkr__input_reset(void) {
    current = (struct input){0};
    coming = current;
}

// ---- Claims

static void claim_contacts(struct contact *now, struct contact *next, int count) {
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
    claim_contacts(current.buttons, coming.buttons, BUTTON_COUNT);
    clear_movement(&current);
}

void tkr_claim_keyboard(void) {
    claim_contacts(current.keys, coming.keys, KEY_COUNT);
}

bool tkr_peek_button(tkr_button button) {
    return (unsigned)button < BUTTON_COUNT && current.buttons[button].is_down;
}

bool tkr_peek_key(tkr_key key) {
    return (unsigned)key < KEY_COUNT && current.keys[key].is_down;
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
    return ENTER_QUERY(site) && is_key((int)key) && current.keys[key].held;
}

bool tkr_key_pressed_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && is_key((int)key) && current.keys[key].pressed;
}

bool tkr_key_released_(tkr_site site, tkr_key key) {
    return ENTER_QUERY(site) && is_key((int)key) && current.keys[key].released;
}

bool tkr_button_held_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) && current.buttons[button].held;
}

bool tkr_button_pressed_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) && current.buttons[button].pressed;
}

bool tkr_button_released_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) && current.buttons[button].released;
}

vec2s tkr_get_drag_(tkr_site site, tkr_button button) {
    return ENTER_QUERY(site) && is_button((int)button) ? current.drags[button] : GLMS_VEC2_ZERO;
}

vec2s tkr_get_cursor(void) {
    return current.cursor;
}

vec2s tkr_get_cursor_motion(void) {
    return current.motion;
}

vec2s tkr_get_wheel(void) {
    return current.wheel;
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
