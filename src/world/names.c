// Naming objects, and finding them by name.
#include "world/object.h"

#include "base/message.h"
#include "world/pose.h"
#include "world/scene.h"

#include <tukor/query.h>

#include <utlist.h>

// One text, for as long as some object has it.
struct object_name {
    struct named_object *entries; // a utlist.h list, oldest first
    UT_hash_handle hh;
    char text[];
};

struct named_object {
    uint32_t row;
    struct object_name *name;
    struct named_object *prev, *next;
    UT_hash_handle hh;
};

static struct object_name *names;    // by text
static struct named_object *entries; // by row

static struct object_name *find_name(const char *text) {
    struct object_name *name = NULL;
    HASH_FIND_STR(names, text, name);
    return name;
}

static struct named_object *find_entry(uint32_t row) {
    struct named_object *entry = NULL;
    if (tkr__row_has(row, ROW_NAMED))
        HASH_FIND(hh, entries, &row, sizeof row, entry);
    return entry;
}

static struct object_name *name_for(const char *text) {
    struct object_name *name = find_name(text);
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

static struct named_object *entry_for(uint32_t row) {
    struct named_object *entry = find_entry(row);
    if (entry)
        return entry;
    entry = NEW(struct named_object);
    if (!entry)
        return NULL;
    entry->row = row;
    HASH_ADD(hh, entries, row, sizeof row, entry);
    if (HASH_WAS_ADDED(entry))
        return entry;
    tkr__free(entry);
    return NULL;
}

static void free_if_unused(struct object_name *name) {
    if (name->entries || !names)
        return;
    HASH_DELETE(hh, names, name);
    tkr__free(name);
}

static void leave_name(struct named_object *entry) {
    DL_DELETE(entry->name->entries, entry);
    free_if_unused(entry->name);
}

// False if memory ran out, and then the object keeps its old name.
static bool give_name(uint32_t row, const char *text) {
    struct object_name *name = name_for(text);
    if (!name)
        return false;
    struct named_object *entry = entry_for(row);
    if (!entry) {
        free_if_unused(name);
        return false;
    }
    if (entry->name == name)
        return true;
    if (entry->name)
        leave_name(entry);
    entry->name = name;
    DL_APPEND(name->entries, entry);
    tkr__row_set(row, ROW_NAMED, true);
    return true;
}

void tkr__name_drop(uint32_t row) {
    struct named_object *entry = find_entry(row);
    if (!entry)
        return;
    leave_name(entry);
    HASH_DELETE(hh, entries, entry);
    tkr__free(entry);
    tkr__row_set(row, ROW_NAMED, false);
}

// ---- The public calls

bool tkr_object_set_name_(tkr_site site, tkr_object object, const char *name) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return false;
    if (name && *name)
        return give_name(row, name);
    tkr__name_drop(row);
    return true;
}

const char *tkr_object_get_name_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    const struct named_object *entry = row == NO_ROW ? NULL : find_entry(row);
    return entry ? entry->name->text : "";
}

tkr_object tkr_scene_find_(tkr_site site, tkr_scene scene, const char *name) {
    const struct scene *home = ENTER_QUERY(site) ? tkr__scene_resolve(scene) : NULL;
    if (!home || !REQUIRE(name, "the name is NULL"))
        return (tkr_object){FAILED_ID};
    const struct object_name *known = find_name(name);
    for (const struct named_object *entry = known ? known->entries : NULL; entry;
         entry = entry->next)
        if (tkr__object_scene(entry->row) == home)
            return (tkr_object){tkr__hand_out(entry->row)};
    return (tkr_object){0};
}

tkr_object tkr_object_find_(tkr_site site, tkr_object root, const char *name) {
    const uint32_t top = ENTER_QUERY(site) ? tkr__object_resolve(root.id) : NO_ROW;
    if (top == NO_ROW || !REQUIRE(name, "the name is NULL"))
        return (tkr_object){FAILED_ID};
    const struct object_name *known = find_name(name);
    for (uint32_t row = top; known && row != NO_ROW; row = tkr__hierarchy_next(top, row)) {
        const struct named_object *entry = find_entry(row);
        if (entry && entry->name == known)
            return (tkr_object){tkr__hand_out(row)};
    }
    return (tkr_object){0};
}
