// Loads a program's shaders: opens, preprocesses and parses each, then lists what they declare.
#include "glsl/shaders.h"

#include "glsl/adapt.h"
#include "glsl/probe.h"

#include <inttypes.h>
#include <stdio.h>

// ---- The uniforms and outputs that the source declares, whether or not the driver keeps them

enum {
    VISIT_LIMIT = 1 << 16 // structs and members in one stage; drivers have room for far fewer
};

struct uniform_lister {
    struct shaders *shaders;
    struct dictionary listed;       // "block name" of each uniform, numbered as they are
    struct declared_uniform common; // what all members of the uniform at hand share
    struct dictionary paths;        // hashes of the members that expressions name; see note_use
    const struct unit *unit;        // that is being listed
    char key[24];                   // of the last path
    size_t visits;
    char name[UNIFORM_NAME_CAPACITY];
};

// The path that the walk over a uniform's members has come to.
struct prefix {
    size_t name_length;
    uint64_t path;
    bool is_read_whole;
    bool reaches_position;
};

static uint64_t extend_path(uint64_t path, const struct token *name) {
    return tkr__hash(path, &name->atom->number, sizeof name->atom->number);
}

// A path of members, without its indices, is known by a hash. A collision errs on the safe side.
// The mark says that an expression names exactly this path ('='), or this or something in it ('.').
// With 'p', it names exactly this path, and its value flows to gl_Position.
static const char *path_key(struct uniform_lister *lister, char mark, uint64_t path) {
    snprintf(lister->key, sizeof lister->key, "%c%" PRIx64, mark, path);
    return lister->key;
}

static bool add_path(struct uniform_lister *lister, char mark, uint64_t path) {
    const char *key = path_key(lister, mark, path);
    return tkr__atom(&lister->paths, key, strlen(key)) != NULL;
}

static bool has_path(struct uniform_lister *lister, char mark, uint64_t path) {
    return tkr__atom_find(&lister->paths, path_key(lister, mark, path)) != NULL;
}

static bool note_use(struct uniform_lister *lister, const struct token *use) {
    const bool reaches_position = use->reaches_position;
    struct token_span access = {use, use + 1};
    uint64_t path = HASH_INITIAL_STATE;
    for (const struct token *name = use; name; name = tkr__access_next_member(&access)) {
        path = extend_path(path, name);
        if (!add_path(lister, '.', path))
            return false;
    }
    return add_path(lister, '=', path) && (!reaches_position || add_path(lister, 'p', path));
}

static bool add_uniform(struct uniform_lister *lister, struct declared_uniform uniform) {
    char key[ATOM_LENGTH_LIMIT + UNIFORM_NAME_CAPACITY + 1];
    snprintf(key, sizeof key, "%s %s", uniform.block ? uniform.block : "", lister->name);
    const struct atom *atom = tkr__atom(&lister->listed, key, strlen(key));
    if (!atom)
        return false;
    if (atom->number < lister->shaders->uniforms.count) {
        struct declared_uniform *earlier = &lister->shaders->uniforms.items[atom->number];
        earlier->is_referenced |= uniform.is_referenced;
        earlier->has_initialiser |= uniform.has_initialiser;
        earlier->reaches_position |= uniform.reaches_position;
        earlier->file = uniform.file;
        earlier->line = uniform.line;
        return true;
    }
    const size_t size = strlen(lister->name) + 1;
    char *name = tkr__dictionary_allocate(&lister->shaders->units[STAGE_VERTEX]->dictionary, size);
    uniform.name = name ? memcpy(name, lister->name, size) : NULL;
    return name && ARRAY_PUSH(&lister->shaders->uniforms, uniform);
}

// Extends the name. False, with the omission noted, if a limit is passed.
static bool step(struct uniform_lister *lister, struct prefix *prefix, const char *separator,
                 const char *part) {
    const size_t room = sizeof lister->name - prefix->name_length;
    const size_t length =
        (size_t)snprintf(lister->name + prefix->name_length, room, "%s%s", separator, part);
    prefix->name_length += length;
    const bool fits = length < room && ++lister->visits <= VISIT_LIMIT;
    lister->shaders->has_unlisted_uniforms |= !fits;
    return fits;
}

static bool list_variable(struct uniform_lister *lister, const struct variable *variable,
                          struct prefix prefix);

static bool list_members(struct uniform_lister *lister, const struct record *record,
                         struct prefix prefix) {
    for (const struct variable *member = record->members; member && lister->visits <= VISIT_LIMIT;
         member = member->next)
        if (!list_variable(lister, member, prefix))
            return false;
    return true;
}

// GL lists each element of an array apart, except in the innermost array of a basic type.
static bool list_elements(struct uniform_lister *lister, const struct variable *variable,
                          unsigned dimension, struct prefix prefix) {
    const unsigned remaining = variable->dimensions - dimension;
    if (variable->record && remaining == 0)
        return list_members(lister, variable->record, prefix);
    if (!variable->record && remaining <= 1) {
        struct declared_uniform uniform = lister->common;
        const struct origin origin = unit_origin(lister->unit, variable->name->line);
        uniform.file = origin.source->path;
        uniform.line = (int)origin.stated_line;
        uniform.reaches_position = prefix.reaches_position;
        uniform.type = variable->type;
        uniform.length = remaining ? variable->lengths[dimension] : 1;
        uniform.is_array = remaining > 0;
        uniform.is_referenced = prefix.is_read_whole || has_path(lister, '.', prefix.path);
        return add_uniform(lister, uniform);
    }
    const uint32_t length = variable->lengths[dimension];
    lister->shaders->has_unlisted_uniforms |= length == 0;
    for (uint32_t i = 0; i == 0 || i < length; i++) {
        char index[16];
        snprintf(index, sizeof index, "[%u]", (unsigned)i);
        struct prefix element = prefix;
        if (!step(lister, &element, "", index))
            break;
        if (!list_elements(lister, variable, dimension + 1, element))
            return false;
    }
    return true;
}

static bool list_variable(struct uniform_lister *lister, const struct variable *variable,
                          struct prefix prefix) {
    prefix.path = extend_path(prefix.path, variable->name);
    prefix.is_read_whole |= has_path(lister, '=', prefix.path);
    prefix.reaches_position = has_path(lister, 'p', prefix.path);
    const bool is_known = variable->type || variable->record;
    lister->shaders->has_unlisted_uniforms |= !is_known;
    if (variable->is_block_instance && variable->record && prefix.name_length == 0 &&
        variable->storage == STORAGE_UNIFORM && ++lister->visits <= VISIT_LIMIT)
        return list_members(lister, variable->record, prefix);
    if (!step(lister, &prefix, prefix.name_length ? "." : "", variable_name(variable)))
        return true;
    return !is_known || list_elements(lister, variable, 0, prefix);
}

static bool list_uniforms(struct uniform_lister *lister, const struct unit *unit) {
    tkr__dictionary_free(&lister->paths);
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        const struct variable *variable = token_use(token);
        if (variable && variable->storage == STORAGE_UNIFORM && !note_use(lister, token))
            return false;
    }
    lister->unit = unit;
    lister->visits = 0;
    const struct prefix start = {.path = HASH_INITIAL_STATE, .is_read_whole = unit->is_uncertain};
    for (const struct variable *global = unit->globals; global; global = global->next) {
        lister->common = (struct declared_uniform){
            .block = global->block ? global->block->text : NULL,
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
        // The alternatives of an uncertain #if may each declare it; the last one stands for all.
        if (global->storage != STORAGE_OUT || !global->type ||
            global->name->atom->meaning != global)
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

static bool list_interface(struct shaders *shaders) {
    struct uniform_lister lister = {.shaders = shaders};
    bool ok = list_outputs(shaders);
    for (size_t i = 0; ok && i < STAGE_COUNT; i++)
        ok = list_uniforms(&lister, shaders->units[tkr__stage_order[i]]);
    tkr__dictionary_free(&lister.listed);
    tkr__dictionary_free(&lister.paths);
    return ok;
}

// ---- Defaults

static const struct glsl_type *declared_type(const struct shaders *shaders, const char *name) {
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms)
        if (!uniform->block && strcmp(uniform->name, name) == 0)
            return uniform->type;
    const struct atom *atom = tkr__atom_find(&shaders->units[STAGE_VERTEX]->dictionary, name);
    return atom && atom->meaning && atom->meaning->storage == STORAGE_IN ? atom->meaning->type
                                                                         : NULL;
}

static const char *find_fault(const struct shaders *shaders, const struct stated_default *stated) {
    const struct glsl_type *type = declared_type(shaders, stated->name);
    if (!type)
        return "is no attribute, and no uniform outside a block; write its whole name, such as "
               "material.baseColor";
    if (type->scalar != SCALAR_FLOAT || tkr__type_is_matrix(type) || tkr__type_is_sampler(type))
        return "cannot have a default; only a float or a vector of floats can";
    return stated->count > type->rows ? "has fewer components than its default has numbers" : NULL;
}

static bool check_defaults(const struct shaders *shaders) {
    ARRAY_EACH (const struct stated_default, stated, &shaders->defaults) {
        const char *fault = find_fault(shaders, stated);
        if (fault)
            return tkr__source_error(stated->source, stated->line, TKR_CODE_SHADER_DIRECTIVE,
                                     "%s %s", stated->name, fault);
    }
    return true;
}

const struct stated_default *tkr__shaders_default(const struct shaders *shaders, const char *name) {
    ARRAY_EACH (const struct stated_default, stated, &shaders->defaults)
        if (strcmp(stated->name, name) == 0)
            return stated;
    return NULL;
}

bool tkr__shaders_use_file(const struct shaders *shaders, const char *path) {
    return tkr__source_find(shaders, path) != NULL;
}

// ---- Loading

static bool open_unit(struct shaders *shaders, enum stage stage,
                      const struct shader_request *request) {
    struct unit *unit = NEW(struct unit);
    if (!unit)
        return false;
    shaders->units[stage] = unit;
    unit->stage = stage;
    const char *path = request->paths[stage];
    const char *text = request->texts[stage];
    if (!path)
        return true;
    if (request->unposed) {
        path = request->unposed->units[stage]->source->path;
        text = request->unposed->units[stage]->source->text;
    }
    unit->source =
        text ? tkr__source_from_text(shaders, path, text) : tkr__source_open(shaders, path);
    return unit->source && tkr__dialect_read(&unit->dialect, unit->source);
}

// A stage that the program lacks has no tokens and no text, so it needs no care elsewhere.
static bool leave_empty(struct shaders *shaders, struct unit *unit) {
    const struct token end = {.atom = tkr__atom(&unit->dictionary, "", 0)};
    unit->source = shaders->sources;
    unit->dialect.written = unit->dialect.given = (struct version){330, "core"};
    shaders->texts[unit->stage] = tkr__copy_string("");
    return end.atom && shaders->texts[unit->stage] && ARRAY_PUSH(&unit->tokens, end) &&
           ARRAY_PUSH(&unit->tokens, end);
}

static bool load(struct shaders *shaders, const struct shader_request *request) {
    struct unit **units = shaders->units;
    shaders->has_common_names = request->common_names;
    for (const struct source *known = request->unposed ? request->unposed->sources : NULL; known;
         known = known->next)
        if (!tkr__source_from_text(shaders, known->path, known->text))
            return false;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (!open_unit(shaders, stage, request))
            return false;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (!request->paths[stage] && !leave_empty(shaders, units[stage]))
            return false;
    tkr__dialects_adapt(&units[STAGE_VERTEX]->dialect, &units[STAGE_FRAGMENT]->dialect, request);
    tkr__dialects_unify(shaders, request);
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        if (request->paths[stage] &&
            (!tkr__preprocess(shaders, units[stage], request) || !tkr__parse(units[stage])))
            return false;
    if (!tkr__adapt_dialects(shaders, request) || !tkr__imply_aliases(shaders, request) ||
        !tkr__derive_uniforms(shaders, request) ||
        (request->unposed && !tkr__follow_pose(shaders, request)) ||
        !tkr__mark_position_flow(units[STAGE_VERTEX]))
        return false;
    // The tokens will lack the watched expression, which may read any uniform.
    if (request->watch)
        shaders->units[STAGE_FRAGMENT]->is_uncertain = true;
    return list_interface(shaders) && check_defaults(shaders) && tkr__study_stages(shaders) &&
           (!request->watch || tkr__shaders_add_watch(shaders, request->watch));
}

struct shaders *tkr__shaders_load(const struct shader_request *request) {
    struct shaders *shaders = NEW(struct shaders);
    if (shaders)
        shaders->failed = !load(shaders, request);
    return shaders;
}

void tkr__shaders_free(struct shaders *shaders) {
    if (!shaders)
        return;
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        tkr__free(shaders->texts[stage]);
        struct unit *unit = shaders->units[stage];
        if (!unit)
            continue;
        ARRAY_FREE(&unit->origins);
        ARRAY_FREE(&unit->tokens);
        tkr__dictionary_free(&unit->dictionary);
        tkr__free(unit);
    }
    for (size_t i = 0; i < shaders->files.count; i++)
        tkr__free(shaders->files.items[i]);
    tkr__free(shaders->unwatched_text);
    ARRAY_FREE(&shaders->files);
    ARRAY_FREE(&shaders->uniforms);
    ARRAY_FREE(&shaders->outputs);
    ARRAY_FREE(&shaders->defaults);
    ARRAY_FREE(&shaders->derived);
    ARRAY_FREE(&shaders->implied_aliases);
    ARRAY_FREE(&shaders->capture.outputs);
    while (shaders->sources) {
        struct source *source = shaders->sources;
        shaders->sources = source->next;
        tkr__free(source->path);
        tkr__free(source->text);
        tkr__free(source->code);
        tkr__free(source);
    }
    tkr__free(shaders);
}
