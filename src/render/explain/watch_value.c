// Reads a watched value at one pixel. The probe draws its bits as colours, so nothing is rounded.
#include "base/message.h"
#include "base/text.h"
#include "render/explain/replay.h"

#include <stdio.h>

// Another mesh draws zeros, and so hides a watched one, unless it is blended.
static bool choose_watched(const struct replay *replay, const struct replayed *mesh,
                           const void *context, struct treatment *treatment) {
    const bool is_blended = treatment->pipeline.blend != TKR_BLEND_NONE;
    (void)replay;
    treatment->pipeline.blend = TKR_BLEND_NONE;
    treatment->uses_probe = true;
    treatment->question.mode = *(const enum probe_mode *)context;
    return !is_blended || mesh->item.program->build->shaders->watch;
}

static struct rgba ask(struct replay *replay, enum probe_mode mode, int x, int y) {
    struct rgba pixel = {0};
    tkr__replay_draw(replay, GLMS_VEC4_ZERO, choose_watched, &mode, (tkr_rect){x, y, 1, 1}, &pixel);
    return pixel;
}

static double number_of(struct rgba bytes, tkr_scalar scalar) {
    const union word word = {.as_uint = bytes.red | (uint32_t)bytes.green << 8 |
                                        (uint32_t)bytes.blue << 16 | (uint32_t)bytes.alpha << 24};
    if (scalar == TKR_SCALAR_FLOAT)
        return word.as_float;
    return scalar == TKR_SCALAR_INT ? (double)word.as_int : (double)word.as_uint;
}

static void append_number(struct text *text, double number, tkr_scalar scalar) {
    if (scalar == TKR_SCALAR_BOOL)
        tkr__text_append(text, number != 0 ? "true" : "false");
    else if (isnan(number))
        tkr__text_append(text, "NaN");
    else if (isinf(number))
        tkr__text_append(text, number < 0 ? "-infinity" : "infinity");
    else // nine digits tell any two floats apart
        tkr__text_format(text, scalar == TKR_SCALAR_FLOAT ? "%.9g" : "%.0f", number);
}

static void describe(tkr_watch_value *value) {
    static const char *const prefixes[] = {[TKR_SCALAR_FLOAT] = "",
                                           [TKR_SCALAR_INT] = "i",
                                           [TKR_SCALAR_UINT] = "u",
                                           [TKR_SCALAR_BOOL] = "b"};
    struct text text = {0};
    if (value->count > 1)
        tkr__text_format(&text, "%svec%d(", prefixes[value->scalar], value->count);
    for (int i = 0; i < value->count; i++) {
        tkr__text_append(&text, i ? ", " : "");
        append_number(&text, value->numbers[i], value->scalar);
    }
    snprintf(value->text, sizeof value->text, "%s%s",
             value->count ? tkr__text_view(&text) : "not reached", value->count > 1 ? ")" : "");
    tkr__text_free(&text);
}

static tkr_watch_value read_value(struct replay *replay, int x, int y) {
    const struct rgba type = ask(replay, PROBE_WATCH_TYPE, x, y);
    if (type.red > 4 || type.green > TKR_SCALAR_BOOL) // a geometry's callback drew something else
        return (tkr_watch_value){0};
    tkr_watch_value value = {type.red, (tkr_scalar)type.green};
    for (int i = 0; i < value.count; i++) {
        value.numbers[i] =
            number_of(ask(replay, (enum probe_mode)(PROBE_WATCH_BITS + i), x, y), value.scalar);
        value.has_nan |= isnan(value.numbers[i]) != 0;
        value.has_infinity |= isinf(value.numbers[i]) != 0;
    }
    describe(&value);
    return value;
}

static tkr_watch_value read_watch(tkr_id drawable, const tkr_provider *extra, size_t count, int x,
                                  int y) {
    struct replay replay;
    tkr_watch_value value = {0};
    tkr__replay_open_current(&replay);
    if (REQUIRE(x >= 0 && x < replay.width && y >= 0 && y < replay.height,
                "the pixel (%d, %d) is outside the viewport, which is %d by %d", x, y, replay.width,
                replay.height)) {
        tkr__replay_add_current(&replay, drawable, extra, count);
        if (tkr__replay_begin(&replay))
            value = read_value(&replay, x, y);
    }
    tkr__replay_close(&replay);
    return replay.failed ? (tkr_watch_value){0} : value;
}

tkr_watch_value tkr_read_watch_(tkr_site site, tkr_id drawable, tkr_camera camera, int x, int y) {
    return ENTER(site) ? read_watch(drawable, &(tkr_provider){camera.id}, camera.id != 0, x, y)
                       : (tkr_watch_value){0};
}

tkr_watch_value tkr_read_watch_with_(tkr_site site, tkr_id drawable, const tkr_provider *extra,
                                     size_t count, int x, int y) {
    return ENTER(site) ? read_watch(drawable, extra, count, x, y) : (tkr_watch_value){0};
}
