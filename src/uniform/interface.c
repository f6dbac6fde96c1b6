#include "uniform/interface.h"

#include "base/state.h"
#include "uniform/plan.h"

interface_list tkr__live_interfaces;
uint64_t tkr__tree_epoch = 1;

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
    struct interface *interface = interned ? NEW(struct interface) : NULL;
    if (!interface)
        return NULL;
    tkr__resource_init(&interface->resource, &class);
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

bool tkr__interface_enlist(struct interface *interface) {
    AT_CLOSE(free_list);
    tkr__tree_epoch++;
    return ARRAY_PUSH(&tkr__live_interfaces, interface);
}

void tkr__interface_delist(const struct interface *interface) {
    tkr__tree_epoch++;
    for (size_t i = 0; i < tkr__live_interfaces.count; i++)
        if (tkr__live_interfaces.items[i] == interface)
            ARRAY_REMOVE(&tkr__live_interfaces, i);
}
