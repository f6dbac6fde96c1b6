#include "components/binding.h"

#include "base/message.h"
#include "components/hooks.h"
#include "provider/member.h"
#include "world/group.h"

enum {
    SHORTCUT_COUNT = 8,
    SUSPECT_COUNT = 16,
    BLOCK_SIZE = 64, // components that are compared at once
    MOST_BOOLS = 64,
};

// Where the field can be copied just as it is, in values of one layout.
struct shortcut {
    struct layout *layout; // holds a reference
    const struct slot *slot;
};

struct binding {
    tkr_component_field field;
    size_t count; // of numbers
    symbol name;
    tkr_site site;
    struct shortcut shortcuts[SHORTCUT_COUNT];
    size_t next_shortcut;
};

static const struct {
    size_t size;
    enum input_format format;
    int scalar; // whose words it matches, or -1
} formats[] = {
    [TKR_FIELD_FLOAT_] = {sizeof(float), FORMAT_FLOAT, SCALAR_FLOAT},
    [TKR_FIELD_DOUBLE_] = {sizeof(double), FORMAT_DOUBLE, -1},
    [TKR_FIELD_INT_] = {sizeof(int32_t), FORMAT_INT, SCALAR_INT},
    [TKR_FIELD_UINT_] = {sizeof(uint32_t), FORMAT_UINT, SCALAR_UINT},
    [TKR_FIELD_BOOL_] = {sizeof(bool), FORMAT_UINT, -1},
};

static struct {
    bool has_bindings;
    uint64_t swept_frame;
    uint32_t suspects[SUSPECT_COUNT]; // the latest rows, in a ring
    size_t next_suspect;
    size_t unchecked; // past SUSPECT_COUNT, anything may have changed
} watch;

static void free_bindings(void) {
    for (size_t i = 0; i < TYPE_LIMIT; i++) {
        struct component_type *type = &tkr__component_types.items[i];
        ARRAY_EACH (struct binding, binding, &type->bindings)
            for (size_t j = 0; j < SHORTCUT_COUNT; j++)
                tkr__release((struct resource *)binding->shortcuts[j].layout);
        ARRAY_FREE(&type->bindings);
    }
    memset(&watch, 0, sizeof watch);
}

// ---- One value

static inline const struct slot *find_shortcut(const struct binding *binding,
                                               const struct layout *layout) {
    for (size_t i = 0; i < SHORTCUT_COUNT; i++)
        if (binding->shortcuts[i].layout == layout)
            return binding->shortcuts[i].slot;
    return NULL;
}

static void note_shortcut(struct binding *binding, struct layout *layout) {
    if (find_shortcut(binding, layout))
        return;
    const struct path path = tkr__path_parse(binding->name);
    const struct slot *slot = tkr__layout_find(layout, &path).slot;
    if (!slot || slot->rival || slot->is_array ||
        (int)slot->type->scalar != formats[binding->field.format].scalar)
        return;
    struct shortcut *oldest = &binding->shortcuts[binding->next_shortcut++ % SHORTCUT_COUNT];
    tkr__retain(&layout->resource);
    tkr__release((struct resource *)oldest->layout);
    *oldest = (struct shortcut){layout, slot};
}

// As tkr_set would, with its conversions and its messages.
static void set_slowly(struct binding *binding, uint32_t row, const void *field) {
    struct input input = {binding->count <= 4 ? INPUT_VECTOR : INPUT_FLAT,
                          formats[binding->field.format].format, binding->count, .floats = field};
    uint32_t bools[MOST_BOOLS];
    if (binding->field.format == TKR_FIELD_BOOL_) {
        for (size_t i = 0; i < binding->count; i++)
            bools[i] = ((const unsigned char *)field)[i] != 0;
        input.uints = bools;
    }
    const tkr_site site = tkr__call.site;
    tkr__call.site = binding->site;
    if (tkr__set(tkr__objects.seats[row].id, (tkr_member){.name = binding->name}, &input))
        note_shortcut(binding, tkr__objects.contents[row].values->layout);
    tkr__call.site = site;
}

static inline void set_field(struct binding *binding, uint32_t row, const unsigned char *field) {
    struct values *values = tkr__objects.contents[row].values;
    const struct slot *slot = values ? find_shortcut(binding, values->layout) : NULL;
    struct cell *cell = slot ? tkr__cell(values, slot, 0) : NULL;
    if (!cell || cell->count != binding->count) {
        set_slowly(binding, row, field);
        return;
    }
    if (binding->count == 3) // the most common, and worth a copy of known size
        memcpy(cell->words, field, 3 * sizeof(union word));
    else
        memcpy(cell->words, field, binding->field.size);
    const struct seat *seat = &tkr__objects.seats[row];
    tkr__group_mark_changed(seat->group, seat->place);
}

void tkr__bindings_give(struct entry_place entry, const struct column *column) {
    const struct component_type *type = column->type;
    const unsigned char *value = tkr__column_value(column, entry.place);
    const uint32_t row = tkr__id_index(entry.table->objects[entry.place].id);
    ARRAY_EACH (struct binding, binding, &type->bindings)
        set_field(binding, row, value + binding->field.offset);
    if (column->flushed)
        memcpy(column->flushed + entry.place * type->size, value, type->size);
}

void tkr__bindings_withdraw(uint32_t row, const struct component_type *type) {
    struct values *values = tkr__objects.contents[row].values;
    if (!values || type->bindings.count == 0)
        return;
    ARRAY_EACH (const struct binding, binding, &type->bindings) {
        const struct path path = tkr__path_parse(binding->name);
        tkr__values_unset(values, &path);
    }
    tkr__group_note_values(row);
}

// ---- Finding what changed

// Most fields are a few words long, and not worth a call of memcmp.
static inline bool differs(const unsigned char *a, const unsigned char *b, size_t size) {
    if (size % sizeof(uint32_t) != 0)
        return memcmp(a, b, size) != 0;
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t words[2];
        memcpy(&words[0], a + i, sizeof *words);
        memcpy(&words[1], b + i, sizeof *words);
        if (words[0] != words[1])
            return true;
    }
    return false;
}

// Objects' values are scattered over the heap, so they are all asked for before any is written.
static void flush_field(struct binding *binding, const tkr_object *objects, size_t count,
                        const unsigned char *values, const unsigned char *flushed, size_t stride) {
    const struct slot *likely = binding->shortcuts[0].slot;
    uint32_t changed[BLOCK_SIZE];
    size_t changed_count = 0;
    for (size_t i = 0, at = binding->field.offset; i < count; i++, at += stride) {
        if (!differs(values + at, flushed + at, binding->field.size))
            continue;
        changed[changed_count++] = (uint32_t)i;
        const struct values *own = tkr__objects.contents[tkr__id_index(objects[i].id)].values;
        if (own && likely) {
            __builtin_prefetch(own);
            __builtin_prefetch(own->words + likely->offset, 1);
        }
    }
    for (size_t i = 0; i < changed_count; i++)
        set_field(binding, tkr__id_index(objects[changed[i]].id),
                  values + changed[i] * stride + binding->field.offset);
}

static void flush_block(const struct component_table *table, const struct column *column,
                        size_t first, size_t count) {
    const size_t size = column->type->size;
    const unsigned char *values = column->values + first * size;
    unsigned char *flushed = column->flushed + first * size;
    if (memcmp(values, flushed, count * size) == 0)
        return;
    ARRAY_EACH (struct binding, binding, &column->type->bindings)
        flush_field(binding, table->objects + first, count, values, flushed, size);
    memcpy(flushed, values, count * size);
}

static void flush_entries(const struct component_table *table, size_t first, size_t end) {
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        for (size_t at = first; column->flushed && at < end; at += BLOCK_SIZE)
            flush_block(table, column, at, end - at < BLOCK_SIZE ? end - at : BLOCK_SIZE);
    }
}

void tkr__bindings_suspect(uint32_t row) {
    watch.suspects[watch.next_suspect++ % SUSPECT_COUNT] = row;
    watch.unchecked += watch.unchecked <= SUSPECT_COUNT;
}

void tkr__bindings_suspect_all(void) {
    watch.unchecked = SUSPECT_COUNT + 1;
}

void tkr__bindings_flush(void) {
    if (!watch.has_bindings)
        return;
    if (watch.unchecked > SUSPECT_COUNT || watch.swept_frame != tkr__state.frame) {
        ARRAY_EACH (struct component_table *, table, &tkr__store.tables)
            flush_entries(*table, 0, (*table)->count);
    } else {
        for (size_t i = 0; i < SUSPECT_COUNT && i < watch.next_suspect; i++) {
            const struct entry_place entry = tkr__store_place(watch.suspects[i]);
            if (entry.table)
                flush_entries(entry.table, entry.place, (size_t)entry.place + 1);
        }
    }
    watch.unchecked = 0;
    watch.swept_frame = tkr__state.frame;
}

// ---- Binding

static bool check_field(const struct component_type *type, tkr_component_field field) {
    return REQUIRE((size_t)field.format < COUNT_OF(formats) && field.offset < type->size &&
                       field.size >= formats[field.format].size &&
                       field.size <= type->size - field.offset,
                   "that is no field of \"%s\"", type->name) &&
           REQUIRE(field.format != TKR_FIELD_BOOL_ || field.size <= MOST_BOOLS * sizeof(bool),
                   "an array of more than %d bools cannot be bound; use int32_t", MOST_BOOLS);
}

static bool add_binding(struct component_type *type, struct binding binding) {
    AT_CLOSE(free_bindings);
    if (!tkr__store_watch(type) || !ARRAY_PUSH(&type->bindings, binding))
        return false;
    watch.has_bindings = true;
    ARRAY_EACH (struct component_table *, table, &tkr__store.tables) {
        const struct column *column = tkr__table_column(*table, type);
        for (uint32_t place = 0; column && place < (*table)->count; place++)
            tkr__bindings_give((struct entry_place){*table, place}, column);
    }
    return true;
}

bool tkr_component_bind_(tkr_site site, tkr_component_type *type, tkr_component_field field,
                         const char *name) {
    if (!ENTER(site) || !tkr__require_no_system() || !REQUIRE(name, "the name is NULL"))
        return false;
    struct component_type *known = tkr__component_type(site, __func__, type);
    const symbol member = known && check_field(known, field) ? tkr__intern(name) : NULL;
    if (!member)
        return false;
    ARRAY_EACH (const struct binding, binding, &known->bindings) {
        if (binding->name != member)
            continue;
        if (binding->field.offset == field.offset && binding->field.size == field.size)
            return true;
        tkr__error(TKR_CODE_BAD_COMPONENT, "%s: another field of \"%s\" was bound to \"%s\" at %s",
                   tkr__call_name(), known->name, name, binding->site ? binding->site : "tukor");
        return false;
    }
    const size_t count = field.size / formats[field.format].size;
    return add_binding(known, (struct binding){field, count, member, site});
}
