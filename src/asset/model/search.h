// Finding the files that a model names, as it was written on some other computer.
#ifndef TUKOR_ASSET_MODEL_SEARCH_H
#define TUKOR_ASSET_MODEL_SEARCH_H

#include <stdbool.h>

// Looks near the file `owner`, forgiving backslashes, letter case, percent escapes and folders
// that were left behind. Sets `*found` to a new string or NULL. False only if memory ran out.
bool tkr__find_companion(const char *owner, const char *reference, char **found);

// Compares as the file systems of Windows and macOS do, near enough: whatever the case, and
// whether an accent is part of its letter or follows it.
bool tkr__names_match(const char *first, const char *second);

#endif
