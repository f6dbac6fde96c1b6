// Places to look from.
#include "city.h"

const char *const view_names[VIEW_COUNT] = {"bay", "street", "rooftops", "high", "whole"};

tkr_camera view_camera(void) {
    return tkr_camera_perspective(glm_rad(50), 1, 50000);
}

void view_show(tkr_camera camera, enum view view, float seconds) {
    static const struct {
        vec3s eye, target;
        float speed; // around the target, or in the street, towards it
    } views[VIEW_COUNT] = {
        [VIEW_BAY] = {{{820, 330, 2480}}, {{-250, 130, 700}}, 30},
        [VIEW_STREET] = {{{-112, 5.8F, 1440}}, {{-112, 150, 700}}, 5},
        [VIEW_ROOFTOPS] = {{{-760, 75, 560}}, {{-150, 60, 1250}}, 10},
        [VIEW_HIGH] = {{{-1100, 500, 2300}}, {{100, 0, 500}}, 60},
        [VIEW_WHOLE] = {{{0, 5700, 7900}}, {{0, 0, 1500}}, 300},
    };
    const vec3s target = views[view].target;
    const float travelled = views[view].speed * seconds;
    vec3s offset = glms_vec3_sub(views[view].eye, target);
    if (view == VIEW_STREET)
        offset.z -= fmodf(travelled, 500);
    else
        offset = glms_vec3_rotate(offset, travelled / hypotf(offset.x, offset.z), GLMS_YUP);
    tkr_camera_look_at(camera, glms_vec3_add(target, offset), target);
}
