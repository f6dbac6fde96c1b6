// The stack of targets and viewports that are begun, which decides where draws and clears go.
#include "base/assert.h"
#include "base/message.h"
#include "gpu/device/gl_state.h"
#include "gpu/device/screen.h"
#include "gpu/target/framebuffer.h"
#include "gpu/target/target.h"

enum {
    DEPTH_LIMIT = 32,
    COORDINATE_LIMIT = 65536
};

struct target_pass {
    struct destination destination;
    bool is_viewport; // it draws into the same framebuffer as the pass around it
    tkr_site begun_at;

    // What its end puts back.
    GLint outer_viewport[4];
    struct framebuffers framebuffers;
    bool had_scissor;
    bool had_srgb;
};

static struct {
    struct target_pass passes[DEPTH_LIMIT];
    size_t depth;
    size_t excess; // begins past the limit, which their ends must match
} stack;

static const char *const nouns[] = {[false] = "target", [true] = "viewport"};

struct destination tkr__destination_peek(void) {
    if (stack.excess)
        return (struct destination){.is_void = true};
    return stack.depth ? stack.passes[stack.depth - 1].destination : (struct destination){0};
}

bool tkr__destination_is_depth_only(void) {
    const struct target *target = tkr__destination_peek().target;
    return target && target->color_count == 0 &&
           target->formats[0]->id != TKR_FORMAT_DEPTH24_STENCIL8;
}

tkr_id tkr__destination_extra(void) {
    return tkr__destination_peek().extra;
}

struct destination tkr__destination_bind(void) {
    struct destination destination = tkr__destination_peek();
    if (stack.depth == 0) {
        tkr__gl_recall(GL_VIEWPORT, destination.viewport, 4);
        return destination;
    }
    if (destination.target) {
        tkr__gl_bind_framebuffer(GL_FRAMEBUFFER,
                                 destination.target->layers[destination.layer].drawn);
        tkr__gl_switch_srgb(true);
    }
    tkr__gl_set_viewport(destination.viewport);
    return destination;
}

void tkr__notice_attached_screen(void) {
    if (tkr__screen.is_attached && tkr__state.frame == 0 && stack.depth == 0)
        tkr__screen_use_bound();
}

static void mark_drawn_into(const struct target *target, bool is_drawn_into) {
    for (int i = 0; target && i < target->attachment_count; i++)
        target->textures[i]->is_drawn_into = is_drawn_into;
}

// Draws stop going to the innermost target, for now or for good, so its textures can be read.
static void leave_target(void) {
    const struct destination destination = tkr__destination_peek();
    mark_drawn_into(destination.target, false);
    if (destination.target)
        tkr__target_publish_layer(destination.target, destination.layer);
}

static void pop(void) {
    ASSERT(stack.depth > 0);
    const struct target_pass *pass = &stack.passes[stack.depth - 1];
    struct target *target = pass->destination.target;
    tkr__gl_set_viewport(pass->outer_viewport);
    if (pass->is_viewport) {
        stack.depth--;
        return;
    }
    leave_target();
    tkr__framebuffers_restore(pass->framebuffers);
    tkr__gl_switch(GL_SCISSOR_TEST, pass->had_scissor);
    tkr__gl_switch_srgb(pass->had_srgb);
    stack.depth--;
    mark_drawn_into(tkr__destination_peek().target, true);
    if (target) {
        ASSERT(target->open_passes > 0);
        target->open_passes--;
        tkr__release(&target->resource);
    }
}

static void pop_all(void) {
    stack.excess = 0;
    while (stack.depth)
        pop();
}

// NULL if the stack is full. The pass is void until it is given a destination.
static struct target_pass *push(bool is_viewport) {
    AT_CLOSE(pop_all);
    if (stack.depth == DEPTH_LIMIT) {
        tkr__reject(TKR_CODE_LIMIT,
                    "targets and viewports nest %d deep already; give every begin its end",
                    DEPTH_LIMIT);
        stack.excess++;
        return NULL;
    }
    if (!is_viewport)
        leave_target();
    struct target_pass *pass = &stack.passes[stack.depth++];
    *pass = (struct target_pass){{.is_void = true}, is_viewport, tkr__call.site};
    tkr__gl_recall(GL_VIEWPORT, pass->outer_viewport, 4);
    if (!is_viewport) {
        // A scissor box is measured on the framebuffer that it was set for.
        pass->framebuffers = tkr__framebuffers_save();
        pass->had_scissor = tkr__gl_switch(GL_SCISSOR_TEST, false);
        pass->had_srgb = tkr__gl_switch_srgb(true);
    }
    return pass;
}

static void end(bool is_viewport) {
    const char *noun = nouns[is_viewport];
    if (stack.excess) {
        stack.excess--;
        tkr__destination_bind();
    } else if (stack.depth == 0) {
        tkr__reject(TKR_CODE_WRONG_STATE, "no %s is begun; call tkr_%s_begin first", noun, noun);
    } else if (stack.passes[stack.depth - 1].is_viewport != is_viewport) {
        const char *other = nouns[!is_viewport];
        tkr__reject(TKR_CODE_WRONG_STATE, "the %s begun at %s is still open; call tkr_%s_end",
                    other, stack.passes[stack.depth - 1].begun_at, other);
        pop(); // most likely the user wrote the wrong end, and all else matches
    } else {
        pop();
    }
}

// ---- For drawing and the frame loop

void tkr__target_begin_draw(int *width, int *height) {
    GLint viewport[4];
    if (tkr__state.caches_gl && !stack.excess) // so the destination is still bound
        tkr__gl_recall(GL_VIEWPORT, viewport, 4);
    else
        memcpy(viewport, tkr__destination_bind().viewport, sizeof viewport);
    *width = viewport[2] > 0 ? viewport[2] : 1;
    *height = viewport[3] > 0 ? viewport[3] : 1;
}

void tkr__target_begin_frame(void) {
    if (stack.depth) {
        const char *noun = nouns[stack.passes[0].is_viewport];
        tkr_report_(stack.passes[0].begun_at, TKR_WARNING, TKR_CODE_WRONG_STATE,
                    "the %s begun here was still open when the frame ended; call tkr_%s_end", noun,
                    noun);
        pop_all();
    }
    tkr__targets_follow_screen();
}

// ---- Public calls

// Gives the caller a reference. NULL after a message.
static struct target *open_target(tkr_target handle, tkr_begin_options options) {
    struct target *target = tkr__target_resolve(handle);
    if (target)
        tkr__target_follow_screen(target);
    if (!target || target->resource.failed || !tkr__target_has_layer(target, options.layer))
        return NULL;
    if (options.level != 0)
        return tkr__target_of_level(target, options.layer, options.level);
    tkr__retain(&target->resource);
    return target;
}

static bool begin_target(tkr_target handle, tkr_begin_options options) {
    tkr__notice_attached_screen();
    struct target *target = open_target(handle, options);
    const bool is_valid = target != NULL;

    struct target_pass *pass = push(false);
    if (pass && is_valid) {
        const struct texture_size extent = target->extent;
        pass->destination = (struct destination){
            target, options.layer, {0, 0, extent.width, extent.height}, .extra = options.extra.id};
        target->open_passes++;
        mark_drawn_into(target, true);
    } else if (target) {
        tkr__release(&target->resource);
    }
    tkr__destination_bind();
    if (pass && is_valid && !options.keep)
        tkr__clear_bound(target, NULL, target->clear_color);
    return pass && is_valid;
}

bool tkr_target_begin_(tkr_site site, tkr_target target) {
    return ENTER(site) && begin_target(target, (tkr_begin_options){0});
}

bool tkr_target_begin_with_(tkr_site site, tkr_target target, const tkr_begin_options *options) {
    return ENTER(site) && begin_target(target, options ? *options : (tkr_begin_options){0});
}

void tkr_target_end_(tkr_site site) {
    if (ENTER(site))
        end(false);
}

static bool is_within(int number, int least) {
    return number >= least && number <= COORDINATE_LIMIT;
}

bool tkr_viewport_begin_(tkr_site site, tkr_rect area) {
    if (!ENTER(site))
        return false;
    tkr__notice_attached_screen();
    const struct destination outer = tkr__destination_bind();
    const bool is_valid =
        REQUIRE(is_within(area.x, -COORDINATE_LIMIT) && is_within(area.y, -COORDINATE_LIMIT) &&
                    is_within(area.width, 0) && is_within(area.height, 0),
                "%d by %d at (%d, %d) is no viewport; sizes run from 0 to %d", area.width,
                area.height, area.x, area.y, COORDINATE_LIMIT) &&
        !outer.is_void;

    struct target_pass *pass = push(true);
    if (pass)
        pass->destination = (struct destination){outer.target, outer.layer, .is_void = !is_valid,
                                                 .extra = outer.extra};
    if (pass && is_valid) {
        GLint *viewport = pass->destination.viewport;
        viewport[0] = outer.viewport[0] + area.x;
        viewport[1] = outer.viewport[1] + outer.viewport[3] - area.y - area.height;
        viewport[2] = area.width;
        viewport[3] = area.height;
    }
    tkr__destination_bind();
    return pass && is_valid;
}

void tkr_viewport_end_(tkr_site site) {
    if (ENTER(site))
        end(true);
}

tkr_rect tkr_get_viewport_(tkr_site site) {
    if (!ENTER_QUERY(site))
        return (tkr_rect){0};
    tkr__notice_attached_screen();
    struct destination destination = tkr__destination_peek();
    GLint *viewport = destination.viewport;
    if (stack.depth == 0)
        tkr__gl_recall(GL_VIEWPORT, viewport, 4);
    const int height = destination.target ? destination.target->extent.height : tkr__screen.height;
    return (tkr_rect){viewport[0], height - viewport[1] - viewport[3], viewport[2], viewport[3]};
}

static void clear_viewport(const float *color) {
    const struct destination destination = tkr__destination_bind();
    tkr__clear_bound(destination.target, destination.viewport, color);
}

void tkr_clear_(tkr_site site, vec4s color) {
    if (ENTER(site) && REQUIRE(glms_vec4_isvalid(color), "the colour holds NaN or infinity"))
        clear_viewport(color.raw);
}

void tkr_clear_depth_(tkr_site site) {
    if (ENTER(site))
        clear_viewport(NULL);
}

tkr_cube_view tkr_cube_face_view_(tkr_site site, int face) {
    static const tkr_cube_view views[CUBE_FACES] = {
        {{{1, 0, 0}}, {{0, -1, 0}}},  {{{-1, 0, 0}}, {{0, -1, 0}}}, {{{0, 1, 0}}, {{0, 0, 1}}},
        {{{0, -1, 0}}, {{0, 0, -1}}}, {{{0, 0, 1}}, {{0, -1, 0}}},  {{{0, 0, -1}}, {{0, -1, 0}}},
    };
    return ENTER_ANY_TIME(site) && REQUIRE(face >= 0 && face < CUBE_FACES,
                                           "there is no face %d; they run from 0 to 5", face)
               ? views[face]
               : views[0];
}
