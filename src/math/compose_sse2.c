// Composing four matrices at once, with SSE2.
#include "base/compiler.h"
#include "math/transform.h"

#if defined(HAS_SSE2) && defined(HAS_GNU_EXTENSIONS)

#include <emmintrin.h>

typedef __m128 wide;
#define WIDE_FUNCTION static ALWAYS_INLINE
#define wide_all _mm_set1_ps
#define wide_low _mm_unpacklo_ps
#define wide_high _mm_unpackhi_ps

WIDE_FUNCTION wide wide_load(const struct composition *job, size_t offset) {
    return _mm_loadu_ps(tkr__floats_at(job->transform, offset));
}

WIDE_FUNCTION void wide_store(const struct composition *job, int column, wide value) {
    _mm_storeu_ps(job->matrix->columns[column], value);
}

#include "math/compose_lanes.h"

size_t tkr__compose_fours(const struct composition *jobs, size_t count) {
    size_t done = 0;
    for (; done + 4 <= count; done += 4)
        compose_lanes(jobs + done);
    return done;
}

#else

size_t tkr__compose_fours(const struct composition *jobs, size_t count) {
    (void)jobs;
    (void)count;
    return 0;
}

#endif
