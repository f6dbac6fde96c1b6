// Kerning: how much nearer two glyphs stand than their advances say. Most fonts have it in the
// table `GPOS`, and older ones in `kern`.
#include "asset/font/tables.h"

#include "asset/signature.h"
#include "base/compiler.h"

enum {
    PAIR_LOOKUP = 2,
    EXTENSION_LOOKUP = 9, // only points to another, from further away
    LISTED_PAIRS = 1,     // the formats of a pair lookup's subtable
    PAIRS_OF_CLASSES = 2,
    HAS_X_ADVANCE = 4, // in the format of a value
    MOST_SUBTABLES = 1 << 14,
    MOST_LOOKUP_USES = 1 << 16,
    NOT_COVERED = -1,
};

// ---- Finding the tables

// False if memory ran out.
static bool add_subtables(struct font_file *font, struct font_table lookup) {
    const uint32_t type = table_u16(lookup, 0);
    for (uint64_t i = 0; i < table_u16(lookup, 4) && font->gpos.count <= MOST_SUBTABLES; i++) {
        struct font_table subtable = table_follow(lookup, 6 + 2 * i);
        if (type == EXTENSION_LOOKUP && table_u16(subtable, 2) == PAIR_LOOKUP)
            subtable = table_from(subtable, table_u32(subtable, 4));
        else if (type != PAIR_LOOKUP)
            break;
        if (!ARRAY_PUSH(&font->gpos, subtable))
            return false;
    }
    return true;
}

// Each script and language has its own feature "kern", and these share their lookups.
static bool add_lookups(struct font_file *font, struct font_table gpos) {
    const struct font_table features = table_follow(gpos, 6);
    const struct font_table lookups = table_follow(gpos, 8);
    uint8_t is_added[(UINT16_MAX + 1) / 8] = {0};
    size_t uses = 0;
    for (size_t i = 0; i < table_u16(features, 0); i++) {
        if (!tkr__bytes_match(features.bytes, features.size, 2 + 6 * i, "kern"))
            continue;
        const struct font_table feature = table_follow(features, 6 + 6 * (uint64_t)i);
        for (uint64_t j = 0; j < table_u16(feature, 2); j++) {
            const uint32_t index = table_u16(feature, 4 + 2 * j);
            const uint8_t bit = (uint8_t)(1 << index % 8);
            if (!(is_added[index / 8] & bit) &&
                !add_subtables(font, table_follow(lookups, 2 + 2 * (uint64_t)index)))
                return false;
            is_added[index / 8] |= bit;
            if (++uses > MOST_LOOKUP_USES || font->gpos.count > MOST_SUBTABLES)
                return tkr__font_refuse(font, "its table `GPOS` is damaged");
        }
    }
    return true;
}

bool tkr__font_find_kerning(struct font_file *font, struct font_table kern,
                            struct font_table gpos) {
    const bool has_plain_pairs = table_u16(kern, 0) == 0 && table_u16(kern, 8) == 1;
    if (has_plain_pairs)
        font->kern = table_from(kern, 10);
    return add_lookups(font, gpos);
}

// ---- Looking a pair up

// A range is its first glyph, its last, and a number. The result is empty if none has the glyph.
static struct font_table find_range(struct font_table list, uint32_t glyph) {
    const struct font_records ends = {table_from(list, 6), table_u16(list, 2), 6, 2};
    const uint32_t index = tkr__font_search(ends, glyph);
    const struct font_table range = table_from(list, 4 + 6 * (uint64_t)index);
    return index < ends.count && table_u16(range, 0) <= glyph ? range : (struct font_table){0};
}

// The record that starts with `key`. It is empty if there is none.
static struct font_table find_record(struct font_records records, uint32_t key) {
    const uint32_t index = tkr__font_search(records, key);
    const struct font_table record = table_from(records.table, (uint64_t)index * records.size);
    const bool is_found =
        index < records.count && table_number(record, 0, records.key_width) == key;
    return is_found ? record : (struct font_table){0};
}

static int64_t coverage_index(struct font_table coverage, uint32_t glyph) {
    if (table_u16(coverage, 0) == 1) {
        const struct font_records glyphs = {table_from(coverage, 4), table_u16(coverage, 2), 2, 2};
        const struct font_table found = find_record(glyphs, glyph);
        return found.size ? (found.bytes - glyphs.table.bytes) / 2 : NOT_COVERED;
    }
    const struct font_table range = find_range(coverage, glyph);
    return range.size ? (int64_t)(table_u16(range, 4) + glyph - table_u16(range, 0)) : NOT_COVERED;
}

static uint32_t class_of(struct font_table classes, uint32_t glyph) {
    if (table_u16(classes, 0) != 1)
        return table_u16(find_range(classes, glyph), 4);
    const uint32_t index = glyph - table_u16(classes, 2);
    return index < table_u16(classes, 4) ? table_u16(classes, 6 + 2 * (uint64_t)index) : 0;
}

// A value has a 16-bit field for each bit of its format.
static size_t value_size(uint32_t format) {
    return 2 * (size_t)tkr__count_bits(format);
}

// The values that a subtable has for a pair. They are empty if it has none.
static struct font_table find_values(struct font_table subtable, uint32_t left, uint32_t right) {
    const int64_t index = coverage_index(table_follow(subtable, 2), left);
    const size_t size = value_size(table_u16(subtable, 4)) + value_size(table_u16(subtable, 6));
    if (index != NOT_COVERED && table_u16(subtable, 0) == LISTED_PAIRS) {
        const struct font_table set = table_follow(subtable, 10 + 2 * (uint64_t)index);
        const struct font_records pairs = {table_from(set, 2), table_u16(set, 0), 2 + size, 2};
        return table_from(find_record(pairs, right), 2);
    }
    if (index != NOT_COVERED && table_u16(subtable, 0) == PAIRS_OF_CLASSES) {
        const uint64_t row = class_of(table_follow(subtable, 8), left);
        const uint64_t column = class_of(table_follow(subtable, 10), right);
        return table_from(subtable, 16 + (row * table_u16(subtable, 14) + column) * size);
    }
    return (struct font_table){0};
}

// Exceptions come before the rules for whole classes, so the first answer counts. But a class
// that has no kerning with another may still be in the subtable of another script.
static int find_in_gpos(const struct font_file *font, uint32_t left, uint32_t right) {
    ARRAY_EACH (const struct font_table, subtable, &font->gpos) {
        const uint32_t format = table_u16(*subtable, 4);
        if (!(format & HAS_X_ADVANCE))
            continue;
        const struct font_table values = find_values(*subtable, left, right);
        const int change = table_i16(values, value_size(format & (HAS_X_ADVANCE - 1)));
        if (change != 0 || (values.size > 0 && table_u16(*subtable, 0) == LISTED_PAIRS))
            return change;
    }
    return 0;
}

float tkr__font_kerning(const struct font_file *font, unsigned left, unsigned right) {
    const struct font_records pairs = {table_from(font->kern, 8), table_u16(font->kern, 0), 6, 4};
    const int change = font->gpos.count > 0 ? find_in_gpos(font, left, right)
                                            : table_i16(find_record(pairs, left << 16 | right), 4);
    return (float)change * font->unit;
}
