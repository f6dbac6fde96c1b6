// Handles that a model makes on its user's behalf. The user may destroy any of them early, so each
// comes with a reference of its own.
#ifndef TUKOR_CONTENT_MODEL_OWNED_H
#define TUKOR_CONTENT_MODEL_OWNED_H

#include "base/array.h"
#include "base/resource.h"

typedef ARRAY(struct resource *) owned_list;

// Takes over a new handle. NULL if that is a failed constructor's, or if memory ran out.
struct resource *tkr__own(owned_list *owned, tkr_id id);

// Destroys the handles that are still live, and empties the list.
void tkr__disown_all(owned_list *owned);

#endif
