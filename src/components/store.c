// The tables of components, and moving objects between them.
#include "components/store.h"

#include "base/state.h"
#include "world/object.h"
#include "world/scene.h"

enum {
    FIRST_CAPACITY = 8,
    CACHE_LINE = 64,
};

struct component_store tkr__store;

static struct keyed *tables_by_key;

// ---- Tables

static void free_table(struct component_table *table) {
    tkr__keyed_remove(&tables_by_key, &table->keyed);
    tkr__free(table->objects);
    tkr__free(table);
}

static void free_store(void) {
    ARRAY_EACH (struct component_table *, table, &tkr__store.tables)
        free_table(*table);
    ARRAY_FREE(&tkr__store.tables);
    ARRAY_FREE(&tkr__store.places);
}

static void free_tables_of_destroyed_scenes(void) {
    size_t count = 0;
    ARRAY_EACH (struct component_table *, table, &tkr__store.tables) {
        if ((*table)->count == 0 && !tkr__peek((*table)->scene))
            free_table(*table);
        else
            tkr__store.tables.items[count++] = *table;
    }
    tkr__store.tables.count = count;
}

struct type_set {
    size_t count;
    struct component_type *types[TYPE_LIMIT]; // by rising number
};

static void list_types(struct type_set *set, struct component_table *table,
                       struct component_type *toggled) {
    struct component_type *added = tkr__table_column(table, toggled) ? NULL : toggled;
    set->count = 0;
    for (size_t i = 0; table && i < table->column_count; i++) {
        struct component_type *type = table->columns[i].type;
        if (added && added->number < type->number) {
            set->types[set->count++] = added;
            added = NULL;
        }
        if (type != toggled)
            set->types[set->count++] = type;
    }
    if (added)
        set->types[set->count++] = added;
}

static struct component_table *table_for(const struct scene *scene, const struct type_set *set) {
    tkr__key_start();
    tkr__key_add((uintptr_t)tkr__id_serial(scene->provider.resource.id));
    for (size_t i = 0; i < set->count; i++)
        tkr__key_add(set->types[i]->number);
    struct keyed *found = tkr__keyed_find(tables_by_key);
    if (found)
        return CONTAINER_OF(found, struct component_table, keyed);

    free_tables_of_destroyed_scenes();
    struct component_table *table =
        tkr__allocate(1, sizeof *table + set->count * sizeof *table->columns);
    if (!table)
        return NULL;
    if (!tkr__keyed_insert(&tables_by_key, &table->keyed) ||
        !ARRAY_PUSH(&tkr__store.tables, table)) {
        free_table(table);
        return NULL;
    }
    table->scene = scene->provider.resource.id;
    for (; table->column_count < set->count; table->column_count++) {
        struct component_type *type = set->types[table->column_count];
        table->columns[table->column_count].type = type;
        table->column_of[type->number] = (uint8_t)(table->column_count + 1);
    }
    return table;
}

// ---- Room

// malloc's alignment is too small for some of cglm's types.
static size_t alignment_of(const struct component_type *type) {
    return type->alignment > CACHE_LINE ? type->alignment : CACHE_LINE;
}

// Puts a copy of an array at the next aligned address from `*free_space` on.
static unsigned char *carve(unsigned char **free_space, const struct component_type *type,
                            const unsigned char *old, size_t count, size_t capacity) {
    const size_t alignment = alignment_of(type);
    unsigned char *start = *free_space + (alignment - (uintptr_t)*free_space % alignment);
    if (count > 0)
        memcpy(start, old, count * type->size);
    *free_space = start + capacity * type->size;
    return start;
}

static bool resize(struct component_table *table, size_t capacity) {
    uint64_t size = capacity * sizeof *table->objects;
    for (size_t i = 0; i < table->column_count; i++) {
        const struct component_type *type = table->columns[i].type;
        size += ((uint64_t)capacity * type->size + alignment_of(type)) * (type->is_watched ? 2 : 1);
    }
    tkr_object *objects = tkr__reallocate(NULL, size < SIZE_MAX ? (size_t)size : SIZE_MAX, 1);
    if (!objects)
        return false;
    if (table->count > 0)
        memcpy(objects, table->objects, table->count * sizeof *objects);
    unsigned char *free_space = (unsigned char *)(objects + capacity);
    for (size_t i = 0; i < table->column_count; i++) {
        struct column *column = &table->columns[i];
        column->values = carve(&free_space, column->type, column->values, table->count, capacity);
        if (column->type->is_watched)
            column->flushed =
                carve(&free_space, column->type, column->flushed ? column->flushed : column->values,
                      table->count, capacity);
    }
    tkr__free(table->objects);
    table->objects = objects;
    table->capacity = capacity;
    return true;
}

static bool make_room(struct component_table *table) {
    return table->count < table->capacity ||
           resize(table, table->capacity + table->capacity / 2 + FIRST_CAPACITY);
}

static bool reach_row(uint32_t row) {
    AT_CLOSE(free_store);
    if (!ARRAY_RESERVE(&tkr__store.places, (size_t)row + 1))
        return false;
    while (tkr__store.places.count <= row)
        tkr__store.places.items[tkr__store.places.count++] = (struct store_place){0};
    return true;
}

bool tkr__store_watch(struct component_type *type) {
    type->is_watched = true;
    ARRAY_EACH (struct component_table *, table, &tkr__store.tables) {
        const struct column *column = tkr__table_column(*table, type);
        if (column && !column->flushed && !resize(*table, (*table)->capacity))
            return false;
    }
    return true;
}

// ---- Moving

// Copies the types that both tables have.
static void copy_entry(struct store_place to, struct store_place from) {
    for (size_t i = 0; i < to.table->column_count; i++) {
        const struct column *target = &to.table->columns[i];
        const struct column *source = tkr__table_column(from.table, target->type);
        const size_t size = target->type->size;
        if (source)
            memcpy(target->values + to.place * size, source->values + from.place * size, size);
        if (source && source->flushed && target->flushed)
            memcpy(target->flushed + to.place * size, source->flushed + from.place * size, size);
    }
}

// The last entry fills the gap.
static void drop(uint32_t row) {
    const struct store_place gap = tkr__store_place(row);
    if (!gap.table)
        return;
    tkr__store.places.items[row].table = NULL;
    const struct store_place last = {gap.table, (uint32_t)--gap.table->count};
    if (last.place == gap.place)
        return;
    copy_entry(gap, last);
    const tkr_object moved = gap.table->objects[last.place];
    gap.table->objects[gap.place] = moved;
    tkr__store.places.items[tkr__id_index(moved.id)].place = gap.place;
}

bool tkr__store_move(uint32_t row, struct component_type *toggled) {
    const struct store_place from = tkr__store_place(row);
    struct type_set set;
    list_types(&set, from.table, toggled);
    if (set.count == 0) {
        drop(row);
        return true;
    }
    struct component_table *table = reach_row(row) ? table_for(tkr__object_scene(row), &set) : NULL;
    if (!table || table == from.table)
        return table != NULL;
    if (!make_room(table))
        return false;
    const struct store_place to = {table, (uint32_t)table->count++};
    ASSERT(table->count <= table->capacity);
    table->objects[to.place].id = tkr__object_id(row);
    copy_entry(to, from);
    drop(row);
    tkr__store.places.items[row] = to;
    tkr__row_set(row, ROW_WATCHED, true);
    return true;
}

// The row may belong to a new object by now.
static bool follow(uint32_t row) {
    const struct store_place entry = tkr__store_place(row);
    if (entry.table && entry.table->objects[entry.place].id == tkr__object_id(row))
        return tkr__store_move(row, NULL);
    drop(row);
    return true;
}

void tkr__store_follow_departed(void) {
    tkr__follow_departed(follow);
}
