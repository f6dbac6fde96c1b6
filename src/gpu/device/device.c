// Loading the GL functions, and asking the driver for its features and limits.
#include "gpu/device/device.h"

#include "base/message.h"
#include "gpu/device/feature.h"

#include <string.h>

struct device tkr__device;
void (*tkr__device_probe)(void);

#ifdef __EMSCRIPTEN__

static bool load_functions(tkr_gl_loader loader) {
    (void)loader;
    tkr__device.is_es = true;
    return true;
}

#else

static bool load_functions(tkr_gl_loader loader) {
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) {
        tkr__error(TKR_CODE_NO_CONTEXT, "no OpenGL context is current on this thread; make yours "
                                        "current before tkr_open, or leave gl_loader out");
        return false;
    }
    // The desktop loader would read "ES 3.0" as 3.0 and leave the instancing functions out.
    tkr__device.is_es = strstr(version, "OpenGL ES") == version;
    if (tkr__device.is_es ? tkr__gladLoadGLES2(loader) >= GLAD_MAKE_VERSION(3, 0)
                          : tkr__gladLoadGL(loader) >= GLAD_MAKE_VERSION(3, 3))
        return true;
    tkr__error(TKR_CODE_NO_CONTEXT,
               "the context's version is \"%s\", but Tukor needs OpenGL 3.3 or OpenGL ES 3.0; ask "
               "for a newer context, or update the graphics driver",
               version);
    return false;
}

#endif

static bool has_extension(const char *name) {
    const GLuint count = (GLuint)tkr__gl_integer(GL_NUM_EXTENSIONS);
    for (GLuint i = 0; i < count; i++) {
        const char *extension = (const char *)glGetStringi(GL_EXTENSIONS, i);
        if (extension && strcmp(extension, name) == 0)
            return true;
    }
    return false;
}

static void find_features(struct device *device) {
    const bool is_desktop = !device->is_es;
    device->accepts_es_shaders = device->is_es || has_extension("GL_ARB_ES3_compatibility");
    device->has_timer_queries = is_desktop || has_extension("GL_EXT_disjoint_timer_query") ||
                                has_extension("GL_EXT_disjoint_timer_query_webgl2");
    device->has_depth_clamp = is_desktop || has_extension("GL_EXT_depth_clamp");
    device->has_float_targets = is_desktop || has_extension("GL_EXT_color_buffer_float");
    device->has_half_float_targets =
        device->has_float_targets || has_extension("GL_EXT_color_buffer_half_float");
    device->has_float_filtering = is_desktop || has_extension("GL_OES_texture_float_linear");
    device->has_border_clamp = is_desktop || has_extension("GL_EXT_texture_border_clamp") ||
                               has_extension("GL_OES_texture_border_clamp");
}

static void find_limits(struct device *device) {
    device->max_texture_size = tkr__gl_integer(GL_MAX_TEXTURE_SIZE);
    device->max_cube_size = tkr__gl_integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    device->max_3d_size = tkr__gl_integer(GL_MAX_3D_TEXTURE_SIZE);
    device->max_array_layers = tkr__gl_integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    device->max_renderbuffer_size = tkr__gl_integer(GL_MAX_RENDERBUFFER_SIZE);
    device->max_texture_units = tkr__gl_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    device->max_vertex_attributes = tkr__gl_integer(GL_MAX_VERTEX_ATTRIBS);
    device->max_samples = tkr__gl_integer(GL_MAX_SAMPLES);
    if (has_extension("GL_EXT_texture_filter_anisotropic") ||
        has_extension("GL_ARB_texture_filter_anisotropic"))
        device->max_anisotropy = tkr__gl_integer(GL_MAX_TEXTURE_MAX_ANISOTROPY);

    const GLint attachments = tkr__gl_integer(GL_MAX_COLOR_ATTACHMENTS);
    const GLint draw_buffers = tkr__gl_integer(GL_MAX_DRAW_BUFFERS);
    device->max_color_attachments = attachments < draw_buffers ? attachments : draw_buffers;
}

bool tkr__device_open(tkr_gl_loader loader) {
    if (!load_functions(loader))
        return false;
    find_features(&tkr__device);
    find_limits(&tkr__device);
    tkr__features_open(loader, has_extension);
    return true;
}

// Deleting unbinds every other kind of object, but a program lives on while it is in use.
static void let_deleted_program_go(void) {
    const GLuint program = (GLuint)tkr__gl_integer(GL_CURRENT_PROGRAM);
    GLint is_deleted = GL_FALSE;
    if (program && glIsProgram(program))
        glGetProgramiv(program, GL_DELETE_STATUS, &is_deleted);
    if (is_deleted)
        glUseProgram(0);
}

void tkr__device_close(void) {
    const bool is_usable = tkr__device.max_texture_size > 0 && glGetString(GL_VERSION);
    if (is_usable)
        let_deleted_program_go();
    if (is_usable && tkr__device_probe)
        tkr__device_probe();
    tkr__device = (struct device){0};
}
