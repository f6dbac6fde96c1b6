// Three handles on the selected object, in the picture. Dragging one moves the object along that
// axis of the world.
#include "inspect/panels.h"

#include <tukor/extension.h>

#include <math.h>

enum {
    ARM_LENGTH = 60,   // in the panels' units, for an axis that lies across the view
    SHORTEST_ARM = 14, // a shorter one points at the camera, and cannot be dragged well
    HANDLE_RADIUS = 6,
};

static vec3s axis_of(int index) {
    vec3s axis = GLMS_VEC3_ZERO_INIT;
    axis.raw[index] = 1;
    return axis;
}

// ---- Showing

// False if the object or its surroundings are not in front of the camera.
static bool measure(struct move_handles *handles, const struct draws *draws, tkr_object object,
                    vec2s *origin) {
    const vec3s position = tkr_object_get_world_position(object);
    const float step = 1e-2F * fmaxf(1, 0.1F * glms_vec3_norm(position));
    if (!tkr_draws_project(draws, object, position, origin))
        return false;
    for (int i = 0; i < 3; i++) {
        vec2s pixel;
        if (!tkr_draws_project(draws, object,
                               glms_vec3_add(position, glms_vec3_scale(axis_of(i), step)), &pixel))
            return false;
        handles->pixels_per_unit[i] = glms_vec2_divs(glms_vec2_sub(pixel, *origin), step);
    }
    return true;
}

void tkr_show_handles(struct move_handles *handles, const struct draws *draws, tkr_object object,
                      float scale) {
    static const char *const labels[] = {"move along x", "move along y", "move along z"};
    vec2s origin;
    if (!measure(handles, draws, object, &origin))
        return;
    float longest = 0;
    for (int i = 0; i < 3; i++)
        longest = fmaxf(longest, glms_vec2_norm(handles->pixels_per_unit[i]));
    handles->object = object;
    for (int i = 0; i < 3; i++) {
        const vec2s arm =
            glms_vec2_scale(handles->pixels_per_unit[i], (float)ARM_LENGTH * scale / longest);
        const vec3s color = glms_vec3_adds(glms_vec3_scale(axis_of(i), 0.7F), 0.3F);
        handles->is_usable[i] = glms_vec2_norm(arm) >= (float)SHORTEST_ARM * scale;
        handles->places[i] = glms_vec2_add(origin, arm);
        if (!handles->is_usable[i])
            continue;
        tkr_ui_line(glms_vec2_divs(origin, scale), glms_vec2_divs(handles->places[i], scale),
                    color);
        tkr_ui_dot(labels[i], glms_vec2_divs(handles->places[i], scale), HANDLE_RADIUS, color);
    }
}

// ---- Dragging

static void start_drag(struct move_handles *handles, float scale) {
    const vec2s cursor = tkr_get_cursor();
    float nearest = (HANDLE_RADIUS + 2) * scale;
    for (int i = 0; i < 3; i++) {
        const float distance = glms_vec2_distance(cursor, handles->places[i]);
        if (!handles->is_usable[i] || !(distance <= nearest))
            continue;
        nearest = distance;
        handles->drag =
            (struct handle_drag){handles->object, i, cursor, handles->pixels_per_unit[i],
                                 tkr_object_get_position(handles->object)};
    }
}

static void follow_cursor(const struct handle_drag *drag) {
    const vec2s motion = glms_vec2_sub(tkr_get_cursor(), drag->cursor);
    const float distance =
        glms_vec2_dot(motion, drag->pixels_per_unit) / glms_vec2_norm2(drag->pixels_per_unit);
    vec3s offset = glms_vec3_scale(axis_of(drag->axis), distance);
    const tkr_object parent = tkr_object_get_parent(drag->object);
    if (tkr_ok(parent))
        offset = glms_mat4_mulv3(glms_mat4_inv(tkr_object_get_world_matrix(parent)), offset, 0);
    const vec3s position = glms_vec3_add(drag->position, offset);
    if (isfinite(position.x + position.y + position.z))
        tkr_object_set_position(drag->object, position);
}

void tkr_drag_handles(struct move_handles *handles, float scale) {
    if (tkr_ok(handles->object) && tkr_button_pressed(TKR_BUTTON_LEFT))
        start_drag(handles, scale);
    handles->object = (tkr_object){0}; // until they are shown again
    if (!tkr_ok(handles->drag.object))
        return;
    follow_cursor(&handles->drag);
    tkr_claim_mouse();
    if (!tkr_peek_button(TKR_BUTTON_LEFT))
        handles->drag.object = (tkr_object){0};
}
