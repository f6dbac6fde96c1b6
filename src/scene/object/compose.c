#include "scene/object/compose.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// Each product has a statement of its own, so that no compiler fuses it with a sum and rounds
// differently from the SIMD code.
void tkr__compose(const tkr_transform *transform, struct matrix *matrix) {
    const versors q = transform->rotation;
    const float squares[] = {q.x * q.x, q.y * q.y, q.z * q.z, q.w * q.w};
    const float twice = 2 / ((squares[0] + squares[1]) + (squares[2] + squares[3]));
    const vec3s scaled = {{q.x * twice, q.y * twice, q.z * twice}};
    const float xx = q.x * scaled.x;
    const float yy = q.y * scaled.y;
    const float zz = q.z * scaled.z;
    const float xy = q.x * scaled.y;
    const float xz = q.x * scaled.z;
    const float yz = q.y * scaled.z;
    const float wx = q.w * scaled.x;
    const float wy = q.w * scaled.y;
    const float wz = q.w * scaled.z;

    const vec3s s = transform->scale;
    const vec3s p = transform->position;
    *matrix = (struct matrix){{
        {(1 - (yy + zz)) * s.x, (xy + wz) * s.x, (xz - wy) * s.x, 0},
        {(xy - wz) * s.y, (1 - (xx + zz)) * s.y, (yz + wx) * s.y, 0},
        {(xz + wy) * s.z, (yz - wx) * s.z, (1 - (xx + yy)) * s.z, 0},
        {p.x, p.y, p.z, 1},
    }};
}

#ifdef __SSE2__

// Four vectors, one for each of four objects, held component by component.
struct lanes {
    __m128 x, y, z, w;
};

static inline struct lanes transposed(struct lanes lanes) {
    _MM_TRANSPOSE4_PS(lanes.x, lanes.y, lanes.z, lanes.w);
    return lanes;
}

static inline __m128 load_floats(const tkr_transform *transform, size_t offset) {
    return _mm_loadu_ps((const float *)((const char *)transform + offset));
}

static inline struct lanes load_lanes(const struct composition jobs[4], size_t offset) {
    return transposed((struct lanes){
        load_floats(jobs[0].transform, offset), load_floats(jobs[1].transform, offset),
        load_floats(jobs[2].transform, offset), load_floats(jobs[3].transform, offset)});
}

static inline void store_axis(const struct composition jobs[4], int column, __m128 x, __m128 y,
                              __m128 z, __m128 scale) {
    const struct lanes axes =
        transposed((struct lanes){x * scale, y * scale, z * scale, _mm_setzero_ps()});
    _mm_storeu_ps(jobs[0].matrix->columns[column], axes.x);
    _mm_storeu_ps(jobs[1].matrix->columns[column], axes.y);
    _mm_storeu_ps(jobs[2].matrix->columns[column], axes.z);
    _mm_storeu_ps(jobs[3].matrix->columns[column], axes.w);
}

static inline void store_position(const struct composition *job) {
    const __m128 first_three = _mm_castsi128_ps(_mm_setr_epi32(-1, -1, -1, 0));
    const __m128 position = load_floats(job->transform, offsetof(tkr_transform, position));
    _mm_storeu_ps(job->matrix->columns[3],
                  _mm_or_ps(_mm_and_ps(position, first_three), _mm_setr_ps(0, 0, 0, 1)));
}

static void compose_four(const struct composition jobs[4]) {
    const struct lanes q = load_lanes(jobs, offsetof(tkr_transform, rotation));
    const __m128 twice = _mm_set1_ps(2) / ((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    const struct lanes scaled = {q.x * twice, q.y * twice, q.z * twice};
    const __m128 xx = q.x * scaled.x;
    const __m128 yy = q.y * scaled.y;
    const __m128 zz = q.z * scaled.z;
    const __m128 xy = q.x * scaled.y;
    const __m128 xz = q.x * scaled.z;
    const __m128 yz = q.y * scaled.z;
    const __m128 wx = q.w * scaled.x;
    const __m128 wy = q.w * scaled.y;
    const __m128 wz = q.w * scaled.z;

    // Starting one float early keeps the load within the transform; the scale is in y, z and w.
    const struct lanes s = load_lanes(jobs, offsetof(tkr_transform, scale) - sizeof(float));
    const __m128 one = _mm_set1_ps(1);
    store_axis(jobs, 0, one - (yy + zz), xy + wz, xz - wy, s.y);
    store_axis(jobs, 1, xy - wz, one - (xx + zz), yz + wx, s.z);
    store_axis(jobs, 2, xz + wy, yz - wx, one - (xx + yy), s.w);
    for (int i = 0; i < 4; i++)
        store_position(&jobs[i]);
}

#endif

void tkr__compose_many(const struct composition *jobs, size_t count) {
    size_t done = 0;
#ifdef __SSE2__
    for (; done + 4 <= count; done += 4)
        compose_four(jobs + done);
#endif
    for (; done < count; done++)
        tkr__compose(jobs[done].transform, jobs[done].matrix);
}
