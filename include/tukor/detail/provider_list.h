// This file lets tkr_draw and tkr_dump take any number of providers of any types. Do not use
// anything here directly. In C++, <tukor/tukor.hpp> defines TKR_WITH_PROVIDERS_.
#ifndef TUKOR_DETAIL_PROVIDER_LIST_H
#define TUKOR_DETAIL_PROVIDER_LIST_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

// The first provider is the drawable, and the rest are extras.
TKR_API void tkr_draw_list_(tkr_site site, const tkr_provider *providers, size_t count);
TKR_API void tkr_dump_list_(tkr_site site, const tkr_provider *providers, size_t count);
TKR_API void tkr_draw_overdraw_list_(tkr_site site, const tkr_provider *providers, size_t count);

// The first provider is the shadow, and the rest are as above.
TKR_API void tkr_shadow_update_list_(tkr_site site, const tkr_provider *providers, size_t count);

TKR_END_DECLS

#ifndef __cplusplus

#define TKR_LIST_1_(first) \
    { (first).provider_id }
#define TKR_LIST_2_(first, ...) TKR_LIST_1_(first), TKR_LIST_1_(__VA_ARGS__)
#define TKR_LIST_3_(first, ...) TKR_LIST_1_(first), TKR_LIST_2_(__VA_ARGS__)
#define TKR_LIST_4_(first, ...) TKR_LIST_1_(first), TKR_LIST_3_(__VA_ARGS__)
#define TKR_LIST_5_(first, ...) TKR_LIST_1_(first), TKR_LIST_4_(__VA_ARGS__)
#define TKR_LIST_6_(first, ...) TKR_LIST_1_(first), TKR_LIST_5_(__VA_ARGS__)
#define TKR_LIST_7_(first, ...) TKR_LIST_1_(first), TKR_LIST_6_(__VA_ARGS__)
#define TKR_LIST_8_(first, ...) TKR_LIST_1_(first), TKR_LIST_7_(__VA_ARGS__)
#define TKR_LIST_9_(first, ...) TKR_LIST_1_(first), TKR_LIST_8_(__VA_ARGS__)
#define TKR_LIST_10_(first, ...) TKR_LIST_1_(first), TKR_LIST_9_(__VA_ARGS__)
#define TKR_LIST_11_(first, ...) TKR_LIST_1_(first), TKR_LIST_10_(__VA_ARGS__)
#define TKR_LIST_12_(first, ...) TKR_LIST_1_(first), TKR_LIST_11_(__VA_ARGS__)
#define TKR_LIST_13_(first, ...) TKR_LIST_1_(first), TKR_LIST_12_(__VA_ARGS__)
#define TKR_LIST_14_(first, ...) TKR_LIST_1_(first), TKR_LIST_13_(__VA_ARGS__)
#define TKR_LIST_15_(first, ...) TKR_LIST_1_(first), TKR_LIST_14_(__VA_ARGS__)
#define TKR_LIST_16_(first, ...) TKR_LIST_1_(first), TKR_LIST_15_(__VA_ARGS__)
#define TKR_LIST_17_(first, ...) TKR_LIST_1_(first), TKR_LIST_16_(__VA_ARGS__)
#define TKR_LIST_18_(first, ...) TKR_LIST_1_(first), TKR_LIST_17_(__VA_ARGS__)
#define TKR_LIST_19_(first, ...) TKR_LIST_1_(first), TKR_LIST_18_(__VA_ARGS__)
#define TKR_LIST_20_(first, ...) TKR_LIST_1_(first), TKR_LIST_19_(__VA_ARGS__)
#define TKR_LIST_21_(first, ...) TKR_LIST_1_(first), TKR_LIST_20_(__VA_ARGS__)
#define TKR_LIST_22_(first, ...) TKR_LIST_1_(first), TKR_LIST_21_(__VA_ARGS__)
#define TKR_LIST_23_(first, ...) TKR_LIST_1_(first), TKR_LIST_22_(__VA_ARGS__)
#define TKR_LIST_24_(first, ...) TKR_LIST_1_(first), TKR_LIST_23_(__VA_ARGS__)
#define TKR_LIST_25_(first, ...) TKR_LIST_1_(first), TKR_LIST_24_(__VA_ARGS__)
#define TKR_LIST_26_(first, ...) TKR_LIST_1_(first), TKR_LIST_25_(__VA_ARGS__)
#define TKR_LIST_27_(first, ...) TKR_LIST_1_(first), TKR_LIST_26_(__VA_ARGS__)
#define TKR_LIST_28_(first, ...) TKR_LIST_1_(first), TKR_LIST_27_(__VA_ARGS__)
#define TKR_LIST_29_(first, ...) TKR_LIST_1_(first), TKR_LIST_28_(__VA_ARGS__)
#define TKR_LIST_30_(first, ...) TKR_LIST_1_(first), TKR_LIST_29_(__VA_ARGS__)
#define TKR_LIST_31_(first, ...) TKR_LIST_1_(first), TKR_LIST_30_(__VA_ARGS__)
#define TKR_LIST_32_(first, ...) TKR_LIST_1_(first), TKR_LIST_31_(__VA_ARGS__)

#define TKR_THIRTY_THIRD_(p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, \
                          p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30,  \
                          p31, p32, chosen, ...)                                                 \
    chosen
#define TKR_COUNT_(...)                                                                            \
    TKR_THIRTY_THIRD_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, \
                      16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)

#define TKR_CALL_WITH_LIST_(function, count, ...) \
    function(TKR_HERE, (const tkr_provider[]){TKR_LIST_##count##_(__VA_ARGS__)}, count)
#define TKR_CALL_COUNTED_(function, count, ...) TKR_CALL_WITH_LIST_(function, count, __VA_ARGS__)
#define TKR_WITH_PROVIDERS_(function, ...) \
    TKR_CALL_COUNTED_(function, TKR_COUNT_(__VA_ARGS__), __VA_ARGS__)

#endif

#endif
