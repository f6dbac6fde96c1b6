// The described fields of component types.
#ifndef TUKOR_COMPONENTS_FIELD_H
#define TUKOR_COMPONENTS_FIELD_H

#include "components/type.h"

// NULL unless a type of that name has been described.
struct component_type *tkr__described_type(const char *name);

#endif
