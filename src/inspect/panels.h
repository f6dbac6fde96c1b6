// The panels, and what each of them remembers from frame to frame. All start zeroed.
#ifndef TUKOR_INSPECT_PANELS_H
#define TUKOR_INSPECT_PANELS_H

#include "inspect/draws.h"
#include "inspect/label.h"
#include "inspect/paint.h"

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

enum {
    REFRESH_FRAMES = 30, // how old the result of a long search may grow
};

// ---- Statistics and messages

struct history {
    float milliseconds[120];
    size_t count; // ever recorded
};

void tkr_history_add(struct history *history, float seconds);
void tkr_show_statistics(const struct history *history, const tkr_stats *stats);

// With `only_files`, these leave out all but the errors that saving a file could mend.
size_t tkr_count_messages(bool only_files);
void tkr_show_messages(bool only_files);

// ---- The tree

// The objects of a scene, or the providers of a kind, that pass the filter.
struct listing {
    tkr_id key;
    uint64_t frame; // in which it was made
    size_t unfiltered_count;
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

// ---- The selection

struct supplies {
    tkr_id key;
    uint64_t frame;
    tkr_supply items[512];
    size_t count;
};

struct details {
    // Many sets of angles give one rotation, so those being edited are kept.
    float rotation[4];
    double degrees[3];

    tkr_id path_owner; // the material that the rest is about
    char path[1024];
    bool must_confirm;
    bool is_saved; // under this path

    struct supplies supplies;
};

// These too return the provider that was clicked.
tkr_provider tkr_show_details(struct details *details, const struct draws *draws,
                              tkr_provider selection);
tkr_provider tkr_show_supplies(struct supplies *supplies, const struct draws *draws,
                               tkr_provider selection);

// What its kind has apart from uniforms: a transform, a lens, pipeline state.
void tkr_show_settings(struct details *details, tkr_provider provider);
void tkr_show_uniforms(tkr_provider provider);

#endif
