// The uniforms and outputs that the source declares, whether or not the driver keeps them.
#include "glsl/access.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    VISIT_LIMIT = 1 << 16 // structs and members in one stage; drivers have room for far fewer
};

// A path of members, without its indices, is known by a hash. A collision errs on the safe side.
typedef ARRAY(uint64_t) path_set;

struct lister {
    struct shaders *shaders;
    struct dictionary listed;       // "block name" of each uniform, numbered as they are
    struct declared_uniform common; // what all members of the uniform at hand share
    path_set entered;               // some expression names this, or a member of it
    path_set whole;                 // some expression names exactly this
    size_t visits;
    char name[UNIFORM_NAME_CAPACITY];
};

// Where the walk over a uniform's members stands.
struct position {
    size_t name_length;
    uint64_t path;
    bool is_read_whole;
};

static uint64_t extend_path(uint64_t path, const struct token *name) {
    return tkr__hash(path, &name->word->number, sizeof name->word->number);
}

static int compare_paths(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void sort_paths(path_set *set) {
    if (set->count > 0)
        qsort(set->items, set->count, sizeof *set->items, compare_paths);
}

static bool has_path(const path_set *set, uint64_t path) {
    return set->count > 0 && bsearch(&path, set->items, set->count, sizeof path, compare_paths);
}

static bool note_use(struct lister *lister, const struct token *use) {
    struct token_span access = {use, use + 1};
    uint64_t path = HASH_INITIAL_STATE;
    for (const struct token *name = use; name; name = tkr__access_next_member(&access)) {
        path = extend_path(path, name);
        if (!ARRAY_PUSH(&lister->entered, path))
            return false;
    }
    return ARRAY_PUSH(&lister->whole, path);
}

static bool note_uses(struct lister *lister, const struct unit *unit) {
    lister->entered.count = 0;
    lister->whole.count = 0;
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        const struct variable *variable = token_use(token);
        if (variable && variable->storage == STORAGE_UNIFORM && !note_use(lister, token))
            return false;
    }
    sort_paths(&lister->entered);
    sort_paths(&lister->whole);
    return true;
}

static bool add_uniform(struct lister *lister, struct declared_uniform uniform) {
    char key[WORD_LENGTH_LIMIT + UNIFORM_NAME_CAPACITY + 1];
    snprintf(key, sizeof key, "%s %s", uniform.block ? uniform.block : "", lister->name);
    const struct word *word = tkr__word(&lister->listed, key, strlen(key));
    if (!word)
        return false;
    if (word->number < lister->shaders->uniforms.count) {
        struct declared_uniform *earlier = &lister->shaders->uniforms.items[word->number];
        earlier->is_referenced |= uniform.is_referenced;
        earlier->has_initialiser |= uniform.has_initialiser;
        earlier->file = uniform.file;
        return true;
    }
    uniform.name = tkr__copy_string(lister->name);
    if (uniform.name && ARRAY_PUSH(&lister->shaders->uniforms, uniform))
        return true;
    tkr__free(uniform.name);
    return false;
}

// Extends the name. False, with the omission noted, if a limit is passed.
static bool step(struct lister *lister, struct position *position, const char *separator,
                 const char *part) {
    const size_t room = sizeof lister->name - position->name_length;
    const size_t length =
        (size_t)snprintf(lister->name + position->name_length, room, "%s%s", separator, part);
    position->name_length += length;
    const bool fits = length < room && ++lister->visits <= VISIT_LIMIT;
    lister->shaders->has_unlisted_uniforms |= !fits;
    return fits;
}

static bool list_variable(struct lister *lister, const struct variable *variable,
                          struct position position);

static bool list_members(struct lister *lister, const struct record *record,
                         struct position position) {
    for (const struct variable *member = record->members; member && lister->visits <= VISIT_LIMIT;
         member = member->next)
        if (!list_variable(lister, member, position))
            return false;
    return true;
}

// GL lists each element of an array apart, except in the innermost array of a basic type.
static bool list_elements(struct lister *lister, const struct variable *variable,
                          unsigned dimension, struct position position) {
    const unsigned remaining = variable->dimensions - dimension;
    if (variable->record && remaining == 0)
        return list_members(lister, variable->record, position);
    if (!variable->record && remaining <= 1) {
        struct declared_uniform uniform = lister->common;
        uniform.type = variable->type;
        uniform.length = remaining ? variable->lengths[dimension] : 1;
        uniform.is_array = remaining > 0;
        uniform.is_referenced = position.is_read_whole || has_path(&lister->entered, position.path);
        return add_uniform(lister, uniform);
    }
    const uint32_t length = variable->lengths[dimension];
    lister->shaders->has_unlisted_uniforms |= length == 0;
    for (uint32_t i = 0; i == 0 || i < length; i++) {
        char index[16];
        snprintf(index, sizeof index, "[%u]", (unsigned)i);
        struct position element = position;
        if (!step(lister, &element, "", index))
            break;
        if (!list_elements(lister, variable, dimension + 1, element))
            return false;
    }
    return true;
}

static bool list_variable(struct lister *lister, const struct variable *variable,
                          struct position position) {
    position.path = extend_path(position.path, variable->name);
    position.is_read_whole |= has_path(&lister->whole, position.path);
    const bool is_known = variable->type || variable->record;
    lister->shaders->has_unlisted_uniforms |= !is_known;
    if (variable->is_block_instance && variable->record && position.name_length == 0 &&
        variable->storage == STORAGE_UNIFORM && ++lister->visits <= VISIT_LIMIT)
        return list_members(lister, variable->record, position);
    if (!step(lister, &position, position.name_length ? "." : "", variable_name(variable)))
        return true;
    return !is_known || list_elements(lister, variable, 0, position);
}

static bool list_uniforms(struct lister *lister, const struct unit *unit) {
    if (!note_uses(lister, unit))
        return false;
    lister->visits = 0;
    const struct position start = {.path = HASH_INITIAL_STATE, .is_read_whole = unit->is_doubtful};
    for (const struct variable *global = unit->globals; global; global = global->next) {
        lister->common = (struct declared_uniform){
            .block = global->block ? global->block->text : NULL,
            .file = unit_origin(unit, global->name->line).source->path,
            .has_initialiser = global->has_initialiser,
        };
        if (global->storage == STORAGE_UNIFORM && !list_variable(lister, global, start))
            return false;
    }
    return true;
}

static bool list_outputs(struct shaders *shaders) {
    const struct unit *unit = shaders->units[STAGE_FRAGMENT];
    for (const struct variable *global = unit->globals; global; global = global->next) {
        // The alternatives of a doubtful #if may each declare it; the last one stands for all.
        if (global->storage != STORAGE_OUT || !global->type ||
            global->name->word->meaning != global)
            continue;
        const struct fragment_output output = {
            .name = variable_name(global),
            .type = global->type,
            .length = global->dimensions ? global->lengths[0] : 1,
            .location = global->location,
        };
        if (!starts_with(output.name, "gl_") && !ARRAY_PUSH(&shaders->outputs, output))
            return false;
    }
    return true;
}

bool tkr__list_interface(struct shaders *shaders) {
    struct lister lister = {.shaders = shaders};
    const bool ok = list_uniforms(&lister, shaders->units[STAGE_VERTEX]) &&
                    list_uniforms(&lister, shaders->units[STAGE_FRAGMENT]) && list_outputs(shaders);
    tkr__dictionary_free(&lister.listed);
    ARRAY_FREE(&lister.entered);
    ARRAY_FREE(&lister.whole);
    return ok;
}
