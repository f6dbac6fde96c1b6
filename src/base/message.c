// Formatting messages, dropping repeats, and handing them to the application.
#include "base/message.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/platform/platform.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TEXT_CAPACITY = 4096,
    FILE_CAPACITY = 1024,
    HELD_CAPACITY = 16,
    SEEN_CAPACITY = 8192,
    CURRENT_CAPACITY = 32,
};

static const char *const code_names[] = {
    [TKR_CODE_OUT_OF_MEMORY] = "out-of-memory",
    [TKR_CODE_NOT_OPEN] = "not-open",
    [TKR_CODE_WRONG_STATE] = "wrong-state",
    [TKR_CODE_BAD_ARGUMENT] = "bad-argument",
    [TKR_CODE_EMPTY_HANDLE] = "empty-handle",
    [TKR_CODE_STALE_HANDLE] = "stale-handle",
    [TKR_CODE_LIMIT] = "limit",
    [TKR_CODE_UNSUPPORTED] = "unsupported",
    [TKR_CODE_NO_DISPLAY] = "no-display",
    [TKR_CODE_NO_CONTEXT] = "no-context",
    [TKR_CODE_BAD_ENVIRONMENT] = "bad-environment",
    [TKR_CODE_MISSING_FILE] = "missing-file",
    [TKR_CODE_FILE_ACCESS] = "file-access",
    [TKR_CODE_BAD_TEXT] = "bad-text",
    [TKR_CODE_BAD_IMAGE] = "bad-image",
    [TKR_CODE_BAD_MODEL] = "bad-model",
    [TKR_CODE_BAD_MATERIAL_FILE] = "bad-material-file",
    [TKR_CODE_SHADER_DIRECTIVE] = "shader-directive",
    [TKR_CODE_SHADER_COMPILE] = "shader-compile",
    [TKR_CODE_SHADER_LINK] = "shader-link",
    [TKR_CODE_STRUCT_MISMATCH] = "struct-mismatch",
    [TKR_CODE_MATRIX_CONVENTION] = "matrix-convention",
    [TKR_CODE_UNKNOWN_UNIFORM] = "unknown-uniform",
    [TKR_CODE_OPTIMIZED_OUT] = "optimized-out",
    [TKR_CODE_WRONG_PROVIDER] = "wrong-provider",
    [TKR_CODE_WRONG_TYPE] = "wrong-type",
    [TKR_CODE_TYPE_CONFLICT] = "type-conflict",
    [TKR_CODE_NO_PROVIDER] = "no-provider",
    [TKR_CODE_CYCLE] = "cycle",
    [TKR_CODE_BAD_COMPONENT] = "bad-component",
    [TKR_CODE_MISSING_ATTRIBUTE] = "missing-attribute",
    [TKR_CODE_BAD_GEOMETRY] = "bad-geometry",
    [TKR_CODE_FEEDBACK_LOOP] = "feedback-loop",
    [TKR_CODE_RELOADED] = "reloaded",
    [TKR_CODE_APPLICATION] = "application",
    [TKR_CODE_NOT_SEEN] = "not-seen",
    [TKR_CODE_BAD_FONT] = "bad-font",
    [TKR_CODE_MISSING_GLYPH] = "missing-glyph",
    [TKR_CODE_BAD_SOUND] = "bad-sound",
    [TKR_CODE_BAD_SCENE_FILE] = "bad-scene-file",
};

static const char *const severity_names[] = {"note", "warning", "error"};

static struct {
    tkr_message_callback callback;
    void *user_data;
    bool is_delivering;
    uint64_t reported[COUNT_OF(severity_names)];
    struct attempt_log *log; // of the attempt under way, if there is one
    uint64_t attempts;
    uint64_t seen[SEEN_CAPACITY]; // an open-addressed set; 0 marks a free place
    size_t seen_count;
} messages;

struct current_message {
    tkr_message message; // without its strings, which move with the entry
    uint64_t attempt;    // 0 if it belongs to none
    char file[FILE_CAPACITY];
    char text[TEXT_CAPACITY];
};

static struct {
    struct current_message items[CURRENT_CAPACITY]; // oldest first
    size_t count;
} current;

// ---- The current messages

static bool is_same(const struct current_message *entry, const tkr_message *message) {
    return entry->message.line == message->line && strcmp(entry->file, message->file) == 0 &&
           strcmp(entry->text, message->text) == 0;
}

// The entry that `message` repeats, else the oldest of the least severe if room must be made.
static size_t entry_to_replace(const tkr_message *message) {
    size_t mildest = 0;
    for (size_t i = 0; i < current.count; i++) {
        if (is_same(&current.items[i], message))
            return i;
        if (current.items[i].message.severity < current.items[mildest].message.severity)
            mildest = i;
    }
    return current.count == CURRENT_CAPACITY ? mildest : current.count;
}

static void make_current(const tkr_message *message) {
    const size_t replaced = entry_to_replace(message);
    if (replaced < current.count)
        ARRAY_REMOVE(&current, replaced);
    struct current_message *entry = &current.items[current.count++];
    entry->message = *message;
    entry->attempt = messages.log ? messages.log->attempt : 0;
    snprintf(entry->file, sizeof entry->file, "%s", message->file);
    snprintf(entry->text, sizeof entry->text, "%s", message->text);
}

bool tkr_message_at(size_t index, tkr_message *message) {
    if (index >= current.count || !message)
        return false;
    *message = current.items[index].message;
    message->file = current.items[index].file;
    message->text = current.items[index].text;
    return true;
}

void tkr_dismiss_messages(void) {
    current.count = 0;
}

void tkr__attempt_begin(struct attempt_log *log) {
    for (size_t i = 0; i < COUNT_OF(log->counts); i++)
        messages.reported[i] -= log->counts[i];
    for (size_t i = current.count; log->attempt && i-- > 0;)
        if (current.items[i].attempt == log->attempt)
            ARRAY_REMOVE(&current, i);
    *log = (struct attempt_log){.attempt = ++messages.attempts};
    messages.log = log;
}

void tkr__attempt_end(void) {
    messages.log = NULL;
}

// ---- Reporting

void tkr_set_message_callback(tkr_message_callback callback, void *user_data) {
    messages.callback = callback;
    messages.user_data = user_data;
}

const char *tkr_code_name(tkr_code code) {
    const bool is_known = (size_t)code < COUNT_OF(code_names) && code_names[code];
    return is_known ? code_names[code] : "unknown";
}

bool tkr__first_time(uint64_t key) {
    key |= UINT64_C(1) << 63;
    size_t place = key % SEEN_CAPACITY;
    for (; messages.seen[place]; place = (place + 1) % SEEN_CAPACITY)
        if (messages.seen[place] == key)
            return false;
    // After thousands of different messages, a repeat is better than a table that grows for ever.
    if (messages.seen_count == SEEN_CAPACITY / 2) {
        tkr__forget_messages();
        place = key % SEEN_CAPACITY;
    }
    messages.seen[place] = key;
    messages.seen_count++;
    return true;
}

void tkr__forget_messages(void) {
    memset(messages.seen, 0, sizeof messages.seen);
    messages.seen_count = 0;
}

bool tkr__messages_failed(bool strict) {
    return messages.reported[TKR_ERROR] || (strict && messages.reported[TKR_WARNING]);
}

void tkr__reset_messages(void) {
    memset(messages.reported, 0, sizeof messages.reported);
    tkr_dismiss_messages();
    tkr__forget_messages();
}

// Names and source lines come from users' files; a control character must not steer the terminal.
static void replace_control_characters(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' && *text != '\n' && *text != '\t')
            *text = '?';
}

// The code ends the first line, as a compiler's does; quoted source follows it.
static void print(const tkr_message *message) {
    char line[16] = "";
    if (message->line > 0)
        snprintf(line, sizeof line, ":%d", message->line);
    const size_t headline = strcspn(message->text, "\n");
    tkr__platform_prepare_console();
    fprintf(stderr, "%s%s: %s: %.*s [%s]%s\n", message->file, line,
            severity_names[message->severity], (int)headline, message->text,
            tkr_code_name(message->code), message->text + headline);
}

static void deliver(const tkr_message *message) {
    if (!messages.callback || messages.is_delivering) {
        print(message);
        return;
    }
    messages.is_delivering = true;
    const struct call interrupted = tkr__callback_begin();
    messages.callback(message, messages.user_data);
    tkr__callback_end(interrupted);
    messages.is_delivering = false;
}

static bool is_new(const tkr_message *message) {
    uint64_t key = tkr__hash_string(HASH_INITIAL_STATE, message->file);
    key = tkr__hash(key, &message->line, sizeof message->line);
    return tkr__first_time(tkr__hash_string(key, message->text));
}

static void announce(const tkr_message *message) {
    messages.reported[message->severity]++;
    if (messages.log)
        messages.log->counts[message->severity]++;
    const bool is_news = is_new(message);
    if (is_news || messages.log) // an attempt that repeats a mistake brings it back
        make_current(message);
    if (is_news)
        deliver(message);
}

static struct {
    tkr_message message;
    char file[FILE_CAPACITY];
    char text[TEXT_CAPACITY];
} held[HELD_CAPACITY];
static atomic_size_t held_count;

// Any thread may call this. The second half is kept for errors, so that notes cannot hide one.
static void hold(const tkr_message *message) {
    const size_t limit = message->severity == TKR_ERROR ? HELD_CAPACITY : HELD_CAPACITY / 2;
    size_t place = held_count;
    while (place < limit && !atomic_compare_exchange_weak(&held_count, &place, place + 1))
        continue;
    if (place >= limit)
        return;
    held[place].message = *message;
    held[place].message.file = memcpy(held[place].file, message->file, strlen(message->file) + 1);
    held[place].message.text = memcpy(held[place].text, message->text, strlen(message->text) + 1);
}

void tkr__release_held_messages(void) {
    for (size_t i = 0; i < held_count; i++)
        announce(&held[i].message);
    held_count = 0;
}

TKR_PRINTF_(3, 0)
static void report(tkr_message message, size_t file_length, const char *format, va_list arguments) {
    char file[FILE_CAPACITY];
    snprintf(file, sizeof file, "%.*s", (int)file_length, message.file);
    replace_control_characters(file);
    message.file = file;

    char text[TEXT_CAPACITY];
    vsnprintf(text, sizeof text, format, arguments);
    replace_control_characters(text);
    message.text = text;

    if ((size_t)message.severity >= COUNT_OF(severity_names))
        message.severity = TKR_ERROR;
    if (tkr__state.is_parallel)
        hold(&message);
    else
        announce(&message);
}

void tkr_report_(tkr_site site, tkr_severity severity, tkr_code code, const char *format, ...) {
    tkr_message message = {.severity = severity, .code = code, .file = site ? site : "tukor"};
    const char *colon = strrchr(message.file, ':');
    const size_t file_length = colon ? (size_t)(colon - message.file) : strlen(message.file);
    message.line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;

    va_list arguments;
    va_start(arguments, format);
    report(message, file_length, format ? format : "(no text)", arguments);
    va_end(arguments);
}

void tkr__report_in_file(const char *file, int line, tkr_severity severity, tkr_code code,
                         const char *format, ...) {
    const tkr_message message = {.severity = severity, .code = code, .file = file, .line = line};
    va_list arguments;
    va_start(arguments, format);
    report(message, strlen(file), format, arguments);
    va_end(arguments);
}

void tkr__reject(tkr_code code, const char *format, ...) {
    char complaint[TEXT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    tkr__error(code, "%s: %s", tkr__call_name(), complaint);
}
