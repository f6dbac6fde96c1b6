// Growing the object table, and handing out its rows.
#include "world/table.h"

#include "base/memory.h"
#include "base/message.h"
#include "math/transform.h"

enum {
    FIRST_CAPACITY = 64
};

struct object_table tkr__objects = {.first_free = NO_ROW};

static void free_table(void) {
    tkr__free(tkr__objects.records);
    tkr__free(tkr__objects.transforms);
    tkr__free(tkr__objects.contents);
    tkr__free(tkr__objects.hierarchy);
    tkr__free(tkr__objects.details);
    tkr__free(tkr__objects.moved.rows);
    tkr__free(tkr__objects.departed.rows);
    tkr__free(tkr__objects.displaced.rows);
    tkr__objects = (struct object_table){.first_free = NO_ROW};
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
    RESIZE(table->records, capacity, &ok);
    RESIZE(table->transforms, capacity, &ok);
    RESIZE(table->contents, capacity, &ok);
    RESIZE(table->hierarchy, capacity, &ok);
    RESIZE(table->details, capacity, &ok);
    RESIZE(table->moved.rows, capacity, &ok);
    RESIZE(table->departed.rows, capacity, &ok);
    RESIZE(table->displaced.rows, capacity, &ok);
    if (ok)
        table->capacity = capacity;
    return ok;
}

static uint32_t find_free_row(void) {
    struct object_table *table = &tkr__objects;
    if (table->first_free != NO_ROW) {
        const uint32_t row = table->first_free;
        table->first_free = table->records[row].place;
        return row;
    }
    if (table->count == table->capacity && !grow())
        return NO_ROW;
    table->records[table->count].flags = 0;
    table->settable_count++;
    return (uint32_t)table->count++;
}

uint32_t tkr__row_take(void) {
    const uint32_t row = find_free_row();
    if (row == NO_ROW)
        return NO_ROW;
    struct object_table *table = &tkr__objects;
    table->records[row].id = tkr__id_new(KIND_OBJECT, row);
    table->records[row].group = NULL;
    table->transforms[row] = IDENTITY_TRANSFORM;
    table->contents[row] = (struct object_contents){0};
    table->hierarchy[row] = (struct hierarchy_node){NO_ROW, NO_ROW, row, row, NO_ROW, NO_ROW};
    table->details[row] = (struct object_details){0};
    tkr__row_mark_moved(row);
    return row;
}

void tkr__row_give_back(uint32_t row) {
    struct object_record *record = &tkr__objects.records[row];
    ASSERT(!record->group);
    tkr__row_mark_departed(row);
    // The row may still be on the lists, and must not be added to them twice.
    *record = (struct object_record){tkr__id_with_kind(record->id, KIND_NONE), NULL,
                                     tkr__objects.first_free,
                                     record->flags & (ROW_MOVED | ROW_DEPARTED | ROW_DISPLACED)};
    tkr__objects.contents[row] = (struct object_contents){0};
    tkr__objects.details[row] = (struct object_details){.destroyed_at = tkr__call.site};
    tkr__objects.first_free = row;
}

void tkr__objects_lock(bool is_locked) {
    tkr__objects.settable_count = is_locked ? 0 : tkr__objects.count;
}

void tkr__row_mark_departed(uint32_t row) {
    tkr__row_mark_displaced(row);
    if (!tkr__row_has(row, ROW_WATCHED) || tkr__row_has(row, ROW_DEPARTED))
        return;
    tkr__row_set(row, ROW_DEPARTED, true);
    tkr__objects.departed.rows[tkr__objects.departed.count++] = row;
}

static void follow_list(struct row_list *list, enum row_flag flag, bool (*follow)(uint32_t row)) {
    size_t left = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (follow(list->rows[i]))
            tkr__row_set(list->rows[i], flag, false);
        else
            list->rows[left++] = list->rows[i];
    }
    list->count = left;
}

void tkr__follow_departed(bool (*follow)(uint32_t row)) {
    follow_list(&tkr__objects.departed, ROW_DEPARTED, follow);
}

void tkr__follow_displaced(bool (*follow)(uint32_t row)) {
    follow_list(&tkr__objects.displaced, ROW_DISPLACED, follow);
}

void tkr__report_bad_object(tkr_id id) {
    const uint32_t row = tkr__object_peek(tkr__id_with_kind(id, KIND_NONE));
    tkr__report_bad_id(id, KIND_OBJECT,
                       row == NO_ROW ? NULL : tkr__objects.details[row].destroyed_at);
}
