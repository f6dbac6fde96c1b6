// Every test file includes this first on Windows. It gives the tests the POSIX functions that they
// use most, with paths in UTF-8. A test that needs more stands inside `#ifndef _WIN32`.
#ifndef TUKOR_TESTS_ON_WINDOWS_H
#define TUKOR_TESTS_ON_WINDOWS_H

#include "base/platform/platform.h"

#include <direct.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);

#define fopen(path, mode) tkr__platform_open(path, mode)
#define mkdir(path, mode) (tkr__platform_create_folder(path) ? 0 : -1)
#define remove(path) (tkr__platform_remove(path) ? 0 : -1)
#define rename(from, to) (tkr__platform_replace(from, to) ? 0 : -1)

#endif
