// What a program's stages need beyond a vertex and a fragment shader: one dialect for all of them,
// the outputs that are captured, and the memory that they read and write.
#include "glsl/preprocessor.h"

const char *const tkr__stage_names[STAGE_COUNT] = {
    [STAGE_VERTEX] = "vertex",
    [STAGE_FRAGMENT] = "fragment",
    [STAGE_TESS_CONTROL] = "tessellation control",
    [STAGE_TESS_EVALUATION] = "tessellation evaluation",
    [STAGE_GEOMETRY] = "geometry",
    [STAGE_COMPUTE] = "compute",
};

const enum stage tkr__stage_order[STAGE_COUNT] = {STAGE_VERTEX,          STAGE_TESS_CONTROL,
                                                  STAGE_TESS_EVALUATION, STAGE_GEOMETRY,
                                                  STAGE_FRAGMENT,        STAGE_COMPUTE};

// ---- One dialect

// ES links only shaders of one version, and no driver links ES with desktop shaders.
void tkr__dialects_unify(struct shaders *shaders, const struct shader_request *request) {
    int es_number = 0;
    int desktop_number = 0;
    bool is_pair = true;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!request->paths[stage])
            continue;
        const struct version written = shaders->units[stage]->dialect.written;
        int *highest = version_is_es(written) ? &es_number : &desktop_number;
        *highest = written.number > *highest ? written.number : *highest;
        is_pair &= stage < PAIR_COUNT;
    }
    const bool is_newer = desktop_number >= 430; // it may have storage blocks
    if (is_pair && !(is_newer && request->is_es && request->es_version > 300))
        return;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        struct dialect *dialect = &shaders->units[stage]->dialect;
        const struct version written = dialect->written;
        if (!request->paths[stage] || written.number < 130)
            continue;
        if (request->is_es)
            dialect->given =
                (struct version){request->es_version > 300 ? request->es_version : 300, "es"};
        else if (version_is_es(written))
            dialect->given = (struct version){es_number > 300 ? 430 : 330, "core"};
        else
            dialect->given = written;
        dialect->needs_full_precision = request->is_es && desktop_number > 0;
    }
}

// ---- "#pragma tukor capture BUFFER: OUTPUT..."

bool tkr__run_capture(struct preprocessor *preprocessor) {
    struct shaders *shaders = preprocessor->shaders;
    const struct token_span words = list_span(&preprocessor->operand, 2);
    bool is_valid = words.first && words.end - words.first >= 3 && token_is(words.first + 1, ":");
    for (const struct token *word = words.first; is_valid && word < words.end; word++)
        is_valid = token_is_name(word) || word == words.first + 1;
    if (!is_valid)
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                           "a capture names its buffer and then the outputs that go into it: "
                           "\"#pragma tukor capture next: nextPosition nextVelocity\"");
    if (shaders->capture.name)
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                           "the program already has a capture, in %s; list all outputs in one",
                           shaders->capture.source->path);
    shaders->capture.name = words.first->atom->text;
    shaders->capture.source = preprocessor->reading->source;
    shaders->capture.line = preprocessor->reading->line;
    for (const struct token *word = words.first + 2; word < words.end; word++)
        if (!ARRAY_PUSH(&shaders->capture.outputs, word->atom->text))
            return false;
    return true;
}

const struct unit *tkr__last_vertex_unit(const struct shaders *shaders) {
    return shaders->units[tkr__shaders_last_vertex_stage(shaders)];
}

static bool check_capture(const struct shaders *shaders) {
    const struct unit *unit = tkr__last_vertex_unit(shaders);
    ARRAY_EACH (const char *const, name, &shaders->capture.outputs) {
        const struct atom *atom = tkr__atom_find(&unit->dictionary, *name);
        const bool is_output = atom && atom->meaning && atom->meaning->storage == STORAGE_OUT;
        if (!is_output && !(atom && starts_with(*name, "gl_")) && !unit->is_uncertain)
            return tkr__source_error(shaders->capture.source, shaders->capture.line,
                                     TKR_CODE_SHADER_DIRECTIVE,
                                     "the %s shader has no output \"%s\" to capture",
                                     tkr__stage_names[unit->stage], *name);
    }
    return true;
}

// ---- Storage blocks and images

static const struct token *statement_start(const struct token *token) {
    while (!token_is_end(token - 1) && !token_is_any(token - 1, "; }"))
        token--;
    return token;
}

// The first of the listed words among the qualifiers that come before `token`, or NULL.
static const struct token *find_qualifier(const struct token *token, const char *list) {
    for (const struct token *at = statement_start(token); at < token; at++)
        if (token_is_any(at, list))
            return at;
    return NULL;
}

static bool is_image_type(const struct token *token) {
    const char *name = token->atom->text + (starts_with(token->atom->text, "uimage") ||
                                            starts_with(token->atom->text, "iimage"));
    return !token->atom->meaning && starts_with(name, "image") &&
           (is_digit(name[5]) || starts_with(name + 5, "Cube") ||
            starts_with(name + 5, "Buffer")) &&
           token_is_name(token + 1);
}

static void find_memory(struct shaders *shaders, const struct unit *unit) {
    bool is_read_only = false; // the declaration at hand says so
    for (const struct token *token = unit_first_token(unit); !token_is_end(token);
         token += token_extent(token)) {
        const bool is_storage =
            token_is(token, "buffer") && !token->atom->meaning && token_is_name(token + 1);
        const bool is_image = is_image_type(token);
        is_read_only = token_is(token, "readonly") || (is_read_only && !token_is(token, ";"));
        shaders->writes_memory |= (is_storage || is_image) && !is_read_only;
        shaders->may_use_storage |= is_storage;
        shaders->uses_storage[unit->stage] |= is_storage && !token->is_uncertain;
        shaders->uses_images[unit->stage] |= is_image && !token->is_uncertain;
    }
}

const char *tkr__shaders_image_format(const struct shaders *shaders, const char *name) {
    static const char formats[] =
        "rgba32f rgba16f rg32f rg16f r11f_g11f_b10f r32f r16f rgba16 rgb10_a2 rgba8 rg16 rg8 r16 "
        "r8 "
        "rgba16_snorm rgba8_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm rgba32i rgba16i rgba8i "
        "rg32i rg16i rg8i r32i r16i r8i rgba32ui rgba16ui rgb10_a2ui rgba8ui rg32ui rg16ui rg8ui "
        "r32ui r16ui r8ui";
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct atom *atom = tkr__atom_find(&shaders->units[stage]->dictionary, name);
        const struct token *format = atom && atom->meaning && !atom->meaning->name->is_uncertain
                                         ? find_qualifier(atom->meaning->name, formats)
                                         : NULL;
        if (format)
            return format->atom->text;
    }
    return NULL;
}

// ---- The whole

// Mesa finds a compiled shader in its cache by the text alone, and then crashes if the stage is
// another one.
static bool check_different(const struct shaders *shaders, enum stage a, enum stage b) {
    const struct unit *unit = shaders->units[b];
    const bool is_copy = strcmp(shaders->texts[a], shaders->texts[b]) == 0 && b == STAGE_FRAGMENT &&
                         tkr__atom_find(&unit->dictionary, "gl_Position") && !unit->is_uncertain;
    return (shaders->units[a]->source != unit->source && !is_copy) ||
           tkr__source_error(unit->source, 0, TKR_CODE_SHADER_COMPILE,
                             "the same shader is given as both the %s and the %s shader; each "
                             "stage needs one of its own",
                             tkr__stage_names[a], tkr__stage_names[b]);
}

bool tkr__study_stages(struct shaders *shaders) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        find_memory(shaders, shaders->units[stage]);
        for (enum stage earlier = 0; earlier < stage; earlier++)
            if (shaders_have(shaders, earlier) && shaders_have(shaders, stage) &&
                !check_different(shaders, earlier, stage))
                return false;
    }
    shaders->writes_memory |= shaders->capture.name != NULL;
    return check_capture(shaders);
}
