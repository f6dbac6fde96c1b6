// Providers for structs that the application names.
#include "base/message.h"
#include "world/holder.h"
#include "world/object.h"

#include <tukor/provider.h>

static bool is_valid(const char *name) {
    return REQUIRE(name, "the struct name is NULL") &&
           REQUIRE(tkr__is_struct_name(name),
                   "\"%s\" cannot be the name of a struct; write the uniform's name up to its "
                   "first dot, such as \"fog\" or \"lights[2]\"",
                   name);
}

tkr_provider tkr_provider_new_(tkr_site site, const char *struct_name) {
    static const struct resource_class class = {.kind = KIND_PROVIDER, .free = tkr__provider_free};
    static const struct role role = {.kind = TKR_PROVIDER_FREE, .gathers_all = true};
    if (!ENTER(site) || !is_valid(struct_name))
        return (tkr_provider){FAILED_ID};
    struct provider *provider = tkr__provider_new(sizeof *provider, &class, &role, struct_name);
    return (tkr_provider){tkr__publish((struct resource *)provider)};
}

static bool rename_object(const struct holder *object, symbol added) {
    name_list names = {0};
    bool ok = true;
    ARRAY_EACH (const symbol, name, &object->provider->names)
        ok = ok && ARRAY_PUSH(&names, *name);
    ok = ok && ARRAY_PUSH(&names, added) &&
         tkr__object_rebuild(object->row, &names, &object->provider->children);
    ARRAY_FREE(&names);
    return ok;
}

bool tkr_add_struct_name_(tkr_site site, tkr_id provider, const char *struct_name) {
    struct holder holder;
    if (!ENTER(site) || !tkr__holder_resolve(provider, &holder) || !is_valid(struct_name))
        return false;
    const symbol added = tkr__intern(struct_name);
    if (!added || !tkr__holder_gather(&holder))
        return false;
    if (tkr__layout_answers(holder.provider->layout, added))
        return true;
    tkr__holder_touch(&holder);
    if (holder.row != NO_ROW)
        return rename_object(&holder, added);
    tkr__tree_epoch++;
    return ARRAY_PUSH(&holder.provider->names, added);
}
