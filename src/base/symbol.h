// Interned names. Equal text gives the same pointer, so comparing names costs one instruction.
#ifndef TUKOR_BASE_SYMBOL_H
#define TUKOR_BASE_SYMBOL_H

#include <stddef.h>

// Ordinary terminated text, which lasts until tkr_close.
typedef const char *symbol;

// NULL if memory ran out.
symbol tkr__intern(const char *text);
symbol tkr__intern_span(const char *text, size_t length);

void tkr__free_symbols(void);

#endif
