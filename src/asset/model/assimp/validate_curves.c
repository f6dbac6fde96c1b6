// Checks the keys of an FBX file's animation curves. assimp crashes on a curve with no keys, drops
// an unsorted one in silence, and adds a key for each half turn, however many that takes.
#include "asset/image.h"
#include "asset/model/assimp/validate.h"
#include "base/io/encoding.h"
#include "base/io/number.h"

enum {
    ARRAY_HEADER_SIZE = 13, // a type, a count, whether it is compressed, and a size
    ZLIB_RATIO_LIMIT = 1032,
};

#define LATEST_TIME 4e18    // in ticks; the difference of two must fit in 64 bits
#define VARIATION_LIMIT 4e9 // in degrees, which is some 20 million added keys
#define FASTEST_CHANGE 1e-2 // in degrees for each tick, of which a second has 46 billion

static void append_binary(fbx_numbers *numbers, char type, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int64_t whole = 0;
        float narrow = 0;
        double *number = &numbers->items[numbers->count++];
        if (type == 'f')
            *number = *(const float *)memcpy(&narrow, bytes + 4 * i, 4);
        else if (type == 'l')
            *number = (double)*(const int64_t *)memcpy(&whole, bytes + 8 * i, 8);
        else
            memcpy(number, bytes + 8 * i, 8);
    }
}

bool tkr__fbx_read_binary_keys(fbx_numbers *numbers, const char *array, size_t size) {
    if (size < ARRAY_HEADER_SIZE || (array[0] != 'f' && array[0] != 'l' && array[0] != 'd'))
        return true;
    const uint64_t count = tkr__read_unsigned(array + 1, 4, false);
    const bool is_compressed = tkr__read_unsigned(array + 5, 4, false) != 0;
    const uint64_t whole_size = count * (array[0] == 'f' ? 4 : 8);
    const uint8_t *stored = (const uint8_t *)array + ARRAY_HEADER_SIZE;
    const size_t stored_size = size - ARRAY_HEADER_SIZE;
    if (count > MODEL_KEY_NUMBER_LIMIT ||
        whole_size > (uint64_t)stored_size * (is_compressed ? ZLIB_RATIO_LIMIT : 1))
        return true;
    uint8_t *inflated = tkr__allocate(is_compressed ? (size_t)whole_size : 0, 1);
    const bool is_fine = inflated && ARRAY_RESERVE(numbers, numbers->count + (size_t)count);
    if (is_fine &&
        (!is_compressed || tkr__inflate(stored, stored_size, inflated, (size_t)whole_size)))
        append_binary(numbers, array[0], is_compressed ? inflated : stored, (size_t)count);
    tkr__free(inflated);
    return is_fine;
}

// As in "*3 { a: 0,1,2 }".
bool tkr__fbx_read_text_keys(fbx_numbers *numbers, const char *array) {
    const char *at = array + strspn(array, "*0123456789");
    at += strspn(at, " \t\n{a:");
    for (double number = 0; (at = tkr__parse_double(at, &number)); at += strspn(at, " \t\n,")) {
        if (!ARRAY_PUSH(numbers, number))
            return false;
    }
    return true;
}

static const char *find_fault(struct fbx_curves *curves) {
    const double *times = curves->times.items;
    const double *values = curves->values.items;
    if (curves->times.count == 0 || curves->times.count != curves->values.count)
        return "the values of a curve do not match its times";
    for (size_t i = 0; i < curves->times.count; i++) {
        if (!isfinite((float)values[i]) || !(fabs(times[i]) < LATEST_TIME))
            return "the keys of a curve have numbers that are not finite";
        if (i == 0)
            continue;
        if (times[i] <= times[i - 1])
            return "the keys of a curve are not sorted by time";
        const double change = fabs(values[i] - values[i - 1]);
        curves->variation += change;
        if (curves->variation > VARIATION_LIMIT ||
            (change > 179 && change > FASTEST_CHANGE * (times[i] - times[i - 1])))
            return "a curve changes too fast";
    }
    return NULL;
}

void tkr__fbx_end_curve(struct fbx_curves *curves) {
    if (curves->has_keys && !curves->fault)
        curves->fault = find_fault(curves);
    curves->has_keys = false;
    curves->times.count = curves->values.count = 0;
}
