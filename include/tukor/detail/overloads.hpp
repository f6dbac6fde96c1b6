// This file uses overloading to do what C does with _Generic and compound literals. Do not use
// anything here directly.
#ifndef TUKOR_DETAIL_OVERLOADS_HPP
#define TUKOR_DETAIL_OVERLOADS_HPP

#include <tukor/uniform.h>

namespace tkr {
namespace detail {

inline tkr_member member(const char *name) {
    return tkr_member{name, 0};
}

inline tkr_member member(tkr_uniform handle) {
    return tkr_member{nullptr, handle.id};
}

// ---- tkr_set

inline bool set(tkr_site site, tkr_id provider, tkr_member name, double x) {
    return tkr_set_vector_(site, provider, name, 1, x, 0, 0, 0);
}

inline bool set(tkr_site site, tkr_id provider, tkr_member name, double x, double y) {
    return tkr_set_vector_(site, provider, name, 2, x, y, 0, 0);
}

inline bool set(tkr_site site, tkr_id provider, tkr_member name, double x, double y, double z) {
    return tkr_set_vector_(site, provider, name, 3, x, y, z, 0);
}

inline bool set(tkr_site site, tkr_id provider, tkr_member name, double x, double y, double z,
                double w) {
    return tkr_set_vector_(site, provider, name, 4, x, y, z, w);
}

inline bool set(tkr_site site, tkr_id provider, tkr_member name, tkr_buffer buffer) {
    return tkr_set_buffer_(site, provider, name, buffer);
}

inline bool set(tkr_site site, tkr_id provider, tkr_member name, tkr_texture texture) {
    return tkr_set_texture_(site, provider, name, texture);
}

template <size_t Rows>
bool set(tkr_site site, tkr_id provider, tkr_member name, const int (&values)[Rows]) {
    return tkr_set_column_of_ints_(site, provider, name, values, Rows);
}

template <size_t Rows>
bool set(tkr_site site, tkr_id provider, tkr_member name, const float (&values)[Rows]) {
    return tkr_set_columns_(site, provider, name, values, 1, Rows);
}

template <size_t Columns, size_t Rows>
bool set(tkr_site site, tkr_id provider, tkr_member name, const float (&values)[Columns][Rows]) {
    static_assert(Rows >= 2 && Rows <= 4, "a column has two to four numbers");
    return tkr_set_columns_(site, provider, name, reinterpret_cast<const float *>(values), Columns,
                            Rows);
}

// Each of cglm's structs holds its array as `raw`.
template <class Struct, class = decltype(Struct::raw)>
bool set(tkr_site site, tkr_id provider, tkr_member name, const Struct &value) {
    return detail::set(site, provider, name, value.raw);
}

// An array of matrices is one long run of columns.
template <size_t Count, size_t Columns, size_t Rows>
bool set(tkr_site site, tkr_id provider, tkr_member name,
         const float (&values)[Count][Columns][Rows]) {
    return tkr_set_columns_(site, provider, name, &values[0][0][0], Count * Columns, Rows);
}

template <size_t Rows> constexpr size_t rows_of(const float (*)[Rows]) {
    return Rows;
}

template <size_t Columns, size_t Rows> constexpr size_t rows_of(const float (*)[Columns][Rows]) {
    return Rows;
}

template <class Struct, size_t Count, class = decltype(Struct::raw)>
bool set(tkr_site site, tkr_id provider, tkr_member name, const Struct (&values)[Count]) {
    const size_t rows = rows_of(&values[0].raw);
    return tkr_set_columns_(site, provider, name, reinterpret_cast<const float *>(values),
                            sizeof values / sizeof(float) / rows, rows);
}

// If the compiler stops here, the value is a pointer, whose length is unknown. A `vec3` or
// `mat4` parameter of a function is such a pointer. Use tkr_set_floats or set_array.
template <class Value> bool set(tkr_site, tkr_id, tkr_member, Value *const &) = delete;

// ---- The C function for each type

#define TKR_ARRAY_SETTER_(type, function)                     \
    inline decltype(&(function)) array_setter(const type *) { \
        return function;                                      \
    }
TKR_ARRAY_SETTER_(float, tkr_set_floats_)
TKR_ARRAY_SETTER_(int32_t, tkr_set_ints_)
TKR_ARRAY_SETTER_(uint32_t, tkr_set_uints_)
TKR_ARRAY_SETTER_(double, tkr_set_doubles_)
TKR_ARRAY_SETTER_(tkr_texture, tkr_set_textures_)
#undef TKR_ARRAY_SETTER_

// If the compiler stops here, there is no getter for that type.
template <class Value> Value get(tkr_site site, tkr_id provider, tkr_member name) = delete;

#define TKR_GETTER_(type, function)                                                      \
    template <> inline type get<type>(tkr_site site, tkr_id provider, tkr_member name) { \
        return function(site, provider, name);                                           \
    }
TKR_GETTER_(float, tkr_get_float_)
TKR_GETTER_(int32_t, tkr_get_int_)
TKR_GETTER_(uint32_t, tkr_get_uint_)
TKR_GETTER_(bool, tkr_get_bool_)
TKR_GETTER_(vec2s, tkr_get_vec2_)
TKR_GETTER_(vec3s, tkr_get_vec3_)
TKR_GETTER_(vec4s, tkr_get_vec4_)
TKR_GETTER_(mat4s, tkr_get_mat4_)
TKR_GETTER_(tkr_texture, tkr_get_texture_)
#undef TKR_GETTER_

// ---- tkr_draw and tkr_dump

template <class... Providers>
void with_providers(void (*function)(tkr_site, const tkr_provider *, size_t), tkr_site site,
                    const Providers &...providers) {
    const tkr_provider list[] = {tkr_provider{providers.provider_id}...};
    function(site, list, sizeof...(providers));
}

} // namespace detail
} // namespace tkr

#define TKR_MEMBER_(name) ::tkr::detail::member(name)
#define TKR_SET_(...) ::tkr::detail::set(__VA_ARGS__)
#define TKR_WITH_PROVIDERS_(function, ...) \
    ::tkr::detail::with_providers(function, TKR_HERE, __VA_ARGS__)

#endif
