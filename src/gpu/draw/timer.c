// GL timer queries, one for each pass.
#include "gpu/draw/timer.h"

#include "base/state.h"
#include "gpu/device/device.h"

#include <string.h>

// A frame with more passes than fit goes unmeasured, and so does one that starts while the GPU
// is still working on the last measured one.
enum {
    MOST_PASSES = 256
};

static struct {
    bool is_wanted;
    bool is_running;
    bool is_incomplete;
    uint64_t frame;      // that the queries belong to
    uint64_t last_frame; // in which a pass was started
    GLuint queries[MOST_PASSES];
    size_t used;
    size_t made;
    double milliseconds;
} timer;

static void free_timer(void) {
    glDeleteQueries((GLsizei)timer.made, timer.queries);
    memset(&timer, 0, sizeof timer);
}

static GLuint query_value(GLuint query, GLenum name) {
    GLuint value = 0;
    glGetQueryObjectuiv(query, name, &value);
    return value;
}

// OpenGL ES and WebGL tell when something, such as a change of the GPU's clock speed, has spoiled
// the times. Asking clears the flag.
static bool was_disjoint(void) {
    GLint is_disjoint = GL_FALSE;
    if (tkr__device.is_es)
        glGetIntegerv(GPU_DISJOINT, &is_disjoint);
    return is_disjoint;
}

static void collect(void) {
    if (timer.frame == tkr__state.frame ||
        (timer.used && !query_value(timer.queries[timer.used - 1], GL_QUERY_RESULT_AVAILABLE)))
        return;
    if (!was_disjoint() && timer.used && !timer.is_incomplete) {
        timer.milliseconds = 0;
        for (size_t i = 0; i < timer.used; i++)
            timer.milliseconds += query_value(timer.queries[i], GL_QUERY_RESULT) / 1e6;
    }
    timer.used = 0;
    timer.is_incomplete = false;
}

static bool application_is_timing(void) {
    GLint current = 0;
    if (!tkr__state.caches_gl)
        glGetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &current);
    return current != 0;
}

void tkr__timer_start(void) {
    if (!timer.is_wanted)
        return;
    if (timer.last_frame != tkr__state.frame) {
        timer.last_frame = tkr__state.frame;
        collect();
        if (timer.used == 0)
            timer.frame = tkr__state.frame;
    }
    if (timer.frame != tkr__state.frame)
        return;
    timer.is_incomplete |= timer.used == MOST_PASSES || application_is_timing();
    if (timer.is_incomplete)
        return;
    if (timer.used == timer.made)
        glGenQueries(1, &timer.queries[timer.made++]);
    glBeginQuery(GL_TIME_ELAPSED, timer.queries[timer.used++]);
    timer.is_running = true;
}

void tkr__timer_stop(void) {
    if (timer.is_running)
        glEndQuery(GL_TIME_ELAPSED);
    timer.is_running = false;
}

double tkr__timer_read(void) {
    if (!tkr__device.has_timer_queries)
        return -1;
    if (!timer.is_wanted) {
        AT_CLOSE(free_timer);
        timer.is_wanted = true;
        timer.is_incomplete = true; // this frame has begun already
        timer.frame = tkr__state.frame;
        timer.milliseconds = -1;
    }
    collect();
    return timer.milliseconds;
}
