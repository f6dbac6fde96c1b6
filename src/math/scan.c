// Passes over long arrays. Each step takes several numbers, since it must wait for the step before.
#include "math/scan.h"

#include "math/float4.h"

uint32_t tkr__highest_index(const uint32_t *indices, size_t count) {
    uint32_t highest = 0;
    size_t i = 0;
    for (; i + 3 <= count; i += 3) {
        const uint32_t of_two = indices[i] > indices[i + 1] ? indices[i] : indices[i + 1];
        const uint32_t of_three = of_two > indices[i + 2] ? of_two : indices[i + 2];
        highest = of_three > highest ? of_three : highest;
    }
    for (; i < count; i++)
        highest = indices[i] > highest ? indices[i] : highest;
    return highest;
}

// Zero times a finite number is zero, and zero times any other is not a number.
bool tkr__are_finite(const float *numbers, size_t count) {
    float4 zeros = float4_all(0);
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        zeros = float4_mul(zeros, float4_load(numbers + i));
    float lanes[4];
    float4_store(lanes, zeros);
    float zero = lanes[0] + lanes[1] + lanes[2] + lanes[3];
    for (; i < count; i++)
        zero *= numbers[i];
    return zero == 0;
}

tkr_box tkr__box_around(const float *points, size_t count) {
    if (count == 0)
        return EMPTY_BOX;
    // The fourth float of each load is the next point's, so the last point is copied.
    const float *last = points + 3 * (count - 1);
    float4 low = float4_load((const float[]){last[0], last[1], last[2], 0});
    float4 high = low;
    for (const float *point = points; point < last; point += 3) {
        low = float4_min(low, float4_load(point));
        high = float4_max(high, float4_load(point));
    }
    vec4s min, max;
    float4_store(min.raw, low);
    float4_store(max.raw, high);
    return (tkr_box){glms_vec3(min), glms_vec3(max)};
}
