// Runs command lines as a user would, with `tukor` standing for the command that was built.
#ifndef TUKOR_TESTS_CLI_SHELL_H
#define TUKOR_TESTS_CLI_SHELL_H

#include "support/test.h"

void add_memory_tests(Suite *suite);
void add_view_tests(Suite *suite);

// Asserts the exit status, and that each text that follows is in the output or among the errors.
#define assert_run(line, ...) assert_run_with(line, __VA_ARGS__, NULL)
void assert_run_with(const char *line, int status, ...);

// At shares of the picture's width and height.
void assert_picture(const char *path, float across, float down, int red, int green, int blue);

#endif
