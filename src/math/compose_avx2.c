// Composing eight matrices at once, with AVX2.
#include "base/compiler.h"
#include "math/transform.h"

#ifdef USES_AVX2

#include <immintrin.h>

typedef __m256 wide;
#define WIDE_FUNCTION USES_AVX2 static ALWAYS_INLINE
#define wide_all _mm256_set1_ps
#define wide_low _mm256_unpacklo_ps
#define wide_high _mm256_unpackhi_ps

WIDE_FUNCTION wide wide_load(const struct composition *jobs, size_t offset) {
    return _mm256_loadu2_m128(tkr__floats_at(jobs[4].transform, offset),
                              tkr__floats_at(jobs[0].transform, offset));
}

WIDE_FUNCTION void wide_store(const struct composition *jobs, int column, wide value) {
    _mm256_storeu2_m128(jobs[4].matrix->columns[column], jobs[0].matrix->columns[column], value);
}

#include "math/compose_lanes.h"

USES_AVX2 static size_t compose_eights(const struct composition *jobs, size_t count) {
    size_t done = 0;
    for (; done + 8 <= count; done += 8)
        compose_lanes(jobs + done);
    return done;
}

size_t tkr__compose_eights(const struct composition *jobs, size_t count) {
    return CPU_HAS_AVX2() ? compose_eights(jobs, count) : 0;
}

#else

size_t tkr__compose_eights(const struct composition *jobs, size_t count) {
    (void)jobs;
    (void)count;
    return 0;
}

#endif
