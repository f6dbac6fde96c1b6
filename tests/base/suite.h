// What the tests of this folder share.
#ifndef TUKOR_TESTS_BASE_SUITE_H
#define TUKOR_TESTS_BASE_SUITE_H

#include "support/plain.h"

// Its tests fail if they leave a block of memory behind.
TCase *add_base_case(Suite *suite, const char *name);

// Makes the allocation fail that comes `count` from now; 1 is the next.
void fail_allocation(size_t count);

void add_array_tests(Suite *suite);
void add_call_tests(Suite *suite);
void add_encoding_tests(Suite *suite);
void add_file_tests(Suite *suite);
void add_json_writer_tests(Suite *suite);
void add_compiler_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_message_tests(Suite *suite);
void add_number_tests(Suite *suite);
void add_resource_tests(Suite *suite);
void add_text_tests(Suite *suite);

#endif
