#include "suite.h"

void add_tests(Suite *suite) {
    add_encoding_tests(suite);
    add_file_tests(suite);
    add_json_writer_tests(suite);
    add_number_tests(suite);
}
