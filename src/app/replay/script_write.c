// The words of input scripts, and writing an event as a line.
#include "app/input/keys.h"
#include "app/replay/script.h"
#include "base/io/encoding.h"
#include "base/io/json_writer.h"

// clang-format off
const char *const tkr__event_words[EVENT_KIND_COUNT + 1] = {
    "key", "button", "cursor", "jump", "wheel", "pinch", "text", "label", "fullscreen",
    "gamepad", "gamepad", "gamepad",
    "version", "recorded", "size", "ratio", "step", "screenshot", "end",
};
const char *const tkr__button_words[BUTTON_COUNT + 1] = {
    "left", "right", "middle", "back", "forward", "sixth", "seventh", "eighth",
};
const char *const tkr__gamepad_button_words[GAMEPAD_BUTTON_COUNT + 1] = {
    "A", "B", "X", "Y", "LEFT_BUMPER", "RIGHT_BUMPER", "BACK", "START", "GUIDE",
    "LEFT_THUMB", "RIGHT_THUMB", "DPAD_UP", "DPAD_RIGHT", "DPAD_DOWN", "DPAD_LEFT",
};
const char *const tkr__gamepad_axis_words[GAMEPAD_AXIS_COUNT + 1] = {
    "LEFT_X", "LEFT_Y", "RIGHT_X", "RIGHT_Y", "LEFT_TRIGGER", "RIGHT_TRIGGER",
};
const char *const tkr__press_words[] = {"up", "down", NULL};
const char *const tkr__switch_words[] = {"off", "on", NULL};
const char *const tkr__plug_words[] = {"disconnected", "connected", NULL};
// clang-format on

// JSON's spelling is the shortest that reads back exactly, and is the same in every locale.
static void write_number(struct text *text, float number) {
    tkr__text_append(text, " ");
    struct json_writer writer = {.text = *text};
    tkr__json_number(&writer, NULL, number);
    *text = writer.text;
}

static void write_key(struct text *text, int key) {
    if (tkr__key_name(key))
        tkr__text_format(text, " %s", tkr__key_name(key));
    else
        tkr__text_format(text, " %d", key);
}

static void write_quoted(struct text *text, const char *chars, size_t length) {
    tkr__text_append(text, " \"");
    for (size_t i = 0; i < length; i++) {
        if (chars[i] == '"' || chars[i] == '\\')
            tkr__text_append(text, "\\");
        tkr__text_append_span(text, chars + i, 1);
    }
    tkr__text_append(text, "\"");
}

static void write_character(struct text *text, uint32_t character) {
    char bytes[UTF8_MAX_LENGTH];
    write_quoted(text, bytes, tkr__utf8_encode(character, bytes));
}

static void write_gamepad(struct text *text, const struct event *event) {
    tkr__text_format(text, " %d ", event->gamepad);
    if (event->kind == EVENT_GAMEPAD) {
        tkr__text_append(text, tkr__plug_words[event->is_on]);
    } else if (event->kind == EVENT_GAMEPAD_BUTTON) {
        tkr__text_format(text, "%s %s", tkr__gamepad_button_words[event->code],
                         tkr__press_words[event->is_on]);
    } else {
        tkr__text_append(text, tkr__gamepad_axis_words[event->code]);
        write_number(text, event->x);
    }
}

static void write_arguments(struct text *text, const struct event *event) {
    switch (event->kind) {
    case EVENT_KEY:
        write_key(text, event->code);
        tkr__text_format(text, " %s", tkr__press_words[event->is_on]);
        break;
    case EVENT_BUTTON:
        tkr__text_format(text, " %s %s", tkr__button_words[event->code],
                         tkr__press_words[event->is_on]);
        break;
    case EVENT_CURSOR:
    case EVENT_WHEEL:
    case EVENT_SIZE:
        write_number(text, event->x);
        write_number(text, event->y);
        break;
    case EVENT_PINCH:
    case EVENT_RATIO:
        write_number(text, event->x);
        break;
    case EVENT_LABEL:
        write_key(text, event->code);
        write_character(text, event->character);
        break;
    case EVENT_TEXT:
        write_character(text, event->character);
        break;
    case EVENT_FULLSCREEN:
        tkr__text_format(text, " %s", tkr__switch_words[event->is_on]);
        break;
    case EVENT_GAMEPAD:
    case EVENT_GAMEPAD_BUTTON:
    case EVENT_GAMEPAD_AXIS:
        write_gamepad(text, event);
        break;
    case EVENT_VERSION:
        tkr__text_format(text, " %d", event->code);
        break;
    case EVENT_STEP:
        tkr__text_format(text, " %u.%06u", (unsigned)(event->microseconds / MICROSECONDS_A_SECOND),
                         (unsigned)(event->microseconds % MICROSECONDS_A_SECOND));
        break;
    case EVENT_SCREENSHOT:
        write_quoted(text, event->name, strlen(event->name));
        break;
    default:
        break;
    }
}

void tkr__script_write(struct text *text, uint64_t frame, const struct event *event) {
    tkr__text_format(text, "%llu %s", (unsigned long long)frame, tkr__event_words[event->kind]);
    write_arguments(text, event);
    tkr__text_append(text, "\n");
}
