// The panels, and what each of them remembers from frame to frame. All start zeroed.
#ifndef TUKOR_INSPECT_PANELS_H
#define TUKOR_INSPECT_PANELS_H

#include "base/array.h"
#include "inspect/draws.h"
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

// ---- The selection

struct supplies {
    tkr_id key;     // the selection that was traced
    uint64_t frame; // in which that was done
    tkr_supply items[512];
    size_t count;
};

struct selection_panel {
    // Many sets of angles give one rotation, so those being edited are kept.
    float rotation[4];
    double degrees[3];

    tkr_id path_owner; // the material that the rest is about
    char path[1024];
    bool must_confirm; // since saving would replace another file
    bool is_saved;     // under this path

    struct supplies supplies;
    struct debugging debugging;
};

// Returns the provider that was clicked, or an empty handle.
tkr_provider tkr_show_selection(struct selection_panel *panel, const struct draws *draws,
                                tkr_provider selection);

// What its kind has apart from uniforms: a transform, a lens, pipeline state.
void tkr_show_settings(struct selection_panel *panel, tkr_provider provider);
void tkr_show_uniforms(tkr_provider provider);

#endif
