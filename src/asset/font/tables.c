// The directory of a font file, its metrics, and its map from characters to glyphs.
#include "asset/font/tables.h"

#include "asset/signature.h"
#include "base/message.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool tkr__font_refuse(const struct font_file *font, const char *format, ...) {
    char fault[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    tkr__error(TKR_CODE_BAD_FONT, "cannot use the font \"%s\": %s", font->name, fault);
    return false;
}

uint32_t tkr__font_search(struct font_records records, uint32_t key) {
    uint32_t low = 0;
    uint32_t high = records.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (table_number(records.table, (uint64_t)middle * records.size, records.key_width) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// ---- The directory

enum {
    DIRECTORY_HEADER_SIZE = 12,
    DIRECTORY_ENTRY_SIZE = 16,
};

struct font_directory {
    struct font_table file;
    struct font_table entries; // each has a tag, a checksum, an offset and a size
    uint32_t count;
};

static bool starts_with(struct font_table table, const char *tag) {
    return tkr__bytes_match(table.bytes, table.size, 0, tag);
}

static bool refuse_other_file(const struct font_file *font, struct font_table file) {
    const char *other = tkr__describe_wrong_file(file.bytes, file.size);
    if (file.size == 0)
        other = "empty";
    if (starts_with(file, "wOFF") || starts_with(file, "wOF2"))
        other = "a compressed web font (WOFF); use the .ttf or .otf file of the same font";
    return tkr__font_refuse(font, "it is %s",
                            other ? other : "not a TrueType (.ttf) or OpenType (.otf) font");
}

// Of a collection, it reads the first font.
static bool read_directory(const struct font_file *font, struct font_directory *directory) {
    const struct font_table file = directory->file;
    const bool is_collection = starts_with(file, "ttcf");
    const struct font_table start = table_from(file, is_collection ? table_u32(file, 12) : 0);
    if (table_u32(start, 0) != 0x10000 && !starts_with(start, "OTTO") &&
        !starts_with(start, "true"))
        return refuse_other_file(font, file);
    directory->count = table_u16(start, 4);
    directory->entries = table_from(start, DIRECTORY_HEADER_SIZE);
    bool is_whole =
        table_has(start, DIRECTORY_HEADER_SIZE, (uint64_t)directory->count * DIRECTORY_ENTRY_SIZE);
    for (uint64_t i = 0; is_whole && i < directory->count; i++) {
        const struct font_table entry = table_from(directory->entries, i * DIRECTORY_ENTRY_SIZE);
        is_whole = table_has(file, table_u32(entry, 8), table_u32(entry, 12));
    }
    return is_whole || tkr__font_refuse(font, "it is cut short or damaged, since its tables go "
                                              "past its end; download or copy it again");
}

static uint32_t sum_words(struct font_table table) {
    uint32_t sum = 0;
    for (size_t i = 0; i < table.size; i++)
        sum += (uint32_t)table.bytes[i] << (24 - i % 4 * 8);
    return sum;
}

// Some font editors write wrong checksums, so those are no reason to refuse a font. The checksum
// of `head` leaves out one of its fields, and is not checked.
static struct font_table find_table(const struct font_file *font,
                                    const struct font_directory *directory, const char *tag) {
    for (uint64_t i = 0; i < directory->count; i++) {
        const struct font_table entry = table_from(directory->entries, i * DIRECTORY_ENTRY_SIZE);
        if (!starts_with(entry, tag))
            continue;
        const struct font_table table = {directory->file.bytes + table_u32(entry, 8),
                                         table_u32(entry, 12)};
        if (strcmp(tag, "head") != 0 && sum_words(table) != table_u32(entry, 4))
            tkr__note(TKR_CODE_BAD_FONT,
                      "a checksum in the font \"%s\" is wrong; if its text looks wrong, download "
                      "or copy the file again",
                      font->name);
        return table;
    }
    return (struct font_table){0};
}

static bool require_table(const struct font_file *font, bool is_fine, const char *tag) {
    return is_fine || tkr__font_refuse(font, "its table `%s` is missing or damaged", tag);
}

// ---- Metrics

static bool read_metrics(struct font_file *font, const struct font_directory *directory) {
    const struct font_table head = find_table(font, directory, "head");
    const struct font_table hhea = find_table(font, directory, "hhea");
    const uint32_t units_per_em = table_u16(head, 18);
    font->has_long_offsets = table_u16(head, 50) != 0;
    font->glyph_count = table_u16(find_table(font, directory, "maxp"), 4);
    font->advance_count = table_u16(hhea, 34);
    font->hmtx = find_table(font, directory, "hmtx");
    if (!require_table(font, table_has(head, 0, 54) && units_per_em >= 16, "head") ||
        !require_table(font, font->glyph_count > 0, "maxp") ||
        !require_table(font, font->advance_count > 0, "hhea") ||
        !require_table(font, font->hmtx.size / 4 >= font->advance_count, "hmtx"))
        return false;
    font->unit = 1 / (float)units_per_em;
    font->ascent = fabsf((float)table_i16(hhea, 4)) * font->unit;
    font->descent = fabsf((float)table_i16(hhea, 6)) * font->unit;
    font->line_gap = fmaxf((float)table_i16(hhea, 8), 0) * font->unit;
    return require_table(font, font->ascent + font->descent > 0, "hhea");
}

float tkr__font_advance(const struct font_file *font, unsigned glyph) {
    const uint64_t index = glyph < font->advance_count ? glyph : font->advance_count - 1;
    return (float)table_u16(font->hmtx, 4 * index) * font->unit;
}

// ---- Characters

enum cmap_format {
    CMAP_BYTES = 0,
    CMAP_SEGMENTS = 4,
    CMAP_ONE_RANGE = 6,
    CMAP_GROUPS = 12,
};

// Higher is better, and 0 is of no use.
static int rank_subtable(uint32_t platform, uint32_t encoding, struct font_table subtable) {
    const bool is_unicode = platform == 0 || (platform == 3 && (encoding == 1 || encoding == 10));
    const bool is_symbol = platform == 3 && encoding == 0;
    const uint64_t count = table_u16(subtable, 6);
    if (!is_unicode && !is_symbol)
        return 0;
    switch (table_u16(subtable, 0)) {
    case CMAP_BYTES:
        return table_has(subtable, 6, 256);
    case CMAP_ONE_RANGE:
        return table_has(subtable, 10, 2 * (uint64_t)table_u16(subtable, 8));
    case CMAP_SEGMENTS:
        return count > 0 && table_has(subtable, 16, 4 * count) ? 2 + is_unicode : 0;
    case CMAP_GROUPS:
        return table_has(subtable, 16, 12 * (uint64_t)table_u32(subtable, 12)) ? 4 : 0;
    default:
        return 0;
    }
}

static bool choose_characters(struct font_file *font, struct font_table cmap) {
    int best = 0;
    for (uint64_t i = 0; i < table_u16(cmap, 2); i++) {
        const struct font_table record = table_from(cmap, 4 + 8 * i);
        const struct font_table subtable = table_from(cmap, table_u32(record, 4));
        const int rank = rank_subtable(table_u16(record, 0), table_u16(record, 2), subtable);
        if (rank > best) {
            best = rank;
            font->characters = subtable;
        }
    }
    return best > 0 || tkr__font_refuse(font, "its table `cmap` is damaged, or is not for Unicode");
}

// Four arrays follow each other: the ends of the segments, their starts, what is added to a
// glyph's number, and offsets to lists of glyphs.
static uint32_t find_in_segments(struct font_table map, uint32_t character) {
    const uint32_t count = table_u16(map, 6) / 2;
    const uint32_t index =
        tkr__font_search((struct font_records){table_from(map, 14), count, 2, 2}, character);
    const uint64_t array_size = 2 * (uint64_t)count;
    const uint64_t place = 16 + array_size + 2 * (uint64_t)index;
    const uint32_t start = table_u16(map, place);
    const uint32_t delta = table_u16(map, place + array_size);
    const uint32_t offset = table_u16(map, place + 2 * array_size);
    if (index == count || character < start)
        return 0;
    if (offset == 0)
        return (uint16_t)(character + delta);
    const uint32_t listed =
        table_u16(map, place + 2 * array_size + offset + 2 * (uint64_t)(character - start));
    return listed ? (uint16_t)(listed + delta) : 0;
}

// A group is its first character, its last, and the glyph of the first.
static uint32_t find_in_groups(struct font_table map, uint32_t character) {
    const struct font_records ends = {table_from(map, 20), table_u32(map, 12), 12, 4};
    const uint32_t index = tkr__font_search(ends, character);
    const struct font_table group = table_from(map, 16 + 12 * (uint64_t)index);
    const uint32_t start = table_u32(group, 0);
    return index < ends.count && character >= start ? table_u32(group, 8) + character - start : 0;
}

static uint32_t look_up(struct font_table map, uint32_t character) {
    const uint32_t in_range = character - table_u16(map, 6);
    switch (table_u16(map, 0)) {
    case CMAP_BYTES:
        return character < 256 ? table_number(map, 6 + character, 1) : 0;
    case CMAP_ONE_RANGE:
        return in_range < table_u16(map, 8) ? table_u16(map, 10 + 2 * in_range) : 0;
    case CMAP_SEGMENTS:
        return find_in_segments(map, character);
    default:
        return find_in_groups(map, character);
    }
}

unsigned tkr__font_find_glyph(const struct font_file *font, uint32_t character) {
    uint32_t glyph = look_up(font->characters, character);
    if (glyph == 0 && character < 0x80) // a symbol font keeps its glyphs among the private ones
        glyph = look_up(font->characters, 0xF000 + character);
    return glyph < font->glyph_count ? glyph : 0;
}

// ---- The whole file

static bool find_outlines(struct font_file *font, const struct font_directory *directory) {
    font->glyf = find_table(font, directory, "glyf");
    font->loca = find_table(font, directory, "loca");
    if (font->glyf.size > 0)
        return tkr__font_check_outlines(font);
    font->cff = find_table(font, directory, "CFF ");
    if (font->cff.size > 0)
        return tkr__font_check_cff(font);
    return tkr__font_refuse(font, "it has no outlines that Tukor reads. It may be a bitmap, emoji "
                                  "or variable .otf font; use a static .ttf or .otf file");
}

bool tkr__font_file_read(struct font_file *font, const char *name, const void *bytes, size_t size) {
    *font = (struct font_file){.name = name, .bytes = bytes};
    struct font_directory directory = {.file = {bytes, size}};
    if (read_directory(font, &directory) && read_metrics(font, &directory) &&
        choose_characters(font, find_table(font, &directory, "cmap")) &&
        find_outlines(font, &directory) &&
        tkr__font_find_kerning(font, find_table(font, &directory, "kern"),
                               find_table(font, &directory, "GPOS")))
        return true;
    tkr__font_file_free(font);
    return false;
}

void tkr__font_file_free(struct font_file *font) {
    ARRAY_FREE(&font->gpos);
}
