// For tests that draw one thing and look at the middle of the screen.
#ifndef TUKOR_TESTS_DRAWN_H
#define TUKOR_TESTS_DRAWN_H

#include "support/shapes.h"
#include "support/vectors.h"

#include "base/array.h"

// Draws in a new frame, and checks the colour in the middle of the screen.
#define assert_drawn(drawable, ...) (tkr_frame(), tkr_draw(drawable), assert_center(__VA_ARGS__))

#endif
