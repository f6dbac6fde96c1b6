// Reads the keywords, numbers and names of OBJ and MTL statements.
#include "asset/model/statement.h"

#include "base/io/encoding.h"
#include "base/io/number.h"
#include "base/memory.h"

#include <string.h>

enum {
    QUOTED_LENGTH = 40,
};

void tkr__skip_word(struct scanner *scanner) {
    while (*scanner->at == '#' || !tkr__is_word_end(scanner->at))
        scanner->at++;
}

int tkr__word_length(const struct scanner *scanner) {
    int length = 0;
    while ((unsigned char)scanner->at[length] > ' ' &&
           (length < QUOTED_LENGTH || (scanner->at[length] & 0xC0) == 0x80))
        length++;
    return length;
}

void tkr__read_keyword(struct scanner *scanner, char keyword[KEYWORD_CAPACITY]) {
    size_t length = 0;
    for (; !tkr__is_word_end(scanner->at); scanner->at++) {
        if (length < KEYWORD_CAPACITY - 1)
            keyword[length++] = (char)tkr__fold_case((uint8_t)*scanner->at);
    }
    keyword[length] = '\0';
}

bool tkr__next_statement(struct scanner *scanner) {
    if (scanner->line == 0) {
        scanner->line = 1;
        if (tkr__has_word(scanner))
            return true;
    }
    while (tkr__has_word(scanner))
        tkr__skip_word(scanner);
    do {
        if (*scanner->at == '#')
            scanner->at += strcspn(scanner->at, "\n");
        if (*scanner->at == '\0')
            return false;
        scanner->at++;
        scanner->line++;
    } while (!tkr__has_word(scanner));
    return true;
}

bool tkr__read_number(struct scanner *scanner, float *value) {
    float number = 0;
    const char *end = tkr__has_word(scanner) ? tkr__parse_float(scanner->at, &number) : NULL;
    // "1, 2, 3" is a list, where "1,2 3" has a decimal comma.
    if (end && end[0] == ',' && end[1] >= '0' && end[1] <= '9')
        end = tkr__parse_float_with_comma(scanner->at, &number);
    // Old Windows programs write an infinity as 1.#INF, which is not 1 and a comment.
    if (!end || !tkr__is_word_end(end) || (end[0] == '#' && (end[-1] == '.' || end[-1] == ',')))
        return false;
    scanner->at += end - scanner->at;
    *value = number;
    return true;
}

double tkr__read_double(struct scanner *scanner) {
    tkr__has_word(scanner);
    char *word = scanner->at;
    tkr__skip_word(scanner);
    char *comma = memchr(word, ',', (size_t)(scanner->at - word));
    if (comma)
        *comma = '.';
    double number = 0;
    tkr__parse_double(word, &number);
    return number;
}

// 3ds Max has names like "Material #25", and # may stand inside a file name.
static bool starts_comment(const char *at) {
    return at[0] == '#' && (unsigned char)at[-1] <= ' ' && !(at[1] >= '0' && at[1] <= '9');
}

char *tkr__read_name(struct scanner *scanner) {
    tkr__has_word(scanner);
    const char *start = scanner->at;
    const char *end = start;
    scanner->at += strcspn(start, "\n");
    const char *quote =
        *start == '"' ? memchr(start + 1, '"', (size_t)(scanner->at - start - 1)) : NULL;
    if (quote)
        end = quote + 1;
    while (end < scanner->at && !starts_comment(end))
        end++;
    while (end > start && (unsigned char)end[-1] <= ' ')
        end--;
    const bool is_quoted = quote && quote == end - 1;
    return is_quoted ? tkr__copy_span(start + 1, (size_t)(end - start - 2))
                     : tkr__copy_span(start, (size_t)(end - start));
}
