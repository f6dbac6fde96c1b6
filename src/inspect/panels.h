// The panels, and what each of them remembers from frame to frame. All start zeroed.
#ifndef TUKOR_INSPECT_PANELS_H
#define TUKOR_INSPECT_PANELS_H

#include "base/array.h"
#include "inspect/draws.h"
#include "inspect/forms.h"
#include "inspect/paint.h"

enum {
    REFRESH_FRAMES = 30, // how old the result of a long search may grow
};

// ---- Labels

struct label {
    char text[160];
};

// A short number that tells apart the live providers of one kind.
unsigned tkr_label_number(tkr_provider provider);

// For any handle, even a stale one.
struct label tkr_label_of(tkr_provider provider);

// The part after the last separator.
const char *tkr_label_file(const char *path);

// Whether `text` holds `part`, in any letter case.
bool tkr_label_contains(const char *text, const char *part);

// ---- Statistics and messages

struct frame_times {
    float milliseconds[120];
    size_t count; // ever recorded
};

void tkr_frame_times_add(struct frame_times *frame_times, float seconds);
void tkr_show_statistics(const struct frame_times *frame_times, const tkr_stats *stats);

// With `only_files`, these leave out all but the errors that saving a file could correct.
size_t tkr_count_messages(bool only_files);
void tkr_show_messages(bool only_files);

// ---- The tree

// The objects of a scene, or the providers of a kind, that pass the filter.
struct listing {
    tkr_id key;        // the scene or the kind
    uint64_t frame;    // in which it was made
    tkr_id selection;  // at that time
    tkr_object *items; // any provider fits, as all handles are alike
    size_t count, capacity;
};

struct tree {
    char filter[64];
    struct listing listings[16];
};

// Returns the provider that was clicked, or an empty handle.
tkr_provider tkr_show_tree(struct tree *tree, const struct draws *draws,
                           const struct painter *painter, tkr_provider selection);
void tkr_tree_free(struct tree *tree);

// ---- Looking inside a draw

struct debugging {
    tkr_id explained;      // the object that `explanation` is about
    uint64_t explained_in; // the frame in which it was found
    bool was_drawn;        // in that frame; if not, the next may have a draw to explain
    tkr_explanation explanation;

    tkr_id form_owner; // the program whose watch is being typed
    char file[256], expression[256];
    double line, pass;

    tkr_watch_value value; // under the cursor
    vec2s cursor;          // where it was read
    uint64_t read_in;      // and in which frame
};

// Says why the object cannot be seen, or nothing if it can.
void tkr_show_explanation(struct debugging *self, const struct draws *draws, tkr_object object);
void tkr_show_watch(struct debugging *self, const struct draws *draws, tkr_program program);

// ---- Editing a scene

struct editing {
    int addition;        // which kind of object the button adds
    char path[1024];     // of the model or the prefab to add
    tkr_model model;     // from that path, once it has been loaded
    tkr_program program; // of the shapes that were added
    struct save_form form;
};

// Shows nothing unless the selection is a scene or is in one. Returns what to select instead, or an
// empty handle. It may destroy the selection.
tkr_provider tkr_show_editing(struct editing *editing, tkr_provider selection);

struct handle_drag {
    tkr_object object; // empty unless a drag goes on
    int axis;
    vec2s cursor;          // when it began
    vec2s pixels_per_unit; // likewise, along the axis
    vec3s position;        // likewise
};

struct move_handles {
    tkr_object object; // that they were last shown for, or empty
    bool is_usable[3]; // this and the next two are by axis
    vec2s places[3];   // in pixels
    vec2s pixels_per_unit[3];
    struct handle_drag drag;
};

// `scale` is pixels to a unit of the panels.
void tkr_show_handles(struct move_handles *handles, const struct draws *draws, tkr_object object,
                      float scale);

// At the start of a frame. It claims the mouse during a drag.
void tkr_drag_handles(struct move_handles *handles, float scale);

void tkr_show_collider(tkr_object object);
void tkr_outline_collider(const struct draws *draws, tkr_object object, float scale);

// Where a reference to an object is kept.
struct object_choice {
    tkr_object owner;
    tkr_component_type *type; // NULL for the owner's parent
    size_t offset;            // in that component
};

// ---- The selection

struct supplies {
    tkr_id key;     // the selection that was traced
    uint64_t frame; // in which that was done
    tkr_supply items[512];
    size_t count;
};

struct selection_panel {
    struct edited_angles angles;
    struct save_form material_form;
    struct object_choice choice; // that waits for a click; its owner is empty if none does
    bool shows_skeleton;
    struct editing editing;
    struct supplies supplies;
    struct debugging debugging;
};

// Returns the provider that was clicked, or an empty handle.
tkr_provider tkr_show_selection(struct selection_panel *panel, const struct draws *draws,
                                tkr_provider selection);

// What its kind has apart from uniforms: a transform, a lens, pipeline state.
void tkr_show_settings(struct selection_panel *panel, tkr_provider provider);
void tkr_show_uniforms(tkr_provider provider);

// An object's name and its parent.
void tkr_show_identity(struct selection_panel *panel, tkr_object object);
void tkr_show_components(struct selection_panel *panel, tkr_object object);

// These two are about the animated copy that the object is a part of, if there is one.
void tkr_show_animation(struct selection_panel *panel, tkr_object object);
void tkr_outline_skeleton(const struct draws *draws, tkr_object object, float scale);

// A button that starts choosing an object. True if the reference should be emptied.
bool tkr_show_object_choice(struct selection_panel *panel, const char *label,
                            const struct object_choice *choice, tkr_object chosen);

// True if a choice was waiting for this click, which then selects nothing.
bool tkr_finish_object_choice(struct selection_panel *panel, tkr_provider clicked);

#endif
