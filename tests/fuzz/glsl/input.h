// A fuzzer's bytes as a pair of shaders: "OPTIONS@VERTEX@FRAGMENT@LOG", where the low bits of the
// first byte are the options.
#ifndef TUKOR_TESTS_FUZZ_GLSL_INPUT_H
#define TUKOR_TESTS_FUZZ_GLSL_INPUT_H

#include "glsl/shaders.h"

struct fuzz_input {
    char *storage;
    struct shader_request request;
    bool row_vectors;
    const char *log;
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct fuzz_input open_input(const uint8_t *data, size_t size);
void close_input(struct fuzz_input *input); // and checks that no memory is left

// The errors reported since the last call.
size_t take_error_count(void);

// Ends the process, which is how a fuzzer learns of a fault.
#define CHECK(condition) ((condition) ? (void)0 : fail_check(#condition))
_Noreturn void fail_check(const char *condition);

#endif
