// Component types that several translation units share, in C and in C++.
#ifndef TUKOR_TESTS_COMPONENTS_TYPES_H
#define TUKOR_TESTS_COMPONENTS_TYPES_H

#include <tukor/tukor.h>

typedef struct {
    uint64_t value;
} counter;
TKR_COMPONENT(counter);

typedef struct {
    vec3s velocity;
} motion;
TKR_COMPONENT(motion);

typedef struct {
    char letters[3];
} tag;
TKR_COMPONENT(tag);

typedef struct {
    float unbound;
    vec3s color;
    bool is_lit;
    double level;
} paint;
TKR_COMPONENT(paint);

TKR_BEGIN_DECLS

// Gives the object a counter of 40 and a green paint bound to "tint", and then has a system add 2.
void use_from_cpp(tkr_scene scene, tkr_object object);

TKR_END_DECLS

#endif
