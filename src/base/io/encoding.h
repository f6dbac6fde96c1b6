// Text as editors save it, brought to one form.
#ifndef TUKOR_BASE_IO_ENCODING_H
#define TUKOR_BASE_IO_ENCODING_H

#include "base/io/file.h"

// Rewrites `file->bytes` as UTF-8 with no byte order mark, no zero bytes and "\n" line ends. Reads
// UTF-8, UTF-16 of either byte order, and Windows-1252. Binary data is reported as
// TKR_CODE_BAD_TEXT under `file->path`. Empty text is not an error here.
bool tkr__text_decode(struct file *file);

#endif
