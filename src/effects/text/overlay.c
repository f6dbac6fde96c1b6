// Areas of the screen: filling them, showing images in them, and finding the cursor over them.
#include "effects/text/batch.h"

static const float furthest_edge = 1 << 22; // in pixels; floats are still exact there

// The edges are rounded, and not the size, so that areas which touch leave no gap.
bool tkr__overlay_place(const struct overlay_call *call, tkr_area area, struct pixel_box *box) {
    if (!require(call, (unsigned)area.anchor <= TKR_ANCHOR_BOTTOM_RIGHT,
                 "the area's anchor is no tkr_anchor") ||
        !require(call, isfinite(area.x) && isfinite(area.y), "the area's position is not finite") ||
        !require(call, is_length(area.width) && is_length(area.height),
                 "the area's width and height must be finite and not negative"))
        return false;
    const vec2s offset = glms_vec2_scale((vec2s){{area.x, area.y}}, call->ratio);
    const vec2s size = glms_vec2_scale((vec2s){{area.width, area.height}}, call->ratio);
    const vec2s point = anchor_point(call->viewport, area.anchor, offset);
    const vec2s shares = anchor_shares(area.anchor);
    for (int i = 0; i < 2; i++) {
        const float low = point.raw[i] - shares.raw[i] * size.raw[i];
        const float edges[] = {low, low + size.raw[i]};
        float rounded[2];
        for (int j = 0; j < 2; j++)
            rounded[j] = floorf(fminf(fmaxf(edges[j], -furthest_edge), furthest_edge) + 0.5F);
        box->corner.raw[i] = rounded[0];
        box->size.raw[i] = rounded[1] - rounded[0];
    }
    return true;
}

static struct quad quad_of(enum quad_kind kind, struct pixel_box box, vec4s color) {
    struct quad quad = {.corner = box.corner, .size = box.size, .kind = (float)kind};
    memcpy(quad.color, color.raw, sizeof quad.color);
    return quad;
}

void tkr_overlay_draw_rect_(tkr_site site, tkr_area area, vec4s color) {
    struct overlay_call call = {.site = site, .name = "tkr_overlay_draw_rect"};
    struct pixel_box box;
    if (!require(&call, glms_vec4_isvalid(color), "the colour is not finite") ||
        !tkr__overlay_enter(&call) || !tkr__overlay_place(&call, area, &box))
        return;
    const struct quad quad = quad_of(QUAD_PLAIN, box, color);
    tkr__overlay_begin(&call);
    tkr__overlay_end(&call, add_quad(&call, &quad));
}

// ---- Images

static bool is_picture(const struct overlay_call *call, const tkr_texture_info *info) {
    const bool has_integers = info->format >= TKR_FORMAT_R8UI && info->format <= TKR_FORMAT_RGBA32I;
    return require(call, info->kind == TKR_TEXTURE_2D && !has_integers,
                   "the texture must be 2D, and must not have an integer format");
}

// `part` is counted from the top left corner of the picture as it is seen.
static bool choose_part(const struct overlay_call *call, const tkr_texture_info *info,
                        tkr_rect part, struct quad *quad) {
    const tkr_site site = call->site;
    quad->source_size = GLMS_VEC2_ONE;
    if (info->width == 0) // it failed to load, and is magenta all over
        return true;
    const vec2s whole = {{(float)info->width, (float)info->height}};
    const vec2s start = {{(float)part.x, (float)part.y}};
    const vec2s size = {{part.width ? (float)part.width : whole.x - start.x,
                         part.height ? (float)part.height : whole.y - start.y}};
    quad->source = start;
    quad->source_size = size;
    if (info->is_target || (info->options.flip && info->path_count > 0)) {
        quad->source.y = whole.y - start.y;
        quad->source_size.y = -size.y;
    }
    return ENSURE(
        start.x >= 0 && start.y >= 0 && size.x > 0 && size.y > 0 && start.x + size.x <= whole.x &&
            start.y + size.y <= whole.y,
        "%s: the part at (%d, %d), %d by %d, is not inside the texture of %d by %d pixels",
        call->name, part.x, part.y, part.width, part.height, info->width, info->height);
}

void tkr_overlay_draw_image_(tkr_site site, tkr_area area, tkr_texture texture,
                             const tkr_image_style *style) {
    struct overlay_call call = {.site = site, .name = "tkr_overlay_draw_image"};
    const tkr_image_style chosen = style ? *style : (tkr_image_style){0};
    struct pixel_box box;
    if (!require(&call, glms_vec4_isvalid(chosen.color), "the colour is not finite") ||
        !tkr__overlay_enter(&call) || !tkr__overlay_place(&call, area, &box))
        return;
    const tkr_texture_info info = tkr_texture_get_info(texture);
    struct quad quad = quad_of(info.format == TKR_FORMAT_SRGBA8 ? QUAD_SRGB_IMAGE : QUAD_IMAGE, box,
                               glms_vec4_eq(chosen.color, 0) ? GLMS_VEC4_ONE : chosen.color);
    if (!tkr__peek(texture.id) || !is_picture(&call, &info) ||
        !choose_part(&call, &info, chosen.part, &quad))
        return;
    if (chosen.mirror) {
        quad.source.x += quad.source_size.x;
        quad.source_size.x = -quad.source_size.x;
    }
    tkr__overlay_begin(&call);
    if (call.overlay->image.id && call.overlay->image.id != texture.id)
        tkr__overlay_submit(call.overlay);
    call.overlay->image = texture;
    tkr__overlay_end(&call, add_quad(&call, &quad));
}

// ---- The cursor

vec2s tkr_overlay_get_size_(tkr_site site) {
    const tkr_rect viewport = tkr_get_viewport();
    return glms_vec2_divs((vec2s){{(float)viewport.width, (float)viewport.height}},
                          tkr_get_pixel_ratio());
}

static vec2s cursor_in(tkr_rect viewport) {
    return glms_vec2_sub(tkr_get_cursor(), (vec2s){{(float)viewport.x, (float)viewport.y}});
}

vec2s tkr_overlay_get_cursor_(tkr_site site) {
    return glms_vec2_divs(cursor_in(tkr_get_viewport()), tkr_get_pixel_ratio());
}

bool tkr_overlay_has_cursor_(tkr_site site, tkr_area area) {
    if (!ENTER_QUERY(site))
        return false;
    const tkr_rect viewport = tkr_get_viewport();
    const struct overlay_call call = {
        .site = site,
        .name = "tkr_overlay_has_cursor",
        .viewport = {{(float)viewport.width, (float)viewport.height}},
        .ratio = tkr_get_pixel_ratio(),
    };
    struct pixel_box box;
    if (!tkr__overlay_place(&call, area, &box))
        return false;
    const vec2s cursor = cursor_in(viewport);
    const vec2s low = glms_vec2_maxv(box.corner, GLMS_VEC2_ZERO);
    const vec2s high = glms_vec2_minv(glms_vec2_add(box.corner, box.size), call.viewport);
    return cursor.x >= low.x && cursor.x < high.x && cursor.y >= low.y && cursor.y < high.y;
}
