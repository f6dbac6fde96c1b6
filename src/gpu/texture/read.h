// Reading pixels back from GL.
#ifndef TUKOR_GPU_TEXTURE_READ_H
#define TUKOR_GPU_TEXTURE_READ_H

#include "gpu/texture/format.h"

// Reads the bound framebuffer's read buffer, bottom row first, in the one form that every driver
// offers for its family: four bytes, floats or integers a pixel; or one float of depth. `area` is
// x, y, width and height as glReadPixels takes them.
void tkr__read_area(const GLint area[4], enum family family, void *pixels);

// Turns the `count` bytes at the start of `numbers` into as many floats.
void tkr__widen_bytes(float *numbers, size_t count);

// The nearest byte to a number that is cut off at 0 and 1.
uint8_t tkr__narrow_to_byte(float number);

#endif
