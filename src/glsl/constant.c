#include "glsl/constant.h"

#include "glsl/unit.h"

#include <stdlib.h>

struct evaluator {
    const struct token *at;
    const struct token *end;
    unsigned depth;
    bool is_malformed;
};

static const struct constant unknown = {0};

// From the loosest to the tightest.
static const char *const operator_levels[] = {"||",    "&&",        "|",     "^",   "&",
                                              "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

static struct constant known(int64_t value) {
    return value >= INT32_MIN && value <= INT32_MAX ? (struct constant){true, value} : unknown;
}

static bool accept(struct evaluator *evaluator, const char *text) {
    const bool matches = evaluator->at < evaluator->end && token_is(evaluator->at, text);
    evaluator->at += matches;
    return matches;
}

static void expect(struct evaluator *evaluator, const char *text) {
    evaluator->is_malformed |= !accept(evaluator, text);
}

static struct constant read_number(const char *text) {
    char *suffix = NULL;
    const long long value = strtoll(text, &suffix, 0);
    return !*suffix || tkr__is_listed(suffix, "u U") ? known(value) : unknown;
}

static struct constant compare(const char *symbol, int64_t a, int64_t b) {
    if (a == b)
        return known(tkr__is_listed(symbol, "== <= >="));
    return known(tkr__is_listed(symbol, a < b ? "!= < <=" : "!= > >="));
}

static struct constant shift(char direction, int64_t a, int64_t b) {
    if (a < 0 || b < 0 || b > 31)
        return unknown;
    return known(direction == '<' ? a << b : a >> b);
}

static struct constant calculate(const char *symbol, int64_t a, int64_t b) {
    switch (symbol[0]) {
    case '+':
        return known(a + b);
    case '-':
        return known(a - b);
    case '*':
        return known(a * b);
    case '/':
        return b ? known(a / b) : unknown;
    case '%':
        return b ? known(a % b) : unknown;
    case '&':
        return known(a & b);
    case '|':
        return known(a | b);
    case '^':
        return known(a ^ b);
    default:
        return tkr__is_listed(symbol, "<< >>") ? shift(symbol[0], a, b) : compare(symbol, a, b);
    }
}

static struct constant combine(const char *symbol, struct constant a, struct constant b) {
    const bool both_are_known = a.is_known && b.is_known;
    if (!tkr__is_listed(symbol, "&& ||"))
        return both_are_known ? calculate(symbol, a.value, b.value) : unknown;
    const bool decisive = symbol[0] == '|';
    if ((a.is_known && (a.value != 0) == decisive) || (b.is_known && (b.value != 0) == decisive))
        return known(decisive);
    return both_are_known ? known(!decisive) : unknown;
}

static struct constant read_conditional(struct evaluator *evaluator);

// The opening parenthesis has been read.
static struct constant read_call(struct evaluator *evaluator, const struct token *name) {
    const struct constant a = read_conditional(evaluator);
    const struct constant b = accept(evaluator, ",") ? read_conditional(evaluator) : a;
    expect(evaluator, ")");
    if (!a.is_known || !b.is_known || name->word->is_function)
        return unknown;
    if (token_is_any(name, "min max"))
        return (a.value < b.value) == token_is(name, "min") ? a : b;
    return token_is_any(name, "int uint") ? a : unknown;
}

static struct constant read_operand(struct evaluator *evaluator) {
    if (accept(evaluator, "(")) {
        const struct constant inner = read_conditional(evaluator);
        expect(evaluator, ")");
        return inner;
    }
    if (evaluator->at == evaluator->end || evaluator->at->word->kind == WORD_SYMBOL) {
        evaluator->is_malformed = true;
        return unknown;
    }
    const struct token *token = evaluator->at++;
    if (accept(evaluator, "("))
        return read_call(evaluator, token);
    if (token->is_doubtful)
        return unknown;
    if (token->word->kind == WORD_NUMBER)
        return read_number(token->word->text);
    return token->variable && token->variable->has_value ? known(token->variable->value) : unknown;
}

static struct constant read_unary(struct evaluator *evaluator) {
    const struct token *first = evaluator->at;
    while (evaluator->at < evaluator->end && token_is_any(evaluator->at, "+ - ! ~"))
        evaluator->at++;
    const struct token *sign = evaluator->at;
    struct constant result = read_operand(evaluator);
    while (sign > first && result.is_known) {
        sign--;
        if (token_is(sign, "-"))
            result = known(-result.value);
        else if (!token_is(sign, "+"))
            result = known(token_is(sign, "!") ? !result.value : ~result.value);
    }
    return result;
}

static struct constant read_binary(struct evaluator *evaluator, size_t level) {
    if (level == COUNT_OF(operator_levels))
        return read_unary(evaluator);
    struct constant result = read_binary(evaluator, level + 1);
    while (evaluator->at < evaluator->end && token_is_any(evaluator->at, operator_levels[level])) {
        const struct token *symbol = evaluator->at++;
        evaluator->is_malformed |= symbol->is_doubtful;
        result = combine(symbol->word->text, result, read_binary(evaluator, level + 1));
    }
    return result;
}

static struct constant read_conditional(struct evaluator *evaluator) {
    evaluator->is_malformed |= evaluator->depth == NESTING_LIMIT;
    if (evaluator->is_malformed)
        return unknown;
    evaluator->depth++;
    struct constant result = read_binary(evaluator, 0);
    if (accept(evaluator, "?")) {
        const struct constant if_true = read_conditional(evaluator);
        expect(evaluator, ":");
        const struct constant if_false = read_conditional(evaluator);
        if (result.is_known)
            result = result.value ? if_true : if_false;
    }
    evaluator->depth--;
    return result;
}

struct constant tkr__evaluate(struct token_span expression) {
    if (expression.first == expression.end)
        return unknown;
    struct evaluator evaluator = {.at = expression.first, .end = expression.end};
    const struct constant result = read_conditional(&evaluator);
    return evaluator.is_malformed || evaluator.at != evaluator.end ? unknown : result;
}
