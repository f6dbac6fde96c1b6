#include "support/gl.h"

START_TEST(opens_on_a_black_screen) {
    assert_pixel(0, 0, 0, 0, 0, 255);
    tkr_set_clear_color(1, 0, 0, 1);
    ck_assert(tkr_frame());
    assert_pixel(63, 63, 255, 0, 0, 255);
}

void add_tests(Suite *suite) {
    tcase_add_test(add_gl_case(suite, "open"), opens_on_a_black_screen);
}
