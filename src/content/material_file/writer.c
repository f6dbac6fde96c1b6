#include "content/material_file/writer.h"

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

// ---- Layout

static void start_line(struct writer *writer) {
    tkr__text_format(&writer->text, "\n%*s", 2 * writer->depth, "");
}

void tkr__write_open(struct writer *writer, const char *bracket) {
    tkr__text_append(&writer->text, bracket);
    writer->depth++;
    writer->has_item = false;
}

void tkr__write_close(struct writer *writer, const char *bracket) {
    writer->depth--;
    if (writer->has_item)
        start_line(writer);
    tkr__text_append(&writer->text, bracket);
    writer->has_item = true;
}

void tkr__write_item(struct writer *writer) {
    if (writer->has_item)
        tkr__text_append(&writer->text, ",");
    start_line(writer);
    writer->has_item = true;
}

void tkr__write_key(struct writer *writer, const char *key) {
    tkr__write_item(writer);
    tkr__write_string(writer, key);
    tkr__text_append(&writer->text, ": ");
}

// ---- Strings

static void write_character(struct text *text, const char *bytes, size_t size) {
    if (*bytes == '"' || *bytes == '\\')
        tkr__text_format(text, "\\%c", *bytes);
    else if (*bytes == '\t')
        tkr__text_append(text, "\\t");
    else if ((unsigned char)*bytes < ' ')
        tkr__text_format(text, "\\u%04x", (unsigned)*bytes);
    else
        tkr__text_append_span(text, bytes, size);
}

void tkr__write_span(struct writer *writer, const char *chars, size_t length) {
    tkr__text_append(&writer->text, "\"");
    for (size_t at = 0; at < length && !writer->text.failed;) {
        uint32_t character = 0;
        const size_t size = tkr__utf8_decode(chars + at, length - at, &character);
        if (size == 0) {
            tkr__error(TKR_CODE_BAD_TEXT,
                       "%s: the text that starts \"%.*s\" is not UTF-8, so nothing was saved",
                       tkr__call_name(), (int)at, chars);
            writer->text.failed = true;
        }
        write_character(&writer->text, chars + at, size);
        at += size;
    }
    tkr__text_append(&writer->text, "\"");
}

void tkr__write_string(struct writer *writer, const char *string) {
    tkr__write_span(writer, string, strlen(string));
}

// ---- Numbers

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

static bool reads_as(const char *spelling, double number) {
    double read = 0;
    tkr__parse_double(spelling, &read);
    if (fabs(number) > FLT_MAX || fabs(read) > FLT_MAX)
        return read == number;
    return (float)read == (float)number;
}

void tkr__write_number(struct writer *writer, double number) {
    char spelling[SPELLING_CAPACITY];
    if (isnan(number)) {
        tkr__write_string(writer, "nan");
    } else if (isinf(number)) {
        tkr__write_string(writer, number > 0 ? "inf" : "-inf");
    } else if (number == floor(number) && fabs(number) <= UINT32_MAX) {
        tkr__text_format(&writer->text, "%.0f", number);
    } else { // only a float can take it
        int digits = 1;
        do
            spell(spelling, number, digits);
        while (!reads_as(spelling, number) && ++digits <= DBL_DECIMAL_DIG);
        tkr__text_append(&writer->text, spelling);
    }
}
