// Members as the public setters and getters name them: by text, or by a tkr_uniform.
#include "provider/parts.h"
#include "provider/provider.h"

#include "base/message.h"
#include "uniform/diagnose.h"

static struct keyed *named_members;

static void free_named_member(struct resource *resource) {
    tkr__keyed_remove(&named_members, &((struct named_member *)resource)->keyed);
    tkr__free(resource);
}

tkr_uniform tkr_uniform_named_(tkr_site site, const char *name) {
    static const struct resource_class class = {KIND_UNIFORM, free_named_member};
    const symbol text = ENTER(site) && REQUIRE(name, "the name is NULL") ? tkr__intern(name) : NULL;
    if (!text)
        return (tkr_uniform){FAILED_ID};
    tkr__key_start();
    tkr__key_add((uintptr_t)text);
    struct keyed *found = tkr__keyed_find(named_members);
    if (found)
        return (tkr_uniform){CONTAINER_OF(found, struct named_member, keyed)->resource.id};

    struct named_member *named = tkr__resource_new(sizeof *named, &class);
    if (!named || !tkr__keyed_insert(&named_members, &named->keyed)) {
        tkr__free(named);
        return (tkr_uniform){FAILED_ID};
    }
    named->resource.shared = true;
    named->name = text;
    return (tkr_uniform){tkr__publish(&named->resource)};
}

symbol tkr__uniform_name(tkr_id uniform) {
    if (!REQUIRE(uniform, "the name is NULL, or an empty tkr_uniform"))
        return NULL;
    const struct named_member *named = (struct named_member *)tkr__resolve(uniform, KIND_UNIFORM);
    return named ? named->name : NULL;
}

bool tkr__access(tkr_id provider, tkr_member member, struct member_access *access) {
    const char *name = tkr__ref_resolve(provider, &access->ref) ? tkr__member_name(member) : NULL;
    if (!name || !tkr__ref_gather(&access->ref))
        return false;
    access->path = tkr__path_parse(name);
    access->element = tkr__layout_find(access->ref.provider->layout, &access->path);
    if (!access->element.slot && tkr__is_in_model(tkr__ref_row(&access->ref)))
        tkr__model_redirect(access);
    return true;
}

void tkr__access_report_unknown(const struct member_access *access) {
    const struct layout *layout = access->ref.provider->layout;
    const struct values *values = *access->ref.values;
    if (!layout->has_failed_program && !(values && values->allows_unknown))
        tkr__report_unknown(tkr__call.site, layout, &access->path);
}
