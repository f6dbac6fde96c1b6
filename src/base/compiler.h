// Everything that differs between compilers: attributes, hints and instructions that count bits.
//
// No other file of src/ names an attribute or a built-in function. A hint may be empty.
#ifndef TUKOR_BASE_COMPILER_H
#define TUKOR_BASE_COMPILER_H

#include <stdint.h>

// clang-cl has the extensions of GCC, but does not define __GNUC__.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(TUKOR_NO_EXTENSIONS)

#define HAS_GNU_EXTENSIONS // which include arithmetic operators on SIMD registers

#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((cold))       // the function is seldom called
#define FLATTEN __attribute__((flatten)) // every call inside the function is inlined

#define PRAGMA(text) _Pragma(#text)
#define UNROLL(times) PRAGMA(GCC unroll times) // the loop that follows
#define ALLOW_UNUSED_FUNCTIONS PRAGMA(GCC diagnostic ignored "-Wunused-function")
#define ALLOW_SIGN_CONVERSIONS PRAGMA(GCC diagnostic ignored "-Wsign-conversion")
#define ALLOW_INTEGERS_AS_POINTERS PRAGMA(GCC diagnostic ignored "-Wint-conversion")
#ifdef __clang__
#define ALLOW_MAYBE_UNINITIALIZED
#else
#define ALLOW_MAYBE_UNINITIALIZED PRAGMA(GCC diagnostic ignored "-Wmaybe-uninitialized")
#endif

// These start loading an address into the processor's cache. Any address is safe.
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_FOR_WRITE(address) __builtin_prefetch(address, 1)

static inline unsigned tkr__count_bits(uint64_t bits) {
    return (unsigned)__builtin_popcountll(bits);
}

// These two give the position of a set bit, from 0 to 63. `bits` must not be zero.
static inline unsigned tkr__lowest_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

static inline unsigned tkr__highest_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}

#else

#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define COLD
#define FLATTEN
#define UNROLL(times)
#define ALLOW_UNUSED_FUNCTIONS
#define ALLOW_SIGN_CONVERSIONS
#define ALLOW_INTEGERS_AS_POINTERS
#define ALLOW_MAYBE_UNINITIALIZED
#define PREFETCH(address) ((void)(address))
#define PREFETCH_FOR_WRITE(address) ((void)(address))

// Adds neighbouring bits, then pairs, then groups of four. The product sums the eight bytes.
static inline unsigned tkr__count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
    return (unsigned)(bits * 0x0101010101010101 >> 56);
}

static inline unsigned tkr__lowest_bit(uint64_t bits) {
    return tkr__count_bits(~bits & (bits - 1));
}

static inline unsigned tkr__highest_bit(uint64_t bits) {
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return tkr__count_bits(bits) - 1;
}

#endif

// Makes each product in the rest of the file round before it is added. GCC does so under -std=c11.
#if defined(__clang__) && defined(HAS_GNU_EXTENSIONS)
#define NO_FUSED_MULTIPLY_ADD PRAGMA(STDC FP_CONTRACT OFF)
#else
#define NO_FUSED_MULTIPLY_ADD
#endif

// Around another project's code whose arithmetic may overflow for a damaged file, to no harm.
// AddressSanitizer still checks it.
#if defined(__clang__) && defined(HAS_GNU_EXTENSIONS)
#define BEGIN_LOOSE_ARITHMETIC \
    PRAGMA(clang attribute push(__attribute__((no_sanitize("undefined"))), apply_to = function))
#define END_LOOSE_ARITHMETIC PRAGMA(clang attribute pop)
#else
#define BEGIN_LOOSE_ARITHMETIC
#define END_LOOSE_ARITHMETIC
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(TUKOR_NO_SIMD)
#define HAS_SSE2
#endif

// A function marked USES_AVX2 may be called only if CPU_HAS_AVX2(). On Windows, gcc does not align
// the stack for these registers.
#if defined(HAS_GNU_EXTENSIONS) && defined(__x86_64__) && !defined(_WIN32)
#define USES_AVX2 __attribute__((target("avx2")))
#define CPU_HAS_AVX2() __builtin_cpu_supports("avx2")
#endif

#endif
