// Copying values from the root of a spawned model to its parts.
#include "provider/parts.h"

#include "base/call.h"
#include "world/parts.h"

// NULL if its programs have no such member, or after a message.
static const struct slot *slot_of(uint32_t row, const struct path *path) {
    struct provider *archetype = &tkr__object_archetype(row)->provider;
    return tkr__gather(archetype) ? tkr__layout_find(archetype->layout, path).slot : NULL;
}

// Each part has a transform of its own, so the root's matrices are never copied.
static bool is_computed(uint32_t row, const struct path *path) {
    const struct provider_class *class = tkr__object_archetype(row)->provider.class;
    for (size_t i = 0; i < class->computed_count; i++)
        if (strcmp(class->computed[i].member, path->text) == 0)
            return true;
    return false;
}

bool tkr__part_takes_from_root(uint32_t part, const struct path *path) {
    return tkr__object_archetype(part)->provider.children.count > 0 && !is_computed(part, path) &&
           !tkr__part_owns(part, path);
}

// A name that this object does not know is kept for later, and warned of only if `warns`.
static bool store(uint32_t row, const struct path *path, const struct input *input, bool warns) {
    const struct provider_ref ref = tkr__ref_of_object(row);
    if (!tkr__gather(ref.provider) || !tkr__ref_adopt(&ref))
        return false;
    struct values *values = *ref.values;
    values->is_in_model = true;
    const bool is_stored = warns || slot_of(row, path)
                               ? tkr__values_set(values, path->text, input)
                               : tkr__pending_store(&values->pending, path, input, NULL) != NULL;
    tkr__ref_touch(&ref);
    return is_stored;
}

// The root or a part that has the member; of the parts, one with the root's value if there is one.
static uint32_t find_knowing(uint32_t root, const struct path *path) {
    if (slot_of(root, path))
        return root;
    uint32_t found = NO_ROW;
    for (uint32_t part = root;
         !is_computed(root, path) && (part = tkr__part_next(root, part)) != NO_ROW;) {
        if (slot_of(part, path) && !tkr__part_owns(part, path))
            return part;
        if (found == NO_ROW && slot_of(part, path))
            found = part;
    }
    return found;
}

// An unknown name gets one warning. It comes from a part, which can suggest the right name.
static bool set_on_root(uint32_t root, const struct path *path, const struct input *input) {
    const bool is_known = find_knowing(root, path) != NO_ROW;
    bool owes_warning = !is_known && !tkr__object_values(root)->allows_unknown;
    for (uint32_t part = root; (part = tkr__part_next(root, part)) != NO_ROW;) {
        if (!tkr__part_takes_from_root(part, path))
            continue;
        if (!store(part, path, input, owes_warning) && is_known)
            return false;
        owes_warning = false;
    }
    return store(root, path, input, owes_warning) && is_known;
}

bool tkr__model_set(uint32_t row, const char *name, const struct input *input) {
    ASSERT(tkr__is_in_model(row) && tkr__object_values(row));
    tkr__object_values(row)->is_in_model = true;
    const struct path path = tkr__path_parse(name);
    if (!tkr__row_has(row, ROW_PART))
        return set_on_root(row, &path, input);
    const bool is_stored = store(row, &path, input, true);
    const bool is_refused = !is_stored && slot_of(row, &path);
    return !is_refused && tkr__part_own(row, &path) && is_stored;
}

// ---- Withdrawing

static bool clear(uint32_t row, const struct path *path) {
    const struct provider_ref ref = tkr__ref_of_object(row);
    if (!tkr__ref_gather(&ref) || !*ref.values)
        return slot_of(row, path) != NULL;
    tkr__ref_touch(&ref);
    return tkr__values_unset(*ref.values, path);
}

struct restoration {
    uint32_t part;
    const struct path *member;
};

static void restore(const struct path *path, const struct input *input, void *context) {
    const struct restoration *restoration = context;
    if (tkr__paths_share_member(path, restoration->member))
        store(restoration->part, path, input, false);
}

bool tkr__model_unset(uint32_t row, const struct path *path) {
    ASSERT(tkr__is_in_model(row));
    bool was_known = clear(row, path);
    for (uint32_t part = row; (part = tkr__part_next(row, part)) != NO_ROW;)
        if (tkr__part_takes_from_root(part, path))
            was_known |= clear(part, path);
    if (!tkr__row_has(row, ROW_PART))
        return was_known || find_knowing(row, path) != NO_ROW;
    if (path->index == NO_INDEX)
        tkr__part_disown(row, path);
    if (tkr__part_takes_from_root(row, path))
        tkr__values_each(tkr__object_values(tkr__part_root(row)), restore,
                         &(struct restoration){row, path});
    return was_known;
}

// ---- Reading

void tkr__model_redirect(struct member_access *access) {
    const uint32_t row = find_knowing(tkr__ref_row(&access->ref), &access->path);
    if (row == NO_ROW)
        return;
    const struct provider_ref ref = tkr__ref_of_object(row);
    if (!tkr__ref_gather(&ref))
        return;
    access->ref = ref;
    access->element = tkr__layout_find(ref.provider->layout, &access->path);
}
