// What the panels call things.
#ifndef TUKOR_INSPECT_LABEL_H
#define TUKOR_INSPECT_LABEL_H

#include <tukor/handle.h>

struct label {
    char text[160];
};

// A short number that tells apart the live providers of one kind.
unsigned tkr_label_number(tkr_provider provider);

// For any handle, even a stale one.
struct label tkr_label_of(tkr_provider provider);

// The part after the last separator.
const char *tkr_label_file(const char *path);

// Whether `text` holds `part`, in any letter case.
bool tkr_label_contains(const char *text, const char *part);

#endif
