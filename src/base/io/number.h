// Decimal numbers in text, read the same way in every locale.
//
// A number is an optional sign, digits with an optional fraction (".5" and "5." too) and an
// optional exponent. Each function returns the end of the number that starts `text`, or NULL if
// none does. One too large for its type reads as an infinity.
#ifndef TUKOR_BASE_IO_NUMBER_H
#define TUKOR_BASE_IO_NUMBER_H

// Gives the nearest double.
const char *tkr__parse_double(const char *text, double *value);

// Faster on long numbers. Any float that was written with 9 or more digits comes back exactly.
const char *tkr__parse_float(const char *text, float *value);

// The same, for "2,5".
const char *tkr__parse_float_with_comma(const char *text, float *value);

#endif
