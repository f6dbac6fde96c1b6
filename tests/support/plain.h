// For tests of the layers that read files and need no GL.
#ifndef TUKOR_TESTS_PLAIN_H
#define TUKOR_TESTS_PLAIN_H

#include "support/test.h"

// Its tests fail if they leave a block of memory behind.
TCase *add_plain_case(Suite *suite, const char *name);

// Switches to a locale that writes 2,5. False on a system that has none and cannot make one.
bool enter_comma_locale(void);

// Calls `attempt` once for each of its allocations, with that one failing. Each time it must
// return false, with one message and no memory left. With none failing it must return true.
void fail_each_allocation(bool (*attempt)(const char *path), const char *path);

#endif
