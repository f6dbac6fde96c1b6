#include "provider/member.h"

#include "base/message.h"
#include "uniform/diagnose.h"

struct named_member {
    struct resource resource;
    struct keyed keyed;
    struct path path;
};

static struct keyed *named_members;

static void free_named_member(struct resource *resource) {
    struct named_member *named = (struct named_member *)resource;
    tkr__keyed_remove(&named_members, &named->keyed);
    tkr__free(named);
}

static const struct resource_class named_member_class = {.kind = KIND_UNIFORM,
                                                         .free = free_named_member};

tkr_uniform tkr_uniform_named_(tkr_site site, const char *name) {
    const symbol text = ENTER(site) && REQUIRE(name, "the name is NULL") ? tkr__intern(name) : NULL;
    if (!text)
        return (tkr_uniform){FAILED_ID};
    tkr__key_start();
    tkr__key_add((uintptr_t)text);
    struct keyed *found = tkr__keyed_find(named_members);
    if (found)
        return (tkr_uniform){CONTAINER_OF(found, struct named_member, keyed)->resource.id};

    struct named_member *named = NEW(struct named_member);
    if (!named || !tkr__keyed_insert(&named_members, &named->keyed)) {
        tkr__free(named);
        return (tkr_uniform){FAILED_ID};
    }
    tkr__resource_init(&named->resource, &named_member_class);
    named->resource.shared = true;
    named->path = tkr__path_parse(text);
    return (tkr_uniform){tkr__publish(&named->resource)};
}

symbol tkr__uniform_name(tkr_id uniform) {
    const struct resource *named = tkr__peek(uniform);
    return named && named->class == &named_member_class
               ? ((const struct named_member *)named)->path.text
               : NULL;
}

bool tkr__path_of_member(tkr_member member, struct path *path) {
    if (member.name) {
        *path = tkr__path_parse(member.name);
        return true;
    }
    if (!REQUIRE(member.uniform, "the name is NULL, or an empty tkr_uniform"))
        return false;
    const struct named_member *named =
        (struct named_member *)tkr__resolve(member.uniform, KIND_UNIFORM);
    if (named)
        *path = named->path;
    return named != NULL;
}

bool tkr__access(tkr_id provider, tkr_member member, struct access *access) {
    if (!tkr__holder_resolve(provider, &access->holder) ||
        !tkr__path_of_member(member, &access->path) || !tkr__holder_gather(&access->holder))
        return false;
    access->place = tkr__layout_find(access->holder.provider->layout, &access->path);
    return true;
}

void tkr__access_report_unknown(const struct access *access) {
    const struct layout *layout = access->holder.provider->layout;
    const struct values *values = *access->holder.values;
    if (!layout->has_failed_program && !(values && values->allows_unknown))
        tkr__report_unknown(tkr__call.site, layout, &access->path);
}
