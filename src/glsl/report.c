#include "glsl/report.h"

#include "base/message.h"

enum {
    FURTHER_ERROR_LIMIT = 4
};

static const char *const stage_names[] = {"vertex", "fragment"};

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

void tkr__append_type(struct text *message, const struct variable *variable) {
    if (variable->type)
        tkr__text_append(message, variable->type->name);
    else if (variable->record && variable->record->name)
        tkr__text_append(message, variable->record->name->text);
    else
        tkr__text_append(message, variable->record ? "an unnamed struct" : "another type");
    for (unsigned i = 0; i < variable->dimensions; i++)
        tkr__text_format(message, "[%.0u]", (unsigned)variable->lengths[i]); // 0 prints nothing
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
    while (tkr__log_next(reader, &complaint)) {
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

static void report_errors(const struct unit *unit, struct log_reader *reader,
                          const struct complaint *first) {
    struct text message = {0};
    append_first_error(&message, unit, first);
    append_further_errors(&message, unit, reader, first->line);
    tkr__report_at(unit_origin(unit, first->line), TKR_ERROR, TKR_CODE_SHADER_COMPILE, &message);
}

static bool lacks_main(const struct unit *unit) {
    return !unit->main_body && !unit->is_doubtful;
}

static void append_lack_of_main(struct text *message, const struct unit *unit) {
    tkr__text_format(message, "the %s shader has no main function; it starts at \"void main()\"",
                     stage_names[unit->stage]);
}

void tkr__shaders_report_compile(const struct shaders *shaders, enum stage stage, const char *log) {
    const struct unit *unit = shaders->units[stage];
    struct log_reader reader = {log ? log : "", STAGE_COUNT};
    struct complaint complaint = {0};
    const bool has_error = tkr__log_next(&reader, &complaint);
    struct text message = {0};
    if (lacks_main(unit) && (!has_error || tkr__text_has_name(complaint.text, "main")))
        append_lack_of_main(&message, unit);
    else if (!has_error)
        tkr__text_format(&message, "the driver refused the %s shader and gave no reason",
                         stage_names[stage]);
    else {
        report_errors(unit, &reader, &complaint);
        return;
    }
    tkr__report_at(unit_origin(unit, 0), TKR_ERROR, TKR_CODE_SHADER_COMPILE, &message);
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

// A driver with a shader cache may put off compiling until the link.
static bool report_late_compile_error(const struct shaders *shaders, const char *log) {
    struct log_reader reader = {log, STAGE_COUNT};
    struct complaint complaint;
    do {
        if (!tkr__log_next(&reader, &complaint))
            return false;
    } while (!complaint.line);
    enum stage stage = reader.stage;
    if (stage == STAGE_COUNT) {
        const bool is_vertex = fit(shaders->units[STAGE_VERTEX], &complaint) >
                               fit(shaders->units[STAGE_FRAGMENT], &complaint);
        stage = is_vertex ? STAGE_VERTEX : STAGE_FRAGMENT;
    }
    report_errors(shaders->units[stage], &reader, &complaint);
    return true;
}

static void append_link_errors(struct text *message, const struct unit *unit, const char *log) {
    struct log_reader reader = {log, STAGE_COUNT};
    struct complaint first;
    if (!tkr__log_next(&reader, &first)) {
        tkr__text_append(message, "the driver gave no reason");
        return;
    }
    tkr__text_append(message, first.text);
    struct complaint further;
    for (size_t i = 0; i < FURTHER_ERROR_LIMIT && tkr__log_next(&reader, &further); i++)
        tkr__text_format(message, "\n  %s", further.text);
    tkr__append_remedy(message, unit, &first);
}

void tkr__shaders_report_link(const struct shaders *shaders, const char *log) {
    log = log ? log : "";
    const struct unit *vertex = shaders->units[STAGE_VERTEX];
    const struct unit *fragment = shaders->units[STAGE_FRAGMENT];
    const struct unit *culprit = lacks_main(fragment) ? fragment : vertex;
    if (report_late_compile_error(shaders, log))
        return;
    if (!lacks_main(culprit) &&
        (tkr__report_uniform_mismatch(shaders, log) || tkr__report_varying_mismatch(shaders, log)))
        return;
    struct text message = {0};
    tkr__text_format(&message, "%s and %s do not link: ", vertex->source->path,
                     fragment->source->path);
    if (lacks_main(culprit))
        append_lack_of_main(&message, culprit);
    else
        append_link_errors(&message, culprit, log);
    tkr__report_at(unit_origin(culprit, 0), TKR_ERROR, TKR_CODE_SHADER_LINK, &message);
}
