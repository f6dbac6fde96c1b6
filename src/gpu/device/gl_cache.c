// Remembering GL state under tkr_config.no_raw_gl, and noticing a call that breaks that promise.
#include "gpu/device/gl_cache.h"

#include "base/array.h"
#include "base/message.h"

#include <string.h>

// ES headers lack this. An extension to ES has the same number.
#ifndef GL_DEPTH_CLAMP
#define GL_DEPTH_CLAMP 0x864F
#endif

struct gl_cache tkr__gl_cache = {.raw_call_at = 1};

struct remembered_state {
    GLenum name;
    GLint values[4];
};

static struct {
    struct remembered_state states[64]; // more than gpu/ ever asks for
    size_t count;
    bool owes_note;         // the promise was made, and no raw call has been reported yet
    bool knows_depth_clamp; // in this pass
    bool clamps_depth;      // if so, the answer
} memory;

// ---- Remembering

// NULL if it is not remembered.
static struct remembered_state *find(GLenum name) {
    for (size_t i = 0; i < memory.count; i++)
        if (memory.states[i].name == name)
            return &memory.states[i];
    return NULL;
}

static void remember(GLenum name, const GLint *values, size_t count) {
    if (!tkr__state.caches_gl)
        return;
    struct remembered_state *state = find(name);
    if (!state && memory.count == COUNT_OF(memory.states))
        return;
    if (!state)
        state = &memory.states[memory.count++];
    state->name = name;
    memcpy(state->values, values, count * sizeof *values);
}

void tkr__gl_recall(GLenum name, GLint *values, size_t count) {
    const struct remembered_state *state = find(name);
    if (state) {
        memcpy(values, state->values, count * sizeof *values);
        return;
    }
    glGetIntegerv(name, values);
    remember(name, values, count);
}

GLuint tkr__gl_binding_to_keep(GLenum name) {
    return tkr__state.caches_gl && !tkr__gl_cache.is_drawing ? 0 : (GLuint)tkr__gl_integer(name);
}

void tkr__gl_set_viewport(const GLint viewport[4]) {
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    remember(GL_VIEWPORT, viewport, 4);
}

void tkr__gl_bind_framebuffer(GLenum target, GLuint framebuffer) {
    const GLint name = (GLint)framebuffer;
    glBindFramebuffer(target, framebuffer);
    if (target != GL_READ_FRAMEBUFFER)
        remember(GL_DRAW_FRAMEBUFFER_BINDING, &name, 1);
    if (target != GL_DRAW_FRAMEBUFFER)
        remember(GL_READ_FRAMEBUFFER_BINDING, &name, 1);
}

static bool is_enabled(GLenum capability) {
    const struct remembered_state *state = find(capability);
    const GLint is_on = state ? state->values[0] : glIsEnabled(capability);
    remember(capability, &is_on, 1);
    return is_on;
}

bool tkr__gl_switch(GLenum capability, bool on) {
    const bool was_on = is_enabled(capability);
    if (on)
        glEnable(capability);
    else
        glDisable(capability);
    remember(capability, &(GLint){on}, 1);
    return was_on;
}

bool tkr__gl_clamps_depth(void) {
    if (!memory.knows_depth_clamp)
        memory.clamps_depth = tkr__device.has_depth_clamp && is_enabled(GL_DEPTH_CLAMP);
    memory.knows_depth_clamp = tkr__gl_cache.is_drawing;
    return memory.clamps_depth;
}

// ---- Passes

void tkr__gl_cache_begin_pass(void) {
    tkr__gl_cache.is_drawing = true;
    tkr__gl_cache.is_disturbed = false;
}

void tkr__gl_cache_end_pass(void) {
    tkr__gl_cache.is_drawing = false;
    memory.knows_depth_clamp = false;
    if (!tkr__state.caches_gl)
        glBindVertexArray(0);
}

// ---- The promise

static void forget_all(void) {
    tkr__state.caches_gl = false;
    memset(&memory, 0, sizeof memory);
}

void tkr__gl_cache_start(void) {
    AT_CLOSE(forget_all);
    tkr__state.caches_gl = true;
    memory.owes_note = true;
    tkr__gl_cache_disturb();
}

// A vertex array is all that a pass leaves bound for speed. An open pass still needs its own.
void tkr__gl_cache_stop(void) {
    tkr__finish_deferred_draw();
    tkr__gl_cache.raw_call_at = tkr__now();
    if (!tkr__state.caches_gl)
        return;
    tkr__state.caches_gl = false;
    memory.count = 0;
    if (!tkr__gl_cache.is_drawing)
        glBindVertexArray(0);
}

void tkr_gl_notice_(tkr_site site) {
    const bool owes_note = memory.owes_note;
    memory.owes_note = false;
    tkr__gl_cache_stop();
    if (!owes_note)
        return;
    tkr_report_(site, TKR_NOTE, TKR_CODE_WRONG_STATE,
                "this calls OpenGL, although tkr_open was given .no_raw_gl = true. That works, but "
                "Tukor stops remembering OpenGL's state, so draws cost a little more; remove "
                "no_raw_gl to silence this note");
}
