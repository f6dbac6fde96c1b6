#include "content/material_file/format.h"

#include "glsl/shaders.h"

#include <tukor/pipeline.h>
#include <tukor/texture.h>

const char *const tkr__blend_words[] = {
    [TKR_BLEND_NONE] = "none",
    [TKR_BLEND_ALPHA] = "alpha",
    [TKR_BLEND_PREMULTIPLIED] = "premultiplied",
    [TKR_BLEND_ADD] = "add",
    [TKR_BLEND_MULTIPLY] = "multiply",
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

const char *const tkr__wrap_words[] = {
    [TKR_WRAP_DEFAULT] = "default",
    [TKR_WRAP_REPEAT] = "repeat",
    [TKR_WRAP_CLAMP] = "clamp",
    [TKR_WRAP_MIRROR] = "mirror",
    NULL,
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
    NULL,
};

bool tkr__looks_like_numbers(const char *text) {
    return *text && text[strspn(text, "0123456789+-.,eE ")] == '\0';
}
