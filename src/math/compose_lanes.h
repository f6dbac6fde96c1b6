// tkr__compose for several objects at once, one in each lane of a SIMD register.
//
// The file that includes this defines the register type `wide`, `WIDE_FUNCTION`, and these:
//   wide_all(number)
//   wide_load(jobs, offset)         four floats from one job's transform, for each half register
//   wide_store(jobs, column, value) likewise, to a column of its matrix
//   wide_low(a, b), wide_high(a, b) the low or the high halves of each four, interleaved
// A second half belongs to the job four places on.

// Several vectors, with all their x in one register, all their y in the next, and so on.
struct wide_vector {
    wide x, y, z, w;
};

WIDE_FUNCTION struct wide_vector transposed(wide a, wide b, wide c, wide d) {
    const struct wide_vector pairs = {wide_low(a, c), wide_low(b, d), wide_high(a, c),
                                      wide_high(b, d)};
    return (struct wide_vector){wide_low(pairs.x, pairs.y), wide_high(pairs.x, pairs.y),
                                wide_low(pairs.z, pairs.w), wide_high(pairs.z, pairs.w)};
}

WIDE_FUNCTION struct wide_vector load_lanes(const struct composition *jobs, size_t offset) {
    return transposed(wide_load(jobs, offset), wide_load(jobs + 1, offset),
                      wide_load(jobs + 2, offset), wide_load(jobs + 3, offset));
}

WIDE_FUNCTION void store_column(const struct composition *jobs, int column,
                                struct wide_vector lanes) {
    const struct wide_vector columns = transposed(lanes.x, lanes.y, lanes.z, lanes.w);
    wide_store(jobs, column, columns.x);
    wide_store(jobs + 1, column, columns.y);
    wide_store(jobs + 2, column, columns.z);
    wide_store(jobs + 3, column, columns.w);
}

WIDE_FUNCTION void store_axis(const struct composition *jobs, int column, wide x, wide y, wide z,
                              wide scale) {
    store_column(jobs, column, (struct wide_vector){x * scale, y * scale, z * scale, wide_all(0)});
}

WIDE_FUNCTION void compose_lanes(const struct composition *jobs) {
    const struct wide_vector q = load_lanes(jobs, offsetof(tkr_transform, rotation));
    const wide twice = wide_all(2) / ((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));

    // This fills the wait for the division. The scale follows the position, and its load starts
    // one float early, to stay within the transform.
    const wide one = wide_all(1);
    const struct wide_vector p = load_lanes(jobs, offsetof(tkr_transform, position));
    store_column(jobs, 3, (struct wide_vector){p.x, p.y, p.z, one});
    const struct wide_vector s = load_lanes(jobs, offsetof(tkr_transform, scale) - sizeof(float));

    const struct wide_vector scaled = {q.x * twice, q.y * twice, q.z * twice};
    const wide xx = q.x * scaled.x;
    const wide yy = q.y * scaled.y;
    const wide zz = q.z * scaled.z;
    const wide xy = q.x * scaled.y;
    const wide xz = q.x * scaled.z;
    const wide yz = q.y * scaled.z;
    const wide wx = q.w * scaled.x;
    const wide wy = q.w * scaled.y;
    const wide wz = q.w * scaled.z;
    store_axis(jobs, 0, one - (yy + zz), xy + wz, xz - wy, s.y);
    store_axis(jobs, 1, xy - wz, one - (xx + zz), yz + wx, s.z);
    store_axis(jobs, 2, xz + wy, yz - wx, one - (xx + yy), s.w);
}
