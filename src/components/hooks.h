// What the rest of the library tells components and systems.
#ifndef TUKOR_COMPONENTS_HOOKS_H
#define TUKOR_COMPONENTS_HOOKS_H

#include <tukor/handle.h>

// The object is being destroyed.
void tkr__components_drop(uint32_t row);

// The object has moved to another scene. False if memory ran out.
bool tkr__components_follow(uint32_t row);

// The scene is being destroyed, and its objects are gone.
void tkr__components_forget_scene(tkr_id scene);

// True if a running system makes this tkr_destroy wait, or it has been reported as a mistake.
bool tkr__defer_destroy(tkr_site site, tkr_id handle);

// If a system is running, reports that the call in progress cannot be made from it.
bool tkr__require_no_system(void);

void tkr__systems_update(tkr_id scene);

// Before a draw: gives the bound fields that changed to their objects' values.
void tkr__bindings_flush(void);

#endif
