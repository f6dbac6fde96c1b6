// Reads any bytes as an input script. What it reads must be written back as the same script.
#include "../asset/harness.h"

#include "app/replay/script.h"
#include "base/io/encoding.h"
#include "base/message.h"

static char *write_script(const struct script *script) {
    struct text text = {0};
    tkr__text_append(&text, "# never empty\n");
    ARRAY_EACH (const struct script_event, item, &script->events)
        tkr__script_write(&text, item->frame, &item->event);
    return tkr__text_take(&text);
}

static void check_round_trip(const struct script *script) {
    char *written = write_script(script);
    struct script copy = {copy_as_file(written, strlen(written))};
    CHECK(tkr__script_parse(&copy) && copy.events.count == script->events.count);
    for (size_t i = 0; i < copy.events.count; i++) {
        const struct event *event = &script->events.items[i].event;
        const struct event *read = &copy.events.items[i].event;
        CHECK(copy.events.items[i].frame == script->events.items[i].frame);
        CHECK(read->kind == event->kind && read->gamepad == event->gamepad);
        CHECK(read->code == event->code && read->is_on == event->is_on);
        CHECK(read->x == event->x && read->y == event->y && read->character == event->character);
        CHECK(read->microseconds == event->microseconds);
        CHECK(event->kind != EVENT_SCREENSHOT || strcmp(read->name, event->name) == 0);
    }
    tkr__script_free(&copy);
    tkr__free(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    struct script script = {copy_as_file(data, size)};
    const bool was_read = tkr__text_decode(&script.file) && tkr__script_parse(&script);
    if (was_read)
        check_round_trip(&script);
    tkr__script_free(&script);
    CHECK(tkr__messages_failed(false) != was_read);
    CHECK(tkr__memory_probe.live_blocks == 0);
    return 0;
}
