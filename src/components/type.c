// Registering component types by name.
#include "components/type.h"

#include "base/message.h"
#include "components/threads.h"

struct component_types tkr__component_types = {.first_serial = 1};

static void forget_types(void) {
    tkr__component_types.first_serial += tkr__component_types.count;
    tkr__component_types.count = 0;
}

static struct component_type *find(const char *name) {
    for (size_t i = 0; i < tkr__component_types.count; i++)
        if (strcmp(tkr__component_types.items[i].name, name) == 0)
            return &tkr__component_types.items[i];
    return NULL;
}

static struct component_type *register_type(const tkr_component_type *description) {
    struct component_types *types = &tkr__component_types;
    if (types->count == TYPE_LIMIT) {
        tkr__error(TKR_CODE_LIMIT, "%s: \"%s\" is one component type too many; there can be %d",
                   tkr__call_name(), description->name, TYPE_LIMIT);
        return NULL;
    }
    const symbol name = tkr__intern(description->name);
    if (!name)
        return NULL;
    AT_CLOSE(forget_types);
    types->items[types->count] = (struct component_type){
        name, description->size, description->alignment, (uint8_t)types->count};
    return &types->items[types->count++];
}

bool tkr__is_type_description(const tkr_component_type *description) {
    return description && description->name && description->size > 0 &&
           description->alignment > 0 && description->size % description->alignment == 0;
}

static bool agrees(const struct component_type *type, const tkr_component_type *description) {
    return type->size == description->size && type->alignment == description->alignment;
}

static void report_fault(const struct component_type *type, const tkr_component_type *description) {
    if (type)
        tkr__error(TKR_CODE_BAD_COMPONENT,
                   "%s: two component types are called \"%s\", one of %zu bytes aligned to %zu and "
                   "one of %zu aligned to %zu; rename one of them",
                   tkr__call_name(), type->name, type->size, type->alignment, description->size,
                   description->alignment);
    else
        tkr__reject_argument("the type does not come from TKR_COMPONENT");
}

struct component_type *tkr__component_type_search(tkr_site site, const char *function,
                                                  tkr_component_type *description) {
    const bool is_usable = tkr__is_type_description(description);
    struct component_type *type = is_usable ? find(description->name) : NULL;
    if (!is_usable || (type && !agrees(type, description))) {
        tkr__lock_call(site, function);
        report_fault(type, description);
        tkr__unlock_call();
        return NULL;
    }
    if (tkr__state.is_parallel)
        return type;
    if (!type)
        type = register_type(description);
    if (type)
        description->serial = tkr__component_types.first_serial + type->number;
    return type;
}
