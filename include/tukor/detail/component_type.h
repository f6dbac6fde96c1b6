// What the macros of <tukor/component.h> tell the library about a type and its fields.
#ifndef TUKOR_DETAIL_COMPONENT_TYPE_H
#define TUKOR_DETAIL_COMPONENT_TYPE_H

#include <tukor/api.h>
#include <tukor/math.h>

// Each translation unit may have its own copy. Copies with the same name are the same type.
typedef struct tkr_component_type {
    const char *name;
    size_t size;
    size_t alignment;
    uint64_t serial; // where the library caches the result of looking up the name
} tkr_component_type;

typedef enum tkr_field_format {
    TKR_FIELD_FLOAT_,
    TKR_FIELD_DOUBLE_,
    TKR_FIELD_INT_,
    TKR_FIELD_UINT_,
    TKR_FIELD_BOOL_,
} tkr_field_format;

typedef struct tkr_component_field {
    size_t offset;
    size_t size;
    tkr_field_format format;
} tkr_component_field;

#define TKR_DESCRIBE_TYPE_(type, alignment)                                            \
    TKR_MAY_BE_UNUSED_ static inline tkr_component_type *tkr_type_of_##type##_(void) { \
        static tkr_component_type description = {#type, sizeof(type), alignment, 0};   \
        return &description;                                                           \
    }

#ifdef __cplusplus

extern "C++" {
#include <type_traits>

namespace tkr {
namespace detail {

// This makes a copy, because the value may be another object's component, which is about to move.
template <class Type> struct component_value {
    Type value;
    const void *address() const {
        return &value;
    }
};
template <class Type> component_value<Type> copy_component(const Type &value) {
    return component_value<Type>{value};
}

// A field of any other type does not compile.
template <class Field> struct field_format;
template <class Item, size_t Count> struct field_format<Item[Count]> : field_format<Item> {};
#define TKR_FIELD_FORMAT_(type, format) \
    template <> struct field_format<type> : std::integral_constant<tkr_field_format, format> {}
TKR_FIELD_FORMAT_(float, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(vec2s, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(vec3s, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(vec4s, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(versors, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(mat2s, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(mat3s, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(mat4s, TKR_FIELD_FLOAT_);
TKR_FIELD_FORMAT_(double, TKR_FIELD_DOUBLE_);
TKR_FIELD_FORMAT_(int32_t, TKR_FIELD_INT_);
TKR_FIELD_FORMAT_(ivec3s, TKR_FIELD_INT_);
TKR_FIELD_FORMAT_(uint32_t, TKR_FIELD_UINT_);
TKR_FIELD_FORMAT_(bool, TKR_FIELD_BOOL_);
#undef TKR_FIELD_FORMAT_

template <class Field> tkr_field_format format_of(const Field *) {
    return field_format<Field>::value;
}

} // namespace detail
} // namespace tkr
}

#define TKR_DEFINE_COMPONENT_(type)                        \
    TKR_DESCRIBE_TYPE_(type, alignof(type))                \
    static_assert(std::is_trivially_copyable<type>::value, \
                  "a component is copied byte by byte, so it must be plain data")
#define TKR_ADDRESS_OF_(type, ...) tkr::detail::copy_component<type>(__VA_ARGS__).address()
#define TKR_POINTER_TO_(type, pointer) static_cast<type *>(pointer)
#define TKR_FIELD_(type, field)                                                        \
    (tkr_component_field{offsetof(type, field), sizeof(static_cast<type *>(0)->field), \
                         tkr::detail::format_of(static_cast<decltype(type::field) *>(0))})

#else

#define TKR_DEFINE_COMPONENT_(type)          \
    TKR_DESCRIBE_TYPE_(type, _Alignof(type)) \
    _Static_assert(sizeof(type) > 0, "a component has at least one field")

// An array of one element accepts either a value or an initialiser.
#define TKR_ADDRESS_OF_(type, ...) ((type[1]){__VA_ARGS__})
#define TKR_POINTER_TO_(type, pointer) ((type *)(pointer))

// A field of any other type does not compile.
// clang-format off
#define TKR_FORMAT_OF_(value)                                                            \
    _Generic((value),                                                                    \
        float: TKR_FIELD_FLOAT_, float *: TKR_FIELD_FLOAT_, versors: TKR_FIELD_FLOAT_,   \
        vec2s: TKR_FIELD_FLOAT_, vec3s: TKR_FIELD_FLOAT_, vec4s: TKR_FIELD_FLOAT_,       \
        mat2s: TKR_FIELD_FLOAT_, mat3s: TKR_FIELD_FLOAT_, mat4s: TKR_FIELD_FLOAT_,       \
        vec2 *: TKR_FIELD_FLOAT_, vec3 *: TKR_FIELD_FLOAT_, vec4 *: TKR_FIELD_FLOAT_,    \
        double: TKR_FIELD_DOUBLE_, double *: TKR_FIELD_DOUBLE_,                          \
        int32_t: TKR_FIELD_INT_, int32_t *: TKR_FIELD_INT_, ivec3s: TKR_FIELD_INT_,      \
        uint32_t: TKR_FIELD_UINT_, uint32_t *: TKR_FIELD_UINT_,                          \
        bool: TKR_FIELD_BOOL_, bool *: TKR_FIELD_BOOL_)

// _Generic sees an array as a pointer, so we tell them apart by the type of their address.
#define TKR_UNLESS_POINTER_(address)                                                     \
    sizeof(char[_Generic((address),                                                      \
        float **: -1, double **: -1, int32_t **: -1, uint32_t **: -1, bool **: -1,       \
        vec2 **: -1, vec3 **: -1, vec4 **: -1, default: 1)])
// clang-format on

#define TKR_FIELD_(type, field)                                                                   \
    ((tkr_component_field){offsetof(type, field),                                                 \
                           sizeof(((type *)0)->field) * TKR_UNLESS_POINTER_(&((type *)0)->field), \
                           TKR_FORMAT_OF_(((type *)0)->field)})

#endif

#endif
