// What the tests do only on a POSIX system.
#ifndef TUKOR_TESTS_POSIX_H
#define TUKOR_TESTS_POSIX_H

#include <stdbool.h>

// While this is on, LeakSanitizer passes over what is allocated. Tukor's own blocks are still
// counted.
#ifdef _WIN32
#define ignore_foreign_leaks(is_on) ((void)(is_on))
#else
void ignore_foreign_leaks(bool is_on);
#endif

// Loading Mesa's software driver is a sixth of a short test, so it is done once, before the forks.
void preload_driver(void);

// Makes a locale called "comma" in the test's folder, which writes 2,5.
void make_comma_locale(void);

#endif
