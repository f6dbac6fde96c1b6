// The GPU's timer, on a driver that tells the times that the test gives it.
#include "suite.h"

#include "gpu/device/device.h"
#include "gpu/draw/timer.h"
#include "support/gl.h"

static struct {
    GLuint nanoseconds;
    bool is_disjoint;
    PFNGLGETINTEGERVPROC get_integer; // the real one
} driver;

static void GLAD_API_PTR get_query(GLuint query, GLenum name, GLuint *value) {
    (void)query;
    *value = name == GL_QUERY_RESULT ? driver.nanoseconds : GL_TRUE;
}

// The flag is cleared when it is read.
static void GLAD_API_PTR get_integer(GLenum name, GLint *values) {
    if (name != GPU_DISJOINT) {
        driver.get_integer(name, values);
        return;
    }
    *values = driver.is_disjoint;
    driver.is_disjoint = false;
}

static double measure_frame(GLuint milliseconds, bool is_disjoint) {
    tkr__timer_start();
    tkr__timer_stop();
    driver.nanoseconds = milliseconds * 1000000;
    driver.is_disjoint = is_disjoint;
    ck_assert(tkr_frame());
    const bool is_es = tkr__device.is_es;
    tkr__device.is_es = true;
    const double measured = tkr__timer_read();
    tkr__device.is_es = is_es;
    return measured;
}

START_TEST(a_disjoint_time_is_dropped) {
    ck_assert(tkr__device.has_timer_queries || tkr__device.is_es);
    if (!tkr__device.has_timer_queries)
        return;
    driver.get_integer = glGetIntegerv;
    glGetIntegerv = get_integer;
    glGetQueryObjectuiv = get_query; // the next tkr_open loads both again
    ck_assert_double_eq(tkr__timer_read(), -1);
    ck_assert(tkr_frame());
    ck_assert_double_eq(measure_frame(900, true), -1);
    ck_assert_double_eq(measure_frame(2, false), 2);
    ck_assert_double_eq(measure_frame(900, true), 2);
    ck_assert_double_eq(measure_frame(3, false), 3);
}
END_TEST

void add_timer_tests(Suite *suite) {
    tcase_add_test(add_gl_case(suite, "timer"), a_disjoint_time_is_dropped);
}
