// The public calls that make a program show an expression in place of its colour.
#include "base/message.h"
#include "gpu/program/program.h"

// Anything else could end the call that the expression is put into, or the line that it is on.
static bool is_one_expression(const char *text) {
    int depth = 0;
    for (const char *at = text; *at && depth >= 0; at++) {
        if (*at < ' ' || *at > '~' || strchr(";{}#\\\"", *at))
            return false;
        depth += (*at == '(') - (*at == ')');
    }
    return depth == 0 && text[strspn(text, " ")] && !strstr(text, "//") && !strstr(text, "/*");
}

// False after a message.
static bool copy_watch(tkr_watch *copy, const tkr_watch *watch) {
    if (!REQUIRE(watch->expression, "the expression is NULL") ||
        !REQUIRE(is_one_expression(watch->expression),
                 "\"%.200s\" is not one expression; write it on one line, with matching brackets "
                 "and no semicolon",
                 watch->expression) ||
        !REQUIRE(watch->line >= 1, "the line is %d, but lines are counted from 1", watch->line) ||
        !REQUIRE(watch->pass >= TKR_LAST_PASS,
                 "the pass is %d; count from 1, or give TKR_LAST_PASS", watch->pass))
        return false;
    *copy = (tkr_watch){watch->file ? tkr__intern(watch->file) : NULL, watch->line,
                        tkr__intern(watch->expression), watch->pass};
    return copy->expression && (copy->file || !watch->file);
}

bool tkr_program_set_watch_(tkr_site site, tkr_program program, const tkr_watch *watch) {
    struct program *self = ENTER(site) ? tkr__program_resolve(program) : NULL;
    tkr_watch wanted = {0};
    if (!self || !self->recipe.name || (watch && !copy_watch(&wanted, watch)))
        return false;
    const tkr_watch earlier = self->recipe.watched;
    self->recipe.watched = wanted;
    if (tkr__program_reload(self))
        return true;
    self->recipe.watched = earlier;
    return false;
}

tkr_watch tkr_program_get_watch_(tkr_site site, tkr_program program) {
    const struct program *self = ENTER_QUERY(site) ? tkr__program_resolve(program) : NULL;
    return self ? self->recipe.watched : (tkr_watch){0};
}
