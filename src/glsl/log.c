#include "glsl/log.h"

#include "glsl/token.h"

#include <stdio.h>
#include <stdlib.h>

static bool matches_phrase(const char *text, const char *phrase, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const bool is_capital = text[i] >= 'A' && text[i] <= 'Z';
        if (text[i] + (is_capital ? 'a' - 'A' : 0) != phrase[i])
            return false;
    }
    return true;
}

bool tkr__text_has_phrase(const char *text, const char *phrases) {
    while (*phrases) {
        const size_t length = strcspn(phrases, "|");
        for (const char *at = text; *at; at++)
            if (matches_phrase(at, phrases, length))
                return true;
        phrases += length + (phrases[length] == '|');
    }
    return false;
}

bool tkr__text_has_name(const char *text, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = strstr(text, name); at && length > 0; at = strstr(at + 1, name))
        if ((at == text || !is_name_character(at[-1])) && !is_name_character(at[length]))
            return true;
    return false;
}

void tkr__complaint_subject(const struct complaint *complaint,
                            char subject[COMPLAINT_LENGTH_LIMIT + 1]) {
    const char *quote = strpbrk(complaint->text, "`'\"");
    const char *start = quote ? quote : strrchr(complaint->text, ' ');
    start = start ? start + 1 : "";
    const size_t length = is_name_character(*start) ? tkr__token_length(start) : 0;
    snprintf(subject, COMPLAINT_LENGTH_LIMIT + 1, "%.*s", (int)length, start);
}

// Steps over `label`, in either case, and the spaces after it.
static bool skip_label(const char **at, const char *label) {
    const size_t length = strlen(label);
    if (!matches_phrase(*at, label, length))
        return false;
    *at = skip_spaces(*at + length);
    return true;
}

// Steps over Mesa's "0:5(23):", NVIDIA's "0(5) :" or the others' "0:5:", and returns the 5.
static uint32_t skip_location(const char **at) {
    const char *separator = *at + strspn(*at, "-0123456789");
    if (!*separator || !strchr(":(", *separator) || !separator[1] ||
        !strchr("-?0123456789", separator[1]))
        return 0;
    const char *colon = separator + 1 + strspn(separator + 1, "-?0123456789() ");
    if (*colon != ':')
        return 0;
    *at = skip_spaces(colon + 1);
    const long line = strtol(separator + 1, NULL, 10);
    return line > 0 && line < INT32_MAX ? (uint32_t)line : 0;
}

// Steps over "error:", "preprocessor error:", NVIDIA's "error C1008:" and AMD's "error(#143)".
static void skip_severity(const char **at) {
    const char *rest = *at;
    (void)(skip_label(&rest, "preprocessor ") || skip_label(&rest, "fatal "));
    if (!skip_label(&rest, "error"))
        return;
    rest += strspn(rest, "C(#0123456789");
    if (*rest == ':' || *rest == ')')
        *at = skip_spaces(rest + 1);
}

static bool is_heading(struct log_reader *reader, const char *text) {
    if (!tkr__text_has_phrase(text, "vertex info|fragment info|link info|shader failed to compile"))
        return strspn(text, "- ") == strlen(text);
    if (skip_label(&text, "vertex"))
        reader->stage = STAGE_VERTEX;
    else
        reader->stage = skip_label(&text, "fragment") ? STAGE_FRAGMENT : STAGE_COUNT;
    return true;
}

static bool read_complaint(struct log_reader *reader, const char *text,
                           struct complaint *complaint) {
    if (is_heading(reader, text))
        return false;
    text = skip_spaces(text);
    skip_label(&text, "error:");
    complaint->line = skip_location(&text);
    if (skip_label(&text, "warning") || skip_label(&text, "preprocessor warning"))
        return false;
    skip_severity(&text);
    skip_label(&text, "'' :");
    snprintf(complaint->text, sizeof complaint->text, "%s", text);
    return *text && !tkr__text_has_phrase(text, "compilation error|compilation terminated");
}

bool tkr__log_next(struct log_reader *reader, struct complaint *complaint) {
    while (*reader->at) {
        size_t length = strcspn(reader->at, "\r\n");
        const char *start = reader->at;
        reader->at += length + (start[length] != '\0');
        while (length > 0 && start[length - 1] == ' ')
            length--;
        char text[COMPLAINT_LENGTH_LIMIT + 1] = "";
        memcpy(text, start, length < COMPLAINT_LENGTH_LIMIT ? length : COMPLAINT_LENGTH_LIMIT);
        if (read_complaint(reader, text, complaint))
            return true;
    }
    return false;
}
