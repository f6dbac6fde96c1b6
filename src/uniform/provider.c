#include "uniform/provider.h"

#include "base/message.h"

struct provider *tkr__provider_new(size_t size, const struct resource_class *class,
                                   const struct role *role, const char *struct_name) {
    struct provider *provider = tkr__allocate(1, size);
    if (!provider)
        return NULL;
    tkr__resource_init(&provider->resource, class);
    provider->role = role;
    const symbol name = tkr__intern(struct_name);
    if (name && ARRAY_PUSH(&provider->names, name))
        return provider;
    tkr__free(provider);
    return NULL;
}

void tkr__provider_free(struct resource *resource) {
    struct provider *provider = tkr__as_provider(resource);
    ARRAY_EACH (struct provider *, child, &provider->children)
        tkr__release(&(*child)->resource);
    tkr__values_free(provider->values);
    if (provider->layout)
        tkr__release(&provider->layout->resource);
    ARRAY_FREE(&provider->children);
    ARRAY_FREE(&provider->names);
    ARRAY_FREE(&provider->programs);
    tkr__free(provider);
}

bool tkr__provider_append(struct provider *parent, struct provider *child) {
    if (!ARRAY_PUSH(&parent->children, child))
        return false;
    tkr__retain(&child->resource);
    return true;
}

struct provider *tkr__last_child(const struct provider *parent, tkr_provider_kind kind) {
    for (size_t i = parent->children.count; i-- > 0;)
        if (parent->children.items[i]->role->kind == kind)
            return parent->children.items[i];
    return NULL;
}

// Keeps the list oldest first and free of repeats, so that equal sets find one layout.
static bool include_program(interface_list *list, struct interface *program) {
    size_t place = list->count;
    while (place > 0 && list->items[place - 1]->serial > program->serial)
        place--;
    if (place > 0 && list->items[place - 1] == program)
        return true;
    if (!ARRAY_PUSH(list, program))
        return false;
    memmove(&list->items[place + 1], &list->items[place],
            (list->count - 1 - place) * sizeof *list->items);
    list->items[place] = program;
    return true;
}

static bool include_child(struct provider *provider, const struct provider *child) {
    provider->draws |= child->draws;
    provider->holds_scene |= child->holds_scene;
    if (child->height >= provider->height)
        provider->height = child->height + 1;
    ARRAY_EACH (struct interface *, program, &child->programs)
        if (!include_program(&provider->programs, *program))
            return false;
    return true;
}

// Any mesh may come to be drawn with an override's program in place of its own.
static bool include_overrides(struct provider *provider) {
    ARRAY_EACH (struct interface *, program, &tkr__live_interfaces)
        if ((*program)->is_override && !include_program(&provider->programs, *program))
            return false;
    return true;
}

static bool adopt_layout(struct provider *provider) {
    const bool gathers_all = provider->role->gathers_all || provider->holds_scene;
    const interface_list *programs = gathers_all ? &tkr__live_interfaces : &provider->programs;
    struct layout *layout =
        tkr__layout_for(provider->role, &provider->names, programs, !gathers_all);
    if (!layout)
        return false;
    if (provider->layout)
        tkr__release(&provider->layout->resource);
    provider->layout = layout;
    return !provider->values || tkr__values_adopt(&provider->values, layout);
}

bool tkr__refuse_height(void) {
    tkr__error(TKR_CODE_LIMIT,
               "%s: the provider tree is more than %d levels deep; for a deep chain of transforms, "
               "use tkr_object_set_parent",
               tkr__call_name(), TREE_HEIGHT_LIMIT);
    return false;
}

static bool gather(struct provider *provider, unsigned depth) {
    if (provider->epoch == tkr__tree_epoch)
        return true;
    if (depth >= TREE_HEIGHT_LIMIT)
        return tkr__refuse_height();

    provider->programs.count = 0;
    provider->height = 1;
    provider->draws = provider->role->draws;
    provider->holds_scene = provider->role->kind == TKR_PROVIDER_SCENE;
    if (provider->interface && !include_program(&provider->programs, provider->interface))
        return false;
    if (provider->role->kind == TKR_PROVIDER_MESH && !include_overrides(provider))
        return false;
    ARRAY_EACH (struct provider *, child, &provider->children)
        if (!gather(*child, depth + 1) || !include_child(provider, *child))
            return false;
    if (provider->height > TREE_HEIGHT_LIMIT)
        return tkr__refuse_height();
    if (!adopt_layout(provider))
        return false;
    provider->epoch = tkr__tree_epoch;
    return true;
}

bool tkr__gather_anew(struct provider *provider) {
    return gather(provider, 0);
}
