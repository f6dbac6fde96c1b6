// Cross-fades between levels of detail, which need nothing of a shader. Near a limit, an object's
// own level is drawn as usual, and the level on the other side is blended over it. That one becomes
// opaque just at the limit, where the two change roles, so the picture never jumps.
#ifndef TUKOR_RENDER_DETAIL_FADE_H
#define TUKOR_RENDER_DETAIL_FADE_H

#include "render/batch.h"

// A level that is blended over one object.
struct fade {
    struct instance instance; // its batch is NULL once it has been drawn
    float opacity;
    bool is_coarser; // than the object's own level
};

typedef ARRAY(struct fade) fade_list;

// Lists what fades over the object at `place`, if anything does at that screen size. The batches
// of all its levels run from `finest` to `end`.
void tkr__fades_add(fade_list *fades, const struct batch *finest, const struct batch *end,
                    uint32_t place, float size);

// Draws those of the layers up to this one that have not been drawn yet.
void tkr__fades_submit(fade_list *fades, int64_t last_layer);

#endif
