// The parts of the inspector that look inside a draw: why the selection cannot be seen, and
// watches.
#include "inspect/panels.h"

#include <stdio.h>

enum {
    MOST_OBJECTS_UNASKED = 1000 // a larger scene takes too long to draw one object at a time
};

// Each answer takes several draws of the whole scene, so it is kept for a while.
static bool is_due(uint64_t frame) {
    return tkr_get_frame_count() >= frame + REFRESH_FRAMES;
}

// ---- Explaining

static void refresh_explanation(struct debugging *self, const struct draws *draws,
                                tkr_object object) {
    self->explained = object.id;
    self->explained_in = tkr_get_frame_count();
    self->explanation = (tkr_explanation){.text = "it is in none of this frame's draws"};
    const struct draw *draw = tkr_draws_find(draws, object);
    self->was_drawn = draw != NULL;
    if (!draw)
        return;
    if (tkr_viewport_begin(draw->viewport))
        self->explanation = tkr_explain_with(object, draw->extras, draw->extra_count);
    tkr_viewport_end();
}

void tkr_show_explanation(struct debugging *self, const struct draws *draws, tkr_object object) {
    const tkr_scene scene = tkr_object_get_scene(object);
    const bool is_quick =
        !scene.id || tkr_scene_get_objects(scene, NULL, 0) <= MOST_OBJECTS_UNASKED;
    if (is_quick ? self->explained != object.id || !self->was_drawn || is_due(self->explained_in)
                 : tkr_ui_button("Can it be seen?"))
        refresh_explanation(self, draws, object);
    if (self->explained != object.id)
        return;
    const tkr_reason reason = self->explanation.reason;
    if (reason != TKR_REASON_VISIBLE && reason != TKR_REASON_NO_MESH)
        tkr_ui_text(UI_WARNING, "Not seen: %s", self->explanation.text);
    else if (!is_quick)
        tkr_ui_text(UI_FAINT, "%s", self->explanation.text);
}

// ---- Watching

// The last draw that reaches a watched line at that pixel gives the value.
static tkr_watch_value read_at(const struct draws *draws, vec2s cursor) {
    tkr_watch_value value = {.text = "not reached"};
    for (size_t i = draws->count; i-- > 0 && value.count == 0;) {
        const struct draw *draw = &draws->items[i];
        const tkr_rect area = draw->viewport;
        const vec2s point = {{cursor.x - (float)area.x, cursor.y - (float)area.y}};
        if (!(point.x >= 0 && point.x < (float)area.width && point.y >= 0 &&
              point.y < (float)area.height) ||
            tkr_draw_has_override(draw))
            continue;
        if (tkr_viewport_begin(area))
            value = tkr_read_watch_with(draw->drawable, draw->extras, draw->extra_count,
                                        (int)point.x, (int)point.y);
        tkr_viewport_end();
    }
    return value;
}

static void show_value(struct debugging *self, const struct draws *draws, const char *expression) {
    const vec2s cursor = tkr_get_cursor();
    if (!*self->value.text || is_due(self->read_in) || !glms_vec2_eqv(cursor, self->cursor)) {
        self->value = read_at(draws, cursor);
        self->read_in = tkr_get_frame_count();
        self->cursor = cursor;
    }
    tkr_ui_text(self->value.has_nan || self->value.has_infinity ? UI_WARNING : UI_PLAIN,
                "At %.0f, %.0f: %s = %s", floorf(cursor.x), floorf(cursor.y), expression,
                self->value.text);
}

static void load_form(struct debugging *self, tkr_program program, tkr_watch watch) {
    const char *fragment_path = tkr_program_get_desc(program).fragment_path;
    const char *own_file = fragment_path ? tkr_label_file(fragment_path) : "";
    self->form_owner = program.id;
    snprintf(self->file, sizeof self->file, "%s", watch.file ? watch.file : own_file);
    snprintf(self->expression, sizeof self->expression, "%s",
             watch.expression ? watch.expression : "");
    self->line = watch.line;
    self->pass = watch.pass ? watch.pass : 1;
}

static void edit_text(const char *label, char *text, size_t capacity) {
    tkr_ui_field(label, UI_PLAIN, NULL);
    tkr_ui_text_box(text, capacity);
    tkr_ui_field_end(false);
}

static void edit_count(const char *label, const char *hint, double *count) {
    tkr_ui_field(label, UI_PLAIN, hint);
    tkr_ui_numbers(0, TKR_SCALAR_INT, count, 1, 0.1F);
    tkr_ui_field_end(false);
}

static void show_form(struct debugging *self, tkr_program program, bool is_watched) {
    edit_text("file", self->file, sizeof self->file);
    edit_count("line", "The value is taken just before this line.", &self->line);
    edit_text("expression", self->expression, sizeof self->expression);
    edit_count("pass", "Of a loop. 1 is the first, and -1 is the last.", &self->pass);
    const tkr_watch watch = {*self->file ? self->file : NULL, (int)self->line, self->expression,
                             (int)self->pass};
    if (tkr_ui_button("Show this value") && tkr_program_set_watch(program, &watch))
        self->value = (tkr_watch_value){0};
    if (is_watched && tkr_ui_button("Show the colour again"))
        tkr_program_set_watch(program, NULL);
}

void tkr_show_watch(struct debugging *self, const struct draws *draws, tkr_program program) {
    const tkr_watch watch = tkr_program_get_watch(program);
    if (self->form_owner != program.id)
        load_form(self, program, watch);
    if (!tkr_ui_node(0, "Watch", UI_NODE_HEADER | (*self->expression ? UI_NODE_OPEN : 0), NULL))
        return;
    if (watch.expression)
        show_value(self, draws, watch.expression);
    show_form(self, program, watch.expression != NULL);
    tkr_ui_node_end();
}
