// Everything that differs between operating systems. Paths are UTF-8. Nothing here reports,
// beyond running out of memory; on failure errno says why, and ENOMEM means that it was reported.
#ifndef TUKOR_BASE_PLATFORM_H
#define TUKOR_BASE_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct file_status {
    bool is_folder;
    bool is_regular; // not a folder, device or pipe
    uint64_t size;
    uint64_t version; // differs after the file was written or replaced
};

bool tkr__platform_status(const char *path, struct file_status *status);
FILE *tkr__platform_open(const char *path, const char *mode);

// Opens a new file for writing. Fails with EEXIST if the name is taken.
FILE *tkr__platform_create(const char *path);

// Renames a file over another, whose permissions it takes.
bool tkr__platform_replace(const char *from, const char *to);
bool tkr__platform_remove(const char *path);
bool tkr__platform_create_folder(const char *path);

// Calls `visit` with each name in a folder, until it returns false.
typedef bool (*folder_visitor)(const char *name, void *context);
bool tkr__platform_list(const char *folder, folder_visitor visit, void *context);

// The absolute path of a file that exists, with links followed. A new string, or NULL.
char *tkr__platform_real_path(const char *path);

// A new string, or NULL where the system does not tell.
char *tkr__platform_executable_path(void);

// Points main's `argv` at the command line in UTF-8, which lasts as long as the process.
void tkr__platform_convert_arguments(int argc, char **argv);

// Makes the console show UTF-8 until the process ends.
void tkr__platform_prepare_console(void);

// Hands this process over to a program on the PATH. `words` is its command line, and ends with
// NULL. Returns only if the program cannot be started.
void tkr__platform_become(char *const words[]);

// An environment variable as a new string, or NULL if it is not set.
char *tkr__platform_variable(const char *name);

// Throws away what is written to stderr between these two. The second takes the first's result.
int tkr__platform_hide_stderr(void);
void tkr__platform_restore_stderr(int saved);

// Seconds on a clock that never goes back.
double tkr__platform_seconds(void);

#endif
