// Numbers in memory whose C type is known only by its size, as in the fields of a component.
#ifndef TUKOR_BASE_SCALAR_H
#define TUKOR_BASE_SCALAR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Every target is little-endian, so the low bytes of an integer come first.
static inline int64_t tkr__integer_load(const void *bytes, size_t size, bool is_signed) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, size);
    const uint64_t sign = is_signed ? UINT64_C(1) << (8 * size - 1) : 0;
    return (int64_t)((bits ^ sign) - sign);
}

static inline void tkr__integer_store(void *bytes, size_t size, int64_t number) {
    memcpy(bytes, &number, size);
}

// A float or a double.
static inline double tkr__real_load(const void *bytes, size_t size) {
    float narrow = 0;
    double wide = 0;
    memcpy(size == sizeof narrow ? (void *)&narrow : (void *)&wide, bytes, size);
    return size == sizeof narrow ? narrow : wide;
}

static inline void tkr__real_store(void *bytes, size_t size, double number) {
    if (size == sizeof(float))
        memcpy(bytes, &(float){(float)number}, sizeof(float));
    else
        memcpy(bytes, &number, sizeof number);
}

#endif
