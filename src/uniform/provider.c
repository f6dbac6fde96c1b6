// Making providers, linking them into a tree, and gathering.
#include "uniform/provider.h"

#include "base/message.h"

stamp tkr__shared_values_changed_at;

void *tkr__provider_new(size_t size, const struct provider_class *class, const char *struct_name) {
    const symbol name = tkr__intern(struct_name);
    struct provider *provider = name ? tkr__resource_new(size, &class->resource) : NULL;
    if (!provider || !ARRAY_PUSH(&provider->names, name)) {
        tkr__free(provider);
        return NULL;
    }
    provider->class = class;
    return provider;
}

// ---- Children

size_t tkr__provider_index(const provider_list *list, const struct provider *provider) {
    size_t index = 0;
    while (index < list->count && list->items[index] != provider)
        index++;
    return index;
}

static bool link_child(struct provider *parent, struct provider *child) {
    if (child->resource.leaves_parents && !ARRAY_PUSH(&child->parents, parent))
        return false;
    tkr__retain(&child->resource);
    return true;
}

static void unlink_child(const struct provider *parent, struct provider *child) {
    const size_t index = tkr__provider_index(&child->parents, parent);
    if (index < child->parents.count)
        ARRAY_REMOVE(&child->parents, index);
    tkr__release(&child->resource);
}

bool tkr__provider_append(struct provider *parent, struct provider *child) {
    provider_list *children = &parent->children;
    if (!ARRAY_RESERVE(children, children->count + 1) || !link_child(parent, child))
        return false;
    children->items[children->count++] = child;
    return true;
}

bool tkr__provider_replace(struct provider *parent, struct provider *old, struct provider *added) {
    tkr__provider_note_restructuring(parent);
    if (!old)
        return tkr__provider_append(parent, added);
    const size_t index = tkr__provider_index(&parent->children, old);
    ASSERT(index < parent->children.count);
    if (!added)
        ARRAY_REMOVE(&parent->children, index);
    else if (link_child(parent, added))
        parent->children.items[index] = added;
    else
        return false;
    unlink_child(parent, old);
    return true;
}

void tkr__provider_retire(struct resource *resource) {
    struct provider *child = tkr__as_provider(resource);
    while (child->parents.count > 0) {
        struct provider *parent = child->parents.items[child->parents.count - 1];
        if (parent->class->lose_child)
            parent->class->lose_child(parent, child);
        tkr__provider_replace(parent, child, NULL);
    }
}

void tkr__provider_free(struct resource *resource) {
    struct provider *provider = tkr__as_provider(resource);
    ASSERT(provider->parents.count == 0);
    ARRAY_EACH (struct provider *, child, &provider->children)
        unlink_child(provider, *child);
    tkr__dependents_free(&provider->dependents);
    tkr__values_free(provider->values);
    tkr__release((struct resource *)provider->layout);
    ARRAY_FREE(&provider->children);
    ARRAY_FREE(&provider->parents);
    ARRAY_FREE(&provider->names);
    ARRAY_FREE(&provider->programs);
    tkr__free(provider);
}

struct provider *tkr__last_child(const struct provider *parent, tkr_provider_kind kind) {
    for (size_t i = parent->children.count; i-- > 0;)
        if (parent->children.items[i]->class->kind == kind)
            return parent->children.items[i];
    return NULL;
}

// ---- Gathering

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

// Every walk gathers first, so this one limit keeps them all from running for years.
static bool refuse_size(void) {
    tkr__error(TKR_CODE_LIMIT,
               "%s: the provider tree has more than %d providers, if a shared child counts once "
               "for each path to it; share children on fewer levels",
               tkr__call_name(), TREE_SIZE_LIMIT);
    return false;
}

static bool include_child(struct provider *provider, const struct provider *child) {
    provider->size += child->size;
    if (provider->size > TREE_SIZE_LIMIT)
        return refuse_size();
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
    const bool gathers_all = provider->class->gathers_all || provider->holds_scene;
    const interface_list *programs = gathers_all ? &tkr__live_interfaces : &provider->programs;
    struct layout *layout =
        tkr__layout_for(provider->class, &provider->names, programs, !gathers_all);
    if (!layout)
        return false;
    tkr__release((struct resource *)provider->layout);
    provider->layout = layout;
    const struct provider_ref ref = tkr__ref_of(provider);
    return !provider->values || provider->values->layout == layout || tkr__ref_adopt(&ref);
}

bool tkr__refuse_height(void) {
    tkr__error(TKR_CODE_LIMIT,
               "%s: the provider tree is more than %d levels deep; for a deep chain of transforms, "
               "use tkr_object_set_parent",
               tkr__call_name(), TREE_HEIGHT_LIMIT);
    return false;
}

bool tkr__gather_anew(struct provider *provider, unsigned depth) {
    if (tkr__has_gathered(provider))
        return true;
    if (depth >= TREE_HEIGHT_LIMIT)
        return tkr__refuse_height();

    provider->programs.count = 0;
    provider->height = 1;
    provider->size = 1;
    provider->draws = provider->class->draws;
    provider->holds_scene = provider->class->draws && provider->class->gathers_all;
    if (provider->interface && !include_program(&provider->programs, provider->interface))
        return false;
    if (provider->class->kind == TKR_PROVIDER_MESH && !include_overrides(provider))
        return false;
    ARRAY_EACH (struct provider *, child, &provider->children)
        if (!tkr__gather_anew(*child, depth + 1) || !include_child(provider, *child))
            return false;
    if (provider->height > TREE_HEIGHT_LIMIT)
        return tkr__refuse_height();
    if (!adopt_layout(provider))
        return false;
    provider->gathered_at = tkr__tick();
    return true;
}

bool tkr__ref_adopt(const struct provider_ref *ref) {
    if (!tkr__values_adopt(ref->values, ref->provider->layout))
        return false;
    if (ref->provider->class->values_moved)
        ref->provider->class->values_moved(ref);
    return true;
}
