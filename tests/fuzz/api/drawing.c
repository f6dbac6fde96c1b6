// Calls that draw or trace a draw, and those on statistics, lines and text.
#include "arguments.h"

// ---- Draws

// Proxies are built only for objects that have stood still for some frames.
static void draw_frames(tkr_scene scene, tkr_camera camera) {
    for (size_t i = 0; i < 2 * COUNT; i++) {
        tkr_frame();
        tkr_draw(scene, camera);
    }
}

CALL(35, tkr_draw(DRAWABLE, CAMERA));
CALL(4, tkr_draw(SCENE, CAMERA, tkr_override(MATERIAL)));
CALL(2, tkr_draw(PROVIDER));
CALL(10, tkr_draw_with(DRAWABLE, EXTRAS));
CALL(6, draw_frames(SCENE, CAMERA));
CALL(1, read_text(tkr_get_stats().not_instanced_reason));
CALL(2, tkr_set_optimization(ENUM(TKR_OPTIMIZE_HLOD), !one_in(3)));
CALL(1, tkr_get_optimization(ENUM(TKR_OPTIMIZE_HLOD)));

// ---- Traces

static void on_supply(const tkr_supply *supply, void *user_data) {
    (void)user_data;
    act_in_callback("trace", supply->mesh.id);
    read_text(supply->uniform.name);
}

static void observe_draw(tkr_provider drawable, const tkr_provider *extra, size_t count,
                         void *user_data) {
    (void)user_data;
    act_in_callback("observer", drawable.id);
    if (count > 0 && one_in(8))
        keep_provider(extra[count - 1]);
}

CALL(3, tkr_trace(DRAWABLE, EXTRAS, OR_NULL(on_supply), NULL));
CALL(2, tkr_dump_with(OR_NULL(stdout), PROVIDER, EXTRAS));
CALL(1, tkr_dump(DRAWABLE, CAMERA));
CALL(2, tkr_set_draw_observer(one_in(4) ? NULL : observe_draw, NULL));

// ---- Lines

CALL(1, tkr_lines_add(POINT, POINT, RGB));
CALL(1, tkr_lines_add_box(OR_EMPTY(tkr_object, OBJECT), POINT, POINT, RGB));
CALL(1, tkr_lines_add_circle(POINT, DIRECTION, POSITIVE, RGB));
CALL(1, tkr_lines_add_axes(OR_EMPTY(tkr_object, OBJECT), POSITIVE));
CALL(2, tkr_lines_add_grid(SIZE, POSITIVE, RGB),
     tkr_lines_draw(EXTRA, DESC(tkr_line_style, POSITIVE, FLAG)));
CALL(1, tkr_lines_clear());

// ---- Looking inside a draw

#define WATCH \
    DESC(tkr_watch, NULL, SIZE, ONE_OF("gl_FragCoord", "1 > 2", "nothing"), integer_between(-1, 2))

CALL(1, tkr_explain(OBJECT, CAMERA), tkr_explain_with(OBJECT, EXTRAS));
CALL(1, tkr_program_set_watch(PROGRAM, WATCH),
     read_text(tkr_program_get_watch(PROGRAM).expression));
CALL(1, tkr_read_watch(DRAWABLE, CAMERA, SIZE, SIZE), tkr_read_watch_with(DRAWABLE, EXTRAS, 0, 0));
