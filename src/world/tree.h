// Changing who is whose child.
#ifndef TUKOR_WORLD_TREE_H
#define TUKOR_WORLD_TREE_H

#include "world/ref.h"

// Puts `added` in the place of `old`, which is a child. With no `old` it adds, and with no `added`
// it removes. False after a message, with nothing changed.
bool tkr__replace_child(const struct provider_ref *parent, struct provider *old,
                        struct provider *added);

// Whether `goal` is `start` or below it, as a child or as an object of a scene.
bool tkr__reaches(struct provider *start, const struct provider *goal);

// Reports that a change would close a cycle. Always false.
bool tkr__refuse_cycle(const char *child, const char *parent);

#endif
