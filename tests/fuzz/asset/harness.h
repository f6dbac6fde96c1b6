// What the targets for asset files share. None of them touches the disk.
#ifndef TUKOR_TESTS_FUZZ_ASSET_HARNESS_H
#define TUKOR_TESTS_FUZZ_ASSET_HARNESS_H

#include "asset/model.h"
#include "base/io/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Ends the process, which is how a fuzzer learns of a fault.
#define CHECK(condition) ((condition) ? (void)0 : fail_check(#condition))
_Noreturn void fail_check(const char *condition);

void begin_run(void);

// Checks that a failure gave exactly one error, that a success gave none, and that no memory is
// left.
void end_run(bool has_succeeded);

// The bytes as if they had been read from a file.
struct file copy_as_file(const void *data, size_t size);

// Completes a model that was read, checks all that its users rely on, frees it and ends the run.
void end_model_run(struct model_data *model, bool was_read);

#endif
