// One shader with all that it includes: its tokens after preprocessing, and what they declare.
#ifndef TUKOR_GLSL_UNIT_H
#define TUKOR_GLSL_UNIT_H

#include "glsl/source.h"
#include "glsl/token.h"

enum {
    UNIFORM_NAME_CAPACITY = 1024,
    // The parser gives up on what is past one of these, and marks the unit as uncertain.
    NESTING_LIMIT = 128, // statements and expressions
    STRUCT_DEPTH_LIMIT = 16,
    MEMBER_LIMIT = 1024,
    DIMENSION_LIMIT = 4,
};

// ---- Which GLSL a shader is written in, and which the driver is told that it is

struct version {
    int number;
    const char *profile; // static: "es", "core", "compatibility" or ""
};

struct dialect {
    struct version written;
    struct version given;      // to the driver
    uint32_t line;             // of the #version; 0 if there is none
    bool is_webgl1;            // its old words have been translated
    bool needs_full_precision; // desktop source runs on ES, and expects every value to be highp
};

static inline bool version_is_es(struct version version) {
    return version.number == 100 || strcmp(version.profile, "es") == 0;
}

// If the line of code is the directive `name`, returns what follows the name; else NULL.
const char *tkr__directive_operand(const char *code, const char *name);

// Finds out what a shader is written in. Reports one that is empty.
bool tkr__dialect_read(struct dialect *dialect, const struct source *source);

// Decides what to give the driver, so that it accepts both shaders and links them.
void tkr__dialects_adapt(struct dialect *vertex, struct dialect *fragment,
                         const struct shader_request *request);

// Corrects that choice for a program with further stages, or one that needs a newer ES.
void tkr__dialects_unify(struct shaders *shaders, const struct shader_request *request);

// ---- Lines, declarations and the unit

// Where a line of the driver's text came from.
struct origin {
    const struct source *source;
    uint32_t line;        // in the file; 0 for a line that the loader added
    uint32_t stated_line; // the same, unless a #line says otherwise
    uint32_t included_at; // the driver's line that stands for the #include; 0 in the main file
};

enum storage {
    STORAGE_PLAIN,
    STORAGE_CONST,
    STORAGE_UNIFORM,
    STORAGE_IN,
    STORAGE_OUT,
    STORAGE_TYPE, // the name of a struct
};

// What a constant expression comes to.
struct constant {
    double value;  // a guess unless it is known; NaN if there is not even that
    bool is_known; // it is an int, and the driver is sure to get the same
    bool is_float; // so dividing it keeps the fraction
};

// The members of a struct or block.
struct record {
    const struct atom *name; // NULL if it has none
    struct variable *members;
    unsigned member_count;
    unsigned depth; // 1 if no member is a struct
    double size;    // the sum of its members' sizes, each counted as at least 4
};

struct variable {
    const struct token *name;          // where it is declared
    struct variable *hidden;           // of a local: what its name meant before
    struct variable *next;             // among the globals, the locals in scope, or in its record
    const struct glsl_type *type;      // NULL for a record, and for a type that the table lacks
    const struct record *record;       // its members, if it is a struct or a block
    const struct atom *block;          // the name of the block that it is in, or is the instance of
    enum storage storage;              // what its qualifiers make it
    uint32_t number;                   // variables count up from 0
    const char *precision;             // stated or by default; NULL where it has no meaning
    int location;                      // -1 unless stated
    unsigned dimensions;               // 0 if it is no array
    uint32_t lengths[DIMENSION_LIMIT]; // outermost first; 0 if unknown
    bool is_block_instance;            // "uniform Block { ... } name;"
    bool is_referenced;                // some expression names it
    bool has_initialiser;              // "= value" follows its name
    struct constant value;             // of its initialiser
    double size; // the values in it, with arrays and structs expanded; may rest on a guess
};

struct unit {
    enum stage stage;              // that it is compiled for
    struct source *source;         // the main file
    struct dialect dialect;        // its version of GLSL
    ARRAY(struct origin) origins;  // one for each line of the driver's text
    struct dictionary dictionary;  // its atoms, and the memory of its macros and variables
    token_list tokens;             // between two end tokens
    struct variable *globals;      // in the order declared
    uint32_t variable_count;       // locals and members too
    const struct token *main_body; // its opening brace; NULL if there is none
    bool is_uncertain; // the driver may read it otherwise than we did: prove nothing from it
};

// Fills in the unit's origins and tokens, and the shaders' text, files and pragma.
bool tkr__preprocess(struct shaders *shaders, struct unit *unit,
                     const struct shader_request *request);

// Pairs the brackets, lists the declarations and ties each name to its own. Text that is not
// valid GLSL is left for the driver to complain of. False if memory ran out.
bool tkr__parse(struct unit *unit);

// Sets `reaches_position` of the tokens. False if memory ran out.
bool tkr__mark_position_flow(struct unit *unit);

// Once all are parsed: notes what memory the stages use, and reports what no driver should see.
bool tkr__study_stages(struct shaders *shaders);

// The unit whose outputs reach the fragment shader, or a capture.
const struct unit *tkr__last_vertex_unit(const struct shaders *shaders);

static inline const struct token *unit_first_token(const struct unit *unit) {
    return unit->tokens.items + 1;
}

// `line` is a line of the driver's text. One that does not exist gives the main file's line 0.
static inline struct origin unit_origin(const struct unit *unit, size_t line) {
    const bool exists = line >= 1 && line <= unit->origins.count;
    return exists ? unit->origins.items[line - 1] : (struct origin){.source = unit->source};
}

// Reports "<excess>; the limit is <limit>" at a line of the driver's text, and returns false.
static inline bool report_limit(const struct unit *unit, uint32_t line, const char *excess,
                                int limit) {
    const struct origin at = unit_origin(unit, line);
    tkr__source_error(at.source, at.line, TKR_CODE_LIMIT, "%s; the limit is %d", excess, limit);
    return false;
}

static inline const char *variable_name(const struct variable *variable) {
    return variable->name->atom->text;
}

static inline const struct variable *record_member(const struct record *record,
                                                   const struct atom *name) {
    const struct variable *member = record->members;
    while (member && member->name->atom != name)
        member = member->next;
    return member;
}

static inline bool token_declares(const struct token *token) {
    return token->variable && token->variable->name == token;
}

// The variable that the token names, unless this is where it is declared.
static inline const struct variable *token_use(const struct token *token) {
    return token_declares(token) ? NULL : token->variable;
}

// ---- Expressions: their values if constant, and the parts of variables that they name

// A name counts if it refers to a const variable. Uncertain tokens, floats and results that need
// more than 32 bits give only a guess, unless && or || makes them irrelevant.
struct constant tkr__evaluate(struct token_span expression);

// Takes in the parentheses that hold nothing but this span, unless they are a call's.
void tkr__access_unwrap(struct token_span *access);

// If a member's name comes next, extends the span over it and returns it; else NULL. Indices on
// the way are stepped over.
const struct token *tkr__access_next_member(struct token_span *access);

// The part of a variable that an expression names by members alone, before any index or swizzle.
struct member_path {
    struct token_span tokens;
    const struct variable *part;      // the variable itself, or a member at any depth
    char name[UNIFORM_NAME_CAPACITY]; // "gameObject.look.tint"; in a block, starts with its name
};

// `use` names a variable. False if the path is too long.
bool tkr__member_path(struct member_path *path, const struct token *use);

// Writes what `name` stands for. A name that is too long comes out empty.
void tkr__resolve_alias(char resolved[UNIFORM_NAME_CAPACITY], const char *name,
                        const tkr_alias *aliases, size_t alias_count);

// Whether `name` is `prefix` or a member or element of it.
static inline bool path_is_within(const char *name, const char *prefix) {
    return starts_with(name, prefix) && strchr(".[", name[strlen(prefix)]);
}

#endif
