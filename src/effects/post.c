// The chain of post-processing passes. The scene is drawn into one target, and passes then go back
// and forth between two others, until the last draws to where the user was drawing.
#include "effects/bloom.h"

struct pass {
    tkr_material material;
    tkr_mesh mesh;
    bool is_stock; // so its material goes with the chain
    bool is_bloom;
    bool is_skipped;
};

struct post {
    tkr_provider provider;
    tkr_format format;
    float scale;
    tkr_target scene;
    tkr_target between[2];
    struct screen_pass copy;
    struct bloom bloom;
    struct pass passes[TKR_MAX_POST_PASSES];
    size_t pass_count;
    uint64_t begun_in; // the frame's number plus 1; tkr_frame ends a target that was left begun
};

// ---- The handle

static void free_pass(const struct pass *pass) {
    DISCARD(pass->mesh);
    if (pass->is_stock)
        DISCARD(pass->material);
}

static void free_post(void *data) {
    const struct post *self = data;
    for (size_t i = 0; i < self->pass_count; i++)
        free_pass(&self->passes[i]);
    tkr_effects_bloom_free(&self->bloom);
    DISCARD(self->copy.mesh);
    DISCARD(self->copy.material);
    DISCARD(self->between[0]);
    DISCARD(self->between[1]);
    DISCARD(self->scene);
    DISCARD(self->provider);
}

static const tkr_handle_type post_type = {"post-processing chain", sizeof(struct post), free_post};

static struct post *resolve(tkr_site site, tkr_post post) {
    return tkr_handle_get_data(&post_type, post.id);
}

static bool build(tkr_site site, struct post *self, tkr_post_desc desc) {
    if (!ENSURE(is_between(desc.scale, 0, 4), "tkr_post_new: scale is %g; give a share up to 4",
                (double)desc.scale) ||
        !ENSURE(desc.format != TKR_FORMAT_NONE && desc.format < TKR_FORMAT_R8UI,
                "tkr_post_new: the format must be one of bytes or floats that holds colours"))
        return false;
    self->scale = desc.scale > 0 ? desc.scale : 1;
    self->format = desc.format;
    if (desc.format == TKR_FORMAT_DEFAULT)
        self->format =
            tkr_target_supports(TKR_FORMAT_RGBA16F) ? TKR_FORMAT_RGBA16F : TKR_FORMAT_RGBA8;
    self->scene = tkr_target_new(&(tkr_target_desc){
        .width = 1, .height = 1, .colors = {self->format}, .samples = desc.samples});
    if (!tkr_ok(self->scene))
        return false;
    self->provider = tkr_effects_provider(site, "post");
    tkr_set(self->provider, "original", tkr_target_get_color(self->scene, 0));
    tkr_set(self->provider, "depth", tkr_target_get_depth(self->scene));
    return tkr_ok(self->provider);
}

tkr_post tkr_post_new_(tkr_site site, const tkr_post_desc *desc) {
    const tkr_post post = {.id = tkr_handle_new(&post_type)};
    struct post *self = tkr_ok(post) ? resolve(site, post) : NULL;
    if (self && build(site, self, desc ? *desc : (tkr_post_desc){0}))
        return (tkr_post){post.id, self->provider.id};
    DISCARD(post);
    return (tkr_post){TKR_FAILED_ID, TKR_FAILED_ID};
}

// ---- The list of passes

// One whose program failed is not tkr_ok, but is still there, and draws magenta.
static bool exists(tkr_material material) {
    return tkr_get_kind(material) == TKR_PROVIDER_MATERIAL;
}

static void drop_destroyed(struct post *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->pass_count; i++) {
        if (exists(self->passes[i].material))
            self->passes[kept++] = self->passes[i];
        else
            free_pass(&self->passes[i]);
    }
    self->pass_count = kept;
}

static bool append(tkr_site site, struct post *self, struct pass pass) {
    drop_destroyed(self);
    if (self->pass_count == TKR_MAX_POST_PASSES) {
        tkr_report(TKR_ERROR, TKR_CODE_LIMIT, "tkr_post_add: the chain has %d passes already",
                   TKR_MAX_POST_PASSES);
        return false;
    }
    pass.mesh = tkr_mesh_new(pass.material, tkr_geometry_fullscreen());
    if (!tkr_ok(pass.mesh))
        return false;
    tkr_pipeline pipeline = tkr_material_get_pipeline(pass.material);
    pipeline.depth_test = TKR_DEPTH_OFF;
    tkr_material_set_pipeline(pass.material, &pipeline);
    self->passes[self->pass_count++] = pass;
    return true;
}

bool tkr_post_add_(tkr_site site, tkr_post post, tkr_material pass) {
    struct post *self = resolve(site, post);
    return self && append(site, self, (struct pass){.material = pass});
}

static tkr_material append_stock(tkr_site site, struct post *self, struct pass pass) {
    pass.is_stock = true;
    if (append(site, self, pass))
        return pass.material;
    DISCARD(pass.material);
    return (tkr_material){TKR_FAILED_ID};
}

static tkr_material add_stock(tkr_site site, tkr_post post, const char *fragment_path) {
    struct post *self = resolve(site, post);
    if (!self)
        return (tkr_material){TKR_FAILED_ID};
    const tkr_material material =
        tkr_effects_material(site, "tukor/fullscreen.vert", fragment_path);
    return append_stock(site, self, (struct pass){.material = material});
}

tkr_material tkr_post_add_bloom_(tkr_site site, tkr_post post) {
    struct post *self = resolve(site, post);
    if (!self)
        return (tkr_material){TKR_FAILED_ID};
    const tkr_material material = tkr_effects_bloom_material(site, &self->bloom, self->format);
    return append_stock(site, self, (struct pass){.material = material, .is_bloom = true});
}

tkr_material tkr_post_add_tone_mapping_(tkr_site site, tkr_post post) {
    const tkr_material material = add_stock(site, post, "tukor/tone_mapping.frag");
    if (exists(material)) {
        tkr_set(material, "exposure", 1);
        tkr_set(material, "inputGamma", 1);
    }
    return material;
}

tkr_material tkr_post_add_fxaa_(tkr_site site, tkr_post post) {
    const tkr_material material = add_stock(site, post, "tukor/fxaa.frag");
    if (exists(material))
        tkr_set(material, "threshold", 0.125F);
    return material;
}

bool tkr_post_set_enabled_(tkr_site site, tkr_post post, tkr_material pass, bool enabled) {
    struct post *self = resolve(site, post);
    if (!self || pass.id == TKR_FAILED_ID)
        return false;
    drop_destroyed(self);
    bool is_found = false;
    for (size_t i = 0; i < self->pass_count; i++) {
        if (self->passes[i].material.id == pass.id) {
            self->passes[i].is_skipped = !enabled;
            is_found = true;
        }
    }
    return ENSURE(is_found, "tkr_post_set_enabled: the material is not a pass of this chain");
}

// ---- Running

static bool is_begun(const struct post *self) {
    return self->begun_in == tkr_get_frame_count() + 1;
}

static int scaled(int pixels, float scale) {
    return (int)fmaxf(1, roundf((float)pixels * scale));
}

bool tkr_post_begin_(tkr_site site, tkr_post post) {
    struct post *self = resolve(site, post);
    if (!self)
        return false;
    if (is_begun(self)) {
        tkr_report(TKR_ERROR, TKR_CODE_WRONG_STATE,
                   "tkr_post_begin: the chain is begun already; call tkr_post_end first");
        return false;
    }
    const tkr_rect area = tkr_get_viewport();
    const bool fits = tkr_target_resize(self->scene, scaled(area.width, self->scale),
                                        scaled(area.height, self->scale));
    self->begun_in = tkr_get_frame_count() + 1;
    if (!tkr_target_begin_with(self->scene, &(tkr_begin_options){.keep = true}))
        return false;
    tkr_clear(tkr_get_clear_color());
    return fits;
}

// Draws into `output`, or with NULL, to where the user is drawing.
static void run(tkr_site site, struct post *self, const struct pass *pass, tkr_target input,
                tkr_target *output) {
    const tkr_target_info size = tkr_target_get_info(self->scene);
    const tkr_texture source = tkr_target_get_color(input, 0);
    if (pass->is_bloom)
        tkr_effects_bloom_blur(site, &self->bloom, pass->material, source);
    tkr_set(self->provider, "source", source);
    tkr_set(self->provider, "texelSize", 1.0 / size.width, 1.0 / size.height);
    tkr_set(self->provider, "time", (float)tkr_get_time());
    if (output) {
        tkr_effects_fit_picture(site, output, self->format, size.width, size.height);
        tkr_target_begin(*output);
    }
    tkr_draw(pass->mesh, self->provider);
    if (output)
        tkr_target_end();
}

static void run_all(tkr_site site, struct post *self) {
    const struct pass *waiting = NULL; // held back until it is known whether it is the last
    tkr_target input = self->scene;
    for (size_t i = 0, turn = 0; i < self->pass_count; i++) {
        if (self->passes[i].is_skipped)
            continue;
        if (waiting) {
            tkr_target *output = &self->between[turn++ % 2];
            run(site, self, waiting, input, output);
            input = *output;
        }
        waiting = &self->passes[i];
    }
    if (!waiting && !self->copy.mesh.id)
        self->copy = tkr_effects_screen_pass(site, "tukor/copy.frag", TKR_BLEND_NONE);
    run(site, self, waiting ? waiting : &(struct pass){.mesh = self->copy.mesh}, input, NULL);
}

void tkr_post_end_(tkr_site site, tkr_post post) {
    struct post *self = resolve(site, post);
    if (!self)
        return;
    if (!is_begun(self)) {
        tkr_report(TKR_ERROR, TKR_CODE_WRONG_STATE,
                   "tkr_post_end: the chain is not begun; call tkr_post_begin first");
        return;
    }
    self->begun_in = 0;
    tkr_target_end();
    drop_destroyed(self);
    run_all(site, self);
}
