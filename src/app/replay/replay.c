// TUKOR_INPUT: feeds a script to the program, frame by frame.
#include "app/replay/replay.h"

#include "app/app.h"
#include "app/input/input.h"
#include "app/replay/script.h"
#include "base/message.h"

static struct replayer {
    struct script script;
    uint64_t next_frame;   // the one whose events are sent next
    size_t next_event;     // the first that has not been sent
    size_t next_picture;   // the events before this one have no screenshot left to take
    uint64_t microseconds; // of each time step; 0 for the default
    float pixel_ratio;     // 0 for the default
    bool is_recording;
} replay;

static tkr_size size_of(const struct event *event) {
    return (tkr_size){(int)event->x, (int)event->y};
}

// ---- Loading

// TUKOR_SIZE wins over the size that the script starts with.
static void adopt_size(struct settings *settings) {
    const bool is_overridden = settings->has_exact_size;
    ARRAY_EACH (const struct script_event, item, &replay.script.events) {
        settings->has_exact_size |=
            item->event.kind == EVENT_SIZE || item->event.kind == EVENT_RATIO;
        if (item->event.kind == EVENT_SIZE && item->frame == 0 && !is_overridden) {
            settings->width = size_of(&item->event).width;
            settings->height = size_of(&item->event).height;
        }
    }
}

// TUKOR_FRAMES wins over the script's end. The guard against endless runs lets the script finish.
static void adopt_length(struct settings *settings) {
    if (settings->frame_limit != NO_FRAME_LIMIT && !settings->limit_is_a_guard)
        return;
    ARRAY_EACH (const struct script_event, item, &replay.script.events) {
        if (item->event.kind == EVENT_END || item->frame > settings->frame_limit)
            settings->frame_limit = item->frame;
        if (item->event.kind == EVENT_END) {
            settings->limit_is_a_guard = false;
            return;
        }
    }
}

bool tkr__replay_load(struct settings *settings) {
    if (!settings->input_path)
        return true;
    if (!tkr__file_read_text(&replay.script.file, settings->input_path,
                             "input script of TUKOR_INPUT", FILE_SIZE_LIMIT) ||
        !tkr__script_parse(&replay.script))
        return false;
    adopt_size(settings);
    adopt_length(settings);
    return true;
}

void tkr__replay_unload(void) {
    tkr__script_free(&replay.script);
    replay = (struct replayer){0};
}

// ---- Frames

// The event at `index`, or NULL if there is none or it comes after `frame`.
static const struct event *event_up_to(size_t index, uint64_t frame) {
    const struct script *script = &replay.script;
    const bool is_due = index < script->events.count && script->events.items[index].frame <= frame;
    return is_due ? &script->events.items[index].event : NULL;
}

tkr_size tkr__replay_next_size(void) {
    tkr_size size = {0};
    const struct event *event = NULL;
    for (size_t i = replay.next_event; (event = event_up_to(i, replay.next_frame)); i++)
        if (event->kind == EVENT_SIZE)
            size = size_of(event);
    return size;
}

static void send_event(const struct event *event) {
    if (event->kind < EVENT_VERSION)
        tkr__input_apply(event);
    else if (event->kind == EVENT_RECORDED)
        replay.is_recording = true;
    else if (event->kind == EVENT_RATIO)
        replay.pixel_ratio = event->x;
    else if (event->kind == EVENT_STEP)
        replay.microseconds = event->microseconds;
    else if (event->kind == EVENT_SCREENSHOT)
        tkr__record(event);
}

void tkr__replay_send_events(void) {
    const struct event *event = NULL;
    for (; (event = event_up_to(replay.next_event, replay.next_frame)); replay.next_event++)
        send_event(event);
    replay.next_frame++;
}

void tkr__replay_take_screenshots(void) {
    for (; replay.next_picture < replay.next_event; replay.next_picture++) {
        const struct event *event = &replay.script.events.items[replay.next_picture].event;
        if (event->kind == EVENT_SCREENSHOT)
            tkr__screenshot_take(event->name);
    }
}

void tkr__replay_end(void) {
    for (size_t i = replay.next_picture; i < replay.script.events.count; i++) {
        const struct script_event *item = &replay.script.events.items[i];
        if (item->event.kind == EVENT_SCREENSHOT)
            tkr__report_in_file(
                replay.script.file.path, 0, TKR_NOTE, TKR_CODE_LIMIT,
                "\"%s\" was not saved: it is for frame %llu, and the run ended at frame %llu",
                item->event.name, (unsigned long long)item->frame,
                (unsigned long long)tkr_get_frame_count());
    }
}

double tkr__replay_step(void) {
    return replay.microseconds ? (double)replay.microseconds / (double)MICROSECONDS_A_SECOND
                               : DEFAULT_TIME_STEP;
}

float tkr__replay_pixel_ratio(void) {
    return replay.pixel_ratio > 0 ? replay.pixel_ratio : 1;
}

bool tkr__replay_is_recording(void) {
    return replay.is_recording;
}
