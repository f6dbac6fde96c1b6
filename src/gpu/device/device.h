// What the current GL context is and what it can do. Filled by tkr_open, zeroed by tkr_close.
#ifndef TUKOR_GPU_DEVICE_DEVICE_H
#define TUKOR_GPU_DEVICE_DEVICE_H

// Tukor's own GL calls are not raw GL.
#define TKR_GL_UNNOTICED_

#include <tukor/app.h>
#include <tukor/gl.h>

// A number that the desktop and an extension to ES share, but not every header has.
#ifndef GL_TIME_ELAPSED
#define GL_TIME_ELAPSED 0x88BF
#endif

#ifndef GL_CLAMP_TO_BORDER
#define GL_CLAMP_TO_BORDER 0x812D
#define GL_TEXTURE_BORDER_COLOR 0x1004
#endif
#ifndef GL_TEXTURE_MAX_ANISOTROPY
#define GL_TEXTURE_MAX_ANISOTROPY 0x84FE
#define GL_MAX_TEXTURE_MAX_ANISOTROPY 0x84FF
#endif

struct device {
    bool is_es;                  // OpenGL ES or WebGL2: desktop-only functions may be NULL
    bool accepts_es_shaders;     // "#version 300 es" compiles as it is
    bool has_timer_queries;      // GL_TIME_ELAPSED, read with glGetQueryObjectuiv
    bool has_depth_clamp;        // raw GL can switch GL_DEPTH_CLAMP on
    bool has_half_float_targets; // 16-bit float colour attachments
    bool has_float_targets;      // 32-bit ones
    bool has_float_filtering;    // linear filtering of 32-bit floats; 16-bit ones always have it
    bool has_border_clamp;       // GL_CLAMP_TO_BORDER

    int version; // of OpenGL or OpenGL ES, as GLSL writes it: 330, 450
    int max_texture_size;
    int max_cube_size;
    int max_3d_size;
    int max_array_layers;
    int max_renderbuffer_size;
    int max_texture_units; // of both stages together
    int max_vertex_attributes;
    int max_anisotropy; // 0 if there is no anisotropic filter
    int max_samples;
    int max_color_attachments; // that can also be drawn at once
};
extern struct device tkr__device;

// Loads the GL functions of the current context and asks it for the above. Reports a context
// that is missing or older than 3.3 or ES 3.0.
bool tkr__device_open(tkr_gl_loader loader);
void tkr__device_close(void);

// If set, it is called just before a context is given up, so that tests can count what is left.
extern void (*tkr__device_probe)(void);

static inline GLint tkr__gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

#endif
