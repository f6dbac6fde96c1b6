// Reads an input script. Letter case does not matter, and the lines may come in any order.
#include "app/input/keys.h"
#include "app/replay/script.h"
#include "base/io/encoding.h"
#include "base/io/number.h"
#include "base/message.h"
#include "base/spelling.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_WORDS = 6, // one more than the longest event has
    MAX_REPORTS = 20,
    COMPLAINT_CAPACITY = 256,
    LONGEST_SIDE = 32768,
    LARGEST_RATIO = 16,
};

static const double last_frame = 1e15;
static const double largest = 3.5e38; // just above FLT_MAX, which a recording may round up

static const char *const examples[EVENT_KIND_COUNT] = {
    [EVENT_KEY] = "10 key D down",
    [EVENT_BUTTON] = "10 button left down",
    [EVENT_CURSOR] = "10 cursor 100 80",
    [EVENT_JUMP] = "10 jump",
    [EVENT_WHEEL] = "10 wheel 0 1",
    [EVENT_PINCH] = "10 pinch 1.5",
    [EVENT_TEXT] = "10 text \"two words\"",
    [EVENT_LABEL] = "0 label W Z",
    [EVENT_FULLSCREEN] = "10 fullscreen on",
    [EVENT_GAMEPAD] = "10 gamepad 0 connected",
    [EVENT_GAMEPAD_BUTTON] = "10 gamepad 0 A down",
    [EVENT_GAMEPAD_AXIS] = "10 gamepad 0 LEFT_X 0.5",
    [EVENT_VERSION] = "0 version 1",
    [EVENT_RECORDED] = "0 recorded",
    [EVENT_SIZE] = "10 size 800 600",
    [EVENT_RATIO] = "0 ratio 2",
    [EVENT_STEP] = "10 step 0.02",
    [EVENT_SCREENSHOT] = "10 screenshot jump.png",
    [EVENT_END] = "100 end",
};

// The line that is being read.
struct script_line {
    struct script *script;
    int number;
    char *words[MAX_WORDS];
    size_t word_count;
    size_t next_word;
    uint64_t frame;
    struct event event; // as far as it is known
    const char *text;   // what a text event types
};

// Reports the line, with an example of its kind. Always false.
TKR_PRINTF_(2, 3) static bool complain(const struct script_line *line, const char *format, ...) {
    char complaint[COMPLAINT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    tkr__report_in_file(line->script->file.path, line->number, TKR_ERROR, TKR_CODE_BAD_ENVIRONMENT,
                        "%s; a line looks like this: %s", complaint, examples[line->event.kind]);
    return false;
}

// ---- Words

// Text that was copied from a web page often has no-break spaces.
static size_t blank_length(const char *text) {
    if (*text == ' ' || *text == '\t')
        return 1;
    return strncmp(text, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

// Takes the quotes and backslashes out, in place. Returns what follows, or NULL with no last quote.
static char *unquote(char *word) {
    char *to = word;
    for (char *from = word + 1; *from; from++) {
        if (*from == '"') {
            *to = '\0';
            return from + 1;
        }
        from += from[0] == '\\' && (from[1] == '"' || from[1] == '\\');
        *to++ = *from;
    }
    return NULL;
}

// Terminates a word that has no quotes, and returns what follows.
static char *end_word(char *word) {
    while (*word && *word != '#' && !blank_length(word))
        word++;
    char *rest = word + blank_length(word);
    *word = '\0';
    return rest;
}

static bool split(struct script_line *line, char *text) {
    while (line->word_count < MAX_WORDS) {
        while (blank_length(text))
            text += blank_length(text);
        if (!*text || *text == '#')
            break;
        line->words[line->word_count++] = text;
        text = *text == '"' ? unquote(text) : end_word(text);
        if (!text)
            return complain(line, "a quotation mark is never closed");
    }
    return true;
}

static bool is_word(const char *word, const char *known) {
    for (; *word && tkr__fold_case((uint8_t)*word) == tkr__fold_case((uint8_t)*known); word++)
        known++;
    return !*word && !*known;
}

static int find_word(const char *word, const char *const known[]) {
    for (int i = 0; known[i]; i++)
        if (is_word(word, known[i]))
            return i;
    return -1;
}

// NULL after a message. In all that follows, `what` names the word that is wanted.
static char *take_word(struct script_line *line, const char *what) {
    if (line->next_word < line->word_count)
        return line->words[line->next_word++];
    complain(line, "the line ends where %s should be", what);
    return NULL;
}

static bool reject_word(struct script_line *line, const struct spelling *spelling,
                        const char *what) {
    if (spelling->best)
        return complain(line, "\"%.40s\" is not %s (did you mean %s?)", spelling->typed, what,
                        spelling->best);
    return complain(line, "\"%.40s\" is not %s", spelling->typed, what);
}

static void offer_all(struct spelling *spelling, const char *const known[]) {
    for (; *known; known++)
        tkr__spelling_offer(spelling, *known);
}

static bool take_choice(struct script_line *line, const char *const known[], const char *what,
                        int *choice) {
    const char *word = take_word(line, what);
    if (!word)
        return false;
    *choice = find_word(word, known);
    if (*choice >= 0)
        return true;
    struct spelling spelling = {word, strlen(word)};
    offer_all(&spelling, known);
    return reject_word(line, &spelling, what);
}

static bool take_switch(struct script_line *line, const char *const known[], const char *what) {
    int choice = 0;
    const bool ok = take_choice(line, known, what, &choice);
    line->event.is_on = choice == 1;
    return ok;
}

// ---- Numbers

static bool take_number(struct script_line *line, const char *what, double low, double high,
                        double *number) {
    const char *word = take_word(line, what);
    if (!word)
        return false;
    const char *end = tkr__parse_double(word, number);
    if (!end || *end)
        return complain(line, "\"%.40s\" is not a number%s, but %s should be here", word,
                        end && *end == ',' ? " (write a point for a decimal comma)" : "", what);
    return (*number >= low && *number <= high) ||
           complain(line, "%s must be from %g to %g, not %.40s", what, low, high, word);
}

static bool take_whole(struct script_line *line, const char *what, double low, double high,
                       double *number) {
    return take_number(line, what, low, high, number) &&
           (*number == floor(*number) || complain(line, "%s must be a whole number", what));
}

static bool take_float(struct script_line *line, const char *what, double low, double high,
                       float *number) {
    double wide = 0;
    const bool ok = take_number(line, what, low, high, &wide);
    *number = ok ? (float)fmax(fmin(wide, FLT_MAX), -FLT_MAX) : 0;
    return ok;
}

// ---- Events

static bool take_key(struct script_line *line) {
    const char *word = take_word(line, "a key");
    if (!word)
        return false;
    word += strncmp(word, "TKR_KEY_", strlen("TKR_KEY_")) == 0 ? strlen("TKR_KEY_") : 0;
    struct spelling spelling = {word, strlen(word)};
    // A key that has no name goes by its number.
    const long number =
        spelling.length <= 3 && !word[strspn(word, "0123456789")] ? strtol(word, NULL, 10) : 0;
    for (int key = TKR_KEY_SPACE; key < KEY_COUNT; key++) {
        const char *name = tkr__key_name(key);
        const bool is_character = spelling.length == 1 && *word == key;
        line->event.code = key;
        if (name ? is_word(word, name) || is_character : number == key && (key < 'a' || key > 'z'))
            return true;
    }
    for (int key = TKR_KEY_SPACE; key < KEY_COUNT; key++)
        if (tkr__key_name(key))
            tkr__spelling_offer(&spelling, tkr__key_name(key));
    return reject_word(line, &spelling, "the name of a key on a US keyboard");
}

static bool take_text(struct script_line *line) {
    line->text = take_word(line, "the text");
    if (!line->text)
        return false;
    uint32_t character = 0;
    for (const char *at = line->text, *end = at + strlen(at); at < end;) {
        const size_t length = tkr__utf8_decode(at, (size_t)(end - at), &character);
        if (!length || tkr__is_control(character))
            return complain(line, "the text holds a control character; press a key for it");
        at += length;
    }
    return true;
}

static bool take_label(struct script_line *line) {
    if (!take_key(line) || !take_text(line))
        return false;
    const size_t size = strlen(line->text);
    return (size > 0 && tkr__utf8_decode(line->text, size, &line->event.character) == size) ||
           complain(line, "a label is one character");
}

static bool take_gamepad(struct script_line *line) {
    static const char what[] = "a button, an axis, connected or disconnected";
    struct event *event = &line->event;
    double number = 0;
    const bool ok = take_whole(line, "the gamepad's number", 0, TKR_MAX_GAMEPADS - 1, &number);
    const char *word = ok ? take_word(line, what) : NULL;
    if (!word)
        return false;
    event->gamepad = (int)number;
    event->code = find_word(word, tkr__gamepad_button_words);
    if (event->code >= 0) {
        event->kind = EVENT_GAMEPAD_BUTTON;
        return take_switch(line, tkr__press_words, "down or up");
    }
    event->code = find_word(word, tkr__gamepad_axis_words);
    if (event->code >= 0) {
        event->kind = EVENT_GAMEPAD_AXIS;
        return take_float(line, "the position", tkr__axis_minimum(event->code), 1, &event->x);
    }
    event->code = 0;
    event->is_on = is_word(word, tkr__plug_words[true]);
    struct spelling spelling = {word, strlen(word)};
    offer_all(&spelling, tkr__gamepad_button_words);
    offer_all(&spelling, tkr__gamepad_axis_words);
    offer_all(&spelling, tkr__plug_words);
    return find_word(word, tkr__plug_words) >= 0 || reject_word(line, &spelling, what);
}

static bool take_version(struct script_line *line) {
    double version = 0;
    if (!take_whole(line, "the version", 1, last_frame, &version))
        return false;
    line->event.code = SCRIPT_VERSION;
    return version == (double)SCRIPT_VERSION ||
           complain(line, "the script has version %.0f, so it needs a newer Tukor", version);
}

static bool take_size(struct script_line *line) {
    double width = 0;
    double height = 0;
    if (!take_whole(line, "the width", 1, LONGEST_SIDE, &width) ||
        !take_whole(line, "the height", 1, LONGEST_SIDE, &height))
        return false;
    line->event.x = (float)width;
    line->event.y = (float)height;
    return true;
}

static bool take_step(struct script_line *line) {
    double seconds = 0;
    if (!take_number(line, "the step in seconds", 1e-6, LONGEST_SCRIPT_STEP, &seconds))
        return false;
    line->event.microseconds = (uint64_t)llround(seconds * (double)MICROSECONDS_A_SECOND);
    return true;
}

// A name with no folder lets whoever runs the script choose where its pictures go.
static bool take_screenshot(struct script_line *line) {
    const char *name = take_word(line, "the picture's name");
    if (!name)
        return false;
    line->event.name = name;
    const size_t length = strlen(name);
    if (length <= strlen(".png") || !is_word(name + length - strlen(".png"), ".png") ||
        strpbrk(name, "/\\:"))
        return complain(line, "\"%.60s\" must be a name that ends in .png, with no folder", name);
    ARRAY_EACH (const struct script_event, earlier, &line->script->events)
        if (earlier->event.kind == EVENT_SCREENSHOT && is_word(earlier->event.name, name))
            return complain(line, "an earlier line saves \"%.60s\" too", name);
    return true;
}

static bool take_arguments(struct script_line *line) {
    struct event *event = &line->event;
    switch (event->kind) {
    case EVENT_KEY:
        return take_key(line) && take_switch(line, tkr__press_words, "down or up");
    case EVENT_BUTTON:
        return take_choice(line, tkr__button_words, "left, right or middle", &event->code) &&
               take_switch(line, tkr__press_words, "down or up");
    case EVENT_CURSOR:
    case EVENT_WHEEL:
        return take_float(line, "x", -largest, largest, &event->x) &&
               take_float(line, "y", -largest, largest, &event->y);
    case EVENT_PINCH:
        return take_float(line, "the factor", 1e-45, largest, &event->x);
    case EVENT_TEXT:
        return take_text(line);
    case EVENT_LABEL:
        return take_label(line);
    case EVENT_FULLSCREEN:
        return take_switch(line, tkr__switch_words, "on or off");
    case EVENT_GAMEPAD:
        return take_gamepad(line);
    case EVENT_VERSION:
        return take_version(line);
    case EVENT_SIZE:
        return take_size(line);
    case EVENT_RATIO:
        return take_float(line, "the ratio", 1.0 / (double)LARGEST_RATIO, LARGEST_RATIO, &event->x);
    case EVENT_STEP:
        return take_step(line);
    case EVENT_SCREENSHOT:
        return take_screenshot(line);
    default:
        return true;
    }
}

static bool may_precede_frames(enum event_kind kind) {
    return kind == EVENT_VERSION || kind == EVENT_RECORDED || kind == EVENT_SIZE ||
           kind == EVENT_RATIO || kind == EVENT_LABEL || kind == EVENT_END;
}

static bool take_event(struct script_line *line) {
    double frame = 0;
    int kind = 0;
    if (!take_whole(line, "the frame", 0, last_frame, &frame) ||
        !take_choice(line, tkr__event_words, "an event", &kind))
        return false;
    line->frame = (uint64_t)frame;
    line->event.kind = (enum event_kind)kind;
    if (line->frame == 0 && !may_precede_frames(line->event.kind))
        return complain(line, "frames are counted from 1");
    return take_arguments(line) &&
           (line->next_word == line->word_count ||
            complain(line, "\"%.40s\" is one word too many", line->words[line->next_word]));
}

// ---- The script

static bool add(struct script_line *line) {
    struct script *script = line->script;
    return ARRAY_PUSH(&script->events,
                      (struct script_event){line->frame, script->events.count, line->event});
}

// A text becomes an event for each character.
static bool add_events(struct script_line *line) {
    if (line->event.kind != EVENT_TEXT)
        return add(line);
    for (const char *at = line->text, *end = at + strlen(at); at < end;) {
        at += tkr__utf8_decode(at, (size_t)(end - at), &line->event.character);
        if (!add(line))
            return false;
    }
    return true;
}

static int compare_events(const void *first, const void *second) {
    const struct script_event *a = first;
    const struct script_event *b = second;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

bool tkr__script_parse(struct script *script) {
    int bad_lines = 0;
    char *next = script->file.bytes;
    for (int number = 1; *next && bad_lines < MAX_REPORTS; number++) {
        char *text = next;
        next += strcspn(next, "\n");
        if (*next)
            *next++ = '\0';
        struct script_line line = {script, number};
        if (!split(&line, text) || (line.word_count > 0 && !take_event(&line)))
            bad_lines++;
        else if (line.word_count > 0 && !add_events(&line))
            return false;
        if (bad_lines > 0 && line.event.kind == EVENT_VERSION)
            break; // the lines of a newer version would only add noise
    }
    if (script->events.count > 0)
        qsort(script->events.items, script->events.count, sizeof *script->events.items,
              compare_events);
    return bad_lines == 0;
}

void tkr__script_free(struct script *script) {
    tkr__file_free(&script->file);
    ARRAY_FREE(&script->events);
}
