// Fields of components that are bound to uniforms.
//
// The application writes components through plain pointers, so a change is found by comparing each
// column with its copy. What changed goes into the object's own values, and from there a draw
// treats it as any value that was set.
#ifndef TUKOR_COMPONENTS_BINDING_H
#define TUKOR_COMPONENTS_BINDING_H

#include "components/store.h"

// Gives the object all the bound fields of one of its components.
void tkr__bindings_give(struct store_place entry, const struct column *column);
void tkr__bindings_withdraw(uint32_t row, const struct component_type *type);

// A frame's first draw compares everything. Later ones compare only what these two name.
void tkr__bindings_watch(uint32_t row);
void tkr__bindings_watch_all(void);

// Before a draw: gives the bound fields that changed to their objects' values.
void tkr__bindings_flush(void);

#endif
