// Defines macros and expands them, by the rules of the C preprocessor.
#include "glsl/preprocessor.h"

#include "base/assert.h"

#include <stdio.h>

enum {
    TOKEN_LIMIT = 2000000, // read or made by macros, in one shader
    PARAMETER_LIMIT = 64,
    CALL_DEPTH_LIMIT = 64
};

struct macro {
    bool takes_arguments;
    bool is_expanding;
    size_t parameter_count;
    struct token_span body;
    struct token tokens[]; // the parameters, then the body
};

// Tokens still to be read, the next one last. After a macro's replacement comes a mark: the
// macro's name on line 0.
typedef token_list token_stack;

struct macro_call {
    struct token name;
    struct macro *macro;
    token_list tokens;                  // of all the arguments
    size_t starts[PARAMETER_LIMIT + 2]; // where each begins, and the last one ends
    size_t argument_count;
};

static bool spend(struct expander *expander, size_t cost, uint32_t line) {
    expander->spent += cost;
    return expander->spent <= TOKEN_LIMIT ||
           report_limit(expander->unit, line,
                        "with its macros expanded, the shader has too many tokens", TOKEN_LIMIT);
}

static bool push(struct expander *expander, token_list *list, struct token token) {
    return spend(expander, 1, token.line) && ARRAY_PUSH(list, token);
}

static bool spell(struct expander *expander, struct token *token, const char *text, size_t length) {
    if (length > ATOM_LENGTH_LIMIT)
        return report_limit(expander->unit, token->line, "a name or number has too many characters",
                            ATOM_LENGTH_LIMIT);
    token->atom = tkr__atom(&expander->unit->dictionary, text, length);
    return token->atom != NULL;
}

bool tkr__number_token(struct expander *expander, struct token *model, long value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%ld", value);
    return spell(expander, model, digits, strlen(digits));
}

bool tkr__tokenise(struct expander *expander, const char *code, uint32_t line, token_list *out) {
    for (;;) {
        const char *start = skip_spaces(code);
        if (ends_line(start))
            return true;
        const size_t length = tkr__token_length(start);
        struct token token = {.line = line, .follows_space = start != code};
        if (!spell(expander, &token, start, length) || !push(expander, out, token))
            return false;
        code = start + length;
    }
}

// ---- Defining

bool tkr__macro_define(struct expander *expander, struct token_span definition) {
    const size_t count = (size_t)(definition.end - definition.first);
    struct macro *macro = tkr__dictionary_allocate(&expander->unit->dictionary,
                                                   sizeof *macro + count * sizeof(struct token));
    if (!macro)
        return false;
    const struct token *at = definition.first + 1;
    struct token *kept = macro->tokens;
    macro->takes_arguments = at < definition.end && token_is(at, "(") && !at->follows_space;
    for (bool is_open = macro->takes_arguments; is_open && at < definition.end; at++) {
        is_open = !token_is(at, ")");
        if (token_is_name(at))
            *kept++ = *at;
    }
    macro->parameter_count = (size_t)(kept - macro->tokens);
    if (macro->parameter_count > PARAMETER_LIMIT)
        return report_limit(expander->unit, definition.first->line,
                            "the macro has too many parameters", PARAMETER_LIMIT);
    macro->body.first = kept;
    while (at < definition.end)
        *kept++ = *at++;
    macro->body.end = kept;
    definition.first->atom->macro = macro;
    return true;
}

bool tkr__macro_predefine(struct expander *expander, const char *name, int value) {
    struct token tokens[2] = {{0}};
    return spell(expander, &tokens[0], name, strlen(name)) &&
           tkr__number_token(expander, &tokens[1], value) &&
           tkr__macro_define(expander, (struct token_span){tokens, tokens + 2});
}

enum truth tkr__macro_is_defined(const struct atom *atom) {
    if (atom->is_uncertain_macro)
        return TRUTH_MAYBE;
    if (atom->macro)
        return TRUTH_YES;
    // These names are the driver's, which defines one for each extension that it has.
    const bool is_reserved = starts_with(atom->text, "GL_") || starts_with(atom->text, "__");
    const bool is_ours_to_know = atom->was_defined || strcmp(atom->text, "GL_ES") == 0;
    return is_reserved && !is_ours_to_know ? TRUTH_MAYBE : TRUTH_NO;
}

// ---- Expanding

// The next token, or NULL. Passing the end of a replacement lets its macro expand again.
static const struct token *peek(token_stack *stack) {
    for (; stack->count > 0; stack->count--) {
        const struct token *top = &stack->items[stack->count - 1];
        if (top->line != 0)
            return top;
        ASSERT(top->atom->macro); // no directive comes between a replacement and its mark
        top->atom->macro->is_expanding = false;
    }
    return NULL;
}

static bool pop(token_stack *stack, struct token *token) {
    if (!peek(stack))
        return false;
    *token = stack->items[--stack->count];
    token->is_unexpandable |= token->atom->macro && token->atom->macro->is_expanding;
    return true;
}

static bool stack_up(token_stack *stack, struct token_span tokens) {
    for (const struct token *token = tokens.end; token != tokens.first; token--)
        if (!ARRAY_PUSH(stack, token[-1]))
            return false;
    return true;
}

static bool read_arguments(struct expander *expander, token_stack *stack, struct macro_call *call) {
    struct token token;
    size_t depth = 0;
    while (pop(stack, &token)) {
        const bool is_edge =
            token_is(&token, "(") ? ++depth == 1 : token_is(&token, ")") && --depth == 0;
        const bool divides = is_edge ? depth == 0 : depth == 1 && token_is(&token, ",");
        if (divides && call->argument_count <= PARAMETER_LIMIT)
            call->starts[++call->argument_count] = call->tokens.count;
        else if (!is_edge && !push(expander, &call->tokens, token))
            return false;
        if (depth == 0)
            break;
    }
    const size_t expected = call->macro->parameter_count ? call->macro->parameter_count : 1;
    call->name.is_uncertain |= depth != 0 || call->argument_count != expected;
    return true;
}

// If the token is a parameter, gives what was passed for it.
static bool find_argument(const struct macro_call *call, const struct token *token,
                          struct token_span *argument) {
    for (size_t i = 0; i < call->macro->parameter_count; i++) {
        if (call->macro->tokens[i].atom != token->atom)
            continue;
        *argument = (struct token_span){0};
        if (i < call->argument_count && call->starts[i] < call->starts[i + 1])
            *argument = (struct token_span){call->tokens.items + call->starts[i],
                                            call->tokens.items + call->starts[i + 1]};
        return true;
    }
    return false;
}

// Appends what one token of a macro's body stands for.
static bool substitute(struct expander *expander, const struct macro_call *call,
                       const struct token *token, bool is_pasted, token_list *out) {
    struct token copy = *token;
    copy.line = call->name.line;
    struct token_span tokens = {&copy, &copy + 1};
    if (!spend(expander, 1, copy.line))
        return false;
    if (find_argument(call, token, &tokens) && !is_pasted)
        return spend(expander, tokens.first ? (size_t)(tokens.end - tokens.first) : 0, copy.line) &&
               tkr__macros_expand(expander, tokens, out);
    for (; tokens.first != tokens.end; tokens.first++)
        if (!push(expander, out, *tokens.first))
            return false;
    return true;
}

// Joins the token at `index` to the one before it.
static bool paste(struct expander *expander, token_list *list, size_t index) {
    struct token *left = &list->items[index - 1];
    char joined[2 * ATOM_LENGTH_LIMIT + 1];
    snprintf(joined, sizeof joined, "%s%s", left->atom->text, list->items[index].atom->text);
    const size_t length = strlen(joined);
    left->is_uncertain |= tkr__token_length(joined) != length;
    left->is_unexpandable = false;
    ARRAY_REMOVE(list, index);
    return spend(expander, length, left->line) && spell(expander, left, joined, length);
}

static bool build_replacement(struct expander *expander, const struct macro_call *call,
                              token_list *out) {
    const struct token_span body = call->macro->body;
    size_t run_start = 0; // of the tokens that ## may join to
    for (const struct token *token = body.first; token < body.end; token++) {
        if (token_is(token, "##")) {
            if (!spend(expander, 1, call->name.line))
                return false;
            continue;
        }
        const bool joins_left = token > body.first && token_is(token - 1, "##");
        const bool joins_right = token + 1 < body.end && token_is(token + 1, "##");
        const size_t start = out->count;
        run_start = joins_left ? run_start : start;
        if (!substitute(expander, call, token, joins_left || joins_right, out))
            return false;
        if (run_start < start && start < out->count && !paste(expander, out, start))
            return false;
    }
    ARRAY_EACH (struct token, token, out)
        token->is_uncertain |= call->name.is_uncertain;
    return true;
}

// Puts a macro's replacement on the stack, to be read again.
static bool replace(struct expander *expander, token_stack *stack, struct token name) {
    struct macro_call call = {.name = name, .macro = name.atom->macro};
    token_list replacement = {0};
    const bool ok = (!call.macro->takes_arguments || read_arguments(expander, stack, &call)) &&
                    build_replacement(expander, &call, &replacement) &&
                    ARRAY_PUSH(stack, (struct token){.atom = name.atom}) &&
                    stack_up(stack, list_span(&replacement, 0));
    call.macro->is_expanding = true;
    ARRAY_FREE(&call.tokens);
    ARRAY_FREE(&replacement);
    return ok;
}

static bool is_invocation(token_stack *stack, const struct token *token) {
    if (!token->atom->macro || token->is_unexpandable)
        return false;
    if (!token->atom->macro->takes_arguments)
        return true;
    const struct token *next = peek(stack);
    return next && token_is(next, "(");
}

static bool expand_token(struct expander *expander, token_stack *stack, struct token token,
                         token_list *out) {
    token.is_uncertain |= token.atom->is_uncertain_macro;
    if (is_invocation(stack, &token)) {
        // A macro that expands to nothing leaves no token to carry the uncertainty.
        expander->has_uncertainty |= token.is_uncertain;
        return replace(expander, stack, token);
    }
    if (token_is(&token, "__LINE__") && !tkr__number_token(expander, &token, (long)token.line))
        return false;
    return ARRAY_PUSH(out, token);
}

bool tkr__macros_expand(struct expander *expander, struct token_span input, token_list *out) {
    if (!input.first || input.first == input.end)
        return true;
    if (expander->depth == CALL_DEPTH_LIMIT)
        return report_limit(expander->unit, input.first->line, "macro calls are nested too deeply",
                            CALL_DEPTH_LIMIT);
    expander->depth++;
    token_stack stack = {0};
    struct token token;
    bool ok = stack_up(&stack, input);
    while (ok && pop(&stack, &token))
        ok = expand_token(expander, &stack, token, out);
    ARRAY_FREE(&stack);
    expander->depth--;
    return ok;
}
