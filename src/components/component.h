// Adding and removing, for when no system is running.
#ifndef TUKOR_COMPONENTS_COMPONENT_H
#define TUKOR_COMPONENTS_COMPONENT_H

#include "components/type.h"

// False if memory ran out.
bool tkr__component_add(uint32_t row, struct component_type *type, const void *value);

// False if the object has none, or memory ran out.
bool tkr__component_remove(uint32_t row, struct component_type *type);

#endif
