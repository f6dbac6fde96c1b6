#include "base/io/number.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_EXACT_POWER = 22, // of ten, in a double
    DECIDING_DIGITS = 768,    // no later digit changes which double is nearest, unless by a tie
};

#define EXACT_INTEGER_LIMIT (UINT64_C(1) << 53)
#define MANTISSA_LIMIT UINT64_C(1000000000000000000)
#define EXPONENT_LIMIT INT64_C(1000000000000)

// The value is mantissa * 10^exponent, but for digits that the mantissa had no room for.
struct decimal {
    uint64_t mantissa;
    int64_t exponent;
    const char *digits; // all of them, with the decimal mark
    const char *digits_end;
    int64_t exponent_of_last_digit;
    bool is_negative;
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline const char *scan_digits(const char *at, struct decimal *number) {
    uint64_t mantissa = number->mantissa;
    for (; is_digit(*at); at++) {
        if (mantissa < MANTISSA_LIMIT)
            mantissa = mantissa * 10 + (uint64_t)(*at - '0');
        else
            number->exponent++;
    }
    number->mantissa = mantissa;
    return at;
}

static const char *scan_exponent(const char *start, int64_t *exponent) {
    const char *at = start + 1;
    const bool is_negative = *at == '-';
    at += *at == '-' || *at == '+';
    if (!is_digit(*at))
        return start;
    int64_t magnitude = 0;
    for (; is_digit(*at); at++) {
        if (magnitude < EXPONENT_LIMIT)
            magnitude = magnitude * 10 + (*at - '0');
    }
    *exponent += is_negative ? -magnitude : magnitude;
    return at;
}

static inline const char *scan(const char *at, char decimal_mark, struct decimal *number) {
    *number = (struct decimal){.is_negative = *at == '-'};
    at += *at == '-' || *at == '+';
    if (!is_digit(at[*at == decimal_mark]))
        return NULL;
    number->digits = at;
    at = scan_digits(at, number);
    int64_t exponent = 0;
    if (*at == decimal_mark) {
        const char *fraction = at + 1;
        at = scan_digits(fraction, number);
        exponent = fraction - at;
    }
    number->digits_end = at;
    if (*at == 'e' || *at == 'E')
        at = scan_exponent(at, &exponent);
    number->exponent_of_last_digit = exponent;
    number->exponent += exponent;
    return at;
}

// The locale changes only the decimal mark that strtod expects, so this spells the number with
// none.
static double convert_with_strtod(struct decimal number) {
    char spelling[DECIDING_DIGITS + 32] = "0";
    size_t length = 1;
    int64_t exponent = number.exponent_of_last_digit;
    bool dropped_some = false;
    for (const char *at = number.digits; at < number.digits_end; at++) {
        if (!is_digit(*at) || (*at == '0' && length == 1))
            continue;
        if (length <= DECIDING_DIGITS) {
            spelling[length++] = *at;
        } else {
            dropped_some |= *at != '0';
            exponent++;
        }
    }
    snprintf(spelling + length, sizeof spelling - length, "%de%lld", dropped_some,
             (long long)exponent - 1);
    return strtod(spelling, NULL);
}

// One operation on two exact doubles rounds correctly. With a longer mantissa it is off by a bit or
// two, which rounding to a float hides.
static inline double convert(const struct decimal *number, uint64_t largest_mantissa) {
    static const double powers[LARGEST_EXACT_POWER + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
    };
    double magnitude = (double)number->mantissa;
    if (number->mantissa > largest_mantissa || llabs(number->exponent) > LARGEST_EXACT_POWER)
        magnitude = convert_with_strtod(*number);
    else if (number->exponent < 0)
        magnitude /= powers[-number->exponent];
    else
        magnitude *= powers[number->exponent];
    return number->is_negative ? -magnitude : magnitude;
}

const char *tkr__parse_double(const char *text, double *value) {
    struct decimal number;
    const char *end = scan(text, '.', &number);
    if (end)
        *value = convert(&number, EXACT_INTEGER_LIMIT);
    return end;
}

static const char *parse_float(const char *text, char decimal_mark, float *value) {
    struct decimal number;
    const char *end = scan(text, decimal_mark, &number);
    if (end)
        *value = (float)convert(&number, UINT64_MAX);
    return end;
}

const char *tkr__parse_float(const char *text, float *value) {
    return parse_float(text, '.', value);
}

const char *tkr__parse_float_with_comma(const char *text, float *value) {
    return parse_float(text, ',', value);
}
