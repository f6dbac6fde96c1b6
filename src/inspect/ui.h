// The few parts of Dear ImGui that the inspector uses, as C. Text is always shown as it is, never
// read as a format or an id. Sizes are in the panels' own units.
#ifndef TUKOR_INSPECT_UI_H
#define TUKOR_INSPECT_UI_H

#include <tukor/input.h>
#include <tukor/reflect.h>
#include <tukor/texture.h>

TKR_BEGIN_DECLS

// ---- Frames

enum {
    UI_BUTTON_COUNT = 3,
    UI_KEY_COUNT = TKR_KEY_MENU + 1,
};

struct ui_input {
    vec2s size, cursor, wheel;
    float seconds; // since the last frame
    bool buttons[UI_BUTTON_COUNT];
    bool keys[UI_KEY_COUNT];
    const char *typed; // UTF-8; may be NULL
};

struct ui_claims {
    bool mouse, keyboard;
};

struct ui_vertex {
    float position[2];
    float tex_coord[2];
    uint8_t color[4];
};

struct ui_batch {
    const struct ui_vertex *vertices;
    const uint16_t *indices;
    size_t index_count;
    vec4s clip;                 // left, top, right, bottom
    const tkr_texture *texture; // NULL for the font
};

typedef void (*ui_painter)(const struct ui_batch *batch, void *context);

// Returns the font's pixels, which last until tkr_ui_close.
tkr_image tkr_ui_open(void);
void tkr_ui_close(void);

struct ui_claims tkr_ui_take_input(const struct ui_input *input);

// Panels and widgets go between these two, once after each tkr_ui_take_input.
void tkr_ui_begin(void);
void tkr_ui_end(ui_painter paint, void *context);

// For tests: is told where each labelled widget is, as left, top, right and bottom.
extern void (*tkr_ui_probe)(const char *label, vec4s area);

// ---- Containers. Each is ended only if it gave true.

struct ui_panel {
    const char *title; // NULL for a notice, which takes no input
    vec2s corner;
    vec2s pivot; // which point of the panel is at `corner`, from (0, 0) to (1, 1)
    float width;
    float max_height;
};

bool tkr_ui_panel(const struct ui_panel *panel);
void tkr_ui_panel_end(void);

enum ui_node_flags {
    UI_NODE_OPEN = 1, // at first
    UI_NODE_LEAF = 2,
    UI_NODE_SELECTED = 4,
    UI_NODE_HEADER = 8,
};

// `key` tells it from its siblings, or the label does if the key is 0. With `clicked`, only the
// arrow opens it.
bool tkr_ui_node(uint64_t key, const char *label, unsigned flags, bool *clicked);
void tkr_ui_node_end(void);

// Calls `row` for those of `count` rows, all of one height, that can be seen. With a `limit`, that
// many lines show and the rest scroll.
typedef void (*ui_row)(size_t index, void *context);
void tkr_ui_rows(size_t count, size_t limit, ui_row row, void *context);

// ---- Widgets. Those that edit give true when they have.

enum ui_tone {
    UI_PLAIN,
    UI_FAINT,
    UI_WARNING,
    UI_ERROR
};

void tkr_ui_text(enum ui_tone tone, const char *format, ...) TKR_PRINTF_(2, 3);
bool tkr_ui_button(const char *label);
bool tkr_ui_text_button(const char *text); // the one button of a field, with any text on it
void tkr_ui_same_line(void);               // puts the next widget beside the last
void tkr_ui_graph(const float *values, size_t count, size_t first, float top);

// These two are behind the panels. The label is only for the probe.
void tkr_ui_line(vec2s from, vec2s to, vec3s color);
void tkr_ui_dot(const char *label, vec2s center, float radius, vec3s color);

// A label, and beside it the widgets that follow. `hint` may be NULL. The end gives true if the
// reset button was pressed.
void tkr_ui_field(const char *label, enum ui_tone tone, const char *hint);
bool tkr_ui_field_end(bool can_reset);

// Up to four of any scalar type, each held exactly. `line` tells apart those of one field.
bool tkr_ui_numbers(int line, tkr_scalar scalar, double *numbers, int count, float step);
// The same with the precision of doubles. If `min` is below `max`, each has a slider.
bool tkr_ui_doubles(double *numbers, int count, bool are_whole, double min, double max);
bool tkr_ui_color(double *channels, int count);
bool tkr_ui_choice(int *index, const char *const names[], int count);
bool tkr_ui_text_box(char *text, size_t capacity);
void tkr_ui_image(tkr_texture texture, vec2s size, bool flip);

TKR_END_DECLS

#endif
