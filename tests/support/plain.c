// Test cases that need no GL and check for leaks.
#include "support/plain.h"

#include "base/memory.h"
#include "base/message.h"
#include "support/posix.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void check_for_leaks(void) {
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, 0);
}

TCase *add_plain_case(Suite *suite, const char *name) {
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, NULL, check_for_leaks);
    return tests;
}

bool enter_comma_locale(void) {
#ifdef _WIN32
    setlocale(LC_NUMERIC, "German");
#else
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        make_comma_locale();
        setlocale(LC_NUMERIC, "comma");
    }
#endif
    const bool has_comma = strcmp(localeconv()->decimal_point, ",") == 0;
#ifdef __GLIBC__
    ck_assert_msg(has_comma, "localedef made no locale");
#endif
    return has_comma;
}

void fail_each_allocation(bool (*attempt)(const char *path), const char *path) {
    const size_t live_blocks = tkr__memory_probe.live_blocks;
    for (size_t count = 1;; count++) {
        tkr__reset_messages();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + count;
        const bool has_succeeded = attempt(path);
        const bool was_reached = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        ck_assert_msg(has_succeeded != was_reached, "%s: allocation %zu", path, count);
        ck_assert_msg(tkr__memory_probe.live_blocks == live_blocks, "%s: a leak at allocation %zu",
                      path, count);
        if (!was_reached) {
            ck_assert_uint_gt(count, 1);
            return;
        }
        expect_error(TKR_CODE_OUT_OF_MEMORY);
        expect_silence();
    }
}
