// What all test programs share. Each test runs inside a new empty folder, with Tukor's messages
// captured. It fails if it leaves a warning or an error unexpected. It has a process of its own,
// except that CI also runs the suite `gl` with CK_FORK=no.
#ifndef TUKOR_TESTS_TEST_H
#define TUKOR_TESTS_TEST_H

#include <tukor/message.h>

#include <check.h>

// Each test program defines this.
void add_tests(Suite *suite);

// A test case that needs no GL.
TCase *add_case(Suite *suite, const char *name);

// ---- Messages

struct captured_message {
    tkr_severity severity;
    tkr_code code;
    char file[1024];
    int line;
    char text[4096];
};

void capture_messages(void);
size_t message_count(void); // captured and not yet expected
void discard_messages(void);

// Takes the oldest message, which must have this severity and code, and hold each of the texts
// that follow somewhere in "file:line: text". The result lasts until the next use.
#define expect_error(...) expect_message(__FILE__, __LINE__, TKR_ERROR, __VA_ARGS__, NULL)
#define expect_warning(...) expect_message(__FILE__, __LINE__, TKR_WARNING, __VA_ARGS__, NULL)
#define expect_note(...) expect_message(__FILE__, __LINE__, TKR_NOTE, __VA_ARGS__, NULL)
const struct captured_message *expect_message(const char *file, int line, tkr_severity severity,
                                              int code, ...);

// Notes do not count.
#define expect_silence() expect_silence_at(__FILE__, __LINE__)
void expect_silence_at(const char *file, int line);

// ---- Files, in the test's own folder

void enter_scratch_folder(void);
void remove_scratch_folder(void);
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

// ---- Seeded random numbers

static inline uint32_t random_below(uint64_t *state, uint32_t limit) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*state >> 33) % limit);
}

static inline float random_between(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)random_below(state, 1 << 24) / (float)(1 << 24);
}

#endif
