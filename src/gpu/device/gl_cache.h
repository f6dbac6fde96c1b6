// What Tukor remembers of GL's state from one public call to the next. It remembers nothing unless
// the program has promised, with tkr_config.no_raw_gl, to make no GL call of its own. If the
// program breaks that promise, the cache is switched off until tkr_close.
//
// In gpu/, set the viewport and the framebuffer bindings only with the functions here.
#ifndef TUKOR_GPU_DEVICE_GL_CACHE_H
#define TUKOR_GPU_DEVICE_GL_CACHE_H

#include "base/stamp.h"
#include "gpu/device/device.h"

struct gl_cache {
    bool is_drawing;   // a pass is open, so its bindings and masks must be kept as they are
    bool is_disturbed; // work outside a pass has changed or deleted what the last pass left set
    bool is_foreign;   // the application made the context, so it has a GL loader of its own
    stamp raw_call_at; // when the application was last seen to call GL; never 0
};
extern struct gl_cache tkr__gl_cache;

// At the end of tkr_open, if the promise was made.
void tkr__gl_cache_start(void);

// For a moment when the application is about to call GL. Switches the cache off, in silence.
void tkr__gl_cache_stop(void);

static inline void tkr__gl_cache_disturb(void) {
    tkr__gl_cache.is_disturbed = true;
}

// Like glGetIntegerv, for up to four numbers, but with the cache on it asks the driver only once.
// It is for state that Tukor always puts back, or that it sets with the functions below.
void tkr__gl_recall(GLenum name, GLint *values, size_t count);

static inline GLint tkr__gl_recall_integer(GLenum name) {
    GLint value = 0;
    tkr__gl_recall(name, &value, 1);
    return value;
}

// The object to bind again after Tukor has used a binding. It is 0 if nobody relies on it.
GLuint tkr__gl_binding_to_keep(GLenum name);

void tkr__gl_set_viewport(const GLint viewport[4]);
void tkr__gl_bind_framebuffer(GLenum target, GLuint framebuffer);

// Returns whether it was on before.
bool tkr__gl_switch(GLenum capability, bool on);

// Whether GL_DEPTH_CLAMP is on. One pass asks the driver at most once.
bool tkr__gl_clamps_depth(void);

// A pass calls these first and last.
void tkr__gl_cache_begin_pass(void);
void tkr__gl_cache_end_pass(void);

#endif
