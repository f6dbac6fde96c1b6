// The syntax that OBJ and MTL share: a keyword and its words on each line, # for a comment, and a
// backslash to go on to the next line.
#ifndef TUKOR_ASSET_MODEL_STATEMENT_H
#define TUKOR_ASSET_MODEL_STATEMENT_H

#include <stdbool.h>
#include <stddef.h>

enum {
    KEYWORD_CAPACITY = 24,
};

struct scanner {
    char *at;
    int line;
};

// Text that was pasted from a web page has no-break spaces.
static inline bool tkr__is_wide_blank(const char *at) {
    return (at[0] == '\\' && at[1] == '\n') || (at[0] == '\xC2' && at[1] == '\xA0');
}

static inline bool tkr__is_word_end(const char *at) {
    return (unsigned char)*at <= ' ' || *at == '#' || tkr__is_wide_blank(at);
}

// Skips blanks, and tells whether the statement has another word.
static inline bool tkr__has_word(struct scanner *scanner) {
    for (char *at = scanner->at;; at++) {
        if (tkr__is_wide_blank(at)) {
            scanner->line += *at++ == '\\';
        } else if ((unsigned char)*at > ' ' || *at == '\n' || *at == '\0') {
            scanner->at = at;
            return *at != '\n' && *at != '\0' && *at != '#';
        }
    }
}

void tkr__skip_word(struct scanner *scanner);

// For quoting the next word in a message, with "%.*s".
int tkr__word_length(const struct scanner *scanner);

// Takes the next word in lower case, cut to fit.
void tkr__read_keyword(struct scanner *scanner, char keyword[KEYWORD_CAPACITY]);

// Goes to the first word of the next statement; a zeroed `line` means the first one. False at the
// end of the text.
bool tkr__next_statement(struct scanner *scanner);

// Takes the next word if it is a number, with a decimal point or a decimal comma.
bool tkr__read_number(struct scanner *scanner, float *value);

// Takes the next word, which tkr__read_number has accepted before, with all of its digits.
double tkr__read_double(struct scanner *scanner);

// Takes the rest of the line, which may hold spaces, less quotes round it. A new string, or NULL
// if memory ran out.
char *tkr__read_name(struct scanner *scanner);

#endif
