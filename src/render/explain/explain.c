// Follows an object from its vertices to its pixels, by drawing it, and says where they are lost.
#include "render/explain/explain.h"

#include "base/message.h"
#include "gpu/texture/storage.h"
#include "render/explain/replay.h"
#include "world/object.h"
#include "world/transform.h"

#include <stdio.h>

// The questions about one object.
struct inquiry {
    struct replay *replay;
    uint32_t row;              // of the object; NO_ROW for all of them
    bool has_children_instead; // it has no mesh, so it stands for its transform children
    enum probe_mode mode;      // of the picture that is being drawn
    bool ignores_culling;      // likewise
    size_t pixel_count;
    struct rgba *first, *second; // room for two pictures
    tkr_object cover;            // what it is behind
    const char *detail; // a sentence that says more than its reason's usual one; may be NULL
};

static bool is_subject(const struct inquiry *inquiry, const struct replayed *mesh) {
    return mesh->row != NO_ROW &&
           (mesh->row == inquiry->row ||
            (inquiry->has_children_instead && tkr__hierarchy_is_within(mesh->row, inquiry->row)));
}

// ---- The pictures

static bool choose_all(const struct replay *replay, const struct replayed *mesh,
                       const void *context, struct treatment *treatment) {
    (void)replay, (void)mesh, (void)context, (void)treatment;
    return true;
}

static bool choose_others(const struct replay *replay, const struct replayed *mesh,
                          const void *context, struct treatment *treatment) {
    (void)replay, (void)treatment;
    return !is_subject(context, mesh);
}

// A callback chooses its own primitives, so its vertices cannot be drawn as points.
static bool can_follow_vertices(const struct replayed *mesh) {
    return !tkr__geometry_is_callback(mesh->item.geometry);
}

// Every fragment counts, and a pixel keeps the largest answer.
static bool choose_subject(const struct replay *replay, const struct replayed *mesh,
                           const void *context, struct treatment *treatment) {
    const struct inquiry *inquiry = context;
    const bool is_points = inquiry->mode == PROBE_VERTICES;
    (void)replay;
    const tkr_pipeline pipeline = {
        .blend = TKR_BLEND_CUSTOM,
        .blending.operation = TKR_OPERATION_MAX,
        .depth_test = TKR_DEPTH_OFF,
        .cull = inquiry->ignores_culling ? TKR_CULL_NONE : treatment->pipeline.cull,
        .wireframe = treatment->pipeline.wireframe && !is_points,
    };
    *treatment = (struct treatment){pipeline, true, {inquiry->mode}};
    return is_subject(inquiry, mesh) && (!is_points || can_follow_vertices(mesh));
}

// Each pixel gets the number of the last mesh drawn there, counted from 1. In a search for what
// covers an object, another mesh counts only where nothing can be seen through it.
static bool choose_identities(const struct replay *replay, const struct replayed *mesh,
                              const void *context, struct treatment *treatment) {
    const struct inquiry *inquiry = context;
    tkr_pipeline *pipeline = &treatment->pipeline;
    const bool seeks_cover = inquiry->row != NO_ROW;
    const bool is_mixed =
        pipeline->blend == TKR_BLEND_ALPHA || pipeline->blend == TKR_BLEND_PREMULTIPLIED;
    float least_alpha = -FLT_MAX;
    if (!seeks_cover && pipeline->blend != TKR_BLEND_NONE)
        least_alpha = 1.0F / UINT8_MAX;
    else if (pipeline->blend != TKR_BLEND_NONE && pipeline->no_depth_write &&
             !is_subject(inquiry, mesh))
        least_alpha = is_mixed ? 1 : FLT_MAX;
    pipeline->blend = TKR_BLEND_NONE;
    pipeline->no_color_write &=
        !seeks_cover || (pipeline->no_depth_write && !is_subject(inquiry, mesh));
    treatment->uses_probe = true;
    treatment->question = (struct probe_question){
        PROBE_IDENTITY, (uint32_t)(mesh - replay->meshes.items) + 1, least_alpha};
    return true;
}

static void draw(struct inquiry *inquiry, mesh_chooser choose, struct rgba *pixels) {
    struct replay *replay = inquiry->replay;
    const bool is_real = choose == choose_all || choose == choose_others;
    tkr__replay_draw(replay, is_real ? replay->background : GLMS_VEC4_ZERO, choose, inquiry,
                     (tkr_rect){0, 0, replay->width, replay->height}, pixels);
}

// Draws the object alone into `first`. A channel of the result is set if any pixel has it.
static struct rgba draw_alone(struct inquiry *inquiry, enum probe_mode mode, bool ignores_culling) {
    inquiry->mode = mode;
    inquiry->ignores_culling = ignores_culling;
    draw(inquiry, choose_subject, inquiry->first);
    struct rgba any = {0};
    for (size_t i = 0; i < inquiry->pixel_count; i++) {
        any.red |= inquiry->first[i].red;
        any.green |= inquiry->first[i].green;
        any.blue |= inquiry->first[i].blue;
    }
    return any;
}

static uint32_t color_of(struct rgba pixel) {
    return pixel.red | (uint32_t)pixel.green << 8 | (uint32_t)pixel.blue << 16;
}

// NULL for the background.
static const struct replayed *mesh_at(const struct replay *replay, struct rgba identity) {
    const uint32_t number = color_of(identity);
    return number >= 1 && number <= replay->meshes.count ? &replay->meshes.items[number - 1] : NULL;
}

static bool changes_the_picture(struct inquiry *inquiry) {
    draw(inquiry, choose_all, inquiry->first);
    draw(inquiry, choose_others, inquiry->second);
    for (size_t i = 0; i < inquiry->pixel_count; i++)
        if (color_of(inquiry->first[i]) != color_of(inquiry->second[i]))
            return true;
    return false;
}

// ---- An object that makes no fragment

// What the outcodes of its vertices come to.
struct outcodes {
    unsigned of_all, of_any;
    bool has_vertices, has_one_inside;
};

// The cameras keep the matrices of the replay's own viewport meanwhile.
static struct outcodes find_outcodes(struct inquiry *inquiry) {
    struct replay *replay = inquiry->replay;
    struct rgba marks[OUTCODE_SIDE * OUTCODE_SIDE] = {0};
    const tkr_target target =
        tkr_target_new_(replay->call.site, &(tkr_target_desc){OUTCODE_SIDE, OUTCODE_SIDE});
    replay->failed |= !tkr__peek(target.id);
    if (tkr__peek(target.id)) {
        inquiry->mode = PROBE_VERTICES;
        replay->failed |= !tkr_target_begin_(replay->call.site, target);
        tkr__replay_draw(replay, GLMS_VEC4_ZERO, choose_subject, inquiry,
                         (tkr_rect){0, 0, OUTCODE_SIDE, OUTCODE_SIDE}, marks);
        tkr_target_end_(replay->call.site);
        tkr__retire(tkr__peek(target.id));
    }
    struct outcodes codes = {.of_all = ~0U, .has_one_inside = marks[0].red > 0};
    for (unsigned code = 0; code < COUNT_OF(marks); code++) {
        codes.has_vertices |= marks[code].red > 0;
        codes.of_all &= marks[code].red ? code : ~0U;
        codes.of_any |= marks[code].red ? code : 0;
    }
    return codes;
}

static bool has_zero_scale(uint32_t row) {
    for (int axis = 0; axis < 3; axis++)
        if (glms_vec3_norm2(tkr__matrix_column(tkr__world_matrix(row), axis)) == 0)
            return true;
    return false;
}

static tkr_reason say(struct inquiry *inquiry, tkr_reason reason, const char *detail) {
    inquiry->detail = detail;
    return reason;
}

static const char *why_no_vertices(const struct replayed *mesh) {
    if (!can_follow_vertices(mesh))
        return "covers no pixel; Tukor cannot follow its vertices, since a callback draws them";
    if (mesh->item.geometry->element_count == 0 ||
        !tkr__shaders_make_vertices(mesh->item.program->build->shaders))
        return "has no vertices";
    return "gets no vertices from its geometry or tessellation shader; check that EmitVertex is "
           "called, and that each gl_TessLevelOuter is above 0";
}

static tkr_reason why_no_fragment(struct inquiry *inquiry, const struct replayed *mesh) {
    const struct outcodes codes = find_outcodes(inquiry);
    const unsigned all = codes.has_vertices ? codes.of_all : 0;
    if (all & OUT_BEHIND)
        return TKR_REASON_BEHIND_CAMERA;
    if (all & (OUT_LEFT | OUT_RIGHT))
        return say(inquiry, TKR_REASON_OUTSIDE_VIEW,
                   all & OUT_LEFT ? "is outside the view, to the left"
                                  : "is outside the view, to the right");
    if (all & (OUT_BELOW | OUT_ABOVE))
        return say(inquiry, TKR_REASON_OUTSIDE_VIEW,
                   all & OUT_BELOW ? "is outside the view, below it"
                                   : "is outside the view, above it");
    if (all & (OUT_NEAR | OUT_FAR))
        return all & OUT_NEAR ? TKR_REASON_TOO_NEAR : TKR_REASON_TOO_FAR;
    if (has_zero_scale(mesh->row))
        return TKR_REASON_ZERO_SCALE;
    if (codes.of_any & OUT_NAN)
        return TKR_REASON_NAN;
    if (!codes.has_vertices)
        return say(inquiry, TKR_REASON_NO_AREA, why_no_vertices(mesh));
    return codes.has_one_inside ? TKR_REASON_NO_AREA : TKR_REASON_OUTSIDE_VIEW;
}

// ---- An object whose fragments are lost

// `first` has the object's fragments. Of the meshes in front of them, a majority vote finds the one
// that covers most. NULL if there is none.
static const struct replayed *find_cover(struct inquiry *inquiry, bool *is_on_top) {
    draw(inquiry, choose_identities, inquiry->second);
    const struct replayed *cover = NULL;
    size_t lead = 0;
    for (size_t i = 0; i < inquiry->pixel_count && !*is_on_top; i++) {
        const struct replayed *mesh = mesh_at(inquiry->replay, inquiry->second[i]);
        if (!mesh || !inquiry->first[i].blue)
            continue;
        *is_on_top = is_subject(inquiry, mesh);
        cover = lead == 0 ? mesh : cover;
        lead = cover->row == mesh->row ? lead + 1 : lead - 1;
    }
    return cover;
}

static tkr_reason why_no_pixel(struct inquiry *inquiry, const tkr_pipeline *pipeline) {
    const struct rgba flags = draw_alone(inquiry, PROBE_FLAGS, false);
    if (!flags.blue)
        return draw_alone(inquiry, PROBE_COVERAGE, false).blue ? TKR_REASON_DISCARDED
                                                               : TKR_REASON_FACES_CULLED;
    if (pipeline->no_color_write)
        return say(inquiry, TKR_REASON_TRANSPARENT,
                   "is transparent, since its material has no_color_write");
    bool is_on_top = false;
    const struct replayed *cover = find_cover(inquiry, &is_on_top);
    const bool has_odd_test = pipeline->stencil.test > TKR_STENCIL_ALWAYS ||
                              pipeline->depth_test == TKR_DEPTH_EQUAL ||
                              pipeline->depth_test == TKR_DEPTH_GREATER ||
                              pipeline->depth_test == TKR_DEPTH_GREATER_OR_EQUAL;
    if (!is_on_top && (has_odd_test || !cover))
        return TKR_REASON_FAILED_TEST;
    if (!is_on_top) {
        inquiry->cover = (tkr_object){cover->row == NO_ROW ? 0 : tkr__object_id(cover->row)};
        return TKR_REASON_COVERED;
    }
    if (flags.red)
        return say(
            inquiry, TKR_REASON_NAN,
            "gets a colour that is NaN (not a number) from its fragment shader; look for a "
            "division by zero, normalize of a zero vector, or pow or sqrt of a negative number");
    return pipeline->blend != TKR_BLEND_NONE && !flags.green ? TKR_REASON_TRANSPARENT
                                                             : TKR_REASON_BACKGROUND_COLOR;
}

// Its first mesh that is drawn, or else one that is skipped. NULL if it has none.
static const struct replayed *find_subject(const struct inquiry *inquiry) {
    const struct replayed *found = NULL;
    ARRAY_EACH (const struct replayed, mesh, &inquiry->replay->meshes)
        if (is_subject(inquiry, mesh) && (!found || found->skipped))
            found = mesh;
    return found;
}

static tkr_reason find_reason(struct inquiry *inquiry) {
    inquiry->has_children_instead = !find_subject(inquiry);
    const struct replayed *mesh = find_subject(inquiry);
    if (!mesh || mesh->skipped)
        return mesh ? mesh->skipped : TKR_REASON_NO_MESH;
    if (!draw_alone(inquiry, PROBE_COVERAGE, true).blue)
        return why_no_fragment(inquiry, mesh);
    const tkr_pipeline pipeline = tkr__replayed_pipeline(mesh);
    return changes_the_picture(inquiry) ? TKR_REASON_VISIBLE : why_no_pixel(inquiry, &pipeline);
}

// ---- Words

// NOLINTBEGIN(bugprone-suspicious-missing-comma): the long ones take several lines
static const char *const sentences[] = {
    [TKR_REASON_UNKNOWN] = "could not be examined",
    [TKR_REASON_VISIBLE] = "is visible",
    [TKR_REASON_NO_MESH] = "has no mesh to draw",
    [TKR_REASON_HIDDEN] = "is hidden; tkr_object_set_visible has hidden it, or one of its parents",
    [TKR_REASON_SKIPPED_LAYER] = "is on a layer that the camera skips; see tkr_camera_set_layers",
    [TKR_REASON_BEHIND_CAMERA] = "is behind the camera, which looks along its own -z axis",
    [TKR_REASON_OUTSIDE_VIEW] = "is outside the view",
    [TKR_REASON_TOO_NEAR] = "is nearer than the near plane; move it away, or make z_near smaller",
    [TKR_REASON_TOO_FAR] = "is beyond the far plane; move it closer, or make z_far larger",
    [TKR_REASON_ZERO_SCALE] = "has a zero scale, of its own or from a parent",
    [TKR_REASON_NAN] = "gets a gl_Position that is NaN (not a number) or infinite from its vertex "
                       "shader; look for a division by zero, or normalize of a zero vector",
    [TKR_REASON_NO_AREA] = "covers no pixel: it is too small or seen from its edge, or the vertex "
                           "shader puts all of its vertices in one place",
    [TKR_REASON_FACES_CULLED] = "has all of its faces culled; look at it from the other side, "
                                "reverse the order of its corners, or use TKR_CULL_NONE",
    [TKR_REASON_DISCARDED] = "has every fragment discarded by its fragment shader",
    [TKR_REASON_COVERED] = "is hidden behind ",
    [TKR_REASON_FAILED_TEST] =
        "fails the depth test or the stencil test of its material at every pixel",
    [TKR_REASON_TRANSPARENT] = "is transparent: it is blended, and its alpha is zero everywhere",
    [TKR_REASON_BACKGROUND_COLOR] =
        "is drawn, but in the colour of the background; check its colour, and that it has a light",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

struct object_label {
    char text[128];
};

static struct object_label label_of(tkr_object object) {
    struct object_label label = {"a mesh that is in no object"};
    const char *name = object.id ? tkr_object_get_name_(tkr__call.site, object) : "";
    if (*name)
        snprintf(label.text, sizeof label.text, "the object \"%.100s\"", name);
    else if (object.id)
        snprintf(label.text, sizeof label.text, "object #%llu",
                 (unsigned long long)tkr__id_serial(object.id));
    return label;
}

// ---- For the rest of the library

static struct inquiry start_inquiry(struct replay *replay, uint32_t row) {
    const size_t count = (size_t)replay->width * (size_t)replay->height;
    struct rgba *pixels = replay->failed ? NULL : tkr__allocate(count, 2 * sizeof *pixels);
    replay->failed = !pixels;
    return (struct inquiry){replay, row, .pixel_count = count, .first = pixels,
                            .second = pixels ? pixels + count : NULL};
}

tkr_explanation tkr__explain(struct replay *replay, uint32_t row) {
    struct inquiry inquiry = start_inquiry(replay, row);
    const tkr_reason reason = inquiry.first ? find_reason(&inquiry) : TKR_REASON_UNKNOWN;
    tkr__free(inquiry.first);
    tkr_explanation result = {replay->failed ? TKR_REASON_UNKNOWN : reason, inquiry.cover};
    snprintf(result.text, sizeof result.text, "%s %s%s",
             label_of((tkr_object){tkr__object_id(row)}).text,
             inquiry.detail && !replay->failed ? inquiry.detail : sentences[result.reason],
             result.reason == TKR_REASON_COVERED ? label_of(inquiry.cover).text : "");
    tkr__call = replay->call;
    return result;
}

void tkr__mark_seen(struct replay *replay, bool *is_seen) {
    struct inquiry inquiry = start_inquiry(replay, NO_ROW);
    if (!inquiry.first)
        return;
    const float *color = replay->background.raw;
    const struct rgba background = {tkr__narrow_to_byte(color[0]), tkr__narrow_to_byte(color[1]),
                                    tkr__narrow_to_byte(color[2])};
    draw(&inquiry, choose_all, inquiry.first);
    draw(&inquiry, choose_identities, inquiry.second);
    for (size_t i = 0; i < inquiry.pixel_count; i++) {
        const struct replayed *mesh = mesh_at(replay, inquiry.second[i]);
        if (mesh && mesh->row != NO_ROW && color_of(inquiry.first[i]) != color_of(background))
            is_seen[mesh->row] = true;
    }
    tkr__free(inquiry.first);
}

// ---- Public calls

static tkr_explanation explain(bool has_entered, tkr_object object, const tkr_provider *extra,
                               size_t count) {
    const uint32_t row = has_entered ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return (tkr_explanation){.text = "there is no such object"};
    const struct scene *scene = tkr__object_scene(row);
    struct replay replay;
    tkr__replay_open_current(&replay);
    tkr__replay_add_current(&replay, scene->is_detached ? object.id : scene->provider.resource.id,
                            extra, count);
    tkr__replay_begin(&replay);
    const tkr_explanation result = tkr__explain(&replay, row);
    tkr__replay_close(&replay);
    return result;
}

tkr_explanation tkr_explain_(tkr_site site, tkr_object object, tkr_camera camera) {
    return explain(ENTER(site), object, &(tkr_provider){camera.id}, camera.id != 0);
}

tkr_explanation tkr_explain_with_(tkr_site site, tkr_object object, const tkr_provider *extra,
                                  size_t count) {
    return explain(ENTER(site), object, extra, count);
}
