// `tukor view` shows a model, shaders, a material or a scene, in a window or as a picture.
#include "base/io/file.h"
#include "cli/command.h"
#include "cli/view_animation.h"
#include "cli/view_scene.h"
#include "cli/view_watch.h"

#ifdef TUKOR_HAS_INSPECTOR
#include <tukor/inspector.h>
#endif

#include <math.h>
#include <stdlib.h>

enum {
    SEGMENTS = 64,
    LARGEST_SIDE = 16384,
};

struct view_options {
    const char *model; // a file or a shape
    const char *material;
    const char *scene;        // a file, which brings its own models and materials
    tkr_program_desc program; // with no fragment path if no shaders were named
    struct alias_list aliases;
    bool is_shadertoy; // the one shader that was named has mainImage, and fills the picture
    const word_list *assignments;
    const char *environment; // a panorama or "none"; NULL for the default
    const char *out;         // the picture to write, or NULL for a window
    tkr_config config;
    tkr_orbit orbit;
    bool has_angles; // for the orbit, from the command line
    struct animation_options animation;
    struct watch_options watch;
};

// ---- The command line

static bool is_shader(const char *path) {
    static const char *const endings[] = {".vert", ".frag", ".vs",   ".fs",
                                          ".vsh",  ".fsh",  ".glsl", ".essl"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (tkr__path_has_extension(path, endings[i]))
            return true;
    return false;
}

// Gives the place for a file that is no shader, or NULL after a message. Models come as JSON too.
static const char **find_role(struct view_options *options, const char *path) {
    if (!tkr__path_has_extension(path, ".json"))
        return &options->model;
    if (options->model)
        return &options->material;
    struct file file;
    if (!tkr__file_read_text(&file, path, "model, material or scene", FILE_SIZE_LIMIT))
        return NULL;
    const bool is_material = strstr(file.bytes, "\"tukor-material\"") != NULL;
    const bool is_scene = strstr(file.bytes, "\"tukor-scene\"") != NULL;
    tkr__file_free(&file);
    if (is_scene)
        return &options->scene;
    return is_material ? &options->material : &options->model;
}

// A file that cannot be read gets its message when the program is loaded.
static bool is_shadertoy(const char *path) {
    char *found = tkr__file_locate(path);
    struct file file = {0};
    const bool is_read = found && tkr__file_read_text(&file, found, "shader", FILE_SIZE_LIMIT);
    const bool has_entry = is_read && strstr(file.bytes, "mainImage");
    if (is_read)
        tkr__file_free(&file);
    tkr__free(found);
    return has_entry;
}

static enum status read_operands(const word_list *operands, struct view_options *options) {
    tkr_program_desc *program = &options->program;
    size_t shader_count = 0;
    ARRAY_EACH (const char *const, path, operands) {
        const char **stage = further_stage_for(program, *path);
        if (stage && !take_stage_file(&view_command, stage, *path))
            return STATUS_TROUBLE;
        if (stage)
            continue;
        if (is_shader(*path)) { // the last one is the fragment shader
            program->vertex_path = shader_count++ ? program->fragment_path : "tukor/lit.vert";
            program->fragment_path = *path;
            continue;
        }
        const char **role = find_role(options, *path);
        if (!role)
            return STATUS_FAILED;
        if (role == &options->scene && operands->count > 1)
            return usage_error(
                &view_command,
                "the scene \"%s\" has its own models and materials; name no other file", *path);
        if (*role)
            return usage_error(&view_command,
                               "\"%s\" and \"%s\" are both taken for the %s; name one", *role,
                               *path, role == &options->model ? "model" : "material");
        *role = *path;
    }
    if (shader_count > 2 || (shader_count > 0 && options->material))
        return usage_error(&view_command, "name either up to two shaders or one material");
    if (program->compute_path)
        return usage_error(&view_command, "a compute shader draws nothing; try `tukor reflect`");
    if (shader_count == 0 &&
        (program->geometry_path || program->tess_control_path || program->tess_evaluation_path))
        return usage_error(&view_command, "name a fragment shader too");
    if (shader_count == 0 && program->define_count > 0)
        return usage_error(&view_command, "--define needs shaders on the command line");
    if (shader_count == 0 && program->alias_count > 0)
        return usage_error(&view_command, "--alias needs shaders on the command line");
    options->is_shadertoy =
        shader_count == 1 && !options->model && is_shadertoy(program->fragment_path);
    if (options->is_shadertoy)
        program->vertex_path = "tukor/fullscreen.vert";
    return STATUS_OK;
}

static bool read_size(const char *text, tkr_config *config) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    config->width = (int)width;
    config->height = (int)height;
    return !*end && width > 0 && height > 0 && width <= LARGEST_SIDE && height <= LARGEST_SIDE;
}

static bool read_angle(const struct arguments *arguments, const char *name, float *radians) {
    const char *text = arguments_last(arguments, name);
    double degrees = 0;
    if (text && !read_number(text, "", &degrees)) {
        usage_error(&view_command, "%s takes degrees, not \"%s\"", name, text);
        return false;
    }
    if (text)
        *radians = glm_rad((float)fmod(degrees, 360));
    return true;
}

static enum status read_options(const struct arguments *arguments, struct view_options *options) {
    const word_list *defines = arguments_all(arguments, "--define");
    options->program =
        (tkr_program_desc){.defines = defines->items, .define_count = defines->count};
    options->assignments = arguments_all(arguments, "--set");
    options->environment = arguments_last(arguments, "--environment");
    options->out = arguments_last(arguments, "--out");
    options->config = (tkr_config){
        .title = "tukor view", .headless = options->out, .samples = 4, .common_names = true};
    if (!options->out) { // room for the inspector's panels
        options->config.width = 1200;
        options->config.height = 640;
    }
    options->orbit = (tkr_orbit){.yaw = glm_rad(30), .pitch = glm_rad(20)};
    options->has_angles =
        arguments_last(arguments, "--yaw") || arguments_last(arguments, "--pitch");
    const char *size = arguments_last(arguments, "--size");
    if (size && !read_size(size, &options->config))
        return usage_error(&view_command, "--size takes pixels such as 800x600, not \"%s\"", size);
    if (options->out && !tkr__path_has_extension(options->out, ".png"))
        return usage_error(&view_command, "--out writes a PNG file, so end \"%s\" in .png",
                           options->out);
    for (size_t i = 0; i < options->assignments->count; i++)
        if (!assignment_check(options->assignments->items[i]))
            return STATUS_TROUBLE;
    if (!watch_read_options(arguments, &options->watch) ||
        !animation_read_options(arguments, &options->animation) ||
        !read_aliases(arguments, &options->aliases, &options->program) ||
        !read_angle(arguments, "--yaw", &options->orbit.yaw) ||
        !read_angle(arguments, "--pitch", &options->orbit.pitch))
        return STATUS_TROUBLE;
    return read_operands(&arguments->operands, options);
}

// ---- The scene

// An empty handle if it is no shape's name.
static tkr_geometry make_shape(const char *name) {
    if (!name || strcmp(name, "sphere") == 0)
        return tkr_geometry_sphere(SEGMENTS);
    if (strcmp(name, "cube") == 0)
        return tkr_geometry_cube();
    if (strcmp(name, "quad") == 0)
        return tkr_geometry_quad();
    if (strcmp(name, "plane") == 0)
        return tkr_geometry_plane(SEGMENTS);
    if (strcmp(name, "cylinder") == 0)
        return tkr_geometry_cylinder(SEGMENTS);
    if (strcmp(name, "cone") == 0)
        return tkr_geometry_cone(SEGMENTS);
    return strcmp(name, "torus") == 0 ? tkr_geometry_torus(0.3F, SEGMENTS) : (tkr_geometry){0};
}

static bool declares(tkr_program program, const char *struct_name) {
    tkr_uniform_info info;
    for (size_t i = 0; tkr_ok(program) && tkr_program_uniform_at(program, i, &info); i++)
        if (strcmp(info.struct_name, struct_name) == 0)
            return true;
    return false;
}

// An empty handle if something failed that saving a file again could not repair.
static tkr_object spawn(const struct view_options *options, tkr_scene scene) {
    tkr_material material = {0};
    tkr_program program = {0};
    if (options->material)
        material = tkr_material_load(options->material);
    else if (options->program.fragment_path)
        program = tkr_program_new(&options->program);
    if (options->material && !tkr_ok(material))
        return (tkr_object){0};
    const tkr_geometry shape =
        options->is_shadertoy ? tkr_geometry_fullscreen() : make_shape(options->model);
    if (!shape.id) {
        const tkr_model_options model_options = {material.id ? &material : NULL,
                                                 material.id ? 1 : 0, program,
                                                 declares(program, "outputs[0]")};
        const tkr_model model = tkr_model_load_with(options->model, &model_options);
        return tkr_ok(model) ? tkr_model_spawn(model, scene) : (tkr_object){0};
    }
    if (!material.id)
        material = tkr_material_new(
            program.id ? program : tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    return tkr_object_new(scene, tkr_mesh_new(material, shape));
}

static bool is_declared(const char *struct_name, const char *but_not) {
    for (tkr_provider next = {0}; tkr_next_provider(TKR_PROVIDER_PROGRAM, &next);)
        if (declares((tkr_program){next.id}, struct_name) &&
            !(but_not && declares((tkr_program){next.id}, but_not)))
            return true;
    return false;
}

// An environment takes time to make, so a picture has one only if it shows. In a window, a shader
// may start to read it at any save. The lights are made in `scene`, which may be empty.
static void add_lighting(const struct view_options *options, tkr_provider parent, tkr_scene scene) {
    const char *path = options->environment;
    const bool is_wanted = !path || strcmp(path, "none") != 0;
    const bool is_lit_by_it = is_wanted && is_declared("environments[0]", NULL);
    if (is_wanted && (path || is_lit_by_it || !options->out))
        tkr_add(parent, path ? tkr_environment_load(path) : tkr_environment_new(NULL));
    // The studio has lamps of its own, and a panorama is shown with no other light. But a scene may
    // also have materials that see only the lights.
    const bool needs_lights = !is_lit_by_it || is_declared("lights[0]", "environments[0]");
    const float power = needs_lights ? 1 : path ? 0 : 0.3F;
    tkr_add(parent, tkr_light_directional(scene, (vec3s){{0.3F, -0.8F, -0.7F}},
                                          glms_vec3_scale((vec3s){{0.8F, 0.78F, 0.74F}}, power)));
    tkr_add(parent, tkr_light_directional(scene, (vec3s){{-1, 0.1F, 0.3F}},
                                          glms_vec3_scale((vec3s){{0.2F, 0.22F, 0.28F}}, power)));
}

static tkr_camera fit_camera(tkr_box box, tkr_orbit *orbit) {
    const float diagonal = glms_vec3_distance(box.min, box.max);
    const float size = diagonal > 0 ? diagonal : 1;
    const tkr_camera camera = tkr_camera_perspective(glm_rad(40), size / 100, size * 100);
    // The ends of a tall, thin model lie on the sphere that is fitted, so it needs a margin.
    const float longest_side = glms_vec3_max(glms_vec3_sub(box.max, box.min));
    const vec3s center = glms_vec3_center(box.min, box.max);
    const vec3s half =
        glms_vec3_scale(glms_vec3_sub(box.max, center), fmaxf(1, 1.15F * longest_side / size));
    tkr_orbit_fit(orbit, camera, glms_vec3_sub(center, half), glms_vec3_add(center, half));
    return camera;
}

static void select_in_inspector(const struct view_options *options, tkr_provider provider) {
#ifdef TUKOR_HAS_INSPECTOR
    if (!options->out)
        tkr_inspector_select(provider);
#else
    (void)options;
    (void)provider;
#endif
}

// These two give the camera, or an empty handle after a message.
static tkr_camera set_up_model(struct view_options *options, tkr_scene scene) {
    const tkr_object subject = spawn(options, scene);
    if (tkr_ok(subject))
        print_clips(subject);
    if (!tkr_ok(subject) || !watch_apply(&options->watch) ||
        !animation_apply(&options->animation, scene))
        return (tkr_camera){0};
    add_lighting(options, tkr_as_provider(scene), scene);
    tkr_provider selection = {0};
    if (tkr_animation_get_clips(subject, NULL, 0) > 0)
        selection = tkr_as_provider(subject);
    else
        tkr_next_provider(TKR_PROVIDER_MATERIAL, &selection);
    select_in_inspector(options, selection);
    return fit_camera(animation_bounds(subject), &options->orbit);
}

// Any lights of the viewer's are children of its camera, so they are not saved with the scene.
static tkr_camera set_up_scene(struct view_options *options, tkr_scene scene) {
    if (!tkr_ok(scene) || !watch_apply(&options->watch) ||
        !animation_apply(&options->animation, scene))
        return (tkr_camera){0};
    // Clips that ran on by themselves would be saved at other times than the file has.
    tkr_set_paused(!options->animation.clip && is_any_playing(scene));
    select_in_inspector(options, tkr_as_provider(scene));
    // A picture leaves the scene unsaved, so it can take the very camera, with its layers and
    // values.
    tkr_camera camera = tkr_scene_get_camera(scene, 0);
    if (!tkr_ok(camera) || options->has_angles)
        camera = fit_camera(scene_bounds(scene), &options->orbit);
    else if (!options->out)
        camera = copy_view(camera, scene_bounds(scene), &options->orbit);
    if (!scene_has_lights(scene))
        add_lighting(options, tkr_as_provider(camera), (tkr_scene){0});
    else if (options->environment && strcmp(options->environment, "none") != 0)
        tkr_add(camera, tkr_environment_load(options->environment));
    return camera;
}

// ---- Showing it

static void draw(const struct view_options *options, tkr_scene scene, tkr_camera camera) {
    tkr_draw(scene, camera);
    if (options->animation.shows_skeleton)
        draw_skeletons(scene, camera);
}

static void run_window(struct view_options *options, tkr_scene scene, tkr_camera camera) {
    if (!isnan(options->animation.time))
        tkr_set_paused(true);
    while (tkr_frame()) {
        if (tkr_key_pressed(TKR_KEY_ESCAPE))
            tkr_quit();
        if (tkr_key_pressed(TKR_KEY_SPACE))
            tkr_set_paused(!tkr_is_paused());
        tkr_orbit_update(&options->orbit, camera);
        tkr_scene_update(scene);
        draw(options, scene, camera);
    }
}

// The caller frees the pixels.
static tkr_image take_picture(const struct view_options *options, tkr_scene scene,
                              tkr_camera camera) {
    const tkr_size size = tkr_get_screen_size();
    const size_t count = (size_t)size.width * (size_t)size.height;
    const tkr_image image = {size.width, size.height, tkr__allocate(count, 4)};
    if (!image.rgba)
        return image;
    draw(options, scene, camera);
    tkr_read_pixels(0, 0, size.width, size.height, image.rgba);
    for (size_t i = 0; i < count; i++)
        image.rgba[4 * i + 3] = UINT8_MAX;
    return image;
}

// Gives false if an assignment had no effect.
static bool show(struct view_options *options, tkr_image *picture) {
    tkr_set_clear_color(0.16F, 0.18F, 0.23F, 1);
    const tkr_scene scene = options->scene ? tkr_scene_load(options->scene) : tkr_scene_new();
    const tkr_camera camera = (options->scene ? set_up_scene : set_up_model)(options, scene);
    if (!tkr_ok(camera))
        return false;
    bool is_assigned = true;
    for (size_t i = 0; i < options->assignments->count; i++)
        is_assigned &= assignment_apply(options->assignments->items[i], scene);
    watch_print_pixels(&options->watch, scene, camera);
    if (options->out) {
        *picture = take_picture(options, scene, camera);
        return is_assigned;
    }
    run_window(options, scene, camera);
    return true; // a later save may have brought the uniform
}

static enum status run(const struct arguments *arguments) {
    struct view_options options = {0};
    const enum status status = read_options(arguments, &options);
    if (status != STATUS_OK)
        return status;
    options.config.row_vectors = arguments_last(arguments, "--row-vectors") ||
                                 ((options.material || options.program.fragment_path) &&
                                  needs_row_vectors(options.material, &options.program));
    tkr_image picture = {0};
    bool is_done = tkr_open(&options.config) && show(&options, &picture);
    is_done &= tkr_close() == 0;
    is_done = is_done && (!options.out || tkr_image_save(options.out, &picture));
    tkr_image_free(&picture);
    return is_done ? STATUS_OK : STATUS_FAILED;
}

const struct command view_command = {
    .name = "view",
    .operands = "[MODEL] [[A.vert] [A.tesc A.tese] [A.geom] B.frag | MATERIAL.json] | SCENE.json",
    .most_operands = 6,
    .summary = "Shows a model, shaders, a material or a scene, in a window or as a picture",
    .details =
        "MODEL is a file, or sphere (the default), cube, quad, plane, cylinder, cone or torus.\n"
        "Drag to turn it. Space pauses, and F1 hides the inspector. Saved shaders and images show\n"
        "at once. The clips of a model are listed.",
    .options =
        {
            {"--set", "NAME=VALUE",
             "material.solidColor=1,0,0 or colorTexture=a.png; may be repeated"},
            {"--out", "FILE.png", "writes a picture, and opens no window"},
            {"--size", "WIDTHxHEIGHT", "by default 960x540 for a picture"},
            {"--yaw", "DEGREES", "where the camera starts, around the model; by default 30"},
            {"--pitch", "DEGREES", "and above it; by default 20"},
            {"--clip", "NAME", "plays that clip"},
            {"--time", "SECONDS", "shows the pose at that time; by default of the first clip"},
            {"--skeleton", NULL, "draws the bones over the model"},
            {"--environment", "FILE.hdr",
             "a panorama that lights PBR materials, or none; by default a studio"},
            {"--alias", "NAME=TARGET",
             "says what a name in the shaders stands for; may be repeated"},
            {"--define", "NAME[=VALUE]", "defines a macro in every shader; may be repeated"},
            {"--watch", "FILE:LINE:EXPRESSION", "draws that value in place of the colour"},
            {"--pass", "N|last", "which pass of a loop is watched; by default the first"},
            {"--pixel", "X,Y", "prints the watched value at a pixel; may be repeated"},
            {"--row-vectors", NULL, "the shaders multiply v * M, in case that is not noticed"},
        },
    .run = run,
};
