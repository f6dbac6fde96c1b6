// The chain of post-processing passes. The scene is drawn into one target, and passes then go back
// and forth between two others, until the last draws to where the user was drawing.
#include "base/resource.h"
#include "effects/common.h"

enum {
    BLOOM_LEVELS = 7,
    SMALLEST_LEVEL = 4, // pixels
};

// ---- Bloom

// The bright part of a picture is halved several times, and each level is then blended back into
// the one above, which gives a wide glow for few samples.
struct bloom {
    tkr_format format; // of the levels
    tkr_provider blur; // supplies the level that is read
    struct effect_mesh bright, down, up;
    tkr_target levels[BLOOM_LEVELS];
};

static bool holds_floats(tkr_format format) {
    return format >= TKR_FORMAT_R16F;
}

// A material for the pass that adds the glow. It also holds the threshold.
static tkr_material make_bloom_material(tkr_site site, struct bloom *bloom, tkr_format format) {
    // Not every driver can filter or blend full floats.
    bloom->format = holds_floats(format) ? TKR_FORMAT_RGBA16F : TKR_FORMAT_RGBA8;
    if (!tkr_ok(bloom->blur))
        bloom->blur = tkr__effect_provider(site, "blur");
    if (!tkr_ok(bloom->blur) ||
        !tkr__effect_make_screen_mesh(site, &bloom->bright, "tukor/bloom_bright.frag",
                                      TKR_BLEND_NONE) ||
        !tkr__effect_make_screen_mesh(site, &bloom->down, "tukor/bloom_down.frag",
                                      TKR_BLEND_NONE) ||
        !tkr__effect_make_screen_mesh(site, &bloom->up, "tukor/bloom_up.frag", TKR_BLEND_ALPHA))
        return (tkr_material){TKR_FAILED_ID};
    // It gathers from both programs, and draws with the one added last.
    const tkr_material material =
        tkr__effect_material(site, "tukor/fullscreen.vert", "tukor/bloom_bright.frag");
    const tkr_program_desc adding = {"tukor/fullscreen.vert", "tukor/bloom.frag"};
    if (!tkr_add(material, tkr__effect_program(site, &adding))) {
        DISCARD(material);
        return (tkr_material){TKR_FAILED_ID};
    }
    tkr_set(material, "threshold", holds_floats(format) ? 1 : 0.8F);
    tkr_set(material, "intensity", 0.5F);
    return material;
}

static void filter(tkr_site site, const struct bloom *bloom, tkr_mesh mesh, tkr_material material,
                   tkr_texture input, tkr_target output) {
    if (!tkr_set(bloom->blur, "level", input))
        return;
    tkr_target_begin_with(output, &(tkr_begin_options){.keep = true});
    tkr_draw(mesh, material, bloom->blur);
    tkr_target_end();
}

// Gives that material the glow of `source`.
static void blur_bloom(tkr_site site, struct bloom *bloom, tkr_material material,
                       tkr_texture source) {
    const tkr_texture_info size = tkr_texture_get_info(source);
    int width = size.width;
    int height = size.height;
    int count = 0;
    tkr_texture input = source;
    do {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        tkr_target *level = &bloom->levels[count];
        tkr__effect_fit_target(site, level, bloom->format, width, height);
        filter(site, bloom, count ? bloom->down.mesh : bloom->bright.mesh, material, input, *level);
        input = tkr_target_get_color(*level, 0);
        count++;
    } while (count < BLOOM_LEVELS && width >= 2 * SMALLEST_LEVEL && height >= 2 * SMALLEST_LEVEL);

    for (int i = count - 2; i >= 0; i--) {
        filter(site, bloom, bloom->up.mesh, material, input, bloom->levels[i]);
        input = tkr_target_get_color(bloom->levels[i], 0);
    }
    tkr_set(material, "glow", input);
}

static void free_bloom(struct bloom *bloom) {
    tkr__effect_mesh_free(&bloom->bright);
    tkr__effect_mesh_free(&bloom->down);
    tkr__effect_mesh_free(&bloom->up);
    for (int i = 0; i < BLOOM_LEVELS; i++)
        DISCARD(bloom->levels[i]);
    DISCARD(bloom->blur);
}

// ---- The chain

struct post_pass {
    tkr_material material;
    tkr_mesh mesh;
    bool is_stock;        // so its material goes with the chain
    bool is_bloom;        // so the blur runs before it
    bool is_tone_mapping; // the stock one
    bool is_skipped;      // by tkr_post_set_enabled
};

struct post {
    tkr_provider provider;      // of the struct `post`
    tkr_provider linear_output; // tells the scene's shaders not to encode; see output.glsl
    tkr_format format;          // of all three targets
    float scale;                // their size, as a share of the viewport
    tkr_target scene;           // what the user draws into
    tkr_target between[2];      // what passes draw into, by turns
    struct effect_mesh copy;    // shows the scene if there is no pass
    struct bloom bloom;
    struct post_pass passes[TKR_MAX_POST_PASSES];
    size_t pass_count;
    uint64_t begun_in; // the frame's number plus 1; tkr_frame ends a target that was left begun
};

static void free_pass(const struct post_pass *pass) {
    DISCARD(pass->mesh);
    if (pass->is_stock)
        DISCARD(pass->material);
}

static void free_post(void *data) {
    struct post *self = data;
    for (size_t i = 0; i < self->pass_count; i++)
        free_pass(&self->passes[i]);
    free_bloom(&self->bloom);
    tkr__effect_mesh_free(&self->copy);
    DISCARD(self->between[0]);
    DISCARD(self->between[1]);
    DISCARD(self->scene);
    DISCARD(self->provider);
    DISCARD(self->linear_output);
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
    self->provider = tkr__effect_provider(site, "post");
    tkr_set(self->provider, "original", tkr_target_get_color(self->scene, 0));
    tkr_set(self->provider, "depth", tkr_target_get_depth(self->scene));
    self->linear_output = tkr__effect_provider(site, "outputs[0]");
    tkr_set(self->linear_output, "isLinear", true);
    return tkr_ok(self->provider) && tkr_ok(self->linear_output);
}

tkr_post tkr_post_new_(tkr_site site, const tkr_post_desc *desc) {
    const size_t failures = failed_allocations();
    const tkr_post post = {.id = tkr_handle_new(&post_type)};
    struct post *self = tkr_ok(post) ? resolve(site, post) : NULL;
    if (self && build(site, self, desc ? *desc : (tkr_post_desc){0}) &&
        failed_allocations() == failures)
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

static bool append(tkr_site site, struct post *self, struct post_pass pass) {
    drop_destroyed(self);
    if (self->pass_count == TKR_MAX_POST_PASSES)
        return REFUSE(TKR_CODE_LIMIT, "tkr_post_add: the chain has %d passes already",
                      TKR_MAX_POST_PASSES);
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
    return self && append(site, self, (struct post_pass){.material = pass});
}

static tkr_material append_stock(tkr_site site, struct post *self, struct post_pass pass) {
    pass.is_stock = true;
    tkr__set_internal(pass.material.id, false); // the user gets it, to set its values
    if (append(site, self, pass))
        return pass.material;
    DISCARD(pass.material);
    return (tkr_material){TKR_FAILED_ID};
}

static tkr_material add_stock(tkr_site site, tkr_post post, const char *fragment_path,
                              struct post_pass pass) {
    struct post *self = resolve(site, post);
    if (!self)
        return (tkr_material){TKR_FAILED_ID};
    pass.material = tkr__effect_material(site, "tukor/fullscreen.vert", fragment_path);
    return append_stock(site, self, pass);
}

tkr_material tkr_post_add_bloom_(tkr_site site, tkr_post post) {
    struct post *self = resolve(site, post);
    if (!self)
        return (tkr_material){TKR_FAILED_ID};
    const tkr_material material = make_bloom_material(site, &self->bloom, self->format);
    return append_stock(site, self, (struct post_pass){.material = material, .is_bloom = true});
}

tkr_material tkr_post_add_tone_mapping_(tkr_site site, tkr_post post) {
    const tkr_material material = add_stock(site, post, "tukor/tone_mapping.frag",
                                            (struct post_pass){.is_tone_mapping = true});
    tkr_set(material, "exposure", 1);
    tkr_set(material, "inputGamma", 1);
    return material;
}

tkr_material tkr_post_add_fxaa_(tkr_site site, tkr_post post) {
    const tkr_material material = add_stock(site, post, "tukor/fxaa.frag", (struct post_pass){0});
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

// With another inputGamma than 1, the user has said that the scene's colours are encoded.
static bool expects_linear_light(tkr_site site, const struct post *self) {
    for (const struct post_pass *pass = self->passes; pass < self->passes + self->pass_count;
         pass++) {
        float gamma = 0;
        if (pass->is_tone_mapping && !pass->is_skipped && tkr_ok(pass->material))
            return tkr_get_floats(pass->material, "inputGamma", &gamma, 1) && gamma == 1;
    }
    return false;
}

bool tkr_post_begin_(tkr_site site, tkr_post post) {
    struct post *self = resolve(site, post);
    if (!self)
        return false;
    if (is_begun(self))
        return REFUSE(TKR_CODE_WRONG_STATE,
                      "tkr_post_begin: the chain is begun already; call tkr_post_end first");
    const tkr_rect area = tkr_get_viewport();
    const bool fits = tkr_target_resize(self->scene, scaled(area.width, self->scale),
                                        scaled(area.height, self->scale));
    self->begun_in = tkr_get_frame_count() + 1;
    const tkr_provider extra =
        expects_linear_light(site, self) ? self->linear_output : (tkr_provider){0};
    if (!tkr_target_begin_with(self->scene, &(tkr_begin_options){.keep = true, .extra = extra}))
        return false;
    tkr_clear(tkr_get_clear_color());
    return fits;
}

// Draws into `output`, or with NULL, to where the user is drawing.
static void run(tkr_site site, struct post *self, const struct post_pass *pass, tkr_target input,
                tkr_target *output) {
    const tkr_target_info size = tkr_target_get_info(self->scene);
    const tkr_texture source = tkr_target_get_color(input, 0);
    if (pass->is_bloom)
        blur_bloom(site, &self->bloom, pass->material, source);
    tkr_set(self->provider, "source", source);
    tkr_set(self->provider, "texelSize", 1.0 / size.width, 1.0 / size.height);
    tkr_set(self->provider, "time", (float)tkr_get_time());
    if (output) {
        tkr__effect_fit_target(site, output, self->format, size.width, size.height);
        tkr_target_begin(*output);
    }
    tkr_draw(pass->mesh, self->provider);
    if (output)
        tkr_target_end();
}

static void run_all(tkr_site site, struct post *self) {
    const struct post_pass *waiting = NULL; // held back until it is known whether it is the last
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
    if (waiting)
        run(site, self, waiting, input, NULL);
    else if (tkr__effect_make_screen_mesh(site, &self->copy, "tukor/copy.frag", TKR_BLEND_NONE))
        run(site, self, &(struct post_pass){.mesh = self->copy.mesh}, input, NULL);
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
