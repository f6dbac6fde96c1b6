#include "world/names.h"

#include "base/message.h"
#include "world/hierarchy.h"
#include "world/object.h"
#include "world/scene.h"

#include <tukor/query.h>

#include <utlist.h>

// One text, for as long as some object bears it.
struct name {
    struct bearer *bearers; // a utlist.h list, oldest first
    UT_hash_handle hh;
    char text[];
};

struct bearer {
    uint32_t row;
    struct name *name;
    struct bearer *prev, *next;
    UT_hash_handle hh;
};

static struct name *names;     // by text
static struct bearer *bearers; // by row

static struct name *find_name(const char *text) {
    struct name *name = NULL;
    HASH_FIND_STR(names, text, name);
    return name;
}

static struct bearer *find_bearer(uint32_t row) {
    struct bearer *bearer = NULL;
    if (tkr__objects.seats[row].flags & ROW_NAMED)
        HASH_FIND(hh, bearers, &row, sizeof row, bearer);
    return bearer;
}

static struct name *name_for(const char *text) {
    struct name *name = find_name(text);
    if (name)
        return name;
    const size_t length = strlen(text);
    name = tkr__allocate(1, sizeof *name + length + 1);
    if (!name)
        return NULL;
    memcpy(name->text, text, length + 1);
    HASH_ADD_KEYPTR(hh, names, name->text, length, name);
    if (HASH_WAS_ADDED(name))
        return name;
    tkr__free(name);
    return NULL;
}

static struct bearer *bearer_for(uint32_t row) {
    struct bearer *bearer = find_bearer(row);
    if (bearer)
        return bearer;
    bearer = NEW(struct bearer);
    if (!bearer)
        return NULL;
    bearer->row = row;
    HASH_ADD(hh, bearers, row, sizeof row, bearer);
    if (HASH_WAS_ADDED(bearer))
        return bearer;
    tkr__free(bearer);
    return NULL;
}

static void free_if_unused(struct name *name) {
    if (name->bearers || !names)
        return;
    HASH_DELETE(hh, names, name);
    tkr__free(name);
}

static void leave_name(struct bearer *bearer) {
    DL_DELETE(bearer->name->bearers, bearer);
    free_if_unused(bearer->name);
}

bool tkr__name_give(uint32_t row, const char *text) {
    struct name *name = name_for(text);
    if (!name)
        return false;
    struct bearer *bearer = bearer_for(row);
    if (!bearer) {
        free_if_unused(name);
        return false;
    }
    if (bearer->name == name)
        return true;
    if (bearer->name)
        leave_name(bearer);
    bearer->name = name;
    DL_APPEND(name->bearers, bearer);
    tkr__objects.seats[row].flags |= ROW_NAMED;
    return true;
}

void tkr__name_drop(uint32_t row) {
    struct bearer *bearer = find_bearer(row);
    if (!bearer)
        return;
    leave_name(bearer);
    HASH_DELETE(hh, bearers, bearer);
    tkr__free(bearer);
    tkr__objects.seats[row].flags &= ~(uint32_t)ROW_NAMED;
}

// ---- The public calls

bool tkr_object_set_name_(tkr_site site, tkr_object object, const char *name) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return false;
    if (name && *name)
        return tkr__name_give(row, name);
    tkr__name_drop(row);
    return true;
}

const char *tkr_object_get_name_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    const struct bearer *bearer = row == NO_ROW ? NULL : find_bearer(row);
    return bearer ? bearer->name->text : "";
}

tkr_object tkr_scene_find_(tkr_site site, tkr_scene scene, const char *name) {
    const struct scene *home = ENTER_QUERY(site) ? tkr__scene_resolve(scene) : NULL;
    if (!home || !REQUIRE(name, "the name is NULL"))
        return (tkr_object){FAILED_ID};
    const struct name *known = find_name(name);
    for (const struct bearer *bearer = known ? known->bearers : NULL; bearer; bearer = bearer->next)
        if (tkr__object_scene(bearer->row) == home)
            return (tkr_object){tkr__objects.seats[bearer->row].id};
    return (tkr_object){0};
}

tkr_object tkr_object_find_(tkr_site site, tkr_object root, const char *name) {
    const uint32_t top = ENTER_QUERY(site) ? tkr__object_resolve(root.id) : NO_ROW;
    if (top == NO_ROW || !REQUIRE(name, "the name is NULL"))
        return (tkr_object){FAILED_ID};
    const struct name *known = find_name(name);
    for (uint32_t row = top; known && row != NO_ROW; row = tkr__family_next(top, row)) {
        const struct bearer *bearer = find_bearer(row);
        if (bearer && bearer->name == known)
            return (tkr_object){tkr__objects.seats[row].id};
    }
    return (tkr_object){0};
}
