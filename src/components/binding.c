// Copying bound fields to their objects' values.
#include "components/binding.h"

#include "base/compiler.h"
#include "base/message.h"
#include "provider/fast_set.h"
#include "provider/parts.h"
#include "provider/provider.h"

enum {

    RECENT_COUNT = 16,
    BLOCK_SIZE = 64, // components that are compared at once
    MOST_BOOLS = 64,
};

struct field_binding {
    tkr_component_field field;
    size_t count;            // of numbers
    symbol name;             // of the member
    tkr_site site;           // of the call that bound it, for messages
    struct layout *layout;   // that it was last written to by the fast path; holds a reference
    const struct slot *slot; // in that layout
};

static const struct {
    size_t size;
    enum input_format format;
    enum scalar scalar;

} formats[] = {
    [TKR_FIELD_FLOAT_] = {sizeof(float), FORMAT_FLOAT, SCALAR_FLOAT},
    [TKR_FIELD_DOUBLE_] = {sizeof(double), FORMAT_DOUBLE, SCALAR_FLOAT},
    [TKR_FIELD_INT_] = {sizeof(int32_t), FORMAT_INT, SCALAR_INT},
    [TKR_FIELD_UINT_] = {sizeof(uint32_t), FORMAT_UINT, SCALAR_UINT},
    [TKR_FIELD_BOOL_] = {sizeof(bool), FORMAT_UINT, SCALAR_BOOL},
};

static struct {
    bool has_bindings;
    uint64_t swept_frame;
    uint32_t recent[RECENT_COUNT]; // the latest rows, in a ring
    size_t next_recent;
    size_t unchecked; // past RECENT_COUNT, anything may have changed
} watch;

static void free_bindings(void) {
    for (size_t i = 0; i < TYPE_LIMIT; i++) {
        struct component_type *type = &tkr__component_types.items[i];
        ARRAY_EACH (struct field_binding, binding, &type->bindings)
            tkr__release((struct resource *)binding->layout);
        ARRAY_FREE(&type->bindings);
    }
    memset(&watch, 0, sizeof watch);
}

// ---- One value

// As tkr_set would, with its conversions and its messages.
static void set_field(const struct field_binding *binding, uint32_t row, const void *field) {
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
    tkr__set(tkr__object_id(row), (tkr_member){.name = binding->name}, &input);
    tkr__call.site = site;
}

// False if the member cannot take the field's numbers just as they are.
static bool find_fast_slot(struct field_binding *binding, const struct values *values) {
    const enum scalar scalar = formats[binding->field.format].scalar;
    const struct slot *slot = formats[binding->field.format].size == sizeof(union word)
                                  ? tkr__fast_slot(values, binding->name, scalar, binding->count)
                                  : NULL;
    if (!slot)
        return false;
    tkr__retain(&values->layout->resource);
    tkr__release((struct resource *)binding->layout);
    binding->layout = values->layout;
    binding->slot = slot;
    return true;
}

// The fast path behind set_field.
static ALWAYS_INLINE void set_field_fast(struct field_binding *binding, uint32_t row,
                                         const void *field) {
    struct values *values = tkr__object_values(row);
    if (values && (values->layout == binding->layout || find_fast_slot(binding, values)) &&
        tkr__fast_may_write(values, binding->slot)) {
        tkr__cell_write(values, binding->slot, 0, field, binding->count);
        tkr__group_mark_changed(tkr__object_group(row), tkr__object_place(row));
    } else {
        set_field(binding, row, field);
    }
}

void tkr__bindings_give(struct store_place entry, const struct column *column) {
    const struct component_type *type = column->type;
    const unsigned char *value = tkr__column_value(column, entry.place);
    const uint32_t row = tkr__id_index(entry.table->objects[entry.place].id);
    ARRAY_EACH (struct field_binding, binding, &type->bindings)
        set_field_fast(binding, row, value + binding->field.offset);
    if (column->flushed)
        memcpy(column->flushed + entry.place * type->size, value, type->size);
}

void tkr__bindings_withdraw(uint32_t row, const struct component_type *type) {
    struct values *values = tkr__object_values(row);
    if (!values || type->bindings.count == 0)
        return;
    ARRAY_EACH (const struct field_binding, binding, &type->bindings) {
        const struct path path = tkr__path_parse(binding->name);
        if (tkr__is_in_model(row))
            tkr__model_unset(row, &path);
        else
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
static void flush_field(struct field_binding *binding, const tkr_object *objects, size_t count,
                        const unsigned char *values, const unsigned char *flushed, size_t stride) {

    uint32_t changed[BLOCK_SIZE];
    size_t changed_count = 0;
    for (size_t i = 0, at = binding->field.offset; i < count; i++, at += stride) {
        if (!differs(values + at, flushed + at, binding->field.size))
            continue;
        changed[changed_count++] = (uint32_t)i;
        const struct values *own = tkr__object_values(tkr__id_index(objects[i].id));
        if (own && binding->slot) {
            PREFETCH(own);
            PREFETCH_FOR_WRITE(own->words + binding->slot->offset);
        }
    }
    for (size_t i = 0; i < changed_count; i++)
        set_field_fast(binding, tkr__id_index(objects[changed[i]].id),
                       values + changed[i] * stride + binding->field.offset);
}

static void flush_block(const struct component_table *table, const struct column *column,
                        size_t first, size_t count) {
    const size_t size = column->type->size;
    const unsigned char *values = column->values + first * size;
    unsigned char *flushed = column->flushed + first * size;
    if (memcmp(values, flushed, count * size) == 0)
        return;
    ARRAY_EACH (struct field_binding, binding, &column->type->bindings)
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

void tkr__bindings_watch(uint32_t row) {
    watch.recent[watch.next_recent++ % RECENT_COUNT] = row;
    watch.unchecked += watch.unchecked <= RECENT_COUNT;
}

void tkr__bindings_watch_all(void) {
    watch.unchecked = RECENT_COUNT + 1;
}

void tkr__bindings_flush(void) {
    if (!watch.has_bindings)
        return;
    tkr__store_catch_up();
    if (watch.unchecked > RECENT_COUNT || watch.swept_frame != tkr__state.frame) {
        ARRAY_EACH (struct component_table *, table, &tkr__store.tables)
            flush_entries(*table, 0, (*table)->count);
    } else {
        for (size_t i = 0; i < RECENT_COUNT && i < watch.next_recent; i++) {
            const struct store_place entry = tkr__store_place(watch.recent[i]);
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

static bool add_binding(struct component_type *type, struct field_binding binding) {
    AT_CLOSE(free_bindings);
    tkr__store_catch_up();
    if (!tkr__store_watch(type) || !ARRAY_PUSH(&type->bindings, binding))
        return false;
    watch.has_bindings = true;
    ARRAY_EACH (struct component_table *, table, &tkr__store.tables) {
        const struct column *column = tkr__table_column(*table, type);
        for (uint32_t place = 0; column && place < (*table)->count; place++)
            tkr__bindings_give((struct store_place){*table, place}, column);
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
    ARRAY_EACH (const struct field_binding, binding, &known->bindings) {
        if (binding->name != member)
            continue;
        if (binding->field.offset == field.offset && binding->field.size == field.size)
            return true;
        tkr__error(TKR_CODE_BAD_COMPONENT, "%s: another field of \"%s\" was bound to \"%s\" at %s",
                   tkr__call_name(), known->name, name, binding->site ? binding->site : "tukor");
        return false;
    }
    const size_t count = field.size / formats[field.format].size;
    return add_binding(known, (struct field_binding){field, count, member, site});
}
