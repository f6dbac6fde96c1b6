// Debug lines: a list that each frame starts anew, drawn as instances of one quad.
#include "effects/common.h"

enum {
    LINE_LIMIT = 4000000,
    CIRCLE_STEPS = 48,
    GRID_LIMIT = 10000,
};

struct line {
    vec3s start, end, color;
};

struct lines {
    ARRAY(struct line) list;  // of this frame
    struct effect_mesh quads; // an instance for each
    bool has_closed;          // other extensions may still call while they close
};

static void forget(void *state) {
    ((struct lines *)state)->list.count = 0;
}

static void free_lines(void *state) {
    struct lines *lines = state;
    ARRAY_FREE(&lines->list);
    lines->has_closed = true;
}

static struct lines *get_lines(tkr_site site) {
    // Forgetting comes last, after other extensions have had their chance to draw.
    static const tkr_extension extension = {.state_size = sizeof(struct lines),
                                            .layer = INT32_MAX,
                                            .frame_end = forget,
                                            .close = free_lines};
    struct lines *lines = tkr_extension_get_state(&extension);
    return lines && !lines->has_closed ? lines : NULL;
}

// ---- Adding

// One public call, which stops at its first error.
struct pen {
    tkr_site site;
    const char *call;
    struct lines *lines; // NULL after an error
    vec3s color;
};

static struct pen start_pen(tkr_site site, const char *call, vec3s color) {
    return (struct pen){site, call, get_lines(site), color};
}

static void stop_pen(struct pen *pen, tkr_code code, const char *complaint) {
    if (pen->lines)
        tkr_report_(pen->site, TKR_ERROR, code, "%s: %s", pen->call, complaint);
    pen->lines = NULL;
}

static void stroke(struct pen *pen, vec3s start, vec3s end) {
    if (!tkr__is_finite(start) || !tkr__is_finite(end) || !tkr__is_finite(pen->color))
        stop_pen(pen, TKR_CODE_BAD_ARGUMENT, "a point or the colour is not finite");
    if (pen->lines && pen->lines->list.count == LINE_LIMIT)
        stop_pen(pen, TKR_CODE_LIMIT, "this frame has 4,000,000 lines already");
    if (!pen->lines)
        return;
    resume_call(pen->site, pen->call);
    if (!ARRAY_PUSH(&pen->lines->list, (struct line){start, end, pen->color}))
        pen->lines = NULL;
}

static mat4s space_of(struct pen *pen, tkr_object object) {
    if (!object.id || !pen->lines)
        return glms_mat4_identity();
    if (!tkr_ok(object))
        pen->lines = NULL; // the next call says why
    return tkr_object_get_world_matrix_(pen->site, object);
}

void tkr_lines_add_(tkr_site site, vec3s from, vec3s to, vec3s color) {
    struct pen pen = start_pen(site, "tkr_lines_add", color);
    stroke(&pen, from, to);
}

void tkr_lines_add_box_(tkr_site site, tkr_object object, vec3s min, vec3s max, vec3s color) {
    struct pen pen = start_pen(site, "tkr_lines_add_box", color);
    const mat4s space = space_of(&pen, object);
    vec3s corners[8];
    for (int i = 0; i < 8; i++) {
        const vec3s corner = {
            {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z}};
        corners[i] = glms_mat4_mulv3(space, corner, 1);
    }
    // An edge joins corners whose numbers differ in one bit.
    for (int i = 0; i < 8; i++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(i & bit))
                stroke(&pen, corners[i], corners[i | bit]);
}

void tkr_lines_add_circle_(tkr_site site, vec3s center, vec3s axis, float radius, vec3s color) {
    struct pen pen = start_pen(site, "tkr_lines_add_circle", color);
    if (!tkr__is_finite(axis))
        stop_pen(&pen, TKR_CODE_BAD_ARGUMENT, "the axis is not finite");
    const versors rotation = tkr_rotation_towards(axis, GLMS_YUP);
    vec3s last = center;
    for (int i = 0; i <= CIRCLE_STEPS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / (float)CIRCLE_STEPS;
        const vec3s spoke = {{radius * cosf(angle), radius * sinf(angle), 0}};
        const vec3s next = glms_vec3_add(center, glms_quat_rotatev(rotation, spoke));
        if (i > 0)
            stroke(&pen, last, next);
        last = next;
    }
}

void tkr_lines_add_axes_(tkr_site site, tkr_object object, float length) {
    struct pen pen = start_pen(site, "tkr_lines_add_axes", GLMS_VEC3_ZERO);
    const mat4s space = space_of(&pen, object);
    for (int i = 0; i < 3; i++) {
        vec3s axis = GLMS_VEC3_ZERO_INIT;
        axis.raw[i] = length;
        pen.color = (vec3s){{0.25f, 0.25f, 0.25f}};
        pen.color.raw[i] = 1;
        stroke(&pen, glms_vec3(space.col[3]), glms_mat4_mulv3(space, axis, 1));
    }
}

void tkr_lines_add_grid_(tkr_site site, int cells, float spacing, vec3s color) {
    struct pen pen = start_pen(site, "tkr_lines_add_grid", color);
    if (cells < 1 || cells > GRID_LIMIT) {
        stop_pen(&pen, TKR_CODE_BAD_ARGUMENT, "cells must be 1 to 10,000");
        return;
    }
    const float edge = (float)cells * spacing;
    for (int i = -cells; i <= cells; i++) {
        const float at = (float)i * spacing;
        stroke(&pen, (vec3s){{at, 0, -edge}}, (vec3s){{at, 0, edge}});
        stroke(&pen, (vec3s){{-edge, 0, at}}, (vec3s){{edge, 0, at}});
    }
}

void tkr_lines_clear_(tkr_site site) {
    struct lines *lines = get_lines(site);
    if (lines)
        forget(lines);
}

// ---- Drawing

static tkr_attribute per_line(const char *name, const vec3s *first) {
    return (tkr_attribute){name, 3, first, .stride = sizeof(struct line), .per_instance = true};
}

static bool upload(tkr_site site, struct lines *lines) {
    static const float corners[] = {0, -1, 1, -1, 0, 1, 1, 1};
    const tkr_geometry_desc quads = {
        .vertex_count = 4,
        .instance_count = lines->list.count,
        .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP,
        .attributes = {{"corner", 2, corners},
                       per_line("lineStart", &lines->list.items->start),
                       per_line("lineEnd", &lines->list.items->end),
                       per_line("lineColor", &lines->list.items->color)},
    };
    return tkr__effect_make_empty_mesh(site, &lines->quads, "tukor/lines.vert",
                                       "tukor/lines.frag") &&
           tkr_geometry_update(lines->quads.geometry, &quads);
}

void tkr_lines_draw_(tkr_site site, tkr_id camera, const tkr_line_style *style) {
    const tkr_line_style chosen = style ? *style : (tkr_line_style){0};
    struct pen pen = start_pen(site, "tkr_lines_draw", GLMS_VEC3_ZERO);
    if (!is_length(chosen.width))
        stop_pen(&pen, TKR_CODE_BAD_ARGUMENT, "the width must be finite and not negative");
    struct lines *lines = pen.lines;
    if (!lines || lines->list.count == 0 || !upload(site, lines))
        return;

    const tkr_rect viewport = tkr_get_viewport();
    tkr_set(lines->quads.material, "viewportSize", viewport.width, viewport.height);
    tkr_set(lines->quads.material, "width",
            (chosen.width > 0 ? chosen.width : 2) * tkr_get_pixel_ratio());
    const tkr_pipeline pipeline = {
        .blend = TKR_BLEND_ALPHA,
        .depth_test = chosen.on_top ? TKR_DEPTH_OFF : TKR_DEPTH_LESS_OR_EQUAL,
        .no_depth_write = true,
        .depth_bias = -2, // so that a line on a surface shows
    };
    tkr_material_set_pipeline(lines->quads.material, &pipeline);
    // A bad camera has one message, with no word of a missing `camera` after it.
    const tkr_provider viewer = {camera};
    if (tkr_ok(viewer))
        tkr_draw_with(lines->quads.mesh, &viewer, 1);
    else
        tkr_has_(site, camera, TKR_MEMBER_("viewProjMatrix"));
}
