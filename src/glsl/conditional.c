// #if and its kin. Where only the driver knows which alternative holds, all of them are read.
#include "glsl/constant.h"
#include "glsl/preprocessor.h"

static enum truth both(enum truth a, enum truth b) {
    return a < b ? a : b;
}

static enum truth either(enum truth a, enum truth b) {
    return a > b ? a : b;
}

static enum truth opposite(enum truth truth) {
    return (enum truth)(TRUTH_YES - truth);
}

static bool turn_into_truth(struct expander *expander, struct token *token, enum truth truth) {
    token->is_doubtful |= truth == TRUTH_MAYBE;
    return tkr__number_token(expander, token, truth == TRUTH_YES);
}

// Replaces "defined X" and "defined(X)" in place, before X can be expanded.
static bool resolve_defined(struct expander *expander, token_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        struct token token = list->items[i];
        if (token_is(&token, "defined") && i + 1 < list->count) {
            const bool is_bracketed = i + 3 < list->count && token_is(&list->items[i + 1], "(");
            const struct word *name = list->items[i + 1 + is_bracketed].word;
            if (!turn_into_truth(expander, &token, tkr__macro_is_defined(name)))
                return false;
            i += is_bracketed ? 3 : 1;
        }
        list->items[kept++] = token;
    }
    list->count = kept;
    return true;
}

static bool evaluate_condition(struct preprocessor *preprocessor, enum truth *result) {
    struct expander *expander = &preprocessor->expander;
    token_list expanded = {0};
    expander->has_doubts = false;
    bool ok = resolve_defined(expander, &preprocessor->operand) &&
              tkr__macros_expand(expander, list_span(&preprocessor->operand, 1), &expanded);
    ARRAY_EACH (struct token, token, &expanded)
        if (ok && token_is_name(token) && tkr__macro_is_defined(token->word) == TRUTH_NO)
            ok = turn_into_truth(expander, token, TRUTH_NO);

    *result = TRUTH_MAYBE;
    if (ok && !expander->has_doubts) {
        const struct constant constant = tkr__evaluate(list_span(&expanded, 0));
        if (constant.is_known)
            *result = constant.value ? TRUTH_YES : TRUTH_NO;
    }
    ARRAY_FREE(&expanded);
    return ok;
}

static bool test(struct preprocessor *preprocessor, enum truth *result) {
    const struct token *name = preprocessor->operand.items;
    if (token_is_any(name, "if elif"))
        return evaluate_condition(preprocessor, result);
    if (token_is(name, "else"))
        *result = TRUTH_YES;
    else if (preprocessor->operand.count < 2)
        *result = TRUTH_MAYBE;
    else if (token_is(name, "ifdef"))
        *result = tkr__macro_is_defined(name[1].word);
    else
        *result = opposite(tkr__macro_is_defined(name[1].word));
    return true;
}

bool tkr__run_conditional(struct preprocessor *preprocessor) {
    const struct token *name = preprocessor->operand.items;
    const struct branch opened = {preprocessor->is_active, TRUTH_NO, preprocessor->reading->line};
    if (token_is_any(name, "if ifdef ifndef") && !ARRAY_PUSH(&preprocessor->branches, opened))
        return false;
    if (preprocessor->branches.count == preprocessor->reading->first_branch)
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_COMPILE,
                           "this #%s has no #if before it in its file", name->word->text);

    // If the driver skips the alternative that ends here, it skips the precisions in it too.
    preprocessor->owes_precision |= preprocessor->branches.count <= preprocessor->precision_depth;

    struct branch *branch = &preprocessor->branches.items[preprocessor->branches.count - 1];
    if (token_is(name, "endif")) {
        preprocessor->is_active = branch->outer;
        preprocessor->branches.count--;
        return true;
    }
    const enum truth is_open = both(branch->outer, opposite(branch->was_taken));
    enum truth holds = TRUTH_NO;
    if (is_open != TRUTH_NO && !test(preprocessor, &holds))
        return false;
    preprocessor->is_active = both(is_open, holds);
    branch->was_taken = either(branch->was_taken, holds);
    return true;
}
