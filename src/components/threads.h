// All that the library uses of OpenMP. Without it there is one thread.
#ifndef TUKOR_COMPONENTS_THREADS_H
#define TUKOR_COMPONENTS_THREADS_H

#include <tukor/api.h>

size_t tkr__thread_limit(void);

// Calls `work` for each number below `count`, each on a thread of its own as far as there are any.
void tkr__threads_run(size_t count, void (*work)(size_t number));

// The number that `work` was given on this thread; 0 outside it.
size_t tkr__thread_number(void);

// Between these two a parallel system may allocate and report, as the call `function`.
void tkr__lock_call(tkr_site site, const char *function);
void tkr__unlock_call(void);

#endif
