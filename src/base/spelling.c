// Compares a misspelt name with known ones by their edit distance.
#include "base/spelling.h"

#include "base/io/encoding.h"

#include <string.h>

enum {
    LONGEST_NAME = 96
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// How many letters must be added, dropped or changed, whatever their case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t changed =
                diagonal + (tkr__fold_case((uint8_t)a[i - 1]) != tkr__fold_case((uint8_t)b[j - 1]));
            diagonal = row[j];
            row[j] = least(changed, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

bool tkr__spelling_offer(struct spelling *spelling, const char *name) {
    const size_t length = strlen(name);
    if (length > LONGEST_NAME || spelling->length > LONGEST_NAME)
        return false;
    const size_t distance = edit_distance(spelling->typed, spelling->length, name, length);
    const size_t longer = length > spelling->length ? length : spelling->length;
    const size_t shorter = least(length, spelling->length);
    // "color" for "solidColor" is far by distance, but one is a part of the other.
    const bool is_part = shorter >= 4 && distance == longer - shorter && distance <= 2 * shorter;
    const bool is_close = distance <= (longer + 1) / 3 || is_part;
    if (!is_close || (spelling->best && distance >= spelling->distance))
        return false;
    spelling->best = name;
    spelling->distance = distance;
    return true;
}
