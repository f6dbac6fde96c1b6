// Arithmetic that gives the same bits everywhere: whole numbers, and the operations on doubles that
// IEEE 754 fixes. So there is no sine here, and no product may be fused with a sum.
#ifndef TUKOR_CONTENT_SCATTER_EXACT_H
#define TUKOR_CONTENT_SCATTER_EXACT_H

#include "base/random.h"
#include <math.h>
#include <stdint.h>

// GCC fuses nothing under -std=c11.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

// By its series, for angles up to pi.
static inline double tkr__exact_cosine(double angle) {
    double term = 1;
    double sum = 1;
    for (int power = 2; power <= 30; power += 2) {
        term *= -angle * angle / (power * (power - 1));
        sum += term;
    }
    return sum;
}

// Returns the length that it had; if that is zero it stays as it is.
static inline double tkr__normalize(double vector[3]) {
    const double length =
        sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    for (int axis = 0; length > 0 && axis < 3; axis++)
        vector[axis] /= length;
    return length;
}

#endif
