// Types and uniforms in the terms of the public API.
#ifndef TUKOR_UNIFORM_DESCRIBE_H
#define TUKOR_UNIFORM_DESCRIBE_H

#include "uniform/interface.h"

#include <tukor/reflect.h>

static inline tkr_type tkr__describe_type(const struct glsl_type *type) {
    static const tkr_scalar scalars[] = {
        [SCALAR_FLOAT] = TKR_SCALAR_FLOAT,
        [SCALAR_INT] = TKR_SCALAR_INT,
        [SCALAR_UINT] = TKR_SCALAR_UINT,
        [SCALAR_BOOL] = TKR_SCALAR_BOOL,
    };
    return (tkr_type){type->name, scalars[type->scalar], type->columns, type->rows,
                      tkr__type_is_sampler(type)};
}

static inline tkr_uniform_info tkr__describe_uniform(const struct uniform *uniform) {
    return (tkr_uniform_info){
        .struct_name = uniform->struct_name,
        .name = uniform->member,
        .shader_name = uniform->shader_name,
        .type = tkr__describe_type(uniform->type),
        .length = uniform->length,
        .is_array = uniform->is_array,
        .is_in_block = uniform->is_in_block,
    };
}

#endif
