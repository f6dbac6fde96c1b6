// One shader with all that it includes: its tokens after preprocessing, and what they declare.
#ifndef TUKOR_GLSL_UNIT_H
#define TUKOR_GLSL_UNIT_H

#include "glsl/dialect.h"
#include "glsl/token.h"

// A shader past one of these is still given to the driver, but counts as doubtful.
enum {
    NESTING_LIMIT = 128, // statements and expressions
    STRUCT_DEPTH_LIMIT = 16,
    MEMBER_LIMIT = 1024,
    DIMENSION_LIMIT = 4,
};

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

// The members of a struct or block.
struct record {
    const struct word *name; // NULL if it has none
    struct variable *members;
    unsigned member_count;
    unsigned depth; // 1 if no member is a struct
};

struct variable {
    const struct token *name;
    struct variable *next;        // among the globals, or in its record
    const struct glsl_type *type; // NULL for a record, and for a type that the table lacks
    const struct record *record;
    const struct word *block; // the name of the block that it is in, or is the instance of
    enum storage storage;
    uint32_t number;       // variables count up from 0
    const char *precision; // static; stated or by default; NULL where it has no meaning
    int location;          // -1 unless stated
    unsigned dimensions;
    uint32_t lengths[DIMENSION_LIMIT]; // outermost first; 0 if unknown
    bool is_block_instance;
    bool is_local;
    bool is_referenced;
    bool has_initialiser;
    bool has_value; // a const integer whose value is known
    int64_t value;
};

struct unit {
    enum stage stage;
    struct source *source; // the main file
    struct dialect dialect;
    ARRAY(struct origin) origins; // one for each line of the driver's text
    struct dictionary dictionary;
    token_list tokens; // between two end tokens
    struct variable *globals;
    uint32_t variable_count;
    const struct token *main_body; // its opening brace; NULL if there is none
    bool is_doubtful; // the driver may read it otherwise than we did: prove nothing from it
};

// Fills in the unit's origins and tokens, and the shaders' text, files and pragma.
bool tkr__preprocess(struct shaders *shaders, struct unit *unit,
                     const struct shader_request *request);

// Pairs the brackets, lists the declarations and ties each name to its own. Text that is not
// valid GLSL is left for the driver to complain of. False if memory ran out.
bool tkr__parse(struct unit *unit);

// Fills in the uniforms and outputs. False if memory ran out.
bool tkr__list_interface(struct shaders *shaders);

// Whether each stated default fits something that is declared. False after a message.
bool tkr__check_defaults(const struct shaders *shaders);

static inline const struct token *unit_first_token(const struct unit *unit) {
    return unit->tokens.items + 1;
}

// `line` is a line of the driver's text. One that does not exist gives the main file's line 0.
static inline struct origin unit_origin(const struct unit *unit, size_t line) {
    const bool exists = line >= 1 && line <= unit->origins.count;
    return exists ? unit->origins.items[line - 1] : (struct origin){.source = unit->source};
}

static inline const char *variable_name(const struct variable *variable) {
    return variable->name->word->text;
}

static inline bool token_declares(const struct token *token) {
    return token->variable && token->variable->name == token;
}

// The variable that the token names, unless this is where it is declared.
static inline const struct variable *token_use(const struct token *token) {
    return token_declares(token) ? NULL : token->variable;
}

#endif
