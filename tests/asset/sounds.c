// Sound files. tests/cases/sounds/make_sounds.sh tells what is in them.
#include "suite.h"

#include "asset/sound.h"
#include "base/io/file.h"
#include "base/message.h"

#include <stdio.h>

static struct file read_case(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, TEST_CASES "sounds/%s", name);
    struct file file = {0};
    ck_assert(tkr__file_read(&file, path, "sound", FILE_SIZE_LIMIT));
    return file;
}

static bool decodes(const void *bytes, size_t size) {
    struct sound_data sound;
    tkr__forget_messages();
    const bool is_decoded = tkr__sound_decode(&sound, "given", bytes, size);
    ARRAY_FREE(&sound.samples);
    return is_decoded;
}

static double largest_error(const struct sound_data *sound) {
    double largest = 0;
    for (size_t i = 0; i < sound->samples.count; i++) {
        const size_t frame = i / sound->channels;
        const double tone = i % sound->channels ? 1000 : 400;
        const double wanted = 0.5 * sin(2 * GLM_PI * tone * (double)frame / 8000);
        largest = fmax(largest, fabs(sound->samples.items[i] / 32768.0 - wanted));
    }
    return largest;
}

START_TEST(every_encoding_gives_its_tones) {
    static const struct {
        const char *name;
        int channels;
        size_t frames;
        double tolerance;
    } files[] = {
        {"sox_8.wav", 1, 81, 5e-3},          {"sox_16.wav", 2, 81, 5e-5},
        {"sox_big_endian.wav", 2, 81, 5e-5}, {"sox_24.wav", 1, 81, 5e-5},
        {"sox_32.wav", 2, 81, 5e-5},         {"sox_float.wav", 2, 81, 5e-5},
        {"sox_a_law.wav", 1, 81, 0.02},      {"sox_mu_law.wav", 1, 81, 0.02},
        {"ffmpeg_24.wav", 2, 81, 5e-5},      {"ffmpeg_double.wav", 1, 81, 5e-5},
        {"ffmpeg_rf64.wav", 2, 81, 5e-5},    {"ffmpeg_pipe.wav", 2, 81, 5e-5},
        {"ffmpeg.ogg", 2, 2000, 0.05},       {"oggenc_skeleton.ogg", 2, 2000, 0.05},
        {"sox_quad.wav", 2, 81, 5e-5},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct file file = read_case(files[i].name);
        struct sound_data sound;
        ck_assert_msg(tkr__sound_decode(&sound, files[i].name, file.bytes, file.size), "%s",
                      files[i].name);
        ck_assert(sound.rate == 8000 && sound.channels == files[i].channels);
        ck_assert_uint_eq(sound.samples.count, files[i].frames * sound.channels);
        ck_assert_msg(largest_error(&sound) < files[i].tolerance, "%s is off by %g", files[i].name,
                      largest_error(&sound));
        ARRAY_FREE(&sound.samples);
        tkr__file_free(&file);
    }
    expect_note(TKR_CODE_UNSUPPORTED, "sox_quad.wav", "4 channels");
    ck_assert_uint_eq(message_count(), 0);
}

#define FORMAT "fmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0"
#define SAMPLES "\0\x80\xFF\x7F"
#define BYTES(text) \
    { text, sizeof(text) - 1 }

START_TEST(chunks_may_come_in_any_order_and_size) {
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        BYTES("RIFF\x34\0\0\0WAVEJUNK\3\0\0\0abc\0" FORMAT "data\4\0\0\0" SAMPLES),
        BYTES("RIFF\x33\0\0\0WAVEJUNK\3\0\0\0abc" FORMAT "data\4\0\0\0" SAMPLES), // no padding
        BYTES("RIFF\x28\0\0\0WAVEdata\4\0\0\0" SAMPLES FORMAT),
        BYTES("RIFF\x40\0\0\0WAVE" FORMAT "data\4\0\0\0" SAMPLES "LIST\4\0\0\0INFOid3 \3\0\0\0ID3"),
        BYTES("RIFF\x24\0\0\0WAVE" FORMAT "data\0\0\0\0" SAMPLES), // an interrupted recording
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct sound_data sound;
        ck_assert(tkr__sound_decode(&sound, "given", files[i].bytes, files[i].size));
        ck_assert_uint_eq(sound.samples.count, 2);
        ck_assert(sound.samples.items[0] == INT16_MIN && sound.samples.items[1] == INT16_MAX);
        ARRAY_FREE(&sound.samples);
    }
}

START_TEST(other_formats_are_refused_by_name) {
    static const char *const files[][2] = {{"sox_adpcm.wav", "16-bit PCM"},
                                           {"ffmpeg_opus.ogg", "Opus"},
                                           {"../images/web_page.png", "web page"},
                                           {"../images/empty.png", "empty"},
                                           {"../images/rgba.png", "not a WAV"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct file file = read_case(files[i][0]);
        ck_assert(!decodes(file.bytes, file.size));
        expect_error(TKR_CODE_BAD_SOUND, "given", files[i][1]);
        tkr__file_free(&file);
    }
    ck_assert(!decodes("ID3\4", 4));
    expect_error(TKR_CODE_BAD_SOUND, "MP3");
}

START_TEST(a_cut_or_damaged_file_is_reported) {
    struct file wav = read_case("sox_16.wav");
    for (size_t size = 0; size < wav.size; size++) {
        ck_assert(!decodes(wav.bytes, size));
        expect_error(TKR_CODE_BAD_SOUND, "given");
    }
    struct file ogg = read_case("ffmpeg.ogg");
    for (size_t place = 0; place < ogg.size; place += 13) {
        ck_assert(!decodes(ogg.bytes, place) && message_count() > 0);
        discard_messages();
        ogg.bytes[place] ^= 1;
        ck_assert(!decodes(ogg.bytes, ogg.size));
        expect_error(TKR_CODE_BAD_SOUND, "given");
        ogg.bytes[place] ^= 1;
    }
    tkr__file_free(&wav);
    tkr__file_free(&ogg);
}

static void mend_checksum(uint8_t *page) {
    size_t size = 27 + (size_t)page[26];
    for (size_t i = 0; i < page[26]; i++)
        size += page[27 + i];
    memset(page + 22, 0, 4);
    uint32_t sum = 0;
    for (size_t bit = 0; bit < 8 * size; bit++)
        sum = sum << 1 ^ ((sum >> 31 ^ page[bit / 8] >> (7 - bit % 8)) & 1 ? 0x04C11DB7 : 0);
    for (int i = 0; i < 4; i++)
        page[22 + i] = (uint8_t)(sum >> 8 * i);
}

// A faulty tag editor writes right checksums. The second page starts with the tags.
START_TEST(damaged_tags_are_refused_even_with_right_checksums) {
    struct file ogg = read_case("ffmpeg.ogg");
    uint8_t *page = (uint8_t *)ogg.bytes + 58;
    uint8_t *encoder = page + 27 + page[26] + 7;
    uint8_t *count = encoder + 4 + *encoder;
    uint8_t *const highest_bytes[] = {encoder + 3, count + 3, count + 7};
    for (size_t i = 0; i < COUNT_OF(highest_bytes); i++) {
        *highest_bytes[i] = 0xF0;
        mend_checksum(page);
        ck_assert(!decodes(ogg.bytes, ogg.size));
        expect_error(TKR_CODE_BAD_SOUND, "tags are damaged");
        *highest_bytes[i] = 0;
    }
    mend_checksum(page);
    ck_assert(decodes(ogg.bytes, ogg.size));
    tkr__file_free(&ogg);
}
END_TEST

void add_sound_tests(Suite *suite) {
    TCase *tests = add_case(suite, "sounds");
    tcase_add_test(tests, every_encoding_gives_its_tones);
    tcase_add_test(tests, chunks_may_come_in_any_order_and_size);
    tcase_add_test(tests, other_formats_are_refused_by_name);
    tcase_add_test(tests, a_cut_or_damaged_file_is_reported);
    tcase_add_test(tests, damaged_tags_are_refused_even_with_right_checksums);
}
