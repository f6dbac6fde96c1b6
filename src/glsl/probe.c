// Writes the text of a watched shader and of the probe.
//
// The user's main gets another name, and a new main after it looks at what it did. No line is added
// among the user's lines, so the driver's messages still name the right ones.
#include "glsl/probe.h"

#include "base/message.h"
#include "glsl/unit.h"

// ---- The code that is added

static const char watch_variables[] =
    "highp uvec4 tukor_bits = uvec4(0u); highp vec4 tukor_value = vec4(0.0); "
    "highp int tukor_count = 0, tukor_scalar = 0, tukor_passes = 0; ";

// Bits are tested, since a driver may assume that isnan is never true.
static const char has_nan_function[] =
    "bool tukor_has_nan(highp vec4 v) {\n"
    "    return any(greaterThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u)));\n"
    "}\n";

static const char shown_function[] =
    "highp vec4 tukor_shown() {\n"
    "    highp float stripe = mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 3.5 ? 1.0 : 0.6;\n"
    "    if (tukor_count == 0) return vec4(stripe * vec3(0.1, 0.1, 0.3), 1.0);\n"
    "    if (tukor_has_nan(tukor_value)) return vec4(stripe, 0.0, stripe, 1.0);\n"
    "    if (any(equal(floatBitsToUint(tukor_value) & 0x7fffffffu, uvec4(0x7f800000u))))\n"
    "        return vec4(0.0, stripe, stripe, 1.0);\n"
    "    return vec4(clamp(tukor_count == 1 ? tukor_value.xxx : tukor_value.xyz, 0.0, 1.0), 1.0);\n"
    "}\n";

// Moves a vertex to the pixel of its `enum outcode`.
static const char mark_outcode_function[] =
    "void tukor_mark_outcode() {\n"
    "    highp vec4 p = gl_Position;\n"
    "    int code = int(p.x < -p.w) + 2 * int(p.x > p.w) + 4 * int(p.y < -p.w) +\n"
    "        8 * int(p.y > p.w) + 16 * int(p.z < -p.w) + 32 * int(p.z > p.w) + 64 * int(p.w < "
    "0.0);\n"
    "    if (any(greaterThanEqual(floatBitsToUint(p) & 0x7fffffffu, uvec4(0x7f800000u))))\n"
    "        code = 128;\n"
    "    gl_Position = vec4((vec2(code % 16, 15 - code / 16) + 0.5) / 8.0 - 1.0, 0.0, 1.0);\n";

// The numbers are those of `enum probe_mode`.
static const char probe_fragment_main[] =
    "uniform highp int tukor_mode;\n"
    "uniform highp vec4 tukor_mark;\n"
    "out highp vec4 tukor_output;\n"
    "void main() {\n"
    "    tukor_output = vec4(1.0);\n"
    "    if (tukor_mode < 2) return;\n"
    "    tukor_main();\n"
    "    highp vec4 color = tukor_color();\n"
    "    if (tukor_mode == 3 && color.a < tukor_mark.a) discard;\n"
    "    highp uvec4 bytes = uvec4(tukor_bits[clamp(tukor_mode - 5, 0, 3)]);\n"
    "    bytes = (bytes >> uvec4(0u, 8u, 16u, 24u)) & 255u;\n"
    "    if (tukor_mode == 4) bytes = uvec4(tukor_count, tukor_scalar, 0, 0);\n"
    "    tukor_output = tukor_mode == 2 ? vec4(tukor_has_nan(color), color.a > 0.0, 1.0, 1.0)\n"
    "        : tukor_mode == 3 ? vec4(tukor_mark.rgb, 1.0) : vec4(bytes) / 255.0;\n"
    "}\n";

// One overload for each type, so that the driver works out the type of the expression.
static void append_watch_functions(struct text *text, int pass) {
    static const struct {
        tkr_scalar scalar;
        const char *name, *vector, *to_bits;
    } types[] = {
        {TKR_SCALAR_FLOAT, "highp float", "highp vec", "floatBitsToUint(vec4"},
        {TKR_SCALAR_INT, "highp int", "highp ivec", "uvec4(ivec4"},
        {TKR_SCALAR_UINT, "highp uint", "highp uvec", "(uvec4"},
        {TKR_SCALAR_BOOL, "bool", "bvec", "(uvec4"},
    };
    static const char *const sizes[] = {"", "2", "3", "4"};
    static const char *const padded[] = {"v, 0, 0, 0", "v, 0, 0", "v, 0", "v"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (size_t size = 0; size < COUNT_OF(sizes); size++) {
            tkr__text_format(text, "bool tukor_watch(%s%s v) { ",
                             size ? types[i].vector : types[i].name, sizes[size]);
            if (pass != TKR_LAST_PASS)
                tkr__text_format(text, "if (++tukor_passes != %d) return false; ", pass ? pass : 1);
            tkr__text_format(text,
                             "tukor_bits = %s(%s)); tukor_value = vec4(%s); tukor_count = %zu; "
                             "tukor_scalar = %d; return false; } ",
                             types[i].to_bits, padded[size], padded[size], size + 1,
                             (int)types[i].scalar);
        }
    }
}

// ---- Places in the text

// One stage's text on its way to the new one.
struct splice {
    const struct unit *unit;
    const char *original;
    const tkr_watch *watch;   // NULL if the stage has none
    struct watch_site site;   // of the watch
    const char *watched_code; // if not NULL, it takes the place of the watch's expression
    bool is_probe;
    struct text text;
};

static bool spells(const char *at, const char *word) {
    return tkr__token_length(at) == strlen(word) && starts_with(at, word);
}

static const char *next_word(const char *at) {
    return at + (*at == ' ' || *at == '\n' ? 1 : tkr__token_length(at));
}

// Tokens know their line only, so this counts those of the same spelling on it. NULL if the token
// came out of a macro.
static const char *locate(const struct splice *splice, const struct token *token) {
    const char *at = splice->original;
    for (uint32_t line = 1; line < token->line; line++)
        at += strcspn(at, "\n") + 1;
    size_t earlier = 0;
    for (const struct token *other = token - 1; !token_is_end(other) && other->line == token->line;
         other--)
        earlier += other->atom == token->atom;
    for (; !ends_line(at); at = next_word(at))
        if (spells(at, token->atom->text) && earlier-- == 0)
            return at;
    return NULL;
}

// A place between the token and the one before it.
static const char *gap_before(const struct splice *splice, const struct token *token) {
    const struct token *last = token - 1;
    const char *at = splice->original;
    if (token_is_end(last) || last->line != token->line) {
        for (uint32_t line = 1; line < token->line; line++)
            at += strcspn(at, "\n") + 1;
        return at;
    }
    at = locate(splice, last);
    return at ? at + strlen(last->atom->text) : locate(splice, token);
}

// The start of the first declaration that the driver is sure to see.
static const char *prelude_place(const struct splice *splice) {
    const struct token *first = unit_first_token(splice->unit);
    for (const struct token *token = first; !token_is_end(token); token += token_extent(token))
        if (!token->is_uncertain && (token == first || token_is_any(token - 1, "; }")))
            return gap_before(splice, token);
    return gap_before(splice, first);
}

// The probe has an output of its own, so "layout(...) out" is taken off the user's outputs.
static void blank_outputs(const struct splice *splice, char *text) {
    const struct token *start = unit_first_token(splice->unit);
    for (const struct token *token = start; !token_is_end(token); token += token_extent(token)) {
        const char *from = token_is(token, "out") ? gap_before(splice, start) : NULL;
        const char *out = from ? locate(splice, token) : NULL;
        for (const char *at = from; out && at < out + strlen("out"); at++)
            text[at - splice->original] = *at == '\n' ? '\n' : ' ';
        if (token_is_any(token, "; {"))
            start = token + token_extent(token);
    }
}

// ---- Copying the user's code, with changes

// NULL if the word stays as it is. A geometry shader is changed only to make it emit points.
static const char *replacement_for(const struct splice *splice, const char *word) {
    if (splice->unit->stage == STAGE_GEOMETRY) {
        if (spells(word, "triangle_strip") || spells(word, "line_strip"))
            return "points";
        return spells(word, "EmitVertex") ? "tukor_emit" : NULL;
    }
    if (splice->watch && spells(word, "discard"))
        return "if (tukor_count != 0) {} else discard";
    return spells(word, "main") ? "tukor_main" : NULL;
}

static void copy_code(struct splice *splice, const char *code) {
    static const char *const preludes[STAGE_COUNT] = {
        [STAGE_FRAGMENT] = watch_variables, [STAGE_GEOMETRY] = "void tukor_emit(); "};
    const char *prelude = preludes[splice->unit->stage] ? prelude_place(splice) : NULL;
    const char *site = splice->watch ? gap_before(splice, splice->site.token) : NULL;
    for (const char *at = code; *at; at = next_word(at)) {
        const char *place = splice->original + (at - code);
        if (place == prelude)
            tkr__text_append(&splice->text, preludes[splice->unit->stage]);
        if (place == prelude && splice->watch)
            append_watch_functions(&splice->text, splice->watch->pass);
        // With an else of its own, the new if cannot take the else of the user's.
        if (splice->watch && place == site)
            tkr__text_format(
                &splice->text,
                splice->site.is_body ? " if (tukor_watch((%s))) {} else " : " tukor_watch((%s)); ",
                splice->watched_code ? splice->watched_code : splice->watch->expression);
        const char *replacement = replacement_for(splice, at);
        if (replacement)
            tkr__text_append(&splice->text, replacement);
        else
            tkr__text_append_span(&splice->text, at, (size_t)(next_word(at) - at));
    }
}

static void copy_stage(struct splice *splice) {
    char *code = tkr__copy_string(splice->original);
    splice->text.failed = !code;
    if (code && splice->is_probe && splice->unit->stage == STAGE_FRAGMENT)
        blank_outputs(splice, code);
    if (code)
        copy_code(splice, code);
    tkr__free(code);
}

// Before GLSL 3.30, floatBitsToUint is an extension. It goes on the line after the #version.
static char *finish(struct splice *splice) {
    const struct version version = splice->unit->dialect.given;
    char *text = tkr__text_take(&splice->text);
    if (!text || version_is_es(version) || version.number >= 330)
        return text;
    const int length = (int)strcspn(text, "\n");
    char *extended = tkr__format("%.*s\n#extension GL_ARB_shader_bit_encoding : enable\n#line 1%s",
                                 length, text, text + length);
    tkr__free(text);
    return extended;
}

// ---- The new main

// The one that goes to the first colour buffer. NULL if the shader declares none.
static const struct fragment_output *first_output(const struct shaders *shaders) {
    ARRAY_EACH (const struct fragment_output, output, &shaders->outputs)
        if (output->location <= 0)
            return output;
    return NULL;
}

static const char *index_of(const struct shaders *shaders, const struct fragment_output *output) {
    const struct atom *name =
        tkr__atom_find(&shaders->units[STAGE_FRAGMENT]->dictionary, output->name);
    return name && name->meaning && name->meaning->dimensions ? "[0]" : "";
}

static void append_watch_main(struct text *text, const struct shaders *shaders) {
    const struct fragment_output *output = first_output(shaders);
    tkr__text_format(text, "%s%s%svoid main() { tukor_main(); ", has_nan_function, shown_function,
                     output ? "" : "out highp vec4 tukor_output;\n");
    if (output)
        tkr__text_format(text, "%s%s = %s(tukor_shown()); }\n", output->name,
                         index_of(shaders, output), output->type->name);
    else
        tkr__text_append(text, "tukor_output = tukor_shown(); }\n");
}

static void append_probe_main(struct text *text, const struct shaders *shaders) {
    static const char *const paddings[] = {"", ", 0, 0, 1", ", 0, 1", ", 1", ""};
    const struct fragment_output *output = first_output(shaders);
    tkr__text_format(text, "%shighp vec4 tukor_color() { return vec4(", has_nan_function);
    if (output && !shaders->watch)
        tkr__text_format(text, "%s%s%s", output->name, index_of(shaders, output),
                         paddings[output->type->rows]);
    else
        tkr__text_append(text, "1.0");
    tkr__text_format(text, "); }\n%s", probe_fragment_main);
}

// After the vertex shader, ES has no gl_PointSize, and its points are one pixel wide anyway. Nor
// has a shader that declares gl_PerVertex again and leaves it out.
static bool has_point_size(const struct unit *unit) {
    if (unit->stage != STAGE_VERTEX && version_is_es(unit->dialect.given))
        return false;
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        if (!token_is(token, "gl_PerVertex") || !token_is(token - 1, "out") ||
            !token_is(token + 1, "{"))
            continue;
        const struct token *end = token[1].partner;
        while (token < end && !token_is(token, "gl_PointSize"))
            token++;
        return token < end;
    }
    return true;
}

static void append_point_main(struct text *text, const struct unit *unit) {
    tkr__text_format(text, "%s%s}\n", mark_outcode_function,
                     has_point_size(unit) ? "    gl_PointSize = 1.0;\n" : "");
    if (unit->stage == STAGE_TESS_EVALUATION)
        tkr__text_append(text, "layout(point_mode) in;\n");
    tkr__text_append(text, unit->stage == STAGE_GEOMETRY
                               ? "void tukor_emit() { tukor_mark_outcode(); EmitVertex(); }\n"
                               : "void main() { tukor_main(); tukor_mark_outcode(); }\n");
}

bool tkr__shaders_add_watch(struct shaders *shaders, const tkr_watch *watch) {
    struct splice splice = {shaders->units[STAGE_FRAGMENT], shaders->texts[STAGE_FRAGMENT], watch,
                            .watched_code = shaders->watched_code};
    if (!tkr__find_watch_site(splice.unit, watch, &splice.site))
        return false;
    if (!REQUIRE(gap_before(&splice, splice.site.token),
                 "line %d is in the middle of a macro; watch a line before it or after it",
                 watch->line))
        return false;
    copy_stage(&splice);
    append_watch_main(&splice.text, shaders);
    char *text = finish(&splice);
    tkr_watch *copy =
        text ? tkr__dictionary_allocate(&shaders->units[STAGE_FRAGMENT]->dictionary, sizeof *copy)
             : NULL;
    if (!copy) {
        tkr__free(text);
        return false;
    }
    *copy = *watch;
    shaders->watch = copy;
    shaders->unwatched_text = shaders->texts[STAGE_FRAGMENT];
    shaders->texts[STAGE_FRAGMENT] = text;
    return true;
}

char *tkr__shaders_probe_text(const struct shaders *shaders, enum stage stage) {
    const bool is_watched = stage == STAGE_FRAGMENT && shaders->watch;
    struct splice splice = {shaders->units[stage],
                            is_watched ? shaders->unwatched_text : shaders->texts[stage],
                            is_watched ? shaders->watch : NULL,
                            .watched_code = shaders->watched_code, .is_probe = true};
    if (is_watched && !tkr__find_watch_site(splice.unit, splice.watch, &splice.site))
        return NULL;
    copy_stage(&splice);
    if (stage == STAGE_FRAGMENT)
        append_probe_main(&splice.text, shaders);
    else
        append_point_main(&splice.text, splice.unit);
    return finish(&splice);
}
