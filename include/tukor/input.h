/** @file
 * Keyboard and mouse. tkr_frame reads all the events since the previous frame. The functions here
 * then give the same answers until the next tkr_frame.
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
 * Tells whether a key came up since the last frame. When the window loses the focus, every key is
 * released.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `key` is not a key.
 */
TKR_API bool tkr_key_released_(tkr_site site, tkr_key key);
#define tkr_key_released(...) tkr_key_released_(TKR_HERE, __VA_ARGS__)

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

TKR_END_DECLS

#endif
