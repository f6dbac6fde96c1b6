// A draw list: the batches of a scene, kept up to date by following its changes. See batch.h.
#ifndef TUKOR_RENDER_DRAW_LIST_H
#define TUKOR_RENDER_DRAW_LIST_H

#include "render/order.h"

struct draw_list {
    struct walk walk;   // its chain is the outer part, with room for any inner part after that
    size_t outer_count; // the length of the outer part
    stamp drawn_at;     // when the present draw began

    // The override that it was made for. All are zero for none.
    tkr_id override;
    uint64_t override_program; // the serial number of its interface
    tkr_pipeline override_pipeline;

    set_list sets;     // all of them, in no order
    set_list watched;  // those of groups that need a look in every draw
    set_list children; // those of the scene's own children, in their order
    set_list dropped;  // in the present update
    set_list born;     // likewise

    struct keyed *plans, *buckets;
    uint32_t bucket_count;      // of all that were ever made
    tkr_pipeline last_pipeline; // of the newest bucket
    uint32_t pipeline_count;    // how often that has changed
    size_t longest_inner;       // of any chain
    struct order orders[2];     // for cameras that forbid reordering, and for those that allow it

    stamp updated_at;
    stamp rearranged_at; // when a batch or an object last came or went, or changed its bucket
    stamp settled_at;    // since then, nothing was rearranged but for `born` and dropped sets
    stamp changed_at;    // when anything did
    stamp blended_changed_at;

    // What a walk has found so far.
    ARRAY(struct batch) found;
    ref_list found_refs;
    struct group *walked_group;
    bool has_failed; // memory ran out, so all is walked again in the next draw
};

static inline void tkr__set_note_rearrangement(const struct batch_set *set) {
    struct draw_list *list = set->list;
    list->rearranged_at = tkr__now();
    if (set->made_at <= list->drawn_at)
        list->settled_at = tkr__now();
}

// `chain` ends with the scene and its providers; `outer` is the walk that came to it. False if
// memory ran out.
bool tkr__draw_list_update(struct draw_list *list, struct scene *scene, const struct walk *outer,
                           struct chain chain);

// Frees all that it holds.
void tkr__draw_list_clear(struct draw_list *list);

#endif
