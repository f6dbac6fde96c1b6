// A component with a field of every type, which the tests describe from C and from C++.
#ifndef TUKOR_TESTS_COMPONENTS_FIELDS_H
#define TUKOR_TESTS_COMPONENTS_FIELDS_H

#include <tukor/tukor.h>

typedef enum {
    WEST = -1,
    EAST = 4
} heading;

typedef struct {
    double wide;
    int8_t small;
    uint64_t large[2];
    bool flag;
    vec3s points[2];
    vec3 plain_color;
    mat3 plain_matrix;
    versors turn;
    heading way;
    char text[9];
    struct {
        tkr_object owner;
    } inner;
} sampler;
TKR_COMPONENT(sampler);

#define DESCRIBE_SAMPLER()                                                               \
    tkr_component_describe(                                                              \
        sampler, TKR_RANGE_FIELD(sampler, wide, -1, 2.5), TKR_FIELD(sampler, small),     \
        TKR_FIELD(sampler, large), TKR_FIELD(sampler, flag), TKR_FIELD(sampler, points), \
        TKR_COLOR_FIELD(sampler, plain_color), TKR_FIELD(sampler, plain_matrix),         \
        TKR_FIELD(sampler, turn), TKR_ENUM_FIELD(sampler, way, WEST, EAST),              \
        TKR_FIELD(sampler, text), TKR_FIELD(sampler, inner.owner))

TKR_BEGIN_DECLS

// Describes `sampler`, and then a type whose one field is an enum class.
bool describe_from_cpp(void);

TKR_END_DECLS

#endif
