// tukor view
#include "cli/assign.h"
#include "cli/platform.h"

#ifdef TUKOR_HAS_INSPECTOR
#include <tukor/inspector.h>
#endif

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEGMENTS = 64,
    LARGEST_SIDE = 16384,
};

struct request {
    const char *model; // a file or a shape
    const char *material;
    tkr_program_desc program; // with no fragment path if no shaders were named
    struct words defines, assignments;
    const char *out;
    tkr_config config;
    tkr_orbit orbit;
};

// ---- The command line

static bool has_ending(const char *path, const char *const endings[]) {
    const char *dot = strrchr(path, '.');
    char lower[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)(dot[i] >= 'A' && dot[i] <= 'Z' ? dot[i] - 'A' + 'a' : dot[i]);
    while (*endings && strcmp(lower, *endings) != 0)
        endings++;
    return *endings != NULL;
}

static bool is_shader(const char *path) {
    return has_ending(path, (const char *const[]){".vert", ".frag", ".vs", ".fs", ".vsh", ".fsh",
                                                  ".glsl", ".essl", NULL});
}

// Models come as JSON too. Zero bytes are skipped, so that UTF-16 passes as well.
static bool is_material(const char *path) {
    static const char mark[] = "\"tukor-material\"";
    FILE *file =
        has_ending(path, (const char *const[]){".json", NULL}) ? platform_open_to_read(path) : NULL;
    if (!file)
        return false;
    size_t matched = 0;
    for (int byte = getc(file); byte != EOF && mark[matched]; byte = getc(file))
        if (byte != 0)
            matched = byte == mark[matched] ? matched + 1 : byte == mark[0];
    fclose(file);
    return !mark[matched];
}

static enum status read_operands(const struct words *operands, struct request *request) {
    struct words shaders = {0};
    for (size_t i = 0; i < operands->count; i++) {
        const char *path = operands->items[i];
        const bool is_second_json =
            request->model && has_ending(path, (const char *const[]){".json", NULL});
        const char **role =
            is_second_json || is_material(path) ? &request->material : &request->model;
        if (is_shader(path))
            shaders.items[shaders.count++] = path;
        else if (*role)
            return misuse(&view_command, "\"%s\" and \"%s\" are both taken for the %s; name one",
                          *role, path, role == &request->model ? "model" : "material");
        else
            *role = path;
    }
    if (shaders.count > 2 || (shaders.count > 0 && request->material))
        return misuse(&view_command, "name either up to two shaders or one material");
    if (shaders.count == 0 && request->defines.count > 0)
        return misuse(&view_command, "--define needs shaders on the command line");
    request->program = (tkr_program_desc){
        .vertex_path = shaders.count == 2 ? shaders.items[0] : "tukor/lit.vert",
        .fragment_path = shaders.count > 0 ? shaders.items[shaders.count - 1] : NULL,
        .defines = request->defines.items,
        .define_count = request->defines.count,
    };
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
    if (text && !read_number(text, &degrees)) {
        misuse(&view_command, "%s takes degrees, not \"%s\"", name, text);
        return false;
    }
    if (text)
        *radians = glm_rad((float)fmod(degrees, 360));
    return true;
}

static enum status read_request(const struct arguments *arguments, struct request *request) {
    request->defines = arguments_all(arguments, "--define");
    request->assignments = arguments_all(arguments, "--set");
    request->out = arguments_last(arguments, "--out");
    request->config = (tkr_config){.title = "tukor view", .headless = request->out, .samples = 4};
    if (!request->out) { // room for the inspector's panels
        request->config.width = 1200;
        request->config.height = 640;
    }
    request->orbit = (tkr_orbit){.yaw = glm_rad(30), .pitch = glm_rad(20)};
    const char *size = arguments_last(arguments, "--size");
    if (size && !read_size(size, &request->config))
        return misuse(&view_command, "--size takes pixels such as 800x600, not \"%s\"", size);
    if (request->out && !has_ending(request->out, (const char *const[]){".png", NULL}))
        return misuse(&view_command, "--out writes a PNG file, so end \"%s\" in .png",
                      request->out);
    for (size_t i = 0; i < request->assignments.count; i++)
        if (!assignment_check(request->assignments.items[i]))
            return STATUS_TROUBLE;
    if (!read_angle(arguments, "--yaw", &request->orbit.yaw) ||
        !read_angle(arguments, "--pitch", &request->orbit.pitch))
        return STATUS_TROUBLE;
    return read_operands(&arguments->operands, request);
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

// Fills in the one that the request names, if it names either.
static void load_looks(const struct request *request, tkr_material *material,
                       tkr_program *program) {
    if (request->material)
        *material = tkr_material_load(request->material);
    else if (request->program.fragment_path)
        *program = tkr_program_new(&request->program);
}

static void try_looks(const void *request) {
    load_looks(request, &(tkr_material){0}, &(tkr_program){0});
}

// An empty handle if something failed that no save could mend.
static tkr_object spawn(const struct request *request, tkr_scene scene) {
    tkr_material material = {0};
    tkr_program program = {0};
    load_looks(request, &material, &program);
    if (request->material && !tkr_ok(material))
        return (tkr_object){0};
    const tkr_geometry shape = make_shape(request->model);
    if (!shape.id) {
        const tkr_model_options options = {material.id ? &material : NULL, material.id ? 1 : 0,
                                           program};
        const tkr_model model = tkr_model_load_with(request->model, &options);
        return tkr_ok(model) ? tkr_model_spawn(model, scene) : (tkr_object){0};
    }
    if (!material.id)
        material = tkr_material_new(
            program.id ? program : tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    return tkr_object_new(scene, tkr_mesh_new(material, shape));
}

static tkr_camera frame(tkr_object subject, tkr_orbit *orbit) {
    const tkr_box box = tkr_object_get_tree_bounds(subject);
    const float diagonal = glms_vec3_distance(box.min, box.max);
    const float size = diagonal > 0 ? diagonal : 1;
    const tkr_camera camera = tkr_camera_perspective(glm_rad(40), size / 100, size * 100);
    tkr_orbit_fit(orbit, camera, box.min, box.max);
    return camera;
}

// ---- Showing it

static void run_window(tkr_scene scene, tkr_camera camera, tkr_orbit *orbit) {
    while (tkr_frame()) {
        if (tkr_key_pressed(TKR_KEY_ESCAPE))
            tkr_quit();
        tkr_orbit_update(orbit, camera);
        tkr_draw(scene, camera);
    }
}

// The caller frees the pixels.
static tkr_image take_picture(tkr_scene scene, tkr_camera camera) {
    const tkr_size size = tkr_get_screen_size();
    const size_t count = (size_t)size.width * (size_t)size.height;
    const tkr_image image = {size.width, size.height, calloc(count, 4)};
    if (!image.rgba) {
        tkr_report(TKR_ERROR, TKR_CODE_OUT_OF_MEMORY, "there is no memory for the picture");
        return image;
    }
    tkr_draw(scene, camera);
    tkr_read_pixels(0, 0, size.width, size.height, image.rgba);
    for (size_t i = 0; i < count; i++)
        image.rgba[4 * i + 3] = UINT8_MAX;
    return image;
}

// Gives false if an assignment came to nothing.
static bool show(struct request *request, tkr_image *picture) {
    tkr_set_clear_color(0.16F, 0.18F, 0.23F, 1);
    const tkr_scene scene = tkr_scene_new();
    const tkr_object subject = spawn(request, scene);
    if (!tkr_ok(subject))
        return false;
    tkr_light_directional(scene, (vec3s){{0.3F, -0.8F, -0.7F}}, (vec3s){{0.8F, 0.78F, 0.74F}});
    tkr_light_directional(scene, (vec3s){{-1, 0.1F, 0.3F}}, (vec3s){{0.2F, 0.22F, 0.28F}});
    const tkr_camera camera = frame(subject, &request->orbit);
    bool is_assigned = true;
    for (size_t i = 0; i < request->assignments.count; i++)
        is_assigned &= assignment_apply(request->assignments.items[i], scene);
    if (request->out) {
        *picture = take_picture(scene, camera);
        return is_assigned;
    }
#ifdef TUKOR_HAS_INSPECTOR
    tkr_provider first_material = {0};
    tkr_next_provider(TKR_PROVIDER_MATERIAL, &first_material);
    tkr_inspector_select(first_material);
#endif
    run_window(scene, camera, &request->orbit);
    return true; // a later save may have brought the uniform
}

static enum status run(const struct arguments *arguments) {
    struct request request = {0};
    if (read_request(arguments, &request) != STATUS_OK)
        return STATUS_TROUBLE;
    request.config.row_vectors = arguments_last(arguments, "--row-vectors") ||
                                 ((request.material || request.program.fragment_path) &&
                                  needs_row_vectors(try_looks, &request));
    tkr_image picture = {0};
    bool is_done = tkr_open(&request.config) && show(&request, &picture);
    is_done &= tkr_close() == 0;
    is_done = is_done && (!request.out || tkr_image_save(request.out, &picture));
    free(picture.rgba);
    return is_done ? STATUS_OK : STATUS_FAILED;
}

const struct command view_command = {
    .name = "view",
    .operands = "[MODEL] [[A.vert] B.frag | MATERIAL.json]",
    .most_operands = 3,
    .summary = "Shows a model, shaders or a material, in a window or as a picture",
    .details =
        "MODEL is a file, or sphere (the default), cube, quad, plane, cylinder, cone or torus.\n"
        "Drag to turn it. Saved shaders and images show at once. F1 hides the inspector.",
    .options =
        (const struct option[]){
            {"--set", "NAME=VALUE",
             "material.solidColor=1,0,0 or colorTexture=a.png; may be repeated"},
            {"--out", "FILE.png", "writes a picture, and opens no window"},
            {"--size", "WIDTHxHEIGHT", "by default 960x540 for a picture"},
            {"--yaw", "DEGREES", "where the camera starts, around the model; by default 30"},
            {"--pitch", "DEGREES", "and above it; by default 20"},
            {"--define", "NAME[=VALUE]", "defines a macro in both shaders; may be repeated"},
            {"--row-vectors", NULL, "the shaders multiply v * M, in case that is not noticed"},
            {0},
        },
    .run = run,
};
