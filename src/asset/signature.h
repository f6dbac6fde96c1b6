// Files that are not what their names say, known by their first bytes.
#ifndef TUKOR_ASSET_SIGNATURE_H
#define TUKOR_ASSET_SIGNATURE_H

#include <stdbool.h>
#include <stddef.h>

// Whether `text` stands at `offset` in the bytes.
bool tkr__bytes_match(const void *bytes, size_t size, size_t offset, const char *text);

// For a failed download, an archive and the like: what it is and what to do, worded to follow
// "it is". Otherwise NULL.
const char *tkr__describe_wrong_file(const void *bytes, size_t size);

// The name of an image format that is known but cannot be read, or NULL.
const char *tkr__name_foreign_image(const void *bytes, size_t size);

#endif
