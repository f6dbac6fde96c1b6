// How the field macros of <tukor/component.h> find out the type of a field.
#ifndef TUKOR_DETAIL_FIELD_TYPE_H
#define TUKOR_DETAIL_FIELD_TYPE_H

#include <tukor/handle.h>
#include <tukor/math.h>

// One number that holds a kind, the size of a scalar, and how many scalars make an element.
#define TKR_FIELD_CODE_(kind, scalar, width) \
    ((int)(kind) | (int)sizeof(scalar) << 8 | (width) << 16)

// A field of any other type, or an array of any other type, does not compile.
#define TKR_EACH_FIELD_TYPE_(X)                         \
    X(float, TKR_FIELD_FLOAT, float, 1)                 \
    X(double, TKR_FIELD_FLOAT, double, 1)               \
    X(vec2s, TKR_FIELD_FLOAT, float, 2)                 \
    X(vec3s, TKR_FIELD_FLOAT, float, 3)                 \
    X(vec4s, TKR_FIELD_FLOAT, float, 4)                 \
    X(mat2s, TKR_FIELD_FLOAT, float, 2)                 \
    X(mat3s, TKR_FIELD_FLOAT, float, 3)                 \
    X(mat4s, TKR_FIELD_FLOAT, float, 4)                 \
    X(versors, TKR_FIELD_ROTATION, float, 4)            \
    X(ivec3s, TKR_FIELD_INT, int, 3)                    \
    X(signed char, TKR_FIELD_INT, char, 1)              \
    X(short, TKR_FIELD_INT, short, 1)                   \
    X(int, TKR_FIELD_INT, int, 1)                       \
    X(long, TKR_FIELD_INT, long, 1)                     \
    X(long long, TKR_FIELD_INT, long long, 1)           \
    X(unsigned char, TKR_FIELD_UINT, char, 1)           \
    X(unsigned short, TKR_FIELD_UINT, short, 1)         \
    X(unsigned, TKR_FIELD_UINT, int, 1)                 \
    X(unsigned long, TKR_FIELD_UINT, long, 1)           \
    X(unsigned long long, TKR_FIELD_UINT, long long, 1) \
    X(bool, TKR_FIELD_BOOL, bool, 1)                    \
    X(char, TKR_FIELD_TEXT, char, 1)                    \
    X(tkr_object, TKR_FIELD_OBJECT, tkr_object, 1)

#ifdef __cplusplus

#define TKR_CODE_OF_FIELD_(type, field) \
    tkr::detail::field_code<decltype(static_cast<type *>(nullptr)->field)>::value
#define TKR_SIZE_OF_FIELD_(type, field) sizeof(static_cast<type *>(nullptr)->field)
#define TKR_ENUMERATOR_VALUES_(...) tkr::detail::list_enumerators(__VA_ARGS__).values
#define TKR_DESCRIBE_FIELDS_(site, type, ...) tkr::detail::describe(site, type, {__VA_ARGS__})

#else

// _Generic sees an array as a pointer, so real pointers are refused by the type of their address.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TKR_FIELD_CASE_(type, kind, scalar, width) \
    type:                                          \
    TKR_FIELD_CODE_(kind, scalar, width), type * : TKR_FIELD_CODE_(kind, scalar, width),
#define TKR_POINTER_CASE_(type, kind, scalar, width) type ** : -1,
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#define TKR_CODE_OF_FIELD_(type, field)                                  \
    _Generic(((type *)0)->field, TKR_EACH_FIELD_TYPE_(TKR_FIELD_CASE_)   \
        vec2 *: TKR_FIELD_CODE_(TKR_FIELD_FLOAT, float, 2),              \
        vec3 *: TKR_FIELD_CODE_(TKR_FIELD_FLOAT, float, 3),              \
        vec4 *: TKR_FIELD_CODE_(TKR_FIELD_FLOAT, float, 4))
#define TKR_SIZE_OF_FIELD_(type, field)                                                   \
    (sizeof(((type *)0)->field) *                                                         \
     sizeof(char[_Generic(&((type *)0)->field, TKR_EACH_FIELD_TYPE_(TKR_POINTER_CASE_)    \
                          vec2 **: -1, vec3 **: -1, vec4 **: -1, default: 1)]))
// clang-format on
#define TKR_ENUMERATOR_VALUES_(...) ((const int64_t[]){__VA_ARGS__})
#define TKR_DESCRIBE_FIELDS_(site, type, ...)                             \
    tkr_component_describe_(site, type, (const tkr_field[]){__VA_ARGS__}, \
                            sizeof((const tkr_field[]){__VA_ARGS__}) / sizeof(tkr_field))

#endif

#define TKR_MAKE_FIELD_(type, field, is_color, min, max, names, values)             \
    tkr_field_make_(#field, offsetof(type, field), TKR_SIZE_OF_FIELD_(type, field), \
                    TKR_CODE_OF_FIELD_(type, field), is_color, min, max, names, values)

#endif
