// Finds leaked GL objects. It does without Check, so that a fuzz target can use it too.
#ifndef TUKOR_TESTS_GL_OBJECTS_H
#define TUKOR_TESTS_GL_OBJECTS_H

#include <stddef.h>

// Counts the objects alive in the current context. If there are any, it names the kind of one.
size_t count_named_gl_objects(const char **example);

#endif
