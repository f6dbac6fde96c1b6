// What the tests do only on a POSIX system.
#ifndef TUKOR_TESTS_POSIX_H
#define TUKOR_TESTS_POSIX_H

// Loading Mesa's software driver is a sixth of a short test, so it is done once, before the forks.
void preload_driver(void);

// LeakSanitizer passes over what this process allocates from now on. Tukor's own blocks are still
// counted.
void ignore_foreign_leaks(void);

// Makes a locale called "comma" in the test's folder, which writes 2,5.
void make_comma_locale(void);

#endif
