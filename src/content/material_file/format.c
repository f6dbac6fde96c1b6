// The words and the paths of a material file, which reading and saving share.
#include "content/material_file/format.h"

#include "base/io/file.h"
#include "base/memory.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "glsl/shaders.h"

#include <tukor/pipeline.h>
#include <tukor/texture.h>

#include <errno.h>
#include <string.h>

const char *const tkr__blend_words[] = {
    [TKR_BLEND_NONE] = "none",
    [TKR_BLEND_ALPHA] = "alpha",
    [TKR_BLEND_PREMULTIPLIED] = "premultiplied",
    [TKR_BLEND_ADD] = "add",
    [TKR_BLEND_MULTIPLY] = "multiply",
    [TKR_BLEND_CUSTOM] = "custom",
    NULL,
};

const char *const tkr__depth_test_words[] = {
    [TKR_DEPTH_LESS_OR_EQUAL] = "less_or_equal",
    [TKR_DEPTH_OFF] = "off",
    [TKR_DEPTH_LESS] = "less",
    [TKR_DEPTH_EQUAL] = "equal",
    [TKR_DEPTH_GREATER] = "greater",
    [TKR_DEPTH_GREATER_OR_EQUAL] = "greater_or_equal",
    [TKR_DEPTH_ALWAYS] = "always",
    NULL,
};

const char *const tkr__cull_words[] = {
    [TKR_CULL_NONE] = "none",
    [TKR_CULL_BACK] = "back",
    [TKR_CULL_FRONT] = "front",
    NULL,
};

const char *const tkr__factor_words[] = {
    [TKR_FACTOR_DEFAULT] = "default",
    [TKR_FACTOR_ZERO] = "zero",
    [TKR_FACTOR_ONE] = "one",
    [TKR_FACTOR_SOURCE_COLOR] = "source_color",
    [TKR_FACTOR_ONE_MINUS_SOURCE_COLOR] = "one_minus_source_color",
    [TKR_FACTOR_SOURCE_ALPHA] = "source_alpha",
    [TKR_FACTOR_ONE_MINUS_SOURCE_ALPHA] = "one_minus_source_alpha",
    [TKR_FACTOR_DESTINATION_COLOR] = "destination_color",
    [TKR_FACTOR_ONE_MINUS_DESTINATION_COLOR] = "one_minus_destination_color",
    [TKR_FACTOR_DESTINATION_ALPHA] = "destination_alpha",
    [TKR_FACTOR_ONE_MINUS_DESTINATION_ALPHA] = "one_minus_destination_alpha",
    [TKR_FACTOR_CONSTANT] = "constant",
    [TKR_FACTOR_ONE_MINUS_CONSTANT] = "one_minus_constant",
    [TKR_FACTOR_SOURCE_ALPHA_SATURATE] = "source_alpha_saturate",
    NULL,
};

const char *const tkr__operation_words[] = {
    [TKR_OPERATION_ADD] = "add",
    [TKR_OPERATION_SUBTRACT] = "subtract",
    [TKR_OPERATION_REVERSE_SUBTRACT] = "reverse_subtract",
    [TKR_OPERATION_MIN] = "min",
    [TKR_OPERATION_MAX] = "max",
    NULL,
};

const char *const tkr__stencil_test_words[] = {
    [TKR_STENCIL_OFF] = "off",
    [TKR_STENCIL_ALWAYS] = "always",
    [TKR_STENCIL_NEVER] = "never",
    [TKR_STENCIL_EQUAL] = "equal",
    [TKR_STENCIL_NOT_EQUAL] = "not_equal",
    [TKR_STENCIL_LESS] = "less",
    [TKR_STENCIL_LESS_OR_EQUAL] = "less_or_equal",
    [TKR_STENCIL_GREATER] = "greater",
    [TKR_STENCIL_GREATER_OR_EQUAL] = "greater_or_equal",
    NULL,
};

const char *const tkr__stencil_action_words[] = {
    [TKR_STENCIL_KEEP] = "keep",
    [TKR_STENCIL_REPLACE] = "replace",
    [TKR_STENCIL_ZERO] = "zero",
    [TKR_STENCIL_INCREMENT] = "increment",
    [TKR_STENCIL_DECREMENT] = "decrement",
    [TKR_STENCIL_INCREMENT_WRAP] = "increment_wrap",
    [TKR_STENCIL_DECREMENT_WRAP] = "decrement_wrap",
    [TKR_STENCIL_INVERT] = "invert",
    NULL,
};

const char *const tkr__wrap_words[] = {
    [TKR_WRAP_DEFAULT] = "default", [TKR_WRAP_REPEAT] = "repeat", [TKR_WRAP_CLAMP] = "clamp",
    [TKR_WRAP_MIRROR] = "mirror",   [TKR_WRAP_BORDER] = "border", NULL,
};

const char *const tkr__filter_words[] = {
    [TKR_FILTER_DEFAULT] = "default",
    [TKR_FILTER_LINEAR] = "linear",
    [TKR_FILTER_NEAREST] = "nearest",
    NULL,
};

const char *const tkr__mipmaps_words[] = {
    [TKR_MIPMAPS_DEFAULT] = "default",
    [TKR_MIPMAPS_ON] = "on",
    [TKR_MIPMAPS_OFF] = "off",
    NULL,
};

const char *const tkr__stage_words[] = {
    [STAGE_VERTEX] = "vertex",
    [STAGE_FRAGMENT] = "fragment",
    [STAGE_TESS_CONTROL] = "tess_control",
    [STAGE_TESS_EVALUATION] = "tess_evaluation",
    [STAGE_GEOMETRY] = "geometry",
    [STAGE_COMPUTE] = "compute",
    NULL,
};

bool tkr__looks_like_numbers(const char *text) {
    return *text && text[strspn(text, "0123456789+-.,eE ")] == '\0';
}

// ---- Paths

static bool is_stock(const char *path) {
    for (size_t i = 0; tkr__stock_shader_path(i); i++)
        if (strcmp(path, tkr__stock_shader_path(i)) == 0)
            return true;
    return false;
}

static void use_forward_slashes(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
}

// Resolves the folders that exist, so that ".." means what the system takes it for. The rest
// stays as it is; a file that is a link keeps its name.
static char *make_absolute(const char *path) {
    size_t length = (size_t)(tkr__path_name(path) - path);
    char *real = NULL;
    for (;;) {
        char *folder = length ? tkr__copy_span(path, length) : tkr__copy_string(".");
        real = folder ? tkr__platform_real_path(folder) : NULL;
        tkr__free(folder);
        if (!real && errno == ENOMEM)
            return NULL;
        if (real || length == 0)
            break;
        for (length--; length > 0 && path[length - 1] != '/'; length--)
            continue;
    }
    if (!real)
        return tkr__copy_string(path);
    const bool is_root = strchr("/\\", real[strlen(real) - 1]) != NULL;
    char *absolute = tkr__format("%s%s%s", real, is_root ? "" : "/", path + length);
    tkr__free(real);
#ifdef _WIN32
    if (absolute)
        use_forward_slashes(absolute);
#endif
    return absolute;
}

static char *make_relative(const char *file, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; file[i] && file[i] == path[i]; i++)
        if (file[i] == '/')
            shared = i + 1;
    if (shared == 0) // another drive
        return tkr__copy_string(path);
    struct text relative = {0};
    for (const char *at = strchr(file + shared, '/'); at; at = strchr(at + 1, '/'))
        tkr__text_append(&relative, "../");
    // A folder of the user's may be called "tukor" too.
    if (relative.length == 0 && strncmp(path + shared, "tukor/", strlen("tukor/")) == 0)
        tkr__text_append(&relative, "./");
    tkr__text_append(&relative, path + shared);
    return tkr__text_take(&relative);
}

char *tkr__path_to_stored(const char *file, const char *path) {
    if (is_stock(path))
        return tkr__copy_string(path);
    char *found = tkr__file_locate(path);
    if (!found && errno == ENOMEM)
        return NULL;
    char *target = make_absolute(found ? found : path);
    char *origin = target ? make_absolute(file) : NULL;
    char *stored = origin ? make_relative(origin, target) : NULL;
    tkr__free(found);
    tkr__free(target);
    tkr__free(origin);
    return stored;
}

char *tkr__path_from_stored(const char *file, const char *stored) {
    if (is_stock(stored))
        return tkr__copy_string(stored);
    char *path = tkr__path_beside(file, stored);
    struct file_status status;
    // The file may have been written by hand on Windows.
    if (path && !tkr__platform_status(path, &status))
        use_forward_slashes(path + strlen(path) - strlen(stored));
    return path;
}
