// Writes JSON.
#include "base/io/json_writer.h"

#include "base/assert.h"
#include "base/io/encoding.h"
#include "base/io/number.h"
#include "base/message.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SPELLING_CAPACITY = 64
};

// ---- Quoting

static void append_character(struct text *text, const char *bytes, size_t size) {
    if (size == 0)
        tkr__text_append(text, "\\ufffd");
    else if (*bytes == '"' || *bytes == '\\')
        tkr__text_format(text, "\\%c", *bytes);
    else if (*bytes == '\t')
        tkr__text_append(text, "\\t");
    else if ((unsigned char)*bytes < ' ')
        tkr__text_format(text, "\\u%04x", (unsigned)*bytes);
    else
        tkr__text_append_span(text, bytes, size);
}

static void append_quoted(struct json_writer *writer, const char *chars, size_t length) {
    tkr__text_append(&writer->text, "\"");
    for (size_t at = 0; at < length && !writer->text.failed;) {
        uint32_t character = 0;
        const size_t size = tkr__utf8_decode(chars + at, length - at, &character);
        if (size == 0 && !writer->replaces_bad_text) {
            tkr__error(TKR_CODE_BAD_TEXT,
                       "%s: the text that starts \"%.*s\" is not UTF-8, so nothing was saved",
                       tkr__call_name(), (int)at, chars);
            writer->text.failed = true;
        }
        append_character(&writer->text, chars + at, size);
        at += size ? size : 1;
    }
    tkr__text_append(&writer->text, "\"");
}

// ---- Layout

static void start_line(struct json_writer *writer) {
    tkr__text_format(&writer->text, "\n%*s", 2 * writer->depth, "");
}

static void start_item(struct json_writer *writer, const char *key) {
    ASSERT(writer->depth > 0 || (!key && !writer->has_item)); // a document is one value
    if (writer->has_item)
        tkr__text_append(&writer->text, writer->inline_depth > 0 ? ", " : ",");
    if (writer->depth > 0 && writer->inline_depth == 0)
        start_line(writer);
    if (key) {
        append_quoted(writer, key, strlen(key));
        tkr__text_append(&writer->text, ": ");
    }
    writer->has_item = true;
}

void tkr__json_open(struct json_writer *writer, const char *key, char bracket) {
    tkr__json_open_inline(writer, key, bracket);
    if (writer->inline_depth == 1)
        writer->inline_depth = 0;
}

void tkr__json_open_inline(struct json_writer *writer, const char *key, char bracket) {
    start_item(writer, key);
    tkr__text_append_span(&writer->text, &bracket, 1);
    writer->depth++;
    writer->inline_depth++;
    writer->has_item = false;
}

void tkr__json_close(struct json_writer *writer, char bracket) {
    ASSERT(writer->depth > 0);
    writer->depth--;
    if (writer->inline_depth > 0)
        writer->inline_depth--;
    else if (writer->has_item)
        start_line(writer);
    tkr__text_format(&writer->text, "%c%s", bracket, writer->depth == 0 ? "\n" : "");
    writer->has_item = true;
}

// ---- Values

struct optional_entry tkr__json_open_optional(struct json_writer *writer, const char *key,
                                              char bracket) {
    const struct json_writer before = *writer;
    tkr__json_open(writer, key, bracket);
    return (struct optional_entry){before, writer->text.length};
}

void tkr__json_close_optional(struct json_writer *writer, const struct optional_entry *entry,
                              char bracket) {
    if (writer->text.failed || writer->text.length > entry->empty_length) {
        tkr__json_close(writer, bracket);
        return;
    }
    struct text text = writer->text;
    text.length = entry->before.text.length;
    text.chars[text.length] = '\0';
    *writer = entry->before;
    writer->text = text;
}

void tkr__json_null(struct json_writer *writer, const char *key) {
    start_item(writer, key);
    tkr__text_append(&writer->text, "null");
}

void tkr__json_bool(struct json_writer *writer, const char *key, bool flag) {
    start_item(writer, key);
    tkr__text_append(&writer->text, flag ? "true" : "false");
}

void tkr__json_string(struct json_writer *writer, const char *key, const char *string) {
    tkr__json_span(writer, key, string, strlen(string));
}

void tkr__json_span(struct json_writer *writer, const char *key, const char *chars, size_t length) {
    start_item(writer, key);
    append_quoted(writer, chars, length);
}

// The locale's decimal mark may be a comma, or several bytes.
static void spell(char spelling[SPELLING_CAPACITY], double number, int digits) {
    snprintf(spelling, SPELLING_CAPACITY, "%.*g", digits, number);
    char *mark = spelling + strspn(spelling, "-0123456789");
    if (*mark && *mark != 'e') {
        const char *fraction = mark + strcspn(mark, "0123456789");
        memmove(mark + 1, fraction, strlen(fraction) + 1);
        *mark = '.';
    }
}

static bool reads_as(const char *spelling, double number, bool is_exact) {
    double read = 0;
    tkr__parse_double(spelling, &read);
    if (is_exact || fabs(number) > FLT_MAX || fabs(read) > FLT_MAX)
        return read == number;
    return (float)read == (float)number;
}

static void append_fraction(struct text *text, double number, bool is_exact) {
    char spelling[SPELLING_CAPACITY];
    // %g drops the zeros at the end, so a normal number need not try fewer digits than a float has.
    int digits = fabs(number) < FLT_MIN ? 1 : FLT_DIG;
    do
        spell(spelling, number, digits);
    while (!reads_as(spelling, number, is_exact) && ++digits <= DBL_DECIMAL_DIG);
    tkr__text_append(text, spelling);
}

static void write_number(struct json_writer *writer, const char *key, double number,
                         bool is_exact) {
    const double largest_integer = is_exact ? JSON_LARGEST_INTEGER : UINT32_MAX;
    start_item(writer, key);
    if (writer->text.failed)
        return;
    if (isnan(number))
        tkr__text_append(&writer->text, "\"nan\"");
    else if (isinf(number))
        tkr__text_append(&writer->text, number > 0 ? "\"inf\"" : "\"-inf\"");
    else if (number == floor(number) && fabs(number) <= largest_integer)
        tkr__text_format(&writer->text, "%.0f", number);
    else
        append_fraction(&writer->text, number, is_exact);
}

void tkr__json_number(struct json_writer *writer, const char *key, double number) {
    write_number(writer, key, number, false);
}

void tkr__json_double(struct json_writer *writer, const char *key, double number) {
    write_number(writer, key, number, true);
}
