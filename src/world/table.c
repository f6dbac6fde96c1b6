#include "world/table.h"

#include "base/memory.h"
#include "base/message.h"

enum {
    FIRST_CAPACITY = 64
};

struct object_table tkr__objects;

static uint32_t first_free = NO_ROW;

static void free_table(void) {
    tkr__free(tkr__objects.seats);
    tkr__free(tkr__objects.transforms);
    tkr__free(tkr__objects.contents);
    tkr__free(tkr__objects.families);
    tkr__free(tkr__objects.details);
    tkr__free(tkr__objects.moved);
    tkr__objects = (struct object_table){0};
    first_free = NO_ROW;
}

static bool grow(void) {
    struct object_table *table = &tkr__objects;
    if (table->capacity == ID_INDEX_LIMIT) {
        tkr__error(TKR_CODE_LIMIT,
                   "%s: there are %d objects already; destroy those no longer needed",
                   tkr__call_name(), ID_INDEX_LIMIT);
        return false;
    }
    AT_CLOSE(free_table);
    const size_t capacity = table->capacity ? table->capacity * 2 : FIRST_CAPACITY;
    bool ok = true;
    RESIZE(table->seats, capacity, &ok);
    RESIZE(table->transforms, capacity, &ok);
    RESIZE(table->contents, capacity, &ok);
    RESIZE(table->families, capacity, &ok);
    RESIZE(table->details, capacity, &ok);
    RESIZE(table->moved, capacity, &ok);
    if (ok)
        table->capacity = capacity;
    return ok;
}

static uint32_t find_free_row(void) {
    struct object_table *table = &tkr__objects;
    if (first_free != NO_ROW) {
        const uint32_t row = first_free;
        first_free = table->seats[row].place;
        return row;
    }
    if (table->count == table->capacity && !grow())
        return NO_ROW;
    table->seats[table->count].flags = 0;
    table->settable_count++;
    return (uint32_t)table->count++;
}

uint32_t tkr__row_take(void) {
    const uint32_t row = find_free_row();
    if (row == NO_ROW)
        return NO_ROW;
    struct object_table *table = &tkr__objects;
    table->seats[row].id = tkr__id_new(KIND_OBJECT, row);
    table->seats[row].group = NULL;
    table->transforms[row] = (tkr_transform){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}};
    table->contents[row] = (struct contents){0};
    table->families[row] = (struct family){NO_ROW, NO_ROW, row, row};
    table->details[row] = (struct details){0};
    tkr__row_mark_moved(row);
    return row;
}

void tkr__row_give_back(uint32_t row) {
    struct seat *seat = &tkr__objects.seats[row];
    // The row may still be on the `moved` list, where it must not get twice.
    *seat = (struct seat){tkr__id_with_kind(seat->id, KIND_NONE), NULL, first_free,
                          seat->flags & ROW_MOVED};
    tkr__objects.contents[row] = (struct contents){0};
    tkr__objects.details[row] = (struct details){.destroyed_at = tkr__call.site};
    first_free = row;
}

void tkr__report_bad_object(tkr_id id) {
    const uint32_t row = tkr__object_peek(tkr__id_with_kind(id, KIND_NONE));
    tkr__report_bad_id(id, KIND_OBJECT,
                       row == NO_ROW ? NULL : tkr__objects.details[row].destroyed_at);
}
