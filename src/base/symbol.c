// The table of interned names.
#include "base/symbol.h"

#include "base/hash.h"

struct interned {
    UT_hash_handle hh;
    char text[];
};

static struct interned *entries;

symbol tkr__intern(const char *text) {
    return tkr__intern_span(text, strlen(text));
}

symbol tkr__intern_span(const char *text, size_t length) {
    struct interned *entry = NULL;
    HASH_FIND(hh, entries, text, length, entry);
    if (entry)
        return entry->text;

    entry = tkr__allocate(1, sizeof *entry + length + 1);
    if (!entry)
        return NULL;
    memcpy(entry->text, text, length);
    HASH_ADD_KEYPTR(hh, entries, entry->text, length, entry);
    if (HASH_WAS_ADDED(entry))
        return entry->text;
    tkr__free(entry);
    return NULL;
}

void tkr__free_symbols(void) {
    struct interned *entry = entries;
    HASH_CLEAR(hh, entries);
    while (entry) {
        struct interned *next = entry->hh.next;
        tkr__free(entry);
        entry = next;
    }
}
