// The inspector as an extension: when it runs, what input it gets, where its panels go, and what
// is selected.
#include "inspect/panels.h"

#include <tukor/extension.h>
#include <tukor/inspector.h>

#include <GLFW/glfw3.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MARGIN = 8,
    TREE_WIDTH = 250,
    SELECTION_WIDTH = 380,
    CLICK_SLACK = 4, // pixels that the cursor may move before a click is a drag
};

struct inspector {
    bool is_watched; // by a person, so it may show itself unasked
    bool is_visible;
    bool has_closed;       // other extensions may still call while they close
    bool has_ui;           // Dear ImGui has been started
    bool is_in_frame;      // the panels have had input, and wait to be drawn
    uint64_t drawn_in;     // the frame count, plus 1
    double frame_start;    // by the window's clock
    float seconds;         // that the last frame took
    struct ui_input input; // gathered for the next frame
    tkr_provider selection;
    float travel; // of the cursor since a press on the scene; infinite once that is no click
    bool has_click;
    struct painter painter;
    struct draws draws;
    struct frame_times frame_times;
    struct tree tree;
    struct move_handles handles;
    struct selection_panel selection_panel;
};

static struct inspector *enabled;

static void select_provider(struct inspector *inspector, tkr_provider provider) {
    inspector->selection = provider;
    inspector->selection_panel.choice = (struct object_choice){0};
    inspector->selection_panel.material_form.owner = 0;
    if (tkr_get_kind(provider) != TKR_PROVIDER_MATERIAL)
        return;
    // It may be an override, which the calls for materials do not take.
    for (tkr_provider material = {0}; tkr_next_provider(TKR_PROVIDER_MATERIAL, &material);)
        if (tkr_label_number(material) == tkr_label_number(provider))
            inspector->selection = material;
}

static void handle_click(struct inspector *inspector, tkr_provider clicked) {
    if (!tkr_finish_object_choice(&inspector->selection_panel, clicked))
        select_provider(inspector, clicked);
}

static void set_visible(struct inspector *inspector, bool is_visible) {
    if (is_visible != inspector->is_visible)
        tkr_set_draw_observer(is_visible ? tkr_draws_record : NULL, &inspector->draws);
    inspector->is_visible = is_visible;
}

// ---- Input

// Pixels to one unit of the panels. It is a whole number, since the font is drawn for one size.
static float panel_scale(void) {
    return fmaxf(1, roundf(tkr_get_pixel_ratio()));
}

static vec2s panel_area(void) {
    const tkr_size size = tkr_get_screen_size();
    return glms_vec2_divs((vec2s){{(float)size.width, (float)size.height}}, panel_scale());
}

// Returns the real seconds since the last call, where there is a clock to ask.
static float measure_frame(struct inspector *inspector) {
    if (!tkr_get_glfw_window())
        return tkr_get_real_time_step();
    const double earlier = inspector->frame_start;
    inspector->frame_start = glfwGetTime();
    return (float)(inspector->frame_start - earlier);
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
    input->typed = tkr_get_typed_text();
    if (is_cursor_captured())
        return;
    input->cursor = glms_vec2_divs(tkr_get_cursor(), panel_scale());
    input->wheel = tkr_get_wheel();
    for (int button = 0; button < UI_BUTTON_COUNT; button++)
        input->buttons[button] =
            tkr_peek_button((tkr_button)button) || tkr_button_pressed((tkr_button)button);
}

// Starts a frame of the panels, and claims the input that they use. Only live panels get any.
static void send_input(struct inspector *inspector, bool is_live) {
    inspector->input.size = panel_area();
    inspector->input.seconds = inspector->seconds;
    inspector->input.cursor = (vec2s){{-FLT_MAX, -FLT_MAX}};
    if (is_live)
        read_input(&inspector->input);
    const struct ui_claims claims = tkr_ui_take_input(&inspector->input);
    inspector->input = (struct ui_input){0};
    if (is_live && claims.mouse)
        tkr_claim_mouse();
    if (is_live && claims.keyboard)
        tkr_claim_keyboard();
}

// ---- Panels

static void show_overview(struct inspector *inspector, const tkr_stats *stats, vec2s area) {
    const struct ui_panel panel = {
        "Tukor (F1)", {{MARGIN, MARGIN}}, {{0, 0}}, TREE_WIDTH, fmaxf(area.y - 2 * MARGIN, 1)};
    if (!tkr_ui_panel(&panel))
        return;
    tkr_show_statistics(&inspector->frame_times, stats);
    const tkr_provider clicked = tkr_show_tree(&inspector->tree, &inspector->draws,
                                               &inspector->painter, inspector->selection);
    if (clicked.id)
        handle_click(inspector, clicked);
    tkr_ui_panel_end();
}

static void mark_in_picture(struct inspector *inspector, tkr_object object) {
    tkr_draws_outline(&inspector->draws, object, panel_scale());
    tkr_outline_collider(&inspector->draws, object, panel_scale());
    if (inspector->selection_panel.shows_skeleton)
        tkr_outline_skeleton(&inspector->draws, object, panel_scale());
    tkr_show_handles(&inspector->handles, &inspector->draws, object, panel_scale());
}

static void show_selection(struct inspector *inspector, vec2s area) {
    const tkr_provider_kind kind = tkr_get_kind(inspector->selection);
    const struct ui_panel panel = {"Selection",
                                   {{area.x - (float)MARGIN, MARGIN}},
                                   {{1, 0}},
                                   SELECTION_WIDTH,
                                   fmaxf(area.y - 2 * MARGIN, 1)};
    if (kind == TKR_PROVIDER_OBJECT)
        mark_in_picture(inspector, (tkr_object){inspector->selection.id});
    if (kind == TKR_PROVIDER_NONE || !tkr_ui_panel(&panel))
        return;
    const tkr_provider clicked =
        tkr_show_selection(&inspector->selection_panel, &inspector->draws, inspector->selection);
    if (clicked.id)
        select_provider(inspector, clicked);
    tkr_ui_panel_end();
}

// Between the other two panels. While those are hidden, a broken save still shows here.
static void show_messages(const struct inspector *inspector, vec2s area) {
    const bool is_notice = !inspector->is_visible;
    const bool has_selection = tkr_get_kind(inspector->selection) != TKR_PROVIDER_NONE;
    const float left = is_notice ? MARGIN : TREE_WIDTH + 2 * MARGIN;
    const float right = !is_notice && has_selection ? SELECTION_WIDTH + 2 * MARGIN : MARGIN;
    const struct ui_panel panel = {is_notice ? NULL : "Messages",
                                   {{left, area.y - (float)MARGIN}},
                                   {{0, 1}},
                                   fmaxf(area.x - left - right, TREE_WIDTH),
                                   area.y / 2};
    if (tkr_count_messages(is_notice) == 0 || !tkr_ui_panel(&panel))
        return;
    tkr_show_messages(is_notice);
    if (!is_notice && tkr_ui_button("Dismiss"))
        tkr_dismiss_messages();
    tkr_ui_panel_end();
}

static void show_panels(struct inspector *inspector, vec2s area) {
    const tkr_stats stats = tkr_get_stats();
    tkr_draws_prune(&inspector->draws);
    if (inspector->has_click)
        handle_click(inspector,
                     tkr_as_provider(tkr_draws_pick(&inspector->draws, tkr_get_cursor())));
    show_overview(inspector, &stats, area);
    show_selection(inspector, area);
}

// ---- Frames

static bool has_anything_to_show(const struct inspector *inspector) {
    return inspector->is_visible || (inspector->is_watched && tkr_count_messages(true) > 0);
}

// Nothing is made until there is something to show.
static void begin_ui_frame(struct inspector *inspector, bool is_live) {
    if (!inspector->has_ui)
        tkr_painter_open(&inspector->painter, tkr_ui_open());
    inspector->has_ui = true;
    inspector->is_in_frame = true;
    send_input(inspector, is_live);
}

// This follows the claim, so it sees only the presses that missed the panels.
static void watch_for_click(struct inspector *inspector) {
    if (tkr_button_pressed(TKR_BUTTON_LEFT))
        inspector->travel = 0;
    inspector->travel += glms_vec2_norm(tkr_get_drag(TKR_BUTTON_LEFT));
    inspector->has_click = tkr_button_released(TKR_BUTTON_LEFT) &&
                           inspector->travel <= (float)CLICK_SLACK * panel_scale();
    if (!tkr_button_held(TKR_BUTTON_LEFT))
        inspector->travel = INFINITY;
}

static void start_frame(void *state) {
    struct inspector *inspector = state;
    inspector->seconds = measure_frame(inspector);
    tkr_frame_times_add(&inspector->frame_times, inspector->seconds);
    inspector->draws.count = 0;
    inspector->draws.total = 0;
    inspector->has_click = false;
    if (tkr_key_pressed(TKR_KEY_F1))
        set_visible(inspector, !inspector->is_visible);
    if (!inspector->is_visible)
        return;
    begin_ui_frame(inspector, true);
    tkr_drag_handles(&inspector->handles, panel_scale());
    watch_for_click(inspector);
}

static void end_frame(void *state) {
    struct inspector *inspector = state;
    const uint64_t frame = tkr_get_frame_count() + 1;
    if (inspector->drawn_in == frame ||
        !(inspector->is_in_frame || has_anything_to_show(inspector)))
        return;
    inspector->drawn_in = frame;
    if (!inspector->is_in_frame)
        begin_ui_frame(inspector, false);
    const vec2s area = panel_area();
    tkr_ui_begin();
    if (inspector->is_visible)
        show_panels(inspector, area);
    if (has_anything_to_show(inspector))
        show_messages(inspector, area);
    tkr_painter_finish(&inspector->painter, area);
    inspector->is_in_frame = false;
}

static void close_inspector(void *state) {
    struct inspector *inspector = state;
    set_visible(inspector, false);
    if (inspector->has_ui)
        tkr_ui_close();
    tkr_painter_close(&inspector->painter);
    tkr_tree_free(&inspector->tree);
    inspector->has_closed = true;
    enabled = NULL;
}

// ---- The public calls

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

// NULL after a message, or once it has closed.
static struct inspector *enable(tkr_site site) {
    static const tkr_extension extension = {
        .state_size = sizeof(struct inspector),
        .layer = 1000,
        .frame_start = start_frame,
        .frame_end = end_frame,
        .close = close_inspector,
    };
    struct inspector *inspector = tkr_extension_get_state_(site, &extension);
    if (!inspector || inspector->has_closed)
        return NULL;
    if (enabled)
        return inspector;
    enabled = inspector;
    GLFWwindow *window = tkr_get_glfw_window();
    inspector->is_watched =
        window && !is_set("TUKOR_SCREENSHOT") && !is_set("TUKOR_RECORD") && !is_set("TUKOR_INPUT");
    inspector->travel = INFINITY;
    if (window)
        inspector->frame_start = glfwGetTime();
    set_visible(inspector, inspector->is_watched);
    return inspector;
}

void tkr_inspector_enable_(tkr_site site) {
    enable(site);
}

void tkr_inspector_set_visible_(tkr_site site, bool visible) {
    struct inspector *inspector = enable(site);
    if (inspector)
        set_visible(inspector, visible);
}

bool tkr_inspector_is_visible(void) {
    return enabled && enabled->is_visible;
}

void tkr_inspector_select_(tkr_site site, tkr_id provider) {
    struct inspector *inspector = enable(site);
    if (inspector)
        select_provider(inspector, (tkr_provider){provider});
}

tkr_provider tkr_inspector_get_selection(void) {
    const bool is_live = enabled && tkr_get_kind(enabled->selection) != TKR_PROVIDER_NONE;
    return is_live ? enabled->selection : (tkr_provider){0};
}

void tkr_inspector_draw_(tkr_site site) {
    struct inspector *inspector = enable(site);
    if (inspector)
        end_frame(inspector);
}
