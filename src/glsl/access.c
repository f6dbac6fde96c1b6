#include "glsl/access.h"

#include <stdio.h>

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

static const struct variable *find_member(const struct record *record, const struct word *name) {
    const struct variable *member = record->members;
    while (member && member->name->word != name)
        member = member->next;
    return member;
}

bool tkr__member_path(struct member_path *path, const struct token *use) {
    const struct variable *variable = use->variable;
    path->tokens = (struct token_span){use, use + 1};
    path->part = variable;
    path->name[0] = '\0';
    bool fits = (!variable->block || append_part(path->name, variable->block->text)) &&
                (variable->is_block_instance || append_part(path->name, use->word->text));
    while (fits && path->part->record && path->part->dimensions == 0) {
        struct token_span wider = path->tokens;
        tkr__access_unwrap(&wider);
        const struct variable *member =
            member_follows(&wider) ? find_member(path->part->record, wider.end[1].word) : NULL;
        if (!member)
            break;
        path->tokens = (struct token_span){wider.first, wider.end + 2};
        path->part = member;
        fits = append_part(path->name, variable_name(member));
    }
    return fits;
}

void tkr__resolve_alias(char resolved[UNIFORM_NAME_CAPACITY], const char *name,
                        const struct alias *aliases, size_t alias_count) {
    struct alias best = {"", ""};
    for (size_t i = 0; i < alias_count; i++)
        if (path_is_within(name, aliases[i].name) && strlen(aliases[i].name) >= strlen(best.name))
            best = aliases[i];
    const int length =
        snprintf(resolved, UNIFORM_NAME_CAPACITY, "%s%s", best.target, name + strlen(best.name));
    if (length >= UNIFORM_NAME_CAPACITY)
        resolved[0] = '\0';
}
