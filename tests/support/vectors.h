// Writing and comparing vectors.
#ifndef TUKOR_TESTS_VECTORS_H
#define TUKOR_TESTS_VECTORS_H

#include "support/test.h"

#include <tukor/tukor.h>

#define V3(x, y, z) ((vec3s){{(float)(x), (float)(y), (float)(z)}})

#define assert_vec3(actual, ...) assert_vec3_at(__FILE__, __LINE__, actual, V3(__VA_ARGS__))
static inline void assert_vec3_at(const char *file, int line, vec3s actual, vec3s expected) {
    ck_assert_msg(glms_vec3_distance(actual, expected) < 1e-3f,
                  "%s:%d: (%g, %g, %g) is not (%g, %g, %g)", file, line, actual.x, actual.y,
                  actual.z, expected.x, expected.y, expected.z);
}

#endif
