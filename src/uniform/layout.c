#include "uniform/layout.h"

#include "uniform/diagnose.h"
#include "uniform/plan.h"
#include "uniform/values.h"

static struct keyed *layouts;

static void free_layout(struct resource *resource) {
    struct layout *layout = CONTAINER_OF(resource, struct layout, resource);
    tkr__forget_plans_with(resource);
    tkr__keyed_remove(&layouts, &layout->keyed);
    HASH_CLEAR(hh, layout->by_member);
    ARRAY_EACH (struct interface *, program, &layout->programs)
        tkr__release(&(*program)->resource);
    ARRAY_FREE(&layout->programs);
    ARRAY_FREE(&layout->names);
    ARRAY_FREE(&layout->slots);
    tkr__free(layout);
}

bool tkr__layout_answers(const struct layout *layout, symbol struct_name) {
    ARRAY_EACH (const symbol, name, &layout->names)
        if (*name == struct_name)
            return true;
    return false;
}

int tkr__role_builtin(const struct role *role, const char *member) {
    for (size_t i = 0; i < role->builtin_count; i++)
        if (strcmp(role->builtins[i].member, member) == 0)
            return (int)i;
    return NO_BUILTIN;
}

bool tkr__builtin_serves(const struct builtin *builtin, const struct uniform *uniform) {
    return !uniform->is_array && tkr__types_agree(tkr__type_by_name(builtin->type), uniform->type);
}

// ---- Gathering

static uint32_t greater(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static void widen(struct slot *slot, const struct uniform *uniform,
                  const struct interface *program) {
    if (!slot->type || uniform->type->rows > slot->type->rows) {
        slot->type = uniform->type;
        slot->uniform = uniform;
        slot->program = program;
    }
    slot->active_length = greater(slot->active_length, uniform->length);
    slot->length =
        greater(greater(slot->length, 1), greater(uniform->length, uniform->declared_length));
    slot->is_array |= uniform->is_array;
    slot->may_be_longer |= uniform->is_array && uniform->declared_length == 0;
}

// There is room for every slot already, so that the hash table's pointers hold.
static bool gather_uniform(struct layout *layout, const struct uniform *uniform,
                           const struct interface *program) {
    struct slot *last = NULL;
    struct slot *slot = NULL;
    HASH_FIND_STR(layout->by_member, uniform->member, slot);
    for (; slot && !tkr__types_agree(slot->type, uniform->type); slot = slot->rival)
        last = slot;
    if (slot) {
        widen(slot, uniform, program);
        return true;
    }
    if (last && uniform->length == 0)
        return true; // a uniform that is never committed conflicts with nothing

    slot = &layout->slots.items[layout->slots.count++];
    *slot = (struct slot){0};
    widen(slot, uniform, program);
    if (last) {
        last->rival = slot;
        return true;
    }
    HASH_ADD_KEYPTR(hh, layout->by_member, uniform->member, strlen(uniform->member), slot);
    return HASH_WAS_ADDED(slot);
}

static bool gather_uniforms(struct layout *layout, bool active) {
    ARRAY_EACH (struct interface *, program, &layout->programs) {
        ARRAY_EACH (const struct uniform, uniform, &(*program)->uniforms) {
            const bool belongs = tkr__layout_answers(layout, uniform->struct_name);
            if (belongs && (uniform->length > 0) == active &&
                !gather_uniform(layout, uniform, *program))
                return false;
        }
    }
    return true;
}

static size_t count_declarations(const struct layout *layout) {
    size_t count = 0;
    ARRAY_EACH (struct interface *, program, &layout->programs)
        ARRAY_EACH (const struct uniform, uniform, &(*program)->uniforms)
            count += tkr__layout_answers(layout, uniform->struct_name);
    return count;
}

static void place_slot(struct layout *layout, struct slot *slot) {
    // A float vector has room for four, so that a narrower program loses none of its numbers.
    const unsigned words = tkr__type_is_float_vector(slot->type) ? 4 : tkr__type_words(slot->type);
    slot->stride = CELL_HEADER_WORDS + words;
    slot->offset = (uint32_t)layout->word_count;
    layout->word_count += (size_t)slot->stride * slot->length;
}

static void find_builtin(const struct layout *layout, struct slot *slot) {
    const int builtin = tkr__role_builtin(layout->role, slot->uniform->member);
    const bool serves = builtin != NO_BUILTIN &&
                        tkr__builtin_serves(&layout->role->builtins[builtin], slot->uniform);
    slot->builtin = serves ? builtin : NO_BUILTIN;
}

// Computed members are rarely set. With them last, a set touches fewer of the processor's cache
// lines.
static void place_slots(struct layout *layout) {
    ARRAY_EACH (struct slot, slot, &layout->slots) {
        find_builtin(layout, slot);
        if (slot->builtin == NO_BUILTIN)
            place_slot(layout, slot);
    }
    ARRAY_EACH (struct slot, slot, &layout->slots)
        if (slot->builtin != NO_BUILTIN)
            place_slot(layout, slot);
}

static void list_plain_slots(struct layout *layout) {
    size_t count = 0;
    for (const struct slot *slot = layout->by_member; slot; slot = slot->hh.next) {
        const struct glsl_type *type = slot->type;
        const bool is_plain = type->scalar == SCALAR_FLOAT && !tkr__type_is_matrix(type) &&
                              !tkr__type_is_sampler(type) && slot->active_length > 0 &&
                              !slot->rival && slot->builtin == NO_BUILTIN;
        if (is_plain && count < MOST_PLAIN_SLOTS)
            layout->plain[count++] =
                (struct plain_slot){slot->uniform->member, slot->offset, type->rows};
    }
}

static bool fill_layout(struct layout *layout, const name_list *names,
                        const interface_list *programs) {
    if (!ARRAY_RESERVE(&layout->names, names->count) ||
        !ARRAY_RESERVE(&layout->programs, programs->count))
        return false;
    ARRAY_EACH (const symbol, name, names)
        layout->names.items[layout->names.count++] = *name;
    ARRAY_EACH (struct interface *, program, programs) {
        tkr__retain(&(*program)->resource);
        layout->programs.items[layout->programs.count++] = *program;
        layout->has_failed_program |= (*program)->resource.failed;
    }

    const size_t most_slots = count_declarations(layout);
    if (!ARRAY_RESERVE(&layout->slots, most_slots) || !gather_uniforms(layout, true))
        return false;
    layout->active_count = layout->slots.count;
    if (!gather_uniforms(layout, false))
        return false;
    place_slots(layout);
    list_plain_slots(layout);
    return true;
}

static void report_conflicts(const struct layout *layout) {
    ARRAY_EACH (const struct slot, slot, &layout->slots)
        if (slot->rival)
            tkr__report_conflict(slot, slot->rival->uniform, slot->rival->program);
}

struct layout *tkr__layout_for(const struct role *role, const name_list *names,
                               const interface_list *programs, bool serves_all) {
    static const struct resource_class class = {.free = free_layout};
    tkr__key_start();
    tkr__key_add((uintptr_t)role);
    ARRAY_EACH (const symbol, name, names)
        tkr__key_add((uintptr_t)*name);
    ARRAY_EACH (struct interface *, program, programs)
        tkr__key_add((uintptr_t)*program);
    struct keyed *found = tkr__keyed_find(layouts);
    if (found) {
        struct layout *shared = CONTAINER_OF(found, struct layout, keyed);
        tkr__retain(&shared->resource);
        return shared;
    }

    struct layout *layout = NEW(struct layout);
    if (!layout)
        return NULL;
    tkr__resource_init(&layout->resource, &class);
    layout->role = role;
    if (!fill_layout(layout, names, programs) || !tkr__keyed_insert(&layouts, &layout->keyed)) {
        tkr__release(&layout->resource);
        return NULL;
    }
    if (serves_all)
        report_conflicts(layout);
    return layout;
}

// ---- Finding

const struct slot *tkr__layout_member(const struct layout *layout, const struct path *path) {
    const struct slot *slot = NULL;
    HASH_FIND_BYHASHVALUE(hh, layout->by_member, path->text, path->length, path->hash, slot);
    return slot;
}

static bool has_element(const struct slot *slot, uint32_t index) {
    return index == NO_INDEX || (slot->is_array && (index < slot->length || slot->may_be_longer));
}

struct place tkr__layout_find(const struct layout *layout, const struct path *path) {
    for (const struct slot *slot = tkr__layout_member(layout, path); slot; slot = slot->rival)
        if (has_element(slot, path->index))
            return (struct place){slot, tkr__path_element(path), path->index == NO_INDEX};
    if (path->text[path->length] == '\0')
        return (struct place){0};

    // Drivers list each row of an array of arrays, such as "grid[1]", as a member of its own.
    const struct path row = tkr__path_of_element(path->text, NO_INDEX);
    return (struct place){.slot = tkr__layout_member(layout, &row), .is_whole = true};
}
