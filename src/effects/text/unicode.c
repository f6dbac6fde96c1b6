// Reading UTF-8, composing accented letters, and the places where a line may break.
#include "effects/text/unicode.h"

#include "base/array.h"
#include "base/io/encoding.h"

// For each combining mark: a letter, the same letter with the mark, the next letter, and so on.
// These are Unicode's compositions for the living Latin, Greek, Cyrillic and kana alphabets.
// clang-format off
static const struct {
    uint32_t mark;
    const uint_least32_t *pairs;
} compositions[] = {
    {0x0300, U"AÀEÈIÌOÒUÙaàeèiìoòuùÜǛüǜNǸnǹЕЀИЍеѐиѝÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳ"},
    {0x0301, U"AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźÜǗüǘGǴgǵÅǺåǻÆǼæǽØǾøǿΑΆΕΈΗΉΙΊ"
             U"ΟΌΥΎΩΏϊΐαάεέηήιίϋΰοόυύωώГЃКЌгѓкќÂẤâấĂẮăắÊẾêếÔỐôốƠỚơớƯỨưứ"},
    {0x0302, U"AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷẠẬạậẸỆẹệỌỘọộ"},
    {0x0303, U"AÃNÑOÕaãnñoõIĨiĩUŨuũÂẪâẫĂẴăẵEẼeẽÊỄêễÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x0304, U"AĀaāEĒeēIĪiīOŌoōUŪuūÜǕüǖÄǞäǟȦǠȧǡÆǢæǣǪǬǫǭ"},
    {0x0306, U"AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўẠẶạặ"},
    {0x0307, U"CĊcċEĖeėGĠgġIİZŻzż"},
    {0x0308, U"AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋЕЁІЇеёії"},
    {0x0309, U"AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủƯỬưửYỶyỷ"},
    {0x030A, U"AÅaåUŮuů"},
    {0x030B, U"OŐoőUŰuű"},
    {0x030C, U"CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzžAǍaǎIǏiǐOǑoǒUǓuǔÜǙüǚGǦgǧKǨkǩƷǮʒǯjǰHȞhȟ"},
    {0x030F, U"AȀaȁEȄeȅIȈiȉOȌoȍRȐrȑUȔuȕ"},
    {0x0311, U"AȂaȃEȆeȇIȊiȋOȎoȏRȒrȓUȖuȗ"},
    {0x031B, U"OƠoơUƯuư"},
    {0x0323, U"AẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưựYỴyỵ"},
    {0x0326, U"SȘsșTȚtț"},
    {0x0327, U"CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţ"},
    {0x0328, U"AĄaąEĘeęIĮiįUŲuųOǪoǫ"},
    {0x3099, U"かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはばひびふぶ"
             U"へべほぼうゔゝゞカガキギクグケゲコゴサザシジスズセゼソゾタダチヂツヅテデ"
             U"トドハバヒビフブヘベホボウヴワヷヰヸヱヹヲヺヽヾ"},
    {0x309A, U"はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
};
// clang-format on

// A Korean syllable is computed from a first consonant, a vowel, and maybe a last consonant.
enum {
    FIRST_CONSONANTS = 0x1100,
    FIRST_CONSONANT_COUNT = 19,
    VOWELS = 0x1161,
    VOWEL_COUNT = 21,
    ENDINGS = 0x11A7, // the first stands for no consonant
    ENDING_COUNT = 28,
    SYLLABLES = 0xAC00,
    SYLLABLE_COUNT = FIRST_CONSONANT_COUNT * VOWEL_COUNT * ENDING_COUNT,
};

// 0 if the two do not make one character.
static uint32_t compose(uint32_t letter, uint32_t mark) {
    if (letter - FIRST_CONSONANTS < FIRST_CONSONANT_COUNT && mark - VOWELS < VOWEL_COUNT)
        return SYLLABLES +
               ((letter - FIRST_CONSONANTS) * VOWEL_COUNT + mark - VOWELS) * ENDING_COUNT;
    if (letter - SYLLABLES < SYLLABLE_COUNT && (letter - SYLLABLES) % ENDING_COUNT == 0 &&
        mark > ENDINGS && mark - ENDINGS < ENDING_COUNT)
        return letter + mark - ENDINGS;
    for (size_t i = 0; i < COUNT_OF(compositions); i++) {
        if (compositions[i].mark != mark)
            continue;
        for (const uint_least32_t *pair = compositions[i].pairs; *pair; pair += 2)
            if (pair[0] == letter)
                return pair[1];
    }
    return 0;
}

// A bad sequence that has all the bytes which its first announces is one character, as a good one
// is. Any other bad byte is a character on its own.
static uint32_t decode(const char **text) {
    const char *start = (*text)++;
    uint32_t character = (uint8_t)*start;
    if (character < 0x80)
        return character;
    const size_t size = 1U + (character >= 0xC0) + (character >= 0xE0) + (character >= 0xF0);
    for (size_t i = 1; i < size; i++)
        if (character >= 0xF8 || ((uint8_t)start[i] & 0xC0) != 0x80)
            return REPLACEMENT_CHARACTER;
    *text = start + size;
    return tkr__utf8_decode(start, size, &character) ? character : REPLACEMENT_CHARACTER;
}

uint32_t tkr__next_composed(const char **text) {
    uint32_t character = decode(text);
    while ((uint8_t)(*text)[0] >= FIRST_BYTE_OF_MARKS) {
        const char *after = *text;
        const uint32_t composed = compose(character, decode(&after));
        if (!composed)
            break;
        character = composed;
        *text = after;
    }
    return character;
}

// Chinese and Japanese have no spaces, so a line may start with any character but punctuation.
bool tkr__may_break_between(uint32_t before, uint32_t after) {
    const bool is_ideograph = after >= 0x3040 && after <= 0x9FFF;
    const bool is_after_dash = before == '-' || before == U'–' || before == U'—';
    const bool is_digit = after >= '0' && after <= '9';
    return before == ' ' || before == '\t' || before == 0x200B || before == 0x3000 ||
           is_ideograph || (is_after_dash && !is_digit);
}
