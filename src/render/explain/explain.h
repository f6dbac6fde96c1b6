// Finding out why objects leave no pixel: one on request, or all of a frame under TUKOR_EXPLAIN.
#ifndef TUKOR_RENDER_EXPLAIN_EXPLAIN_H
#define TUKOR_RENDER_EXPLAIN_EXPLAIN_H

#include <tukor/explain.h>

struct replay;

// These two take a replay that has begun.
tkr_explanation tkr__explain(struct replay *replay, uint32_t row);

// Sets `is_seen[row]` for the objects that plainly leave a pixel. It draws twice for all of them.
void tkr__mark_seen(struct replay *replay, bool *is_seen);

// ---- TUKOR_EXPLAIN

extern bool tkr__explains_frames; // set by tkr_open

// While that is set, each draw calls this, once the viewport's size is known.
void tkr__explain_note_draw(tkr_id drawable, const tkr_provider *extra, size_t count);

// Gives a note for each object that left no pixel in the latest frame that drew anything.
void tkr__explain_last_frame(void);

#endif
