// Text in the encodings and line ends of every system.
#include "suite.h"

#include "base/array.h"
#include "base/io/encoding.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_decodes(const void *bytes, size_t size, const char *expected) {
    write_bytes("text", bytes, size);
    struct file file;
    ck_assert_msg(tkr__file_read_text(&file, "text", "text", FILE_SIZE_LIMIT), "%s", expected);
    ck_assert_str_eq(file.bytes, expected);
    ck_assert_uint_eq(file.size, strlen(expected));
    tkr__file_free(&file);
}

START_TEST(line_ends_and_marks_of_every_system_go) {
    assert_decodes(BYTES(""), "");
    assert_decodes(BYTES("a\r\nb\rc\nd\r\r\ne\r\rf\r"), "a\nb\nc\nd\ne\n\nf\n");
    assert_decodes(BYTES("\xEF\xBB\xBFv 1\n\xEF\xBB\xBFv 2"), "v 1\nv 2");
    assert_decodes(BYTES("old DOS\x1A"), "old DOS");
    assert_decodes(BYTES("written with sizeof\0"), "written with sizeof");
}
END_TEST

START_TEST(windows_1252_is_read_even_beside_utf8) {
    assert_decodes(BYTES("t\xFCk\xF6r \x80 \x93q\x94"), "tükör € “q”");
    assert_decodes(BYTES("色 t\xFC"), "色 tü");
    assert_decodes(BYTES("overlong \xC0\xAF"), "overlong À¯");
}
END_TEST

START_TEST(wide_text_is_read_with_or_without_its_mark) {
    static const uint32_t utf32[] = {0xFEFF, 'v', ' ', '1', ' ', 0xE9, 0x1F600, '\r', '\n', 'f'};
    static const uint32_t utf16[] = {0xFEFF, 'v',    ' ',  '1',  ' ', 0xE9,
                                     0xD83D, 0xDE00, '\r', '\n', 'f'};
    const size_t unit_size = _i & 1 ? 4 : 2;
    const bool is_big_endian = _i & 2;
    const size_t skipped = _i & 4 ? unit_size : 0;
    const uint32_t *units = unit_size == 4 ? utf32 : utf16;
    const size_t size = unit_size * (unit_size == 4 ? COUNT_OF(utf32) : COUNT_OF(utf16));
    uint8_t bytes[sizeof utf32];
    for (size_t i = 0; i < size; i++) {
        const size_t place = is_big_endian ? unit_size - 1 - i % unit_size : i % unit_size;
        bytes[i] = (uint8_t)(units[i / unit_size] >> 8 * place);
    }
    assert_decodes(bytes + skipped, size - skipped, "v 1 é😀\nf");
}
END_TEST

START_TEST(a_line_end_is_found_at_any_offset) {
    for (size_t length = 0; length < 200; length++) {
        char text[256] = "";
        char expected[256] = "";
        memset(text, 'a', length);
        memset(expected, 'a', length);
        memcpy(text + length, "\r\nb", 4);
        memcpy(expected + length, "\nb", 3);
        assert_decodes(text, strlen(text), expected);
    }
}
END_TEST

START_TEST(what_is_not_text_is_refused_by_name) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *cause;
    } faults[] = {
        {BYTES("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), "binary"},
        {BYTES("{\\rtf1\\ansi v 1 2 3}"), "RTF"},
        {BYTES("\xFF\xFEv\0 \0001"), "ends inside a character"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct file file;
        write_bytes("notes.txt", faults[i].bytes, faults[i].size);
        ck_assert(!tkr__file_read_text(&file, "notes.txt", "text", FILE_SIZE_LIMIT));
        ck_assert(!file.bytes && !file.path);
        expect_error(TKR_CODE_BAD_TEXT, "notes.txt", faults[i].cause);
    }
}
END_TEST

START_TEST(every_character_survives_utf8) {
    size_t wrong_count = 0;
    for (uint32_t character = 0; character <= 0x110010; character++) {
        const bool is_real = character < 0xD800 || (character > 0xDFFF && character < 0x110000);
        char bytes[UTF8_MAX_LENGTH];
        uint32_t decoded = 0;
        const size_t length = tkr__utf8_encode(character, bytes);
        wrong_count += tkr__utf8_decode(bytes, length - 1, &decoded) != 0;
        wrong_count += tkr__utf8_decode(bytes, length, &decoded) != length;
        wrong_count += decoded != (is_real ? character : REPLACEMENT_CHARACTER);
    }
    ck_assert_uint_eq(wrong_count, 0);
}
END_TEST

void add_encoding_tests(Suite *suite) {
    TCase *tests = add_plain_case(suite, "encoding");
    tcase_add_test(tests, line_ends_and_marks_of_every_system_go);
    tcase_add_test(tests, windows_1252_is_read_even_beside_utf8);
    tcase_add_loop_test(tests, wide_text_is_read_with_or_without_its_mark, 0, 8);
    tcase_add_test(tests, a_line_end_is_found_at_any_offset);
    tcase_add_test(tests, what_is_not_text_is_refused_by_name);
    tcase_add_test(tests, every_character_survives_utf8);
}
