// Making layouts from the uniforms of programs, and finding members in them.
#include "uniform/layout.h"

#include "base/assert.h"
#include "uniform/diagnose.h"
#include "uniform/plan.h"
#include "uniform/values.h"

enum {
    MOST_SLOTS_SCANNED = 16, // past this, hashing a name beats comparing it with each
};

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

int tkr__find_computed(const struct computed_member *members, size_t count,
                       const struct uniform *uniform) {
    int found = NOT_COMPUTED;
    for (size_t i = 0; i < count; i++)
        if (strcmp(members[i].member, uniform->member) == 0 &&
            (found == NOT_COMPUTED || tkr__computed_fits(&members[i], uniform)))
            found = (int)i;
    return found;
}

bool tkr__computed_fits(const struct computed_member *computed, const struct uniform *uniform) {
    return !uniform->is_array && tkr__types_agree(tkr__type_by_name(computed->type), uniform->type);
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
    for (; slot && !tkr__types_agree(slot->type, uniform->type); slot = slot->next_type)
        last = slot;
    if (slot) {
        widen(slot, uniform, program);
        return true;
    }
    if (last && uniform->length == 0)
        return true; // a uniform that is never committed conflicts with nothing

    ASSERT(layout->slots.count < layout->slots.capacity);
    slot = &layout->slots.items[layout->slots.count++];
    *slot = (struct slot){.member = uniform->member};
    widen(slot, uniform, program);
    if (last) {
        last->next_type = slot;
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

static void find_computed(const struct layout *layout, struct slot *slot) {
    const int computed = tkr__class_find_computed(layout->class, slot->uniform);
    const bool serves = computed != NOT_COMPUTED &&
                        tkr__computed_fits(&layout->class->computed[computed], slot->uniform);
    slot->computed = serves ? computed : NOT_COMPUTED;
}

// Computed members are rarely set. With them last, a set touches fewer of the processor's cache
// lines.
static void place_slots(struct layout *layout) {
    ARRAY_EACH (struct slot, slot, &layout->slots) {
        find_computed(layout, slot);
        if (slot->computed == NOT_COMPUTED)
            place_slot(layout, slot);
    }
    ARRAY_EACH (struct slot, slot, &layout->slots)
        if (slot->computed != NOT_COMPUTED)
            place_slot(layout, slot);
}

// Whether setting it never takes more than writing its numbers.
static bool is_simple(const struct slot *slot) {
    return slot->active_length > 0 && !slot->next_type && !tkr__type_is_sampler(slot->type);
}

// All elements of an array of structs count as one: a program may well leave some of them unset.
static bool answers_to_stem(const struct layout *layout, symbol struct_name) {
    const size_t length = strcspn(struct_name, "[");
    ARRAY_EACH (const symbol, name, &layout->names)
        if (strcspn(*name, "[") == length && strncmp(*name, struct_name, length) == 0)
            return true;
    return false;
}

void tkr__layout_note_write(struct layout *layout, const struct slot *slot) {
    struct slot *written = &layout->slots.items[slot - layout->slots.items];
    written->was_written = true;
    written->fast_size = is_simple(slot) ? (uint8_t)tkr__type_scalars(slot->type) : 0;
    ARRAY_EACH (struct interface *, program, &layout->programs) {
        for (struct interface *each = *program; each; each = each->posed) {
            ARRAY_EACH (struct uniform, uniform, &each->uniforms)
                if (uniform->member == slot->member &&
                    answers_to_stem(layout, uniform->struct_name))
                    tkr__interface_note_set(each, uniform);
        }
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
    layout->scanned_count =
        layout->active_count < MOST_SLOTS_SCANNED ? layout->active_count : MOST_SLOTS_SCANNED;
    if (!gather_uniforms(layout, false))
        return false;
    place_slots(layout);
    return true;
}

static void report_conflicts(const struct layout *layout) {
    ARRAY_EACH (const struct slot, slot, &layout->slots)
        if (slot->next_type)
            tkr__report_conflict(slot, slot->next_type->uniform, slot->next_type->program);
}

struct layout *tkr__layout_for(const struct provider_class *class, const name_list *names,
                               const interface_list *programs, bool serves_all) {
    static const struct resource_class layout_class = {.free = free_layout};
    tkr__key_start();
    tkr__key_add((uintptr_t) class);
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

    struct layout *layout = tkr__resource_new(sizeof *layout, &layout_class);
    if (!layout)
        return NULL;
    layout->class = class;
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

// With common_names, "colorTexture" sets a shader's `texture0`, unless there is a colorTexture too.
static const struct slot *find_by_synonym(const struct layout *layout, const char *name) {
    ARRAY_EACH (const struct slot, slot, &layout->slots)
        if (slot->uniform->synonym && strcmp(slot->uniform->synonym, name) == 0)
            return slot;
    return NULL;
}

struct element tkr__layout_find(const struct layout *layout, const struct path *path) {
    for (const struct slot *slot = tkr__layout_member(layout, path); slot; slot = slot->next_type)
        if (has_element(slot, path->index))
            return (struct element){slot, tkr__path_element(path), path->index == NO_INDEX};
    if (path->text[path->length] == '\0')
        return (struct element){.slot = find_by_synonym(layout, path->text), .is_whole = true};

    // Drivers list each row of an array of arrays, such as "grid[1]", as a member of its own.
    const struct path row = tkr__path_of_element(path->text, NO_INDEX);
    return (struct element){.slot = tkr__layout_member(layout, &row), .is_whole = true};
}
