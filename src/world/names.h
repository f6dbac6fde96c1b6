// Objects' names. They are kept beside the table of objects, so an object without one costs
// nothing.
#ifndef TUKOR_WORLD_NAMES_H
#define TUKOR_WORLD_NAMES_H

#include <stdbool.h>
#include <stdint.h>

// False if memory ran out, and then the object keeps its old name.
bool tkr__name_give(uint32_t row, const char *text);

// Fine if it has none.
void tkr__name_drop(uint32_t row);

#endif
