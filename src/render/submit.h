// Making the draw calls: one instanced call for a run if that can be done, or else one for each.
#ifndef TUKOR_RENDER_SUBMIT_H
#define TUKOR_RENDER_SUBMIT_H

#include "render/view.h"

// Sets the program, the pipeline state and the values of one object. False after a message.
bool tkr__submit_values(struct instance instance, struct executable *executable);

// What one draw of a view has submitted so far. Start it with the view alone.
struct submission {
    struct scene_view *view;
    size_t cache_count;                  // of the view's, that runs have used
    const struct batch *batch;           // whose values the program has; NULL if that is not known
    const struct executable *executable; // which program that is
};

// For a run of objects that have a mesh.
void tkr__submit_run(struct submission *submission, const struct run *run);

#endif
