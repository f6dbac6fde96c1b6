// Finding, reading and writing whole files. Paths are UTF-8. Every failure is reported here,
// with `what` ("shader", "image") saying what the file was wanted for.
#ifndef TUKOR_BASE_IO_FILE_H
#define TUKOR_BASE_IO_FILE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    FILE_SIZE_LIMIT = 1 << 30
};

struct file {
    char *path;  // where it was found
    char *bytes; // followed by a terminator that `size` does not count
    size_t size;
};

// Where `path` exists: as given, or if it is relative, beside the executable. A new string, or
// NULL in silence; errno is then ENOMEM if memory ran out, which was reported.
char *tkr__file_locate(const char *path);

// Locates and reads a file of at most `limit` bytes. A failure leaves `*file` zeroed.
bool tkr__file_read(struct file *file, const char *path, const char *what, size_t limit);

// Also brings the text to the form that tkr__text_decode describes.
bool tkr__file_read_text(struct file *file, const char *path, const char *what, size_t limit);

void tkr__file_free(struct file *file);

// Replaces the file whole or leaves it as it was.
bool tkr__file_write(const char *path, const void *bytes, size_t size);

// Writes a new file. Fails if the name is taken.
bool tkr__file_create(const char *path, const void *bytes, size_t size);

// Makes a folder and its parents, unless they exist.
bool tkr__folder_create(const char *path);

// The part after the last separator.
const char *tkr__path_name(const char *path);
bool tkr__path_is_absolute(const char *path);

// Whether the path ends in `extension`, such as ".png", in upper or lower case.
bool tkr__path_has_extension(const char *path, const char *extension);

// `relative` as seen from the folder that holds `file`. A new string, or NULL if memory ran out.
char *tkr__path_beside(const char *file, const char *relative);

#endif
