// What the command needs of the operating system. Paths are UTF-8; on failure errno says why.
#ifndef TUKOR_CLI_PLATFORM_H
#define TUKOR_CLI_PLATFORM_H

#include <stdbool.h>
#include <stdio.h>

// The command line in UTF-8, ending with NULL.
char *const *platform_arguments(char *const argv[]);

FILE *platform_open_to_read(const char *path);

// Fails with EEXIST if the name is taken.
FILE *platform_create_file(const char *path);
bool platform_create_folder(const char *path);

#endif
