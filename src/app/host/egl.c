// A context with no window system behind it.
#include "app/host.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string.h>

enum {
    MAX_DEVICES = 16
};

static struct {
    EGLDisplay display;
    EGLContext context; // zero is EGL_NO_CONTEXT
} egl;

static bool has_extension(const char *extensions, const char *name) {
    return extensions && strstr(extensions, name);
}

static bool make_context(bool es) {
    const EGLint config_attributes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                        es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    // clang-format off
    static const EGLint es_attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const EGLint desktop_attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR,
        EGL_NONE,
    };
    // clang-format on
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(egl.display, config_attributes, &config, 1, &count) || count == 0)
        return false;
    egl.context = eglCreateContext(egl.display, config, EGL_NO_CONTEXT,
                                   es ? es_attributes : desktop_attributes);
    if (egl.context != EGL_NO_CONTEXT &&
        eglMakeCurrent(egl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl.context))
        return true;
    tkr__egl_close();
    return false;
}

static bool open_platform(EGLenum platform, void *device, const struct settings *settings) {
    const PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    egl.display = get_display ? get_display(platform, device, NULL) : EGL_NO_DISPLAY;
    if (egl.display == EGL_NO_DISPLAY || !eglInitialize(egl.display, NULL, NULL))
        return false;
    return (settings->try_desktop_gl && make_context(false)) ||
           (settings->try_es && make_context(true));
}

// Tries each device that has `extension`; every device has "".
static bool open_device(const char *extension, const struct settings *settings) {
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list_devices || !describe || !list_devices(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (has_extension(describe(devices[i], EGL_EXTENSIONS), extension) &&
            open_platform(EGL_PLATFORM_DEVICE_EXT, devices[i], settings))
            return true;
    return false;
}

tkr_gl_loader tkr__egl_open(const struct settings *settings) {
    const char *platforms = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const bool has_devices = has_extension(platforms, "EGL_EXT_platform_device");
    const bool has_surfaceless = has_extension(platforms, "EGL_MESA_platform_surfaceless");
    // NVIDIA first: beside its driver, Mesa's surfaceless platform would draw in software.
    const bool opened =
        (has_devices && open_device("EGL_NV_device_cuda", settings)) ||
        (has_surfaceless && open_platform(EGL_PLATFORM_SURFACELESS_MESA, NULL, settings)) ||
        (has_devices && open_device("", settings));
    return opened ? eglGetProcAddress : NULL;
}

// The display is not terminated. The whole process shares it, and unloading the driver would make
// leak checkers blame the application for the driver's memory.
void tkr__egl_close(void) {
    if (egl.context == EGL_NO_CONTEXT)
        return;
    eglMakeCurrent(egl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(egl.display, egl.context);
    egl.context = EGL_NO_CONTEXT;
}
