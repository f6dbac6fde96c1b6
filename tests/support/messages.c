// Captures Tukor's messages, so that tests can expect them.
#include "support/test.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    CAPACITY = 128
};

static struct captured_message captured[CAPACITY];
static size_t count;

static void capture(const tkr_message *message, void *user_data) {
    (void)user_data;
    if (count == CAPACITY)
        return;
    struct captured_message *copy = &captured[count++];
    copy->severity = message->severity;
    copy->code = message->code;
    copy->line = message->line;
    snprintf(copy->file, sizeof copy->file, "%s", message->file);
    snprintf(copy->text, sizeof copy->text, "%s", message->text);
}

void capture_messages(void) {
    tkr_set_message_callback(capture, NULL);
    discard_messages();
}

size_t message_count(void) {
    return count;
}

void discard_messages(void) {
    count = 0;
}

// Cut short enough for Check to pass on.
static const char *describe(const struct captured_message *message) {
    static char description[3000];
    snprintf(description, sizeof description, "%.500s:%d: %.2300s [%s]", message->file,
             message->line, message->text, tkr_code_name(message->code));
    return description;
}

const struct captured_message *expect_message(const char *file, int line, tkr_severity severity,
                                              int code, ...) {
    static struct captured_message oldest;
    const char *name = tkr_code_name((tkr_code)code);
    ck_assert_msg(count > 0, "%s:%d: expected %s, got no message", file, line, name);
    oldest = captured[0];
    count--;
    memmove(captured, captured + 1, count * sizeof *captured);

    const char *description = describe(&oldest);
    ck_assert_msg(oldest.severity == severity && (int)oldest.code == code,
                  "%s:%d: expected %s of severity %d, got severity %d: %s", file, line, name,
                  severity, oldest.severity, description);
    va_list parts;
    va_start(parts, code);
    for (const char *part = va_arg(parts, const char *); part; part = va_arg(parts, const char *))
        ck_assert_msg(strstr(description, part), "%s:%d: no \"%s\" in: %s", file, line, part,
                      description);
    va_end(parts);
    return &oldest;
}

void expect_silence_at(const char *file, int line) {
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(captured[i].severity == TKR_NOTE, "%s:%d: unexpected message: %s", file, line,
                      describe(&captured[i]));
}
