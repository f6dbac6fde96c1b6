// What the tests that hand shader text to the real driver share.
#ifndef TUKOR_TESTS_GLSL_DRIVER_H
#define TUKOR_TESTS_GLSL_DRIVER_H

#include "pair.h"
#include "support/gl.h"

// As load_request, for the current context.
const struct shaders *load_for_driver(struct shader_request request);

// Compiles and links `texts`. Returns 0 once it has reported a failure as one of `shaders`.
GLuint link_texts(const struct shaders *shaders, char *const texts[STAGE_COUNT]);

// A GL test case that frees the pair.
TCase *add_driver_case(Suite *suite, const char *name);

void add_mistake_tests(Suite *suite);
void add_instancing_tests(Suite *suite);

#endif
