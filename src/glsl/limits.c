// Refuses shaders that would take a driver down. Drivers walk code by recursion, and they expand
// every array, struct and function call in full. doc/shaders.md has the figures behind the limits.
//
// This reads tokens and not a syntax tree, so it also judges code that the parser gave up on.
#include "glsl/unit.h"

#include <math.h>

enum {
    DEPTH_LIMIT = 16000, // of the syntax tree, with each level weighted by what it costs a driver:
    OPERATOR_DEPTH = 1,
    BRACKET_DEPTH = 4,
    BRANCH_DEPTH = 10,
    LOOP_DEPTH = 900,              // each level of loops almost doubles the time that Mesa takes
    INLINED_TOKEN_LIMIT = 1000000, // in one function
    SIZE_LIMIT = 1 << 20,          // of a variable or struct, and of all uniforms together
    INDEXED_SIZE_LIMIT = 1 << 16,  // of an array that is no uniform, if its index is not constant
    COMPARED_SIZE_LIMIT = 4096,    // of an operand of == or !=
    STRUCT_NESTING_LIMIT = 1024
};

static const char too_deep[] =
    "the code is too deep here, counting 1 for each operator in a chain, 4 for each bracket, "
    "10 for each branch or call and 900 for each loop around it";

// What a driver makes of the code between two brackets.
struct code_cost {
    double depth;
    double tokens; // that the bodies of the functions that it calls add to it
};

// A pair of brackets that is being measured.
struct open_bracket {
    const struct token *at;     // the next token in it
    struct code_cost *function; // where its cost is kept, if it is a called function's body
    struct code_cost cost;
    struct statement_depth {
        double branches; // the ifs that the statement at hand is under
        double chain;    // the loops that it is under, and the current expression's operators
        double operand;  // the depth of the current operand
        double deepest;  // of the expression's operands
    } statement;
};

struct code_meter {
    const struct unit *unit;
    struct code_cost *functions;      // by atom number; zero until it is measured
    ARRAY(struct open_bracket) stack; // on the heap, since a browser has little room for recursion
    bool failed;                      // and reported
};

static void require(struct code_meter *meter, const struct token *token, double amount, int limit,
                    const char *excess) {
    if (amount > limit && !meter->failed)
        meter->failed = !report_limit(meter->unit, token->line, excess, limit);
}

// Adds one token; `inner` is the depth of what it brackets or calls.
static void deepen(struct statement_depth *statement, const struct token *token, double inner) {
    const struct token *last = token - 1;
    const bool follows_operand = last->atom->kind != ATOM_SYMBOL || token_is_any(last, ") ]");
    if (token_is_any(last, "; , }")) {
        const bool goes_on = token_is(last, ",") || token_is(token, "else");
        *statement = (struct statement_depth){.branches = goes_on ? statement->branches : 0};
    }
    if (token_is_any(token, "if for while do switch")) {
        statement->branches += token_is_any(token, "if switch") ? BRANCH_DEPTH : 0;
        statement->chain += token_is_any(token, "if switch") ? 0 : LOOP_DEPTH;
        statement->operand = 0;
    } else if (token->atom->kind != ATOM_SYMBOL || token_is_any(token, "; , :")) {
        statement->operand = fmax(statement->operand, inner);
    } else if (token_opens(token) || token_is(token, ".") || !follows_operand) {
        statement->operand = fmax(statement->operand, inner) + (double)BRACKET_DEPTH;
    } else {
        const bool is_plain = token_is_any(token, "+ - * / % & | ^ << >> == != < > <= >=");
        const int depth = is_plain ? OPERATOR_DEPTH : BRACKET_DEPTH;
        statement->chain += token_is(token, "?") ? BRANCH_DEPTH : depth;
        statement->operand = 0;
    }
    statement->deepest = fmax(statement->deepest, statement->operand);
}

// Moves past the token at hand, and all that it brackets, which together cost `inner`.
static void advance(struct code_meter *meter, struct open_bracket *open, struct code_cost inner) {
    struct statement_depth *statement = &open->statement;
    deepen(statement, open->at, inner.depth);
    open->cost.depth =
        fmax(open->cost.depth, statement->branches + statement->chain + statement->deepest);
    open->cost.tokens += open->at->parent ? inner.tokens : 0;
    require(meter, open->at, open->cost.depth, DEPTH_LIMIT, too_deep);
    require(meter, open->at, open->cost.tokens, INLINED_TOKEN_LIMIT,
            "the calls in this function inline too many tokens; use a loop");
    open->at += token_extent(open->at);
}

static void enter(struct code_meter *meter, const struct token *opener,
                  struct code_cost *function) {
    require(meter, opener, (double)meter->stack.count * (double)BRACKET_DEPTH, DEPTH_LIMIT,
            too_deep);
    const struct open_bracket open = {opener + 1, function};
    meter->failed = meter->failed || !ARRAY_PUSH(&meter->stack, open);
}

static void measure_next_token(struct code_meter *meter) {
    struct open_bracket *open = &meter->stack.items[meter->stack.count - 1];
    const struct token *token = open->at;
    struct code_cost *callee = &meter->functions[token->atom->number];
    if (token_is_end(token) || token_closes(token)) {
        meter->stack.count--;
        if (open->function) // the caller is still at the call, and finds the cost there
            *open->function =
                (struct code_cost){open->cost.depth + (double)BRANCH_DEPTH, open->cost.tokens};
        else if (meter->stack.count > 0)
            advance(meter, open - 1, open->cost);
    } else if (token_opens(token)) {
        enter(meter, token, NULL);
    } else if (!token->parent || !token->atom->body || !token_is(token + 1, "(")) {
        advance(meter, open, (struct code_cost){0});
    } else if (callee->depth == 0) {
        callee->depth = BRANCH_DEPTH; // this ends a recursion, which the driver will refuse
        enter(meter, token->atom->body, callee);
    } else {
        const double tokens = callee->tokens + (double)token_extent(token->atom->body);
        advance(meter, open, (struct code_cost){callee->depth, tokens});
    }
}

static double subscript(const struct token *opener) {
    return tkr__evaluate((struct token_span){opener + 1, opener->partner}).value;
}

// A driver turns a comparison of arrays or structs into a chain of &&, and it may turn an index
// that is not constant into a branch for each element.
static void check_use(struct code_meter *meter, const struct token *use) {
    struct member_path path;
    if (use->variable->size <= (double)COMPARED_SIZE_LIMIT || !tkr__member_path(&path, use))
        return;
    const struct token *next = path.tokens.end;
    const bool is_private = use->variable->storage != STORAGE_UNIFORM && !use->variable->block;
    if (!token_is(next, "[") && (token_is_any(next, "== !=") || token_is_any(use - 1, "== !=")))
        require(meter, use, path.part->size, COMPARED_SIZE_LIMIT,
                "too many values are compared at once; use a loop");
    if (token_is(next, "[") && is_private && isnan(subscript(next)))
        require(meter, use, path.part->size, INDEXED_SIZE_LIMIT,
                "the array holds too many values for an index that is not constant");
}

static void check_sizes(struct code_meter *meter) {
    double uniforms = 0;
    for (const struct token *token = unit_first_token(meter->unit); !token_is_end(token); token++) {
        // No declaration states a constructor's size, or one that is left to the highest index.
        if (token_is(token, "[") && !token_declares(token - 1))
            require(meter, token, subscript(token), SIZE_LIMIT, "the array has too many elements");
        if (token_use(token))
            check_use(meter, token);
        const struct variable *variable = token_declares(token) ? token->variable : NULL;
        const bool is_uniform = variable && variable->storage == STORAGE_UNIFORM;
        // Drivers drop an unused uniform of a basic type before they expand it.
        if (!variable || (is_uniform && !variable->record && !variable->is_referenced))
            continue;
        uniforms += is_uniform ? variable->size : 0;
        require(meter, token, variable->size, SIZE_LIMIT,
                "with its arrays and structs expanded, the declaration holds too many values");
        require(meter, token, uniforms, SIZE_LIMIT, "the uniforms together hold too many values");
        require(meter, token, variable->record ? variable->record->depth : 0, STRUCT_NESTING_LIMIT,
                "structs are nested too deeply");
    }
}

static bool check_unit(const struct unit *unit) {
    const size_t atom_count = HASH_COUNT(unit->dictionary.atoms);
    struct code_meter meter = {unit, tkr__allocate(atom_count, sizeof(struct code_cost))};
    if (!meter.functions)
        return false;
    check_sizes(&meter);
    enter(&meter, unit_first_token(unit) - 1, NULL);
    while (!meter.failed && meter.stack.count > 0)
        measure_next_token(&meter);
    tkr__free(meter.functions);
    ARRAY_FREE(&meter.stack);
    return !meter.failed;
}

bool tkr__shaders_check_limits(const struct shaders *shaders) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (shaders_have(shaders, stage) && !check_unit(shaders->units[stage]))
            return false;
    return true;
}
