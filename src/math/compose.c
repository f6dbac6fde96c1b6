// Composing a matrix in portable C, and the choice of a faster way.
#include "math/compose.h"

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

void tkr__compose_many(const struct composition *jobs, size_t count) {
    size_t done = tkr__compose_eights(jobs, count);
    done += tkr__compose_fours(jobs + done, count - done);
    for (; done < count; done++)
        tkr__compose(jobs[done].transform, jobs[done].matrix);
}
