// Assertions: an invariant is stated where code relies on it, and the tests check it.
//
// They are compiled only with TUKOR_ASSERTS, into the copy of the library that the tests link. The
// library that is installed has none without -Dassertions=true, so it never aborts. A user's
// mistake is never a matter for ASSERT; it gets a message (see message.h).
#ifndef TUKOR_BASE_ASSERT_H
#define TUKOR_BASE_ASSERT_H

#ifdef TUKOR_ASSERTS
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(condition)) // never run, but it must still compile
#endif

#endif
