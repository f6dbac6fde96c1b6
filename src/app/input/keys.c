// The names and the labels of keys.
#include "app/input/keys.h"

#include "app/input/event.h"
#include "base/array.h"
#include "base/io/encoding.h"

// clang-format off
#define KEY(name, label) [TKR_KEY_##name] = {#name, label}
#define PLAIN(name) [TKR_KEY_##name] = {#name, #name}

static const struct {
    const char *name;
    const char *label; // on a US keyboard
} keys[KEY_COUNT] = {
    KEY(SPACE, "Space"), KEY(APOSTROPHE, "'"), KEY(COMMA, ","), KEY(MINUS, "-"), KEY(PERIOD, "."),
    KEY(SLASH, "/"), KEY(SEMICOLON, ";"), KEY(EQUAL, "="), KEY(LEFT_BRACKET, "["),
    KEY(BACKSLASH, "\\"), KEY(RIGHT_BRACKET, "]"), KEY(GRAVE_ACCENT, "`"), PLAIN(0), PLAIN(1),
    PLAIN(2), PLAIN(3), PLAIN(4), PLAIN(5), PLAIN(6), PLAIN(7), PLAIN(8), PLAIN(9), PLAIN(A),
    PLAIN(B), PLAIN(C), PLAIN(D), PLAIN(E), PLAIN(F), PLAIN(G), PLAIN(H), PLAIN(I), PLAIN(J),
    PLAIN(K), PLAIN(L), PLAIN(M), PLAIN(N), PLAIN(O), PLAIN(P), PLAIN(Q), PLAIN(R), PLAIN(S),
    PLAIN(T), PLAIN(U), PLAIN(V), PLAIN(W), PLAIN(X), PLAIN(Y), PLAIN(Z), PLAIN(F1), PLAIN(F2),
    PLAIN(F3), PLAIN(F4), PLAIN(F5), PLAIN(F6), PLAIN(F7), PLAIN(F8), PLAIN(F9), PLAIN(F10),
    PLAIN(F11), PLAIN(F12), KEY(ESCAPE, "Escape"), KEY(ENTER, "Enter"), KEY(TAB, "Tab"),
    KEY(BACKSPACE, "Backspace"), KEY(INSERT, "Insert"), KEY(DELETE, "Delete"), KEY(RIGHT, "Right"),
    KEY(LEFT, "Left"), KEY(DOWN, "Down"), KEY(UP, "Up"), KEY(PAGE_UP, "Page Up"),
    KEY(PAGE_DOWN, "Page Down"), KEY(HOME, "Home"), KEY(END, "End"), KEY(CAPS_LOCK, "Caps Lock"),
    KEY(SCROLL_LOCK, "Scroll Lock"), KEY(NUM_LOCK, "Num Lock"), KEY(PRINT_SCREEN, "Print Screen"),
    KEY(PAUSE, "Pause"), KEY(LEFT_SHIFT, "Left Shift"), KEY(LEFT_CONTROL, "Left Control"),
    KEY(LEFT_ALT, "Left Alt"), KEY(LEFT_SUPER, "Left Super"), KEY(RIGHT_SHIFT, "Right Shift"),
    KEY(RIGHT_CONTROL, "Right Control"), KEY(RIGHT_ALT, "Right Alt"),
    KEY(RIGHT_SUPER, "Right Super"), KEY(MENU, "Menu"), KEY(KP_0, "Keypad 0"),
    KEY(KP_1, "Keypad 1"), KEY(KP_2, "Keypad 2"), KEY(KP_3, "Keypad 3"), KEY(KP_4, "Keypad 4"),
    KEY(KP_5, "Keypad 5"), KEY(KP_6, "Keypad 6"), KEY(KP_7, "Keypad 7"), KEY(KP_8, "Keypad 8"),
    KEY(KP_9, "Keypad 9"), KEY(KP_DECIMAL, "Keypad ."), KEY(KP_DIVIDE, "Keypad /"),
    KEY(KP_MULTIPLY, "Keypad *"), KEY(KP_SUBTRACT, "Keypad -"), KEY(KP_ADD, "Keypad +"),
    KEY(KP_ENTER, "Keypad Enter"), KEY(KP_EQUAL, "Keypad ="),
};
// clang-format on

// On the user's layout, for the keys that type a character. Empty where it is not known.
static char labels[TKR_KEY_GRAVE_ACCENT + 1][UTF8_MAX_LENGTH + 1];

const char *tkr__key_name(int key) {
    return key >= 0 && key < KEY_COUNT ? keys[key].name : NULL;
}

const char *tkr__key_label(int key) {
    if (!tkr__key_name(key))
        return "";
    return (size_t)key < COUNT_OF(labels) && *labels[key] ? labels[key] : keys[key].label;
}

// The reverse of tkr__fold_case, since keys show capitals.
static uint32_t capital_of(uint32_t character) {
    static const uint32_t distances[] = {0x20, 1, 0x50};
    // The division sign, the dotless i and the final sigma only seem to have one.
    if (character == 0xF7 || character == 0x131 || character == 0x3C2)
        return character;
    for (size_t i = 0; i < COUNT_OF(distances); i++)
        if (tkr__fold_case(character - distances[i]) == character)
            return character - distances[i];
    return character;
}

bool tkr__key_set_label(int key, uint32_t character) {
    if (!tkr__key_name(key) || (size_t)key >= COUNT_OF(labels) || key == TKR_KEY_SPACE ||
        tkr__is_control(character))
        return false;
    char label[sizeof labels[0]] = "";
    tkr__utf8_encode(capital_of(character), label);
    const bool is_news = strcmp(label, tkr__key_label(key)) != 0;
    memcpy(labels[key], label, sizeof label);
    return is_news;
}

void tkr__key_reset_labels(void) {
    memset(labels, 0, sizeof labels);
}
