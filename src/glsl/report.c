// Turns the driver's log into one message, at the user's own file and line.
#include "glsl/report.h"

#include "base/message.h"

#include <tukor/explain.h>

#include <stdio.h>
#include <stdlib.h>

// ---- The logs of Mesa, NVIDIA, AMD, Apple and ANGLE, read into one form

struct log_reader {
    const char *at;
    enum stage stage;    // that the last heading named; STAGE_COUNT if none did
    bool wants_warnings; // in place of errors
};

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
    bool is_warning = skip_label(&text, "warning:");
    complaint->line = skip_location(&text);
    if (skip_label(&text, "warning") || skip_label(&text, "preprocessor warning")) {
        is_warning = true;
        text = skip_spaces(text + strspn(text, "C(#0123456789):")); // past its number, if any
    }
    if (is_warning != reader->wants_warnings)
        return false;
    skip_severity(&text);
    skip_label(&text, "'' :");
    snprintf(complaint->text, sizeof complaint->text, "%s", text);
    return *text && !tkr__text_has_phrase(text, "compilation error|compilation terminated");
}

// Reads the next error or warning, passing over all else. False at the end of the log.
static bool log_next(struct log_reader *reader, struct complaint *complaint) {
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

// ---- Messages

void tkr__report_at(struct origin origin, tkr_severity severity, tkr_code code,
                    struct text *message) {
    tkr__report_in_file(origin.source->path, (int)origin.stated_line, severity, code, "%s",
                        message->length ? message->chars : "the shader is not valid");
    tkr__text_free(message);
}

static void append_location(struct text *message, struct origin origin) {
    tkr__text_append(message, origin.source->path);
    if (origin.line)
        tkr__text_format(message, ":%u", (unsigned)origin.stated_line);
}

void tkr__append_place(struct text *message, const struct unit *unit, const struct token *token) {
    const struct origin origin = unit_origin(unit, token->line);
    tkr__text_append(message, "\n  ");
    append_location(message, origin);
    tkr__text_append(message, ":");
    tkr__source_quote(message, origin.source, origin.line);
}

static void append_first_error(struct text *message, const struct unit *unit,
                               const struct complaint *complaint) {
    struct origin origin = unit_origin(unit, complaint->line);
    tkr__text_append(message, complaint->text);
    if (origin.stated_line != origin.line)
        tkr__text_format(message, " (line %u of the file)", (unsigned)origin.line);
    tkr__source_quote(message, origin.source, origin.line);
    while (origin.included_at) {
        origin = unit_origin(unit, origin.included_at);
        tkr__text_append(message, "\n  included from ");
        append_location(message, origin);
    }
    tkr__append_remedy(message, unit, complaint);
}

// Errors that follow another on its line are only its echoes.
static void append_further_errors(struct text *message, const struct unit *unit,
                                  struct log_reader *reader, uint32_t last_line) {
    size_t count = 0;
    struct complaint complaint;
    while (log_next(reader, &complaint)) {
        const bool is_other_stage = reader->stage != STAGE_COUNT && reader->stage != unit->stage;
        if (is_other_stage || (last_line && (complaint.line == last_line || !complaint.line)))
            continue;
        last_line = complaint.line;
        if (++count > FURTHER_ERROR_LIMIT)
            continue;
        const struct origin origin = unit_origin(unit, complaint.line);
        tkr__text_append(message, "\n  also ");
        append_location(message, origin);
        tkr__text_format(message, ": %s", complaint.text);
        tkr__source_quote(message, origin.source, origin.line);
    }
    if (count > FURTHER_ERROR_LIMIT)
        tkr__text_format(message, "\n  and %zu more", count - FURTHER_ERROR_LIMIT);
}

static void report_errors(const struct shaders *shaders, enum stage stage,
                          struct log_reader *reader, const struct complaint *first) {
    const struct unit *unit = shaders->units[stage];
    struct text message = {0};
    // That function takes every type that can be watched; see probe.c.
    if (shaders->watch && tkr__text_has_name(first->text, "tukor_watch")) {
        tkr__text_format(&message,
                         "\"%s\" cannot be watched, since it is no number, bool or vector; watch "
                         "one column of a matrix (m[0]), one element of an array or one member of "
                         "a struct",
                         shaders->watch->expression);
    } else {
        append_first_error(&message, unit, first);
        append_further_errors(&message, unit, reader, first->line);
    }
    tkr__report_at(unit_origin(unit, first->line), TKR_ERROR, TKR_CODE_SHADER_COMPILE, &message);
}

static bool lacks_main(const struct unit *unit) {
    return !unit->main_body && !unit->is_uncertain;
}

static void append_lack_of_main(struct text *message, const struct unit *unit) {
    tkr__text_format(message, "the %s shader has no main function; it starts at \"void main()\"",
                     tkr__stage_names[unit->stage]);
}

void tkr__shaders_report_compile(const struct shaders *shaders, enum stage stage, const char *log) {
    const struct unit *unit = shaders->units[stage];
    struct log_reader reader = {log ? log : "", STAGE_COUNT};
    struct complaint complaint = {0};
    const bool has_error = log_next(&reader, &complaint);
    struct text message = {0};
    if (lacks_main(unit) && (!has_error || tkr__text_has_name(complaint.text, "main")))
        append_lack_of_main(&message, unit);
    else if (!has_error)
        tkr__text_format(&message, "the driver refused the %s shader and gave no reason",
                         tkr__stage_names[stage]);
    else {
        report_errors(shaders, stage, &reader, &complaint);
        return;
    }
    tkr__report_at(unit_origin(unit, 0), TKR_ERROR, TKR_CODE_SHADER_COMPILE, &message);
}

void tkr__shaders_note_warnings(const struct shaders *shaders, enum stage stage, const char *log) {
    const struct unit *unit = shaders->units[stage];
    struct log_reader reader = {log, STAGE_COUNT, .wants_warnings = true};
    struct complaint complaint;
    while (log_next(&reader, &complaint)) {
        char subject[COMPLAINT_LENGTH_LIMIT + 1];
        tkr__complaint_subject(&complaint, subject);
        if (tkr__reads_out_parameter(unit, complaint.line, subject))
            continue; // Tukor has a note of its own for that, with a remedy
        const struct origin origin = unit_origin(unit, complaint.line);
        struct text message = {0};
        tkr__text_format(&message, "the driver warns: %s", complaint.text);
        tkr__source_quote(&message, origin.source, origin.line);
        tkr__report_at(origin, TKR_NOTE, TKR_CODE_SHADER_COMPILE, &message);
    }
}

// How well a complaint that names no stage fits this one.
static int fit(const struct unit *unit, const struct complaint *complaint) {
    char subject[COMPLAINT_LENGTH_LIMIT + 1];
    tkr__complaint_subject(complaint, subject);
    int score = 0;
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        if (token->line == complaint->line && token_is(token, subject))
            return 2;
        score |= token->line == complaint->line;
    }
    return score;
}

// Of two that fit equally well, the later stage is blamed.
static enum stage find_best_fit(const struct shaders *shaders, const struct complaint *complaint) {
    enum stage best = STAGE_VERTEX;
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const enum stage stage = tkr__stage_order[i];
        if (shaders_have(shaders, stage) &&
            fit(shaders->units[stage], complaint) >= fit(shaders->units[best], complaint))
            best = stage;
    }
    return best;
}

// A driver with a shader cache may put off compiling until the link.
static bool report_late_compile_error(const struct shaders *shaders, const char *log) {
    struct log_reader reader = {log, STAGE_COUNT};
    struct complaint complaint;
    do {
        if (!log_next(&reader, &complaint))
            return false;
    } while (!complaint.line);
    const enum stage stage =
        reader.stage == STAGE_COUNT ? find_best_fit(shaders, &complaint) : reader.stage;
    report_errors(shaders, stage, &reader, &complaint);
    return true;
}

static void append_link_errors(struct text *message, const struct unit *unit, const char *log) {
    struct log_reader reader = {log, STAGE_COUNT};
    struct complaint first;
    if (!log_next(&reader, &first)) {
        tkr__text_append(message, "the driver gave no reason");
        return;
    }
    tkr__text_append(message, first.text);
    struct complaint further;
    for (size_t i = 0; i < FURTHER_ERROR_LIMIT && log_next(&reader, &further); i++)
        tkr__text_format(message, "\n  %s", further.text);
    tkr__append_remedy(message, unit, &first);
}

// Appends "a.vert, b.geom and c.frag do not link: ".
static void append_link_heading(struct text *message, const struct shaders *shaders) {
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const enum stage stage = tkr__stage_order[i];
        const char *separator = stage == STAGE_FRAGMENT ? " and " : ", ";
        if (shaders_have(shaders, stage))
            tkr__text_format(message, "%s%s", message->length ? separator : "",
                             shaders->units[stage]->source->path);
    }
    tkr__text_format(message,
                     " %s not link: ", shaders_have(shaders, STAGE_COMPUTE) ? "does" : "do");
}

// The last stage that has no main function, or else the first stage.
static const struct unit *find_culprit(const struct shaders *shaders) {
    const struct unit *culprit = NULL;
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const struct unit *unit = shaders->units[tkr__stage_order[i]];
        if (shaders_have(shaders, unit->stage) && (!culprit || lacks_main(unit)))
            culprit = unit;
    }
    return culprit ? culprit : shaders->units[STAGE_VERTEX];
}

void tkr__shaders_report_link(const struct shaders *shaders, const char *log) {
    log = log ? log : "";
    const struct unit *culprit = find_culprit(shaders);
    if (report_late_compile_error(shaders, log) ||
        (!lacks_main(culprit) && tkr__report_mismatch(shaders, log)))
        return;
    struct text message = {0};
    append_link_heading(&message, shaders);
    if (lacks_main(culprit))
        append_lack_of_main(&message, culprit);
    else
        append_link_errors(&message, culprit, log);
    tkr__report_at(unit_origin(culprit, 0), TKR_ERROR, TKR_CODE_SHADER_LINK, &message);
}
