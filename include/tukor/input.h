/** @file
 * Keyboard, mouse, touch and gamepads. tkr_frame reads all the events since the previous frame. The
 * functions here then give the same answers until the next tkr_frame.
 *
 * Positions and distances are in pixels of the screen. The origin is the top left corner, and y
 * grows downwards. On any monitor, these are the same pixels that tkr_read_pixels and
 * tkr_get_screen_size use.
 */
#ifndef TUKOR_INPUT_H
#define TUKOR_INPUT_H

#include <tukor/api.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

// clang-format off
/**
 * A key. Keys are named after their places on a US keyboard, so W, A, S and D are next to each
 * other on every layout. The numbers are the same as in GLFW. The number of a key that has a
 * character is the code of that character in upper case.
 */
typedef enum tkr_key {
    TKR_KEY_SPACE = ' ', TKR_KEY_APOSTROPHE = '\'',
    TKR_KEY_COMMA = ',', TKR_KEY_MINUS, TKR_KEY_PERIOD, TKR_KEY_SLASH,
    TKR_KEY_0 = '0', TKR_KEY_1, TKR_KEY_2, TKR_KEY_3, TKR_KEY_4,
    TKR_KEY_5, TKR_KEY_6, TKR_KEY_7, TKR_KEY_8, TKR_KEY_9,
    TKR_KEY_SEMICOLON = ';', TKR_KEY_EQUAL = '=',
    TKR_KEY_A = 'A', TKR_KEY_B, TKR_KEY_C, TKR_KEY_D, TKR_KEY_E, TKR_KEY_F, TKR_KEY_G,
    TKR_KEY_H, TKR_KEY_I, TKR_KEY_J, TKR_KEY_K, TKR_KEY_L, TKR_KEY_M, TKR_KEY_N,
    TKR_KEY_O, TKR_KEY_P, TKR_KEY_Q, TKR_KEY_R, TKR_KEY_S, TKR_KEY_T, TKR_KEY_U,
    TKR_KEY_V, TKR_KEY_W, TKR_KEY_X, TKR_KEY_Y, TKR_KEY_Z,
    TKR_KEY_LEFT_BRACKET = '[', TKR_KEY_BACKSLASH, TKR_KEY_RIGHT_BRACKET,
    TKR_KEY_GRAVE_ACCENT = '`',
    TKR_KEY_ESCAPE = 256, TKR_KEY_ENTER, TKR_KEY_TAB, TKR_KEY_BACKSPACE,
    TKR_KEY_INSERT, TKR_KEY_DELETE, TKR_KEY_RIGHT, TKR_KEY_LEFT, TKR_KEY_DOWN, TKR_KEY_UP,
    TKR_KEY_PAGE_UP, TKR_KEY_PAGE_DOWN, TKR_KEY_HOME, TKR_KEY_END,
    TKR_KEY_CAPS_LOCK = 280, TKR_KEY_SCROLL_LOCK, TKR_KEY_NUM_LOCK,
    TKR_KEY_PRINT_SCREEN, TKR_KEY_PAUSE,
    TKR_KEY_F1 = 290, TKR_KEY_F2, TKR_KEY_F3, TKR_KEY_F4, TKR_KEY_F5, TKR_KEY_F6,
    TKR_KEY_F7, TKR_KEY_F8, TKR_KEY_F9, TKR_KEY_F10, TKR_KEY_F11, TKR_KEY_F12,
    TKR_KEY_KP_0 = 320, TKR_KEY_KP_1, TKR_KEY_KP_2, TKR_KEY_KP_3, TKR_KEY_KP_4,
    TKR_KEY_KP_5, TKR_KEY_KP_6, TKR_KEY_KP_7, TKR_KEY_KP_8, TKR_KEY_KP_9,
    TKR_KEY_KP_DECIMAL, TKR_KEY_KP_DIVIDE, TKR_KEY_KP_MULTIPLY, TKR_KEY_KP_SUBTRACT,
    TKR_KEY_KP_ADD, TKR_KEY_KP_ENTER, TKR_KEY_KP_EQUAL,
    TKR_KEY_LEFT_SHIFT = 340, TKR_KEY_LEFT_CONTROL, TKR_KEY_LEFT_ALT, TKR_KEY_LEFT_SUPER,
    TKR_KEY_RIGHT_SHIFT, TKR_KEY_RIGHT_CONTROL, TKR_KEY_RIGHT_ALT, TKR_KEY_RIGHT_SUPER,
    TKR_KEY_MENU,
} tkr_key;
// clang-format on

/** A mouse button. The numbers are the same as in GLFW. */
typedef enum tkr_button {
    TKR_BUTTON_LEFT,    ///< The main button.
    TKR_BUTTON_RIGHT,   ///< The menu button.
    TKR_BUTTON_MIDDLE,  ///< The wheel, pressed.
    TKR_BUTTON_BACK,    ///< The first thumb button.
    TKR_BUTTON_FORWARD, ///< The second thumb button.
} tkr_button;

/** How many gamepads can be used at once. They are numbered from 0. */
#define TKR_MAX_GAMEPADS 4

/** A gamepad's button, named as on an Xbox controller. The numbers are the same as in GLFW. */
typedef enum tkr_gamepad_button {
    TKR_GAMEPAD_A,            ///< The lowest of the four buttons on the right.
    TKR_GAMEPAD_B,            ///< The right one.
    TKR_GAMEPAD_X,            ///< The left one.
    TKR_GAMEPAD_Y,            ///< The highest one.
    TKR_GAMEPAD_LEFT_BUMPER,  ///< Above the left trigger.
    TKR_GAMEPAD_RIGHT_BUMPER, ///< Above the right trigger.
    TKR_GAMEPAD_BACK,         ///< Also called Select or View.
    TKR_GAMEPAD_START,        ///< Also called Options or Menu.
    TKR_GAMEPAD_GUIDE,        ///< The maker's logo.
    TKR_GAMEPAD_LEFT_THUMB,   ///< The left stick, pressed.
    TKR_GAMEPAD_RIGHT_THUMB,  ///< The right stick, pressed.
    TKR_GAMEPAD_DPAD_UP,      ///< Up on the direction pad.
    TKR_GAMEPAD_DPAD_RIGHT,   ///< Right on the direction pad.
    TKR_GAMEPAD_DPAD_DOWN,    ///< Down on the direction pad.
    TKR_GAMEPAD_DPAD_LEFT,    ///< Left on the direction pad.
} tkr_gamepad_button;

/** A gamepad's axis. It is 0 at rest. The numbers are the same as in GLFW. */
typedef enum tkr_gamepad_axis {
    TKR_GAMEPAD_LEFT_X,        ///< The left stick, from -1 (left) to 1 (right).
    TKR_GAMEPAD_LEFT_Y,        ///< The left stick, from -1 (up) to 1 (down).
    TKR_GAMEPAD_RIGHT_X,       ///< The right stick, from -1 (left) to 1 (right).
    TKR_GAMEPAD_RIGHT_Y,       ///< The right stick, from -1 (up) to 1 (down).
    TKR_GAMEPAD_LEFT_TRIGGER,  ///< From 0 to 1.
    TKR_GAMEPAD_RIGHT_TRIGGER, ///< From 0 to 1.
} tkr_gamepad_axis;

/**
 * Tells whether a key is down.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `key` is not a key. For example, the lower-case 'w' is not a
 * key.
 */
TKR_API bool tkr_key_held_(tkr_site site, tkr_key key);
#define tkr_key_held(...) tkr_key_held_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a key went down since the last frame, even if it is up again. Repeats of a key that
 * is held do not count.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `key` is not a key.
 */
TKR_API bool tkr_key_pressed_(tkr_site site, tkr_key key);
#define tkr_key_pressed(...) tkr_key_pressed_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_key_pressed, but the repeats of a key that is held count too. Use it for Backspace in a
 * text field, or for the arrows in a menu.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `key` is not a key.
 */
TKR_API bool tkr_key_repeated_(tkr_site site, tkr_key key);
#define tkr_key_repeated(...) tkr_key_repeated_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a key came up since the last frame. When the window loses the focus, every key is
 * released.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `key` is not a key.
 */
TKR_API bool tkr_key_released_(tkr_site site, tkr_key key);
#define tkr_key_released(...) tkr_key_released_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what is printed on a key on the user's keyboard, in UTF-8. For example, TKR_KEY_W is "Z"
 * on a French keyboard. A key that types no character has an English name, such as "Left Shift".
 * If the layout is not known, the label is that of a US keyboard.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `key` is not a key. The result is then "".
 * Lifetime: the text lasts until the next tkr_frame.
 */
TKR_API const char *tkr_key_get_label_(tkr_site site, tkr_key key);
#define tkr_key_get_label(...) tkr_key_get_label_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the text that was typed since the last frame, in UTF-8. It follows the user's layout,
 * with Shift, accents and repeats. Enter, Tab and Backspace type nothing, so test them as keys.
 *
 * Errors: none. It returns "" if nothing was typed.
 * Lifetime: the text lasts until the next tkr_frame.
 */
TKR_API const char *tkr_get_typed_text(void);

/**
 * Tells whether a mouse button is down.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `button` is not a button.
 */
TKR_API bool tkr_button_held_(tkr_site site, tkr_button button);
#define tkr_button_held(...) tkr_button_held_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a mouse button went down since the last frame, even if it is up again.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `button` is not a button.
 */
TKR_API bool tkr_button_pressed_(tkr_site site, tkr_button button);
#define tkr_button_pressed(...) tkr_button_pressed_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a mouse button came up since the last frame.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `button` is not a button.
 */
TKR_API bool tkr_button_released_(tkr_site site, tkr_button button);
#define tkr_button_released(...) tkr_button_released_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where the cursor is. During a drag, the position may be outside the screen.
 *
 * Errors: none. It returns (0, 0) until Tukor gets the first position of the cursor.
 */
TKR_API vec2s tkr_get_cursor(void);

/**
 * Returns how far the cursor moved since the last frame.
 *
 * Errors: none.
 */
TKR_API vec2s tkr_get_cursor_motion(void);

/**
 * Returns the part of the cursor's motion since the last frame during which `button` was down.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `button` is not a button.
 */
TKR_API vec2s tkr_get_drag_(tkr_site site, tkr_button button);
#define tkr_get_drag(...) tkr_get_drag_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the notches that the wheel turned since the last frame: `y` is positive away from the
 * user, and `x` to the left. A touchpad gives fractions.
 *
 * Errors: none.
 */
TKR_API vec2s tkr_get_wheel(void);

/**
 * Returns the factor by which the distance between two fingers changed since the last frame. It is
 * above 1 when they move apart, and 1 when there is no pinch. Only a browser reports touches. One
 * finger acts as the cursor with its left button.
 *
 * Errors: none.
 */
TKR_API float tkr_get_pinch(void);

/**
 * Tells whether a gamepad is plugged in. A gamepad gets the lowest free number, and keeps it until
 * it is unplugged. A browser shows a gamepad only after one of its buttons was pressed. You do not
 * need to test this first: a missing gamepad is at rest.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless `gamepad` is from 0 to TKR_MAX_GAMEPADS - 1.
 */
TKR_API bool tkr_gamepad_is_connected_(tkr_site site, int gamepad);
#define tkr_gamepad_is_connected(...) tkr_gamepad_is_connected_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a gamepad's button is down.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is not a gamepad or not a button.
 */
TKR_API bool tkr_gamepad_held_(tkr_site site, int gamepad, tkr_gamepad_button button);
#define tkr_gamepad_held(...) tkr_gamepad_held_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a gamepad's button went down since the last frame.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is not a gamepad or not a button.
 */
TKR_API bool tkr_gamepad_pressed_(tkr_site site, int gamepad, tkr_gamepad_button button);
#define tkr_gamepad_pressed(...) tkr_gamepad_pressed_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether a gamepad's button came up since the last frame. Unplugging releases it.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is not a gamepad or not a button.
 */
TKR_API bool tkr_gamepad_released_(tkr_site site, int gamepad, tkr_gamepad_button button);
#define tkr_gamepad_released(...) tkr_gamepad_released_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the position of a stick along one axis, or of a trigger. It is 0 inside the dead zone,
 * and grows smoothly from there. A stick's two axes together are never longer than 1.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is not a gamepad or not an axis.
 */
TKR_API float tkr_gamepad_get_axis_(tkr_site site, int gamepad, tkr_gamepad_axis axis);
#define tkr_gamepad_get_axis(...) tkr_gamepad_get_axis_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the dead zone of all gamepads: how far a stick or a trigger must move before it counts. A
 * worn stick never returns exactly to its centre. The initial dead zone is 0.15.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless it is at least 0 and below 1.
 */
TKR_API void tkr_set_gamepad_dead_zone_(tkr_site site, float radius);
#define tkr_set_gamepad_dead_zone(...) tkr_set_gamepad_dead_zone_(TKR_HERE, __VA_ARGS__)

/**
 * Captures or releases the cursor. A captured cursor is hidden and cannot leave the window. Its
 * position then has no meaning, but you can read its motion, which has no limit. A browser captures
 * the cursor at the next click.
 *
 * Errors: none.
 */
TKR_API void tkr_set_cursor_captured_(tkr_site site, bool captured);
#define tkr_set_cursor_captured(...) tkr_set_cursor_captured_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates a key that goes down or comes up. The next tkr_frame processes the event. Use this in
 * tests, or to pass on the events of your own window.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `key` is not a key. GLFW's keys that have no name here, and
 * GLFW_KEY_UNKNOWN, are accepted.
 */
TKR_API void tkr_inject_key_(tkr_site site, tkr_key key, bool down);
#define tkr_inject_key(...) tkr_inject_key_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates a mouse button that goes down or comes up. The next tkr_frame processes the event.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `button` is not a button. All eight buttons of GLFW are
 * accepted.
 */
TKR_API void tkr_inject_button_(tkr_site site, tkr_button button, bool down);
#define tkr_inject_button(...) tkr_inject_button_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates moving the cursor to a position. The next tkr_frame processes the event. The first
 * position that Tukor gets does not count as motion.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if a number is not finite.
 */
TKR_API void tkr_inject_cursor_(tkr_site site, float x, float y);
#define tkr_inject_cursor(...) tkr_inject_cursor_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates turning the wheel. The next tkr_frame processes the event.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if a number is not finite.
 */
TKR_API void tkr_inject_wheel_(tkr_site site, float x, float y);
#define tkr_inject_wheel(...) tkr_inject_wheel_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates typing. It presses no key, and control characters such as a line break are left out.
 * The next tkr_frame processes the event.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, or for text that is not UTF-8.
 * Lifetime: the text is copied.
 */
TKR_API void tkr_inject_text_(tkr_site site, const char *text);
#define tkr_inject_text(...) tkr_inject_text_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates a pinch. The next tkr_frame processes the event.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT unless the factor is positive and finite.
 */
TKR_API void tkr_inject_pinch_(tkr_site site, float factor);
#define tkr_inject_pinch(...) tkr_inject_pinch_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates plugging a gamepad in or out. The next tkr_frame processes the event.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is not a gamepad.
 */
TKR_API void tkr_inject_gamepad_(tkr_site site, int gamepad, bool connected);
#define tkr_inject_gamepad(...) tkr_inject_gamepad_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates a gamepad's button that goes down or comes up. This plugs the gamepad in, if needed.
 * The next tkr_frame processes the event.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is not a gamepad or not a button.
 */
TKR_API void tkr_inject_gamepad_button_(tkr_site site, int gamepad, tkr_gamepad_button button,
                                        bool down);
#define tkr_inject_gamepad_button(...) tkr_inject_gamepad_button_(TKR_HERE, __VA_ARGS__)

/**
 * Simulates moving a stick or a trigger. This plugs the gamepad in, if needed. The dead zone is
 * applied afterwards. The next tkr_frame processes the event.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a number that is not a gamepad or not an axis, or for a
 * position outside the axis's range.
 */
TKR_API void tkr_inject_gamepad_axis_(tkr_site site, int gamepad, tkr_gamepad_axis axis,
                                      float position);
#define tkr_inject_gamepad_axis(...) tkr_inject_gamepad_axis_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
