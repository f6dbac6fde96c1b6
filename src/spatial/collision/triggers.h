// What moves tell the triggers.
#ifndef TUKOR_SPATIAL_COLLISION_TRIGGERS_H
#define TUKOR_SPATIAL_COLLISION_TRIGGERS_H

#include "spatial/collision/collider.h"

// Notes the triggers that a collider enters when its shape goes from where `start` is by `offset`.
// They count as entered in the next poll, even if the collider has left them by then.
void tkr__triggers_note_move(const struct collider *collider, const struct convex *start,
                             double3 offset);

#endif
