// What <tukor/detail/field_type.h> needs in C++. It comes at the end of <tukor/component.h>.
#ifndef TUKOR_DETAIL_FIELD_TYPE_HPP
#define TUKOR_DETAIL_FIELD_TYPE_HPP

#include <tukor/component.h>

extern "C++" {
#include <initializer_list>
#include <type_traits>

namespace tkr {
namespace detail {

// This is for an enum. The other types follow.
template <class Field>
struct field_code : field_code<typename std::underlying_type<Field>::type> {};

#define TKR_FIELD_CASE_(type, kind, scalar, width)                                                \
    template <>                                                                                   \
    struct field_code<type> : std::integral_constant<int, TKR_FIELD_CODE_(kind, scalar, width)> { \
    };
TKR_EACH_FIELD_TYPE_(TKR_FIELD_CASE_)
#undef TKR_FIELD_CASE_

template <class Item, size_t Count> struct field_code<Item[Count]> : field_code<Item> {};
template <size_t Count, size_t Width>
struct field_code<float[Count][Width]>
    : std::integral_constant<int,
                             TKR_FIELD_CODE_(TKR_FIELD_FLOAT, float, Width <= 4 ? Width : 1)>{};

template <size_t Count> struct enumerator_list { int64_t values[Count]; };
template <class... Enum> enumerator_list<sizeof...(Enum)> list_enumerators(Enum... values) {
    return {{static_cast<int64_t>(values)...}};
}

inline bool describe(tkr_site site, tkr_component_type *type,
                     std::initializer_list<tkr_field> fields) {
    return tkr_component_describe_(site, type, fields.begin(), fields.size());
}

} // namespace detail
} // namespace tkr
}

#endif
