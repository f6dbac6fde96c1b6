// Finding out which of the newer features the driver has, and refusing the others by name.
#include "gpu/device/feature.h"

#include "base/array.h"
#include "base/message.h"

#include <stdio.h>

struct newer_gl tkr__newer_gl;

enum {
    NEVER = 1000 // as a version
};

// Versions are written as GLSL writes them: 430 is 4.3.
static const struct {
    const char *name;
    int desktop_version;
    int es_version;
    const char *extension; // that brings it to an older desktop version
} features[] = {
    [TKR_FEATURE_GEOMETRY_SHADERS] = {"geometry shaders", 320, 320, ""},
    [TKR_FEATURE_TESSELLATION] = {"tessellation", 400, 320, "GL_ARB_tessellation_shader"},
    [TKR_FEATURE_COMPUTE_SHADERS] = {"compute shaders", 430, 310, "GL_ARB_compute_shader"},
    [TKR_FEATURE_STORAGE_BLOCKS] = {"storage blocks", 430, 310,
                                    "GL_ARB_shader_storage_buffer_object"},
    // ES takes only textures of a fixed size as images, and Tukor's can be reloaded or resized.
    [TKR_FEATURE_IMAGES] = {"images", 420, NEVER, "GL_ARB_shader_image_load_store"},
};

static bool has_as_extension[COUNT_OF(features)];

#define LOAD(field, name)                                            \
    do {                                                             \
        void (*const function)(void) = (void (*)(void))loader(name); \
        memcpy(&tkr__newer_gl.field, &function, sizeof function);    \
    } while (0)

void tkr__features_open(tkr_gl_loader loader, bool (*has_extension)(const char *name)) {
    tkr__newer_gl = (struct newer_gl){0};
#ifdef __EMSCRIPTEN__
    (void)loader;
    tkr__device.version = 300;
#else
    tkr__device.version =
        100 * tkr__gl_integer(GL_MAJOR_VERSION) + 10 * tkr__gl_integer(GL_MINOR_VERSION);
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    tkr__newer_gl.cannot_capture = renderer && strcmp(renderer, "NOOP") == 0;
    LOAD(patch_parameter, "glPatchParameteri");
    LOAD(dispatch_compute, "glDispatchCompute");
    LOAD(memory_barrier, "glMemoryBarrier");
    LOAD(bind_image_texture, "glBindImageTexture");
    LOAD(get_program_interface, "glGetProgramInterfaceiv");
    LOAD(get_resource_name, "glGetProgramResourceName");
    LOAD(get_resource, "glGetProgramResourceiv");
    LOAD(storage_block_binding, "glShaderStorageBlockBinding");
#endif
    for (size_t i = 0; i < COUNT_OF(features); i++)
        has_as_extension[i] = !tkr__device.is_es &&
                              tkr__device.version < features[i].desktop_version &&
                              has_extension(features[i].extension);
    if (has_as_extension[TKR_FEATURE_STORAGE_BLOCKS]) // which are reflected through another one
        has_as_extension[TKR_FEATURE_STORAGE_BLOCKS] =
            has_extension("GL_ARB_program_interface_query");
}

// Some drivers report the version that was asked for, and still compile newer shaders.
static bool compiles_version(int version) {
    char text[64];
    snprintf(text, sizeof text, "#version %d core\nvoid main() {}\n", version);
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, (const char *[]){text}, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glDeleteShader(shader);
    return compiled;
}

bool tkr__feature_is_supported(tkr_feature feature) {
    if (tkr__device.is_es)
        return tkr__device.version >= features[feature].es_version;
    return tkr__device.version >= features[feature].desktop_version ||
           (has_as_extension[feature] && compiles_version(features[feature].desktop_version));
}

static void describe_driver(char *text, size_t size) {
#ifdef __EMSCRIPTEN__
    snprintf(text, size, "WebGL 2");
#else
    snprintf(text, size, "this driver (OpenGL %s%d.%d)", tkr__device.is_es ? "ES " : "",
             tkr__device.version / 100, tkr__device.version / 10 % 10);
#endif
}

bool tkr__feature_require(tkr_feature feature, const char *user, const char *text) {
    if (tkr__feature_is_supported(feature) ||
        (text && strstr(text, "#extension") && has_as_extension[feature]))
        return true;
    char driver[64];
    describe_driver(driver, sizeof driver);
    const int desktop = features[feature].desktop_version;
    const int es = features[feature].es_version;
    char or_es[48] = "";
    if (es != NEVER)
        snprintf(or_es, sizeof or_es, " or OpenGL ES %d.%d", es / 100, es / 10 % 10);
    tkr__error(TKR_CODE_UNSUPPORTED,
               "%s needs %s, which Tukor cannot use with %s; it takes OpenGL %d.%d%s", user,
               features[feature].name, driver, desktop / 100, desktop / 10 % 10, or_es);
    return false;
}

bool tkr_is_supported_(tkr_site site, tkr_feature feature) {
    return ENTER_QUERY(site) &&
           REQUIRE((size_t)feature < COUNT_OF(features), "the feature is no tkr_feature") &&
           tkr__feature_is_supported(feature);
}
