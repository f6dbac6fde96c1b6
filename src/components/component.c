// The public calls on one object's components.
#include "components/deferred.h"

#include "base/message.h"
#include "components/binding.h"
#include "components/run.h"
#include "components/store.h"
#include "components/threads.h"
#include "world/scene.h"
#include "world/table.h"

bool tkr__component_add(uint32_t row, struct component_type *type, const void *value) {
    if (!tkr__table_column(tkr__store_place(row).table, type) && !tkr__store_move(row, type))
        return false;
    const struct store_place entry = tkr__store_place(row);
    const struct column *column = tkr__table_column(entry.table, type);
    memmove(tkr__column_value(column, entry.place), value, type->size);
    tkr__bindings_give(entry, column);
    return true;
}

bool tkr__component_remove(uint32_t row, struct component_type *type) {
    if (!tkr__table_column(tkr__store_place(row).table, type) || !tkr__store_move(row, type))
        return false;
    tkr__bindings_withdraw(row, type);
    return true;
}

// ---- The public calls. A parallel system may make them, and there they skip ENTER.

// NO_ROW after a message.
static inline uint32_t enter_object(tkr_site site, const char *function, bool is_query,
                                    tkr_object object) {
    if (!tkr__state.is_parallel && !tkr__enter(site, function, is_query))
        return NO_ROW;
    tkr__store_catch_up();
    const uint32_t row = tkr__object_peek(object.id);
    if (row == NO_ROW) {
        tkr__lock_call(site, function);
        tkr__report_bad_object(object.id);
        tkr__unlock_call();
    }
    return row;
}

static bool require_arguments(tkr_site site, const char *function, bool are_there) {
    if (are_there)
        return true;
    tkr__lock_call(site, function);
    tkr__reject_argument("the type or the value is NULL");
    tkr__unlock_call();
    return false;
}

bool tkr_component_add_(tkr_site site, tkr_object object, tkr_component_type *type,
                        const void *value) {
    const uint32_t row = enter_object(site, __func__, false, object);
    if (row == NO_ROW || !require_arguments(site, __func__, type && value))
        return false;
    if (tkr__running_system)
        return tkr__defer((struct deferred_command){COMMAND_ADD, site, __func__, object.id, type},
                          value);
    struct component_type *known = tkr__component_type(site, __func__, type);
    return known && tkr__component_add(row, known, value);
}

bool tkr_component_remove_(tkr_site site, tkr_object object, tkr_component_type *type) {
    const uint32_t row = enter_object(site, __func__, false, object);
    if (row == NO_ROW)
        return false;
    if (tkr__running_system)
        return tkr__defer(
            (struct deferred_command){COMMAND_REMOVE, site, __func__, object.id, type}, NULL);
    struct component_type *known = tkr__component_type(site, __func__, type);
    return known && tkr__component_remove(row, known);
}

void *tkr_component_get_(tkr_site site, tkr_object object, tkr_component_type *type) {
    const uint32_t row = enter_object(site, __func__, true, object);
    const struct component_type *known =
        row == NO_ROW ? NULL : tkr__component_type(site, __func__, type);
    if (!known)
        return NULL;
    if (tkr__state.is_parallel && tkr__system_has_column(tkr__running_system, known)) {
        tkr_report_(site, TKR_ERROR, TKR_CODE_WRONG_STATE,
                    "tkr_component_get: other threads of this parallel system may be writing "
                    "\"%s\"; use tkr_chunk_column, or make the system serial",
                    known->name);
        return NULL;
    }
    const struct store_place entry = tkr__store_place(row);
    const struct column *column = tkr__table_column(entry.table, known);
    if (column && column->flushed && !tkr__state.is_parallel)
        tkr__bindings_watch(row);
    return column ? tkr__column_value(column, entry.place) : NULL;
}

bool tkr_component_has_(tkr_site site, tkr_object object, tkr_component_type *type) {
    const uint32_t row = enter_object(site, __func__, true, object);
    return row != NO_ROW && tkr__table_column(tkr__store_place(row).table,
                                              tkr__component_type(site, __func__, type));
}

size_t tkr_component_count_(tkr_site site, tkr_scene scene, tkr_component_type *type) {
    if (!ENTER_QUERY(site) || !tkr__scene_resolve(scene))
        return 0;
    const struct component_type *known = tkr__component_type(site, __func__, type);
    size_t count = 0;
    tkr__store_catch_up();
    ARRAY_EACH (struct component_table *, table, &tkr__store.tables)
        if ((*table)->scene == scene.id && tkr__table_column(*table, known))
            count += (*table)->count;
    return count;
}
