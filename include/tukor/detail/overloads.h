// This file lets one macro, tkr_set, take every kind of value. Do not use anything here
// directly. In C++, <tukor/tukor.hpp> defines TKR_MEMBER_ and TKR_SET_ by overloading.
#ifndef TUKOR_DETAIL_OVERLOADS_H
#define TUKOR_DETAIL_OVERLOADS_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

// A member, given either by its name or by a handle from tkr_uniform_named.
typedef struct tkr_member {
    const char *name;
    tkr_id uniform;
} tkr_member;

static inline tkr_member tkr_member_of_name_(const char *name) {
    const tkr_member member = {name, 0};
    return member;
}

static inline tkr_member tkr_member_of_uniform_(tkr_uniform uniform) {
    const tkr_member member = {NULL, uniform.id};
    return member;
}

// The first `count` of four numbers.
TKR_API bool tkr_set_vector_(tkr_site site, tkr_id provider, tkr_member name, size_t count,
                             double x, double y, double z, double w);

// `columns` groups of `rows` floats: a vector, a matrix, or elements of an array.
TKR_API bool tkr_set_columns_(tkr_site site, tkr_id provider, tkr_member name, const float *values,
                              size_t columns, size_t rows);

// The same for ints, which come in one group.
TKR_API bool tkr_set_column_of_ints_(tkr_site site, tkr_id provider, tkr_member name,
                                     const int *values, size_t rows);

TKR_API bool tkr_set_texture_(tkr_site site, tkr_id provider, tkr_member name, tkr_texture texture);

TKR_API bool tkr_set_buffer_(tkr_site site, tkr_id provider, tkr_member name, tkr_buffer buffer);

TKR_API void tkr_get_mat4_into_(tkr_site site, tkr_id provider, tkr_member name,
                                float matrix[4][4]);

// A versors passed by value goes through memory in halves, which stalls x86 for longer than all
// the rest of the call takes.
TKR_API void tkr_object_set_quaternion_(tkr_site site, tkr_object object, float x, float y, float z,
                                        float w);

TKR_END_DECLS

#ifndef __cplusplus

// One function for each type of value. `size` is in bytes, and only arrays need it.
#define TKR_SETTER_(suffix, type, function, ...)                                                \
    static inline bool tkr_set_one_##suffix##_(tkr_site site, tkr_id provider, tkr_member name, \
                                               type value, size_t size) {                       \
        (void)size;                                                                             \
        return function(site, provider, name, __VA_ARGS__);                                     \
    }

// clang-format off
TKR_SETTER_(number, double, tkr_set_vector_, 1, value, 0, 0, 0)
TKR_SETTER_(texture, tkr_texture, tkr_set_texture_, value)
TKR_SETTER_(buffer, tkr_buffer, tkr_set_buffer_, value)
TKR_SETTER_(vec2s, vec2s, tkr_set_columns_, value.raw, 1, 2)
TKR_SETTER_(vec3s, vec3s, tkr_set_columns_, value.raw, 1, 3)
TKR_SETTER_(vec4s, vec4s, tkr_set_columns_, value.raw, 1, 4)
TKR_SETTER_(versors, versors, tkr_set_columns_, value.raw, 1, 4)
TKR_SETTER_(ivec2s, ivec2s, tkr_set_column_of_ints_, value.raw, 2)
TKR_SETTER_(ivec3s, ivec3s, tkr_set_column_of_ints_, value.raw, 3)
TKR_SETTER_(ivec4s, ivec4s, tkr_set_column_of_ints_, value.raw, 4)
TKR_SETTER_(mat2s, mat2s, tkr_set_columns_, (const float *)&value, 2, 2)
TKR_SETTER_(mat3s, mat3s, tkr_set_columns_, (const float *)&value, 3, 3)
TKR_SETTER_(mat4s, mat4s, tkr_set_columns_, (const float *)&value, 4, 4)
TKR_SETTER_(ints, const int *, tkr_set_column_of_ints_, value, size / sizeof(int))
TKR_SETTER_(floats, const float *, tkr_set_columns_, value, 1, size / sizeof(float))
// Before C23, no typed pointer takes both a const and a plain array of arrays.
TKR_SETTER_(pairs, const void *, tkr_set_columns_, value, size / sizeof(float[2]), 2)
TKR_SETTER_(triples, const void *, tkr_set_columns_, value, size / sizeof(float[3]), 3)
TKR_SETTER_(quads, const void *, tkr_set_columns_, value, size / sizeof(float[4]), 4)

#define TKR_MEMBER_(name) \
    _Generic((name), tkr_uniform: tkr_member_of_uniform_, default: tkr_member_of_name_)(name)

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be in parentheses
#define TKR_ARRAY_OF_(type, result) type *: result, const type *: result
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define TKR_WHOLE_ARRAY_OF_(type) type (*)[]: 1U, const type (*)[]: 1U

#define TKR_SETTER_FOR_(value) _Generic((value),                              \
    tkr_texture: tkr_set_one_texture_, versors: tkr_set_one_versors_,         \
    tkr_buffer: tkr_set_one_buffer_,                                          \
    vec2s: tkr_set_one_vec2s_, ivec2s: tkr_set_one_ivec2s_,                   \
    vec3s: tkr_set_one_vec3s_, ivec3s: tkr_set_one_ivec3s_,                   \
    vec4s: tkr_set_one_vec4s_, ivec4s: tkr_set_one_ivec4s_,                   \
    mat2s: tkr_set_one_mat2s_, mat3s: tkr_set_one_mat3s_,                     \
    mat4s: tkr_set_one_mat4s_,                                                \
    int *: tkr_set_one_ints_, const int *: tkr_set_one_ints_,                 \
    float *: tkr_set_one_floats_, const float *: tkr_set_one_floats_,         \
    float (*)[2]: tkr_set_one_pairs_, const float (*)[2]: tkr_set_one_pairs_, \
    float (*)[3]: tkr_set_one_triples_, const float (*)[3]: tkr_set_one_triples_, \
    float (*)[4]: tkr_set_one_quads_, const float (*)[4]: tkr_set_one_quads_, \
    TKR_ARRAY_OF_(vec2s, tkr_set_one_pairs_), TKR_ARRAY_OF_(mat2s, tkr_set_one_pairs_), \
    TKR_ARRAY_OF_(vec3s, tkr_set_one_triples_), TKR_ARRAY_OF_(mat3s, tkr_set_one_triples_), \
    TKR_ARRAY_OF_(vec4s, tkr_set_one_quads_), TKR_ARRAY_OF_(mat4s, tkr_set_one_quads_), \
    TKR_ARRAY_OF_(versors, tkr_set_one_quads_), TKR_ARRAY_OF_(mat2, tkr_set_one_pairs_), \
    TKR_ARRAY_OF_(mat3, tkr_set_one_triples_), TKR_ARRAY_OF_(mat4, tkr_set_one_quads_), \
    default: tkr_set_one_number_)

#ifdef __GNUC__

// The same as below, in far less text, which matters where an assertion quotes its argument.
#define TKR_IF_ARRAY_(value) \
    __builtin_choose_expr(__builtin_classify_type(value) == __builtin_classify_type(""), (value), "")

// If the compiler stops here, the value is a pointer, whose length is unknown. A `vec3` or
// `mat4` parameter of a function is such a pointer. Use tkr_set_floats.
#define TKR_SIZE_OF_(value) (sizeof(TKR_IF_ARRAY_(value)) * sizeof(char[                   \
    __builtin_types_compatible_p(__typeof__(TKR_IF_ARRAY_(value)),                         \
                                 __typeof__(&*TKR_IF_ARRAY_(value))) ? -1 : 1]))

#else

// _Generic sees an array as a pointer, but hands it back whole. Other values become a dummy.
#define TKR_IF_ARRAY_(value) _Generic((value),                                \
    int *: (value), const int *: (value),                                     \
    float *: (value), const float *: (value),                                 \
    float (*)[2]: (value), const float (*)[2]: (value),                       \
    float (*)[3]: (value), const float (*)[3]: (value),                       \
    float (*)[4]: (value), const float (*)[4]: (value),                       \
    TKR_ARRAY_OF_(vec2s, (value)), TKR_ARRAY_OF_(mat2s, (value)),             \
    TKR_ARRAY_OF_(vec3s, (value)), TKR_ARRAY_OF_(mat3s, (value)),             \
    TKR_ARRAY_OF_(vec4s, (value)), TKR_ARRAY_OF_(mat4s, (value)),             \
    TKR_ARRAY_OF_(versors, (value)), TKR_ARRAY_OF_(mat2, (value)),            \
    TKR_ARRAY_OF_(mat3, (value)), TKR_ARRAY_OF_(mat4, (value)),               \
    default: (char){0})

// If the compiler stops here, the value is a pointer, whose length is unknown. A `vec3` or
// `mat4` parameter of a function is such a pointer. Use tkr_set_floats.
#define TKR_SIZE_OF_(value) (sizeof(TKR_IF_ARRAY_(value)) * _Generic(&TKR_IF_ARRAY_(value), \
    int (*)[]: 1U, const int (*)[]: 1U,                                       \
    float (*)[]: 1U, const float (*)[]: 1U,                                   \
    float (*)[][2]: 1U, const float (*)[][2]: 1U,                             \
    float (*)[][3]: 1U, const float (*)[][3]: 1U,                             \
    float (*)[][4]: 1U, const float (*)[][4]: 1U,                             \
    TKR_WHOLE_ARRAY_OF_(vec2s), TKR_WHOLE_ARRAY_OF_(mat2s),                   \
    TKR_WHOLE_ARRAY_OF_(vec3s), TKR_WHOLE_ARRAY_OF_(mat3s),                   \
    TKR_WHOLE_ARRAY_OF_(vec4s), TKR_WHOLE_ARRAY_OF_(mat4s),                   \
    TKR_WHOLE_ARRAY_OF_(versors), TKR_WHOLE_ARRAY_OF_(mat2),                  \
    TKR_WHOLE_ARRAY_OF_(mat3), TKR_WHOLE_ARRAY_OF_(mat4),                     \
    char *: 0U))

#endif

#define TKR_SET_1_(site, provider, name, value) \
    TKR_SETTER_FOR_(value)(site, provider, name, (value), TKR_SIZE_OF_(value))
#define TKR_SET_2_(site, provider, name, x, y) \
    tkr_set_vector_(site, provider, name, 2, (x), (y), 0, 0)
#define TKR_SET_3_(site, provider, name, x, y, z) \
    tkr_set_vector_(site, provider, name, 3, (x), (y), (z), 0)
#define TKR_SET_4_(site, provider, name, x, y, z, w) \
    tkr_set_vector_(site, provider, name, 4, (x), (y), (z), (w))
#define TKR_SET_N_(...) tkr_set_takes_four_numbers_at_most_use_tkr_set_floats

#define TKR_SEVENTEENTH_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, chosen, ...) chosen
#define TKR_SET_(site, provider, name, ...) TKR_SEVENTEENTH_(__VA_ARGS__,     \
    TKR_SET_N_, TKR_SET_N_, TKR_SET_N_, TKR_SET_N_, TKR_SET_N_, TKR_SET_N_,   \
    TKR_SET_N_, TKR_SET_N_, TKR_SET_N_, TKR_SET_N_, TKR_SET_N_, TKR_SET_N_,   \
    TKR_SET_4_, TKR_SET_3_, TKR_SET_2_, TKR_SET_1_, unused)(site, provider, name, __VA_ARGS__)
// clang-format on

#endif

#endif
