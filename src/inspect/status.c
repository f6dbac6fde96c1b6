// Frame statistics, and the current messages.
#include "inspect/panels.h"

#include <math.h>
#include <stdio.h>

// ---- Statistics

void tkr_frame_times_add(struct frame_times *frame_times, float seconds) {
    frame_times->milliseconds[frame_times->count++ % COUNT_OF(frame_times->milliseconds)] =
        1000 * seconds;
}

static void show_frame_times(const struct frame_times *frame_times) {
    const size_t capacity = COUNT_OF(frame_times->milliseconds);
    const size_t count = frame_times->count < capacity ? frame_times->count : capacity;
    float sum = 0;
    float worst = 0;
    for (size_t i = 0; i < count; i++) {
        sum += frame_times->milliseconds[i];
        worst = fmaxf(worst, frame_times->milliseconds[i]);
    }
    tkr_ui_text(UI_PLAIN, "%.1f ms a frame, worst %.1f", count ? sum / (float)count : 0, worst);
    tkr_ui_graph(frame_times->milliseconds, capacity, frame_times->count % capacity, 1.1F * worst);
}

static void show_switch(const char *label, tkr_optimization which) {
    double is_on = tkr_get_optimization(which);
    tkr_ui_field(label, UI_PLAIN, NULL);
    if (tkr_ui_numbers(0, TKR_SCALAR_BOOL, &is_on, 1, 0))
        tkr_set_optimization(which, is_on != 0);
    tkr_ui_field_end(false);
}

static void show_costs(const tkr_stats *stats) {
    tkr_ui_text(UI_PLAIN, "update %6.2f ms\ncull   %6.2f ms\nsort   %6.2f ms\nsubmit %6.2f ms",
                stats->update_ms, stats->cull_ms, stats->sort_ms, stats->submit_ms);
    if (stats->gpu_ms >= 0)
        tkr_ui_text(UI_PLAIN, "GPU    %6.2f ms", stats->gpu_ms);
    tkr_ui_text(UI_PLAIN, "%zu state changes\n%zu uniform uploads\n%zu transforms updated",
                stats->state_changes, stats->uniform_uploads, stats->transforms_updated);
    show_switch("instancing", TKR_OPTIMIZE_INSTANCING);
    show_switch("culling", TKR_OPTIMIZE_CULLING);
}

void tkr_show_statistics(const struct frame_times *frame_times, const tkr_stats *stats) {
    show_frame_times(frame_times);
    tkr_ui_text(UI_PLAIN, "%zu draw calls, %zu triangles", stats->draw_calls, stats->triangles);
    tkr_ui_text(UI_PLAIN, "%zu instances, %zu culled", stats->instances, stats->culled);
    if (stats->not_instanced_reason)
        tkr_ui_text(UI_FAINT, "%zu drawn one by one: %s", stats->not_instanced,
                    stats->not_instanced_reason);
    if (tkr_ui_node(0, "Costs", 0, NULL)) {
        show_costs(stats);
        tkr_ui_node_end();
    }
}

// ---- Messages

static bool is_file_error(const tkr_message *message) {
    const tkr_code code = message->code;
    return message->severity == TKR_ERROR &&
           ((code >= TKR_CODE_MISSING_FILE && code <= TKR_CODE_BAD_IMAGE) ||
            (code >= TKR_CODE_SHADER_DIRECTIVE && code <= TKR_CODE_STRUCT_MISMATCH));
}

size_t tkr_count_messages(bool only_files) {
    size_t count = 0;
    tkr_message message;
    for (size_t i = 0; tkr_message_at(i, &message); i++)
        count += !only_files || is_file_error(&message);
    return count;
}

static void show_message(const tkr_message *message) {
    static const enum ui_tone tones[] = {
        [TKR_NOTE] = UI_FAINT, [TKR_WARNING] = UI_WARNING, [TKR_ERROR] = UI_ERROR};
    char line[16] = "";
    if (message->line > 0)
        snprintf(line, sizeof line, ":%d", message->line);
    tkr_ui_text(tones[message->severity], "%s%s: %s", tkr_label_file(message->file), line,
                message->text);
}

// The most severe come first, so that none is scrolled out of sight by a note.
void tkr_show_messages(bool only_files) {
    tkr_message message;
    for (int severity = TKR_ERROR; severity >= TKR_NOTE; severity--)
        for (size_t i = 0; tkr_message_at(i, &message); i++)
            if ((int)message.severity == severity && (!only_files || is_file_error(&message)))
                show_message(&message);
}
