// Finds the end of a decimal number, and has strtod convert it.
#include "base/io/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MANTISSA_DIGITS = 19,     // as many as always fit in 64 bits
    LARGEST_EXACT_POWER = 22, // of ten, in a double
    DECIDING_DIGITS = 768,    // no later digit changes which double is nearest, unless by a tie
};

#define EXACT_INTEGER_LIMIT (UINT64_C(1) << 53)
#define EXPONENT_LIMIT 1e12

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// The digits as a whole number, times 10^exponent. strtod expects the decimal mark of the program's
// locale, and MinGW has no strtod_l, so the number is spelt with no mark.
static double convert(const char *digits, const char *end, long long exponent) {
    char spelling[DECIDING_DIGITS + 32] = "0";
    size_t length = 1;
    bool dropped_some = false;
    for (const char *at = digits; at < end; at++) {
        if (!is_digit(*at) || (*at == '0' && length == 1))
            continue;
        if (length <= DECIDING_DIGITS) {
            spelling[length++] = *at;
        } else {
            dropped_some |= *at != '0';
            exponent++;
        }
    }
    snprintf(spelling + length, sizeof spelling - length, "%de%lld", dropped_some, exponent - 1);
    return strtod(spelling, NULL);
}

// The fast path, for short numbers. One operation on two exact doubles rounds correctly. With a
// longer mantissa it is off by a bit or two, which rounding to a float hides.
static inline double convert_fast(uint64_t mantissa, long long exponent) {
    static const double powers[LARGEST_EXACT_POWER + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
    };
    return exponent < 0 ? (double)mantissa / powers[-exponent]
                        : (double)mantissa * powers[exponent];
}

// Past MANTISSA_DIGITS the mantissa wraps round, and is not used.
static inline const char *scan_digits(const char *at, uint64_t *mantissa) {
    for (; is_digit(*at); at++)
        *mantissa = *mantissa * 10 + (uint64_t)(*at - '0');
    return at;
}

// Adds the exponent that starts `text`, if one does, and returns its end.
static inline const char *scan_exponent(const char *text, long long *exponent) {
    if ((*text != 'e' && *text != 'E') || !is_digit(text[1 + (text[1] == '-' || text[1] == '+')]))
        return text;
    char *end = NULL;
    *exponent +=
        (long long)fmax(-EXPONENT_LIMIT, fmin((double)strtoll(text + 1, &end, 10), EXPONENT_LIMIT));
    return end;
}

static inline const char *parse(const char *text, char decimal_mark, uint64_t fast_limit,
                                double *value) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (!is_digit(digits[*digits == decimal_mark]))
        return NULL;
    uint64_t mantissa = 0;
    const char *mark = scan_digits(digits, &mantissa);
    const char *fraction = mark + (*mark == decimal_mark);
    const char *digits_end = scan_digits(fraction, &mantissa);
    long long exponent = fraction - digits_end;
    const bool fits = (mark - digits) - exponent <= MANTISSA_DIGITS && mantissa <= fast_limit;
    const char *end = scan_exponent(digits_end, &exponent);
    const bool is_short =
        fits && exponent >= -LARGEST_EXACT_POWER && exponent <= LARGEST_EXACT_POWER;
    const double magnitude =
        is_short ? convert_fast(mantissa, exponent) : convert(digits, digits_end, exponent);
    *value = *text == '-' ? -magnitude : magnitude;
    return end;
}

const char *tkr__parse_double(const char *text, double *value) {
    return parse(text, '.', EXACT_INTEGER_LIMIT, value);
}

static inline const char *parse_float(const char *text, char decimal_mark, float *value) {
    double wide = 0;
    const char *end = parse(text, decimal_mark, UINT64_MAX, &wide);
    if (end)
        *value = (float)wide;
    return end;
}

const char *tkr__parse_float(const char *text, float *value) {
    return parse_float(text, '.', value);
}

const char *tkr__parse_float_with_comma(const char *text, float *value) {
    return parse_float(text, ',', value);
}
