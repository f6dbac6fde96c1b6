// Random arguments for the tables of calls. Compilers evaluate arguments in different orders, so
// an input gives the same calls only in builds by the same compiler.
#ifndef TUKOR_TESTS_FUZZ_API_ARGUMENTS_H
#define TUKOR_TESTS_FUZZ_API_ARGUMENTS_H

#include "driver.h"

#include "base/array.h"

// ---- Handles (handles.c)

// The handles that a run has seen, by type. The providers come first.
enum pool {
    FREE_PROVIDERS,
    PROGRAMS,
    MATERIALS,
    MESHES,
    OBJECTS,
    SCENES,
    CAMERAS,
    LIGHTS,
    GEOMETRIES,
    TEXTURES,
    TARGETS,
    MODELS,
    UNIFORMS,
    SYSTEMS,
    EMITTERS,
    POSTS,
    SHADOWS,
    ENVIRONMENTS,
    FONTS,
    SOUNDS,
    VOICES,
    CUSTOM_HANDLES,
    BUFFERS,
    POOL_COUNT,
};

void forget_handles(void);
tkr_id keep(enum pool pool, tkr_id handle); // returns the handle
void keep_provider(tkr_provider provider);  // in the pool of its kind

// Mostly a live one. An odd one is stale, empty, failed or of another type.
tkr_id handle_from(enum pool pool);
tkr_id any_handle(void);
tkr_provider any_provider(void);
tkr_provider any_drawable(void);
tkr_provider any_extra(void);
tkr_provider subject(void);
const tkr_provider *extras(void); // COUNT of them, and mostly a camera first

// clang-format off
#define POOL_OF(handle) _Generic((handle),                                                         \
    tkr_provider: FREE_PROVIDERS, tkr_program: PROGRAMS, tkr_material: MATERIALS,                  \
    tkr_mesh: MESHES, tkr_object: OBJECTS, tkr_scene: SCENES, tkr_camera: CAMERAS,                 \
    tkr_light: LIGHTS, tkr_geometry: GEOMETRIES, tkr_texture: TEXTURES, tkr_target: TARGETS,       \
    tkr_model: MODELS, tkr_uniform: UNIFORMS, tkr_system: SYSTEMS, tkr_emitter: EMITTERS,          \
    tkr_post: POSTS, tkr_shadow: SHADOWS, tkr_buffer: BUFFERS, tkr_environment: ENVIRONMENTS)
// clang-format on

// Makes a call's result an argument of later calls. An effect brings its provider too.
#define KEEP(...) keep(POOL_OF(__VA_ARGS__), (__VA_ARGS__).id)
#define KEEP_EFFECT(type, ...)     \
    const type made = __VA_ARGS__; \
    KEEP(made);                    \
    keep_provider(tkr_as_provider(made))

#define PROGRAM ((tkr_program){handle_from(PROGRAMS)})
#define MATERIAL ((tkr_material){handle_from(MATERIALS)})
#define MESH ((tkr_mesh){handle_from(MESHES)})
#define OBJECT ((tkr_object){handle_from(OBJECTS)})
#define SCENE ((tkr_scene){handle_from(SCENES)})
#define CAMERA ((tkr_camera){handle_from(CAMERAS)})
#define LIGHT ((tkr_light){handle_from(LIGHTS)})
#define GEOMETRY ((tkr_geometry){handle_from(GEOMETRIES)})
#define TEXTURE ((tkr_texture){handle_from(TEXTURES)})
#define TARGET ((tkr_target){handle_from(TARGETS)})
#define MODEL ((tkr_model){handle_from(MODELS)})
#define UNIFORM ((tkr_uniform){handle_from(UNIFORMS)})
#define SYSTEM ((tkr_system){handle_from(SYSTEMS)})
#define EMITTER ((tkr_emitter){.id = handle_from(EMITTERS)})
#define POST ((tkr_post){.id = handle_from(POSTS)})
#define SHADOW ((tkr_shadow){.id = handle_from(SHADOWS)})
#define PROVIDER any_provider()
#define DRAWABLE any_drawable()
#define EXTRA any_extra()
#define EXTRAS extras(), COUNT
#define SUBJECT subject() // any provider, but the same one throughout a call
#define OR_EMPTY(type, handle) (one_in(2) ? (type){0} : (handle))

// ---- Numbers (arguments.c)

float number_between(float low, float high); // an odd one is NaN, infinite, huge, tiny or negative
int integer_between(int low, int high);      // an odd one is zero, negative or beyond every limit
unsigned enumerator(unsigned last);          // an odd one is no enumerator
vec3s vector_between(float low, float high);
float *floats(size_t count);

#define FLAG one_in(2)
#define NUMBER number_between(-4, 4)
#define POSITIVE number_between(0.25F, 4)
#define FRACTION number_between(0, 1)
#define INDEX ((size_t)integer_between(0, 3))
#define SIZE integer_between(1, 12) // in pixels
#define ENUM(last) enumerator(last)
#define OR_ZERO(number) (one_in(2) ? 0 : (number))
#define POINT (one_in(8) ? vector_between(-200, 200) : vector_between(-4, 4))
#define DIRECTION vector_between(-1, 1)
#define RGB vector_between(0, 1)
#define RGBA ((vec4s){{FRACTION, FRACTION, FRACTION, FRACTION}})
#define ROTATION ((versors){{NUMBER, NUMBER, NUMBER, NUMBER}})
#define BOX ((tkr_box){vector_between(-6, 0), vector_between(0, 6)})

// ---- Pointers

#define COUNT (shared.count) // the same throughout a call
#define OR_NULL(...) (is_odd() ? NULL : (__VA_ARGS__))
#define DESC(type, ...) OR_NULL(&(type){__VA_ARGS__})
#define OUT(type, count) OR_NULL((type *)room(count, sizeof(type)))
#define POINTS OR_NULL((const vec3s *)floats(3 * COUNT))

// ---- Text

const char *text_among(const char *const *texts, size_t count); // an odd one is NULL or nonsense
const char *member_name(void);                                  // often one that SUBJECT has

#define ONE_OF(...)                                \
    text_among((const char *const[]){__VA_ARGS__}, \
               sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
#define TEXT ONE_OF("wheel", "door", "two\nlines\t%s", "k\xc3\xa9p")
#define MEMBER member_name()

// ---- Files in the scratch folder (files.c)

enum file_kind {
    VERTEX_SHADER,
    FRAGMENT_SHADER,
    IMAGE_FILE,
    MODEL_FILE,
    MATERIAL_FILE,
    SCENE_FILE,
};
const char *path_to_read(enum file_kind kind); // an odd one is missing, NULL or of another kind
const char *path_to_write(enum file_kind kind);
const char *text_of_file(enum file_kind kind);

// ---- Descriptions that several areas use

tkr_texture_options texture_options(void);

#endif
