// Interfaces, and the list of those whose programs are alive.
#include "uniform/interface.h"

#include "base/assert.h"
#include "base/state.h"
#include "uniform/plan.h"

interface_list tkr__live_interfaces;
stamp tkr__tree_changed_at = 1;

static void free_interface(struct resource *resource) {
    struct interface *interface = CONTAINER_OF(resource, struct interface, resource);
    tkr__forget_plans_with(resource);
    ARRAY_EACH (struct uniform, uniform, &interface->uniforms)
        tkr__free(uniform->defaults);
    ARRAY_FREE(&interface->uniforms);
    tkr__free(interface);
}

struct interface *tkr__interface_new(const char *name) {
    static const struct resource_class class = {.free = free_interface};
    static uint64_t last_serial;
    const symbol interned = tkr__intern(name);
    struct interface *interface = interned ? tkr__resource_new(sizeof *interface, &class) : NULL;
    if (!interface)
        return NULL;
    interface->name = interned;
    interface->serial = ++last_serial;
    return interface;
}

static bool name_uniform(struct uniform *uniform, const char *meaning) {
    const char *dot = strchr(meaning, '.');
    uniform->is_loose = dot == NULL;
    uniform->struct_name =
        dot ? tkr__intern_span(meaning, (size_t)(dot - meaning)) : tkr__intern("material");
    uniform->member = tkr__intern(dot ? dot + 1 : meaning);
    uniform->shader_name = tkr__intern(uniform->shader_name);
    uniform->file = tkr__intern(uniform->file);
    return uniform->struct_name && uniform->member && uniform->shader_name && uniform->file;
}

struct uniform *tkr__interface_add(struct interface *interface, struct uniform uniform,
                                   const char *meaning) {
    ASSERT(uniform.length == 0 || interface->active_count == interface->uniforms.count);
    if (!name_uniform(&uniform, meaning))
        return NULL;
    const size_t words = tkr__type_words(uniform.type);
    uniform.defaults = tkr__allocate(uniform.length, words * sizeof(union word));
    if (!uniform.defaults || !ARRAY_PUSH(&interface->uniforms, uniform)) {
        tkr__free(uniform.defaults);
        return NULL;
    }
    for (size_t i = 0; i < uniform.length; i++)
        tkr__words_default(uniform.type, uniform.defaults + i * words);
    interface->active_count += uniform.length > 0;
    return &interface->uniforms.items[interface->uniforms.count - 1];
}

struct uniform *tkr__interface_find(const struct interface *interface, const char *shader_name) {
    for (size_t i = 0; i < interface->active_count; i++)
        if (strcmp(interface->uniforms.items[i].shader_name, shader_name) == 0)
            return &interface->uniforms.items[i];
    return NULL;
}

const struct uniform *tkr__interface_find_member(const struct interface *interface,
                                                 const char *struct_name, const char *member) {
    for (size_t i = 0; i < interface->active_count; i++) {
        const struct uniform *uniform = &interface->uniforms.items[i];
        if (strcmp(uniform->member, member) == 0 && strcmp(uniform->struct_name, struct_name) == 0)
            return uniform;
    }
    return NULL;
}

static void free_list(void) {
    ARRAY_FREE(&tkr__live_interfaces);
}

bool tkr__interface_register(struct interface *interface) {
    AT_CLOSE(free_list);
    tkr__mark_programs_changed();
    return ARRAY_PUSH(&tkr__live_interfaces, interface);
}

void tkr__interface_unregister(const struct interface *interface) {
    tkr__mark_programs_changed();
    for (size_t i = 0; i < tkr__live_interfaces.count; i++)
        if (tkr__live_interfaces.items[i] == interface)
            ARRAY_REMOVE(&tkr__live_interfaces, i);
}

// ---- In the terms of the public API

tkr_type tkr__describe_type(const struct glsl_type *type) {
    static const tkr_scalar scalars[] = {
        [SCALAR_FLOAT] = TKR_SCALAR_FLOAT,
        [SCALAR_INT] = TKR_SCALAR_INT,
        [SCALAR_UINT] = TKR_SCALAR_UINT,
        [SCALAR_BOOL] = TKR_SCALAR_BOOL,
    };
    return (tkr_type){type->name,
                      scalars[type->scalar],
                      type->columns,
                      type->rows,
                      tkr__type_is_sampler(type) && !tkr__type_is_buffer(type),
                      type->is_image,
                      tkr__type_is_buffer(type)};
}

tkr_uniform_info tkr__describe_uniform(const struct uniform *uniform) {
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
