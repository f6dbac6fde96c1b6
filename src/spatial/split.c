// Ordering points by splitting them at medians.
#include "spatial/split.h"

#include "base/compiler.h"
#include "math/box.h"

static vec3s point_of(struct point_array points, const struct sort_item *item) {
    vec3s point;
    memcpy(point.raw, (const char *)points.first + item->index * points.stride, sizeof point.raw);
    return point;
}

static int longest_axis(const struct sort_item *items, size_t count, struct point_array points) {
    tkr_box box = EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        if (tkr__is_finite(point_of(points, &items[i])))
            tkr__box_include_point(&box, point_of(points, &items[i]));
    const vec3s size = glms_vec3_sub(box.max, box.min);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

// Brings the `wanted` items with the lowest keys to the front, by Hoare's method. The pivot is
// taken from a scrambled place, so that no orderly layout of a scene makes this slow.
static void select_lowest(struct sort_item *items, size_t count, ptrdiff_t wanted) {
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    for (uint32_t scramble = (uint32_t)count; low < high;) {
        scramble = scramble * 0x9E3779B1U + 1;
        const uint32_t pivot = items[low + (ptrdiff_t)(scramble >> 8) % (high - low + 1)].key;
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (items[left].key < pivot)
                left++;
            while (items[right].key > pivot)
                right--;
            if (left <= right) {
                const struct sort_item item = items[left];
                items[left++] = items[right];
                items[right--] = item;
            }
        }
        low = right < wanted ? left : low;
        high = wanted < left ? right : high;
    }
}

static void split_items(struct sort_item *items, size_t count, struct point_array points,
                        size_t run) {
    if (count <= run)
        return;
    const int axis = longest_axis(items, count, points);
    for (size_t i = 0; i < count; i++)
        items[i].key = tkr__float_key(point_of(points, &items[i]).raw[axis]);
    const size_t cut = (size_t)1 << tkr__highest_bit(count - 1);
    select_lowest(items, count, (ptrdiff_t)cut);
    split_items(items, cut, points, run);
    split_items(items + cut, count - cut, points, run);
}

void tkr__order_by_splitting(struct sort_item *items, size_t count, struct point_array points,
                             size_t run) {
    split_items(items, count, points, run);
    for (size_t i = 0; i < count; i++)
        items[i].key = (uint32_t)i;
}
