// The table of GLSL types.
#include "uniform/type.h"

#include "base/array.h"

// The codes are OpenGL's, written as numbers because this layer does not see its headers.
static const struct glsl_type types[] = {
    {"float", 0x1406, SCALAR_FLOAT, 1, 1},
    {"vec2", 0x8B50, SCALAR_FLOAT, 1, 2},
    {"vec3", 0x8B51, SCALAR_FLOAT, 1, 3},
    {"vec4", 0x8B52, SCALAR_FLOAT, 1, 4},
    {"int", 0x1404, SCALAR_INT, 1, 1},
    {"ivec2", 0x8B53, SCALAR_INT, 1, 2},
    {"ivec3", 0x8B54, SCALAR_INT, 1, 3},
    {"ivec4", 0x8B55, SCALAR_INT, 1, 4},
    {"uint", 0x1405, SCALAR_UINT, 1, 1},
    {"uvec2", 0x8DC6, SCALAR_UINT, 1, 2},
    {"uvec3", 0x8DC7, SCALAR_UINT, 1, 3},
    {"uvec4", 0x8DC8, SCALAR_UINT, 1, 4},
    {"bool", 0x8B56, SCALAR_BOOL, 1, 1},
    {"bvec2", 0x8B57, SCALAR_BOOL, 1, 2},
    {"bvec3", 0x8B58, SCALAR_BOOL, 1, 3},
    {"bvec4", 0x8B59, SCALAR_BOOL, 1, 4},
    {"mat2", 0x8B5A, SCALAR_FLOAT, 2, 2},
    {"mat3", 0x8B5B, SCALAR_FLOAT, 3, 3},
    {"mat4", 0x8B5C, SCALAR_FLOAT, 4, 4},
    {"mat2x3", 0x8B65, SCALAR_FLOAT, 2, 3},
    {"mat2x4", 0x8B66, SCALAR_FLOAT, 2, 4},
    {"mat3x2", 0x8B67, SCALAR_FLOAT, 3, 2},
    {"mat3x4", 0x8B68, SCALAR_FLOAT, 3, 4},
    {"mat4x2", 0x8B69, SCALAR_FLOAT, 4, 2},
    {"mat4x3", 0x8B6A, SCALAR_FLOAT, 4, 3},
    {"sampler1D", 0x8B5D, SCALAR_FLOAT, 1, 1, SAMPLER_1D},
    {"sampler2D", 0x8B5E, SCALAR_FLOAT, 1, 1, SAMPLER_2D},
    {"sampler3D", 0x8B5F, SCALAR_FLOAT, 1, 1, SAMPLER_3D},
    {"samplerCube", 0x8B60, SCALAR_FLOAT, 1, 1, SAMPLER_CUBE},
    {"sampler1DArray", 0x8DC0, SCALAR_FLOAT, 1, 1, SAMPLER_1D_ARRAY},
    {"sampler2DArray", 0x8DC1, SCALAR_FLOAT, 1, 1, SAMPLER_2D_ARRAY},
    {"sampler2DRect", 0x8B63, SCALAR_FLOAT, 1, 1, SAMPLER_RECTANGLE},
    {"samplerBuffer", 0x8DC2, SCALAR_FLOAT, 1, 1, SAMPLER_BUFFER},
    {"sampler2DMS", 0x9108, SCALAR_FLOAT, 1, 1, SAMPLER_MULTISAMPLE},
    {"sampler2DMSArray", 0x910B, SCALAR_FLOAT, 1, 1, SAMPLER_MULTISAMPLE_ARRAY},
    {"isampler1D", 0x8DC9, SCALAR_INT, 1, 1, SAMPLER_1D},
    {"isampler2D", 0x8DCA, SCALAR_INT, 1, 1, SAMPLER_2D},
    {"isampler3D", 0x8DCB, SCALAR_INT, 1, 1, SAMPLER_3D},
    {"isamplerCube", 0x8DCC, SCALAR_INT, 1, 1, SAMPLER_CUBE},
    {"isampler1DArray", 0x8DCE, SCALAR_INT, 1, 1, SAMPLER_1D_ARRAY},
    {"isampler2DArray", 0x8DCF, SCALAR_INT, 1, 1, SAMPLER_2D_ARRAY},
    {"isampler2DRect", 0x8DCD, SCALAR_INT, 1, 1, SAMPLER_RECTANGLE},
    {"isamplerBuffer", 0x8DD0, SCALAR_INT, 1, 1, SAMPLER_BUFFER},
    {"isampler2DMS", 0x9109, SCALAR_INT, 1, 1, SAMPLER_MULTISAMPLE},
    {"isampler2DMSArray", 0x910C, SCALAR_INT, 1, 1, SAMPLER_MULTISAMPLE_ARRAY},
    {"usampler1D", 0x8DD1, SCALAR_UINT, 1, 1, SAMPLER_1D},
    {"usampler2D", 0x8DD2, SCALAR_UINT, 1, 1, SAMPLER_2D},
    {"usampler3D", 0x8DD3, SCALAR_UINT, 1, 1, SAMPLER_3D},
    {"usamplerCube", 0x8DD4, SCALAR_UINT, 1, 1, SAMPLER_CUBE},
    {"usampler1DArray", 0x8DD6, SCALAR_UINT, 1, 1, SAMPLER_1D_ARRAY},
    {"usampler2DArray", 0x8DD7, SCALAR_UINT, 1, 1, SAMPLER_2D_ARRAY},
    {"usampler2DRect", 0x8DD5, SCALAR_UINT, 1, 1, SAMPLER_RECTANGLE},
    {"usamplerBuffer", 0x8DD8, SCALAR_UINT, 1, 1, SAMPLER_BUFFER},
    {"usampler2DMS", 0x910A, SCALAR_UINT, 1, 1, SAMPLER_MULTISAMPLE},
    {"usampler2DMSArray", 0x910D, SCALAR_UINT, 1, 1, SAMPLER_MULTISAMPLE_ARRAY},
    {"sampler1DShadow", 0x8B61, SCALAR_FLOAT, 1, 1, SAMPLER_1D, true},
    {"sampler2DShadow", 0x8B62, SCALAR_FLOAT, 1, 1, SAMPLER_2D, true},
    {"samplerCubeShadow", 0x8DC5, SCALAR_FLOAT, 1, 1, SAMPLER_CUBE, true},
    {"sampler1DArrayShadow", 0x8DC3, SCALAR_FLOAT, 1, 1, SAMPLER_1D_ARRAY, true},
    {"sampler2DArrayShadow", 0x8DC4, SCALAR_FLOAT, 1, 1, SAMPLER_2D_ARRAY, true},
    {"sampler2DRectShadow", 0x8B64, SCALAR_FLOAT, 1, 1, SAMPLER_RECTANGLE, true},
    {"image2D", 0x904D, SCALAR_FLOAT, 1, 1, SAMPLER_2D, .is_image = true},
    {"image3D", 0x904E, SCALAR_FLOAT, 1, 1, SAMPLER_3D, .is_image = true},
    {"imageCube", 0x9050, SCALAR_FLOAT, 1, 1, SAMPLER_CUBE, .is_image = true},
    {"image2DArray", 0x9053, SCALAR_FLOAT, 1, 1, SAMPLER_2D_ARRAY, .is_image = true},
    {"iimage2D", 0x9058, SCALAR_INT, 1, 1, SAMPLER_2D, .is_image = true},
    {"iimage3D", 0x9059, SCALAR_INT, 1, 1, SAMPLER_3D, .is_image = true},
    {"iimageCube", 0x905B, SCALAR_INT, 1, 1, SAMPLER_CUBE, .is_image = true},
    {"iimage2DArray", 0x905E, SCALAR_INT, 1, 1, SAMPLER_2D_ARRAY, .is_image = true},
    {"uimage2D", 0x9063, SCALAR_UINT, 1, 1, SAMPLER_2D, .is_image = true},
    {"uimage3D", 0x9064, SCALAR_UINT, 1, 1, SAMPLER_3D, .is_image = true},
    {"uimageCube", 0x9066, SCALAR_UINT, 1, 1, SAMPLER_CUBE, .is_image = true},
    {"uimage2DArray", 0x9069, SCALAR_UINT, 1, 1, SAMPLER_2D_ARRAY, .is_image = true},
};

static const struct {
    const char *spelling;
    const char *name;
} synonyms[] = {{"mat2x2", "mat2"}, {"mat3x3", "mat3"}, {"mat4x4", "mat4"}};

const struct glsl_type *tkr__type_by_code(uint32_t code) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].code == code)
            return &types[i];
    return NULL;
}

const struct glsl_type *tkr__type_by_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (strcmp(synonyms[i].spelling, name) == 0)
            name = synonyms[i].name;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0)
            return &types[i];
    return NULL;
}

const struct glsl_type *tkr__sampler_type(enum sampler_shape shape, enum scalar scalar,
                                          bool is_shadow) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].sampler == shape && types[i].scalar == scalar &&
            types[i].is_shadow == is_shadow)
            return &types[i];
    return NULL;
}

const struct glsl_type *tkr__buffer_type(void) {
    static const struct glsl_type buffer = {"buffer", 0, SCALAR_UINT, 1, 1, SAMPLER_MEMORY};
    return &buffer;
}
