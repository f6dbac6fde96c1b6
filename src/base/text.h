// A growing string. A zeroed one is empty. Once an append fails the rest do nothing, so a run of
// appends needs one check, at its end.
#ifndef TUKOR_BASE_TEXT_H
#define TUKOR_BASE_TEXT_H

#include <tukor/api.h>

struct text {
    char *chars; // terminated; NULL until something is appended
    size_t length;
    size_t capacity;
    bool failed;
};

void tkr__text_append(struct text *text, const char *string);
void tkr__text_append_span(struct text *text, const char *chars, size_t length);
void tkr__text_format(struct text *text, const char *format, ...) TKR_PRINTF_(2, 3);

// Never NULL; valid until the text changes.
const char *tkr__text_view(const struct text *text);

// Hands the string over to the caller and empties `text`. NULL if memory ran out at any point.
char *tkr__text_take(struct text *text);
void tkr__text_free(struct text *text);

// A new string, or NULL if memory ran out.
char *tkr__format(const char *format, ...) TKR_PRINTF_(1, 2);

#endif
