#ifndef TUKOR_TESTS_IO_SUITE_H
#define TUKOR_TESTS_IO_SUITE_H

#include "io/plain.h"

void add_encoding_tests(Suite *suite);
void add_file_tests(Suite *suite);
void add_json_writer_tests(Suite *suite);
void add_number_tests(Suite *suite);

#endif
