#include "inspect/feed.h"

#include <tukor/app.h>
#include <tukor/extension.h>

#include <GLFW/glfw3.h>

#include <float.h>
#include <math.h>

static struct feed {
    GLFWcharfun earlier_listener;
    double last_tick;
    struct ui_input input;
} feed;

static void hear_character(GLFWwindow *window, unsigned character) {
    if (feed.input.typed_count < UI_TYPED_CAPACITY)
        feed.input.typed[feed.input.typed_count++] = character;
    if (feed.earlier_listener)
        feed.earlier_listener(window, character);
}

void tkr_feed_open(void) {
    GLFWwindow *window = tkr_get_glfw_window();
    if (window) {
        feed.earlier_listener = glfwSetCharCallback(window, hear_character);
        feed.last_tick = glfwGetTime();
    }
}

void tkr_feed_close(void) {
    feed = (struct feed){0};
}

float tkr_feed_scale(void) {
    return fmaxf(1, roundf(tkr_get_pixel_ratio()));
}

vec2s tkr_feed_area(void) {
    const tkr_size size = tkr_get_screen_size();
    return glms_vec2_divs((vec2s){{(float)size.width, (float)size.height}}, tkr_feed_scale());
}

float tkr_feed_tick(void) {
    if (!tkr_get_glfw_window())
        return tkr_get_time_step();
    const double earlier = feed.last_tick;
    feed.last_tick = glfwGetTime();
    return (float)(feed.last_tick - earlier);
}

static bool is_cursor_captured(void) {
    GLFWwindow *window = tkr_get_glfw_window();
    return window && glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

// A press that is over within one frame still counts as down for that frame.
static void read_input(struct ui_input *input) {
    for (int key = TKR_KEY_SPACE; key < UI_KEY_COUNT; key++)
        input->keys[key] = tkr_peek_key((tkr_key)key) ||
                           ((key < 'a' || key > 'z') && tkr_key_pressed((tkr_key)key));
    if (is_cursor_captured())
        return;
    input->cursor = glms_vec2_divs(tkr_get_cursor(), tkr_feed_scale());
    input->wheel = tkr_get_wheel();
    for (int button = 0; button < UI_BUTTON_COUNT; button++)
        input->buttons[button] =
            tkr_peek_button((tkr_button)button) || tkr_button_pressed((tkr_button)button);
}

void tkr_feed_skip(void) {
    feed.input.typed_count = 0;
}

void tkr_feed_frame(float seconds, bool is_live) {
    feed.input.size = tkr_feed_area();
    feed.input.seconds = seconds;
    feed.input.cursor = (vec2s){{-FLT_MAX, -FLT_MAX}};
    if (is_live)
        read_input(&feed.input);
    const struct ui_claims claims = tkr_ui_take_input(&feed.input);
    feed.input = (struct ui_input){0};
    if (is_live && claims.mouse)
        tkr_claim_mouse();
    if (is_live && claims.keyboard)
        tkr_claim_keyboard();
}
