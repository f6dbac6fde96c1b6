// Evaluates constant expressions, and follows an expression's way into a variable.
#include "glsl/unit.h"

#include "base/io/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// ---- Constants

struct evaluator {
    const struct token *at;
    const struct token *end;
    unsigned depth;
    bool is_malformed;
};

static const struct constant unknown = {.value = (double)NAN};

// From the loosest to the tightest.
static const char *const operator_levels[] = {"||",    "&&",        "|",     "^",   "&",
                                              "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

static struct constant make(double value, bool is_certain, bool is_float) {
    const bool is_int = !is_float && value >= INT32_MIN && value <= INT32_MAX;
    return (struct constant){value, is_certain && is_int, is_float};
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
    double value = (double)strtoll(text, &suffix, 0);
    const bool is_float = *suffix && !tkr__is_listed(suffix, "u U");
    return is_float && !tkr__parse_double(text, &value) ? unknown : make(value, true, is_float);
}

static double calculate(const char *symbol, double a, double b) {
    switch (symbol[0]) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b != 0 ? a / b : (double)NAN;
    case '%':
        return fmod(a, b);
    case '&':
        return (double)((int64_t)a & (int64_t)b);
    case '|':
        return (double)((int64_t)a | (int64_t)b);
    case '^':
        return (double)((int64_t)a ^ (int64_t)b);
    default:
        if (!tkr__is_listed(symbol, "<< >>"))
            return tkr__is_listed(symbol, a == b ? "== <= >=" : a < b ? "!= < <=" : "!= > >=");
        return a < 0 || b < 0 || b > 31 ? (double)NAN : ldexp(a, (int)(symbol[0] == '<' ? b : -b));
    }
}

static struct constant combine(const char *symbol, struct constant a, struct constant b) {
    const bool both_are_known = a.is_known && b.is_known;
    if (tkr__is_listed(symbol, "&& ||")) {
        const bool decisive = symbol[0] == '|';
        if ((a.is_known && (a.value != 0) == decisive) ||
            (b.is_known && (b.value != 0) == decisive))
            return make(decisive, true, false);
        return both_are_known ? make(!decisive, true, false) : unknown;
    }
    if (!(fabs(a.value) < 1e18 && fabs(b.value) < 1e18)) // so they fit an int64_t, and are not NaN
        return unknown;
    const bool is_float = a.is_float || b.is_float;
    const double value = calculate(symbol, a.value, b.value);
    return make(is_float ? value : trunc(value), both_are_known, is_float);
}

static struct constant read_conditional(struct evaluator *evaluator);

// The opening parenthesis has been read.
static struct constant read_call(struct evaluator *evaluator, const struct token *name) {
    const struct constant a = read_conditional(evaluator);
    const struct constant b = accept(evaluator, ",") ? read_conditional(evaluator) : a;
    expect(evaluator, ")");
    if (isnan(a.value) || isnan(b.value) || name->atom->is_function)
        return unknown;
    const bool both_are_known = a.is_known && b.is_known;
    if (token_is_any(name, "min max"))
        return make((a.value < b.value) == token_is(name, "min") ? a.value : b.value,
                    both_are_known, a.is_float);
    if (token_is_any(name, "int uint abs"))
        return make(trunc(token_is(name, "abs") ? fabs(a.value) : a.value), both_are_known, false);
    if (token_is_any(name, "pow exp2"))
        return make(pow(token_is(name, "pow") ? a.value : 2, b.value), false, true);
    return token_is_any(name, "float floor ceil round") ? make(a.value, false, true) : unknown;
}

static struct constant read_operand(struct evaluator *evaluator) {
    if (accept(evaluator, "(")) {
        const struct constant inner = read_conditional(evaluator);
        expect(evaluator, ")");
        return inner;
    }
    if (evaluator->at == evaluator->end || evaluator->at->atom->kind == ATOM_SYMBOL) {
        evaluator->is_malformed = true;
        return unknown;
    }
    const struct token *token = evaluator->at++;
    if (accept(evaluator, "("))
        return read_call(evaluator, token);
    struct constant result = unknown;
    if (token->atom->kind == ATOM_NUMBER)
        result = read_number(token->atom->text);
    else if (token->variable && token->variable->storage == STORAGE_CONST &&
             token->variable->has_initialiser)
        result = token->variable->value;
    result.is_known &= !token->is_uncertain;
    return result;
}

static struct constant read_unary(struct evaluator *evaluator) {
    const struct token *first = evaluator->at;
    while (evaluator->at < evaluator->end && token_is_any(evaluator->at, "+ - ! ~"))
        evaluator->at++;
    const struct token *sign = evaluator->at;
    struct constant result = read_operand(evaluator);
    while (sign > first) { // these are 0 + x, 0 - x, 0 == x and -1 ^ x
        sign--;
        const char *symbol = token_is(sign, "!")   ? "=="
                             : token_is(sign, "~") ? "^"
                                                   : sign->atom->text;
        result = combine(symbol, make(token_is(sign, "~") ? -1 : 0, true, false), result);
    }
    return result;
}

static struct constant read_binary(struct evaluator *evaluator, size_t level) {
    if (level == COUNT_OF(operator_levels))
        return read_unary(evaluator);
    struct constant result = read_binary(evaluator, level + 1);
    while (evaluator->at < evaluator->end && token_is_any(evaluator->at, operator_levels[level])) {
        const struct token *symbol = evaluator->at++;
        evaluator->is_malformed |= symbol->is_uncertain;
        result = combine(symbol->atom->text, result, read_binary(evaluator, level + 1));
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
            result = result.value != 0 ? if_true : if_false;
        else
            result = unknown;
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

// ---- Members and elements

static bool opens_call(const struct token *parenthesis) {
    const struct token *before = parenthesis - 1;
    return token_is(before, "]") ||
           (token_is_name(before) && !token_is_any(before, "return else do"));
}

void tkr__access_unwrap(struct token_span *access) {
    while (token_is(access->first - 1, "(") && access->first[-1].partner == access->end &&
           !token_is_end(access->end) && !opens_call(access->first - 1)) {
        access->first--;
        access->end++;
    }
}

static bool member_follows(const struct token_span *access) {
    return token_is(access->end, ".") && token_is_name(access->end + 1);
}

const struct token *tkr__access_next_member(struct token_span *access) {
    tkr__access_unwrap(access);
    while (token_is(access->end, "[")) {
        access->end += token_extent(access->end);
        tkr__access_unwrap(access);
    }
    if (!member_follows(access))
        return NULL;
    access->end += 2;
    return access->end - 1;
}

static bool append_part(char name[UNIFORM_NAME_CAPACITY], const char *part) {
    const size_t used = strlen(name);
    const size_t room = UNIFORM_NAME_CAPACITY - used;
    return (size_t)snprintf(name + used, room, "%s%s", used ? "." : "", part) < room;
}

bool tkr__member_path(struct member_path *path, const struct token *use) {
    const struct variable *variable = use->variable;
    path->tokens = (struct token_span){use, use + 1};
    path->part = variable;
    path->name[0] = '\0';
    bool fits = (!variable->block || append_part(path->name, variable->block->text)) &&
                (variable->is_block_instance || append_part(path->name, use->atom->text));
    while (fits && path->part->record && path->part->dimensions == 0) {
        struct token_span wider = path->tokens;
        tkr__access_unwrap(&wider);
        const struct variable *member =
            member_follows(&wider) ? record_member(path->part->record, wider.end[1].atom) : NULL;
        if (!member)
            break;
        path->tokens = (struct token_span){wider.first, wider.end + 2};
        path->part = member;
        fits = append_part(path->name, variable_name(member));
    }
    return fits;
}

// Further structs that shaders/change_*.glsl, gltf.glsl and lights.glsl declare for the usual
// providers.
static const tkr_alias stock_aliases[] = {
    {"tkr_vertex_material", "material"},     {"tkr_fragment_material", "material"},
    {"tkr_vertex_scene", "scene"},           {"tkr_fragment_scene", "scene"},
    {"tkr_vertex_gameObject", "gameObject"}, {"tkr_fragment_gameObject", "gameObject"},
    {"tkr_vertex_camera", "camera"},         {"tkr_fragment_camera", "camera"},
    {"tkr_gltf_material", "material"},       {"tkr_ranged_lights", "lights"},
};

tkr_alias tkr__alias_for(const char *name, const tkr_alias *aliases, size_t alias_count) {
    while (alias_count-- > 0)
        if (path_is_within(name, aliases[alias_count].name))
            return aliases[alias_count];
    for (size_t i = 0; starts_with(name, "tkr_") && i < COUNT_OF(stock_aliases); i++)
        if (path_is_within(name, stock_aliases[i].name))
            return stock_aliases[i];
    return (tkr_alias){"", ""};
}

void tkr__resolve_alias(char resolved[UNIFORM_NAME_CAPACITY], const char *name,
                        const tkr_alias *aliases, size_t alias_count) {
    const tkr_alias best = tkr__alias_for(name, aliases, alias_count);
    const int length =
        snprintf(resolved, UNIFORM_NAME_CAPACITY, "%s%s", best.target, name + strlen(best.name));
    if (length >= UNIFORM_NAME_CAPACITY)
        resolved[0] = '\0';
}
