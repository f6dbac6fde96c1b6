// Appending to a growing string.
#include "base/text.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>

static bool make_room(struct text *text, size_t extra) {
    const size_t wanted = text->length + extra + 1;
    if (!text->failed && wanted > text->capacity) {
        text->chars = tkr__array_grow(text->chars, &text->capacity, wanted, 1);
        text->failed = wanted > text->capacity;
    }
    return !text->failed;
}

void tkr__text_append(struct text *text, const char *string) {
    tkr__text_append_span(text, string, strlen(string));
}

void tkr__text_append_span(struct text *text, const char *chars, size_t length) {
    if (!make_room(text, length))
        return;
    if (length)
        memcpy(text->chars + text->length, chars, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

TKR_PRINTF_(2, 0)
static void append_formatted(struct text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    const int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0 || !make_room(text, (size_t)length))
        return;
    vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void tkr__text_format(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

const char *tkr__text_view(const struct text *text) {
    return text->chars ? text->chars : "";
}

char *tkr__text_take(struct text *text) {
    tkr__text_append(text, "");
    if (text->failed) {
        tkr__text_free(text);
        return NULL;
    }
    char *chars = text->chars;
    *text = (struct text){0};
    return chars;
}

void tkr__text_free(struct text *text) {
    tkr__free(text->chars);
    *text = (struct text){0};
}

char *tkr__format(const char *format, ...) {
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&text, format, arguments);
    va_end(arguments);
    return tkr__text_take(&text);
}
