// The screen: where a draw goes when no target is set. It is a window's own framebuffer, an
// offscreen one with depth and stencil, or whatever an application with its own context has bound.
#ifndef TUKOR_GPU_DEVICE_SCREEN_H
#define TUKOR_GPU_DEVICE_SCREEN_H

#include "gpu/device/device.h"

struct screen {
    GLuint framebuffer; // 0 for a window
    int width;          // in pixels, never 0
    int height;
    // The context is the application's. The fields above then follow the framebuffer and the
    // viewport that it had bound at tkr_open or the last tkr_frame.
    bool is_attached;
};
extern struct screen tkr__screen;

// Makes the screen an offscreen framebuffer of this size, in place of any earlier one, and binds
// it. `samples` above 1 asks for multisampling. On failure the screen stays as it was.
bool tkr__screen_use_offscreen(int width, int height, int samples);

// Makes the screen the framebuffer that is bound, as far as the viewport reaches.
void tkr__screen_use_bound(void);

void tkr__screen_close(void);

// Reports a size that no screen can have.
bool tkr__screen_size_fits(int width, int height);

// Binds the screen, with a viewport that covers it.
void tkr__screen_bind(void);

// Clears all of the screen, whatever the bindings, the masks and the scissor, which it keeps.
void tkr__screen_clear(const float color[4]);

// The colour of the latest such clear.
extern float tkr__screen_background[4];

// A framebuffer from which glReadPixels can read the screen as it is now: a multisampled
// offscreen one is resolved first. Keeps the bindings.
GLuint tkr__screen_resolve(void);

// Reads the whole screen as RGBA, bottom row first. Keeps the GL state.
void tkr__screen_read(uint8_t *rgba);

#endif
