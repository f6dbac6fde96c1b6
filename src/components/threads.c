// Threads by OpenMP, or one thread without it.
#include "components/threads.h"

#include "base/call.h"

static _Thread_local size_t own_number;

size_t tkr__thread_number(void) {
    return own_number;
}

static void work_as(size_t number, void (*work)(size_t number)) {
    own_number = number;
    work(number);
    own_number = 0;
}

#ifdef _OPENMP

#include <omp.h>

static omp_lock_t lock;
static bool has_threads;

size_t tkr__thread_limit(void) {
    return (size_t)omp_get_max_threads();
}

void tkr__threads_run(size_t count, void (*work)(size_t number)) {
    omp_init_lock(&lock);
    has_threads = true;
#pragma omp parallel for if (count > 1) num_threads((int)count)
    for (size_t number = 0; number < count; number++)
        work_as(number, work);
    has_threads = false;
    omp_destroy_lock(&lock);
}

static void take_lock(void) {
    if (has_threads)
        omp_set_lock(&lock);
}

void tkr__unlock_call(void) {
    if (has_threads)
        omp_unset_lock(&lock);
}

#else

size_t tkr__thread_limit(void) {
    return 1;
}

void tkr__threads_run(size_t count, void (*work)(size_t number)) {
    for (size_t number = 0; number < count; number++)
        work_as(number, work);
}

static void take_lock(void) {
}

void tkr__unlock_call(void) {
}

#endif

void tkr__lock_call(tkr_site site, const char *function) {
    take_lock();
    tkr__call.site = site;
    tkr__call.function = function;
}
