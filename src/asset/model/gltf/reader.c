// Opens a glTF or GLB file, checks its version and extensions, and runs the other parts.
#include "asset/model/gltf/reader.h"

#include "asset/model/files.h"
#include "asset/model/gltf/draco.h"
#include "asset/model/gltf/meshopt.h"
#include "asset/model/mesh.h"
#include "asset/signature.h"
#include "base/io/encoding.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    FREE_WORK = 4 << 20, // see tkr__gltf_charge
    WORK_PER_BYTE = 1024,
};

// ---- Faults

void tkr__gltf_report_damage(struct gltf_reader *reader, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *path = reader->model->path;
    if (!reader->optional_part) {
        (void)MODEL_FAIL(path, 0, "the model is damaged (%s); export it again", cause);
        return;
    }
    if (!reader->has_left_part_out) {
        MODEL_WARN(path, 0, "%s is damaged (%s), so it is left out; export the model again",
                   reader->optional_part, cause);
    }
    reader->is_part_damaged = reader->has_left_part_out = true;
}

bool tkr__gltf_check_index(struct gltf_reader *reader, const char *list, uint32_t index,
                           size_t count) {
    if (index == MODEL_NONE)
        return GLTF_FAIL(reader, "an index into its %s is missing", list);
    return index < count ||
           GLTF_FAIL(reader, "it uses %s[%lu], which is not there", list, (unsigned long)index);
}

bool tkr__gltf_charge(struct gltf_reader *reader, uint64_t count) {
    reader->work += count;
    return reader->work <= FREE_WORK + WORK_PER_BYTE * reader->input_size ||
           tkr__model_within(reader->model, UINT64_MAX, WORK_PER_BYTE,
                             "numbers for each byte of its files");
}

// ---- Extensions

#ifdef TUKOR_DECODES_DRACO
#define MISSING_DRACO (tkr__has_draco() ? NULL : "draco")
#else
#define MISSING_DRACO "draco"
#endif

#ifdef TUKOR_DECODES_MESHOPT
#define MISSING_MESHOPTIMIZER (tkr__has_meshopt() ? NULL : "meshoptimizer")
#else
#define MISSING_MESHOPTIMIZER "meshoptimizer"
#endif

#if defined(TUKOR_HAS_WEBP) || defined(__EMSCRIPTEN__)
#define MISSING_WEBP NULL
#else
#define MISSING_WEBP "webp"
#endif

#ifdef __EMSCRIPTEN__
#define MISSING_FEATURE_FORMAT "for which this web build lacks the decoder of %s"
#else
#define MISSING_FEATURE_FORMAT "which Tukor reads only when it is built with -D%s=enabled"
#endif

struct gltf_extension {
    const char *name;
    const char *missing_feature; // the build option that it needs, if that is off
};

// The name of the result is NULL if the extension is not known.
static struct gltf_extension find_extension(const char *name) {
    const struct gltf_extension known[] = {
        {"EXT_mesh_gpu_instancing"},
        {"EXT_meshopt_compression", MISSING_MESHOPTIMIZER},
        {"EXT_texture_webp", MISSING_WEBP},
        {"KHR_draco_mesh_compression", MISSING_DRACO},
        {"KHR_lights_punctual"},
        {"KHR_materials_emissive_strength"},
        {"KHR_materials_pbrSpecularGlossiness"},
        {"KHR_materials_transmission"},
        {"KHR_materials_unlit"},
        {"KHR_mesh_quantization"},
        {"KHR_texture_transform"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(name, known[i].name) == 0)
            return known[i];
    }
    return (struct gltf_extension){0};
}

// False if the extension cannot be read.
static bool check_extension(const struct json *json, const struct json_value *name,
                            bool is_required) {
    const struct gltf_extension extension = find_extension(name->string);
    if (extension.name && !extension.missing_feature)
        return true;
    char reason[96] = "which Tukor does not read";
    if (extension.name)
        snprintf(reason, sizeof reason, MISSING_FEATURE_FORMAT, extension.missing_feature);
    tkr__report_in_file(json->path, name->line, is_required ? TKR_ERROR : TKR_NOTE,
                        TKR_CODE_UNSUPPORTED, "the model %s the extension %.100s, %s; %s",
                        is_required ? "needs" : "uses", name->string, reason,
                        is_required ? "export it without that" : "it is loaded without that");
    return false;
}

static bool check_extensions(const struct json *json, bool are_required) {
    const struct json_value *names =
        tkr__json_get(json->root, are_required ? "extensionsRequired" : "extensionsUsed");
    if (!tkr__json_is(names, JSON_ARRAY))
        return true;
    JSON_EACH (name, names) {
        if (name->kind == JSON_STRING && !check_extension(json, name, are_required) && are_required)
            return false;
    }
    return true;
}

// ---- The container

static size_t read_length(const uint8_t *bytes) {
    return (size_t)tkr__read_unsigned(bytes, 4, false);
}

// Takes the next chunk off `rest`. False if it is not all there.
static bool take_chunk(struct gltf_bytes *rest, struct gltf_bytes *chunk) {
    if (rest->size < CHUNK_HEADER_SIZE || read_length(rest->data) > rest->size - CHUNK_HEADER_SIZE)
        return false;
    *chunk = (struct gltf_bytes){rest->data + CHUNK_HEADER_SIZE, read_length(rest->data)};
    const size_t padded = CHUNK_HEADER_SIZE + (chunk->size + 3) / 4 * 4;
    const size_t taken = padded < rest->size ? padded : rest->size;
    rest->data += taken;
    rest->size -= taken;
    return true;
}

// People rename one kind of glTF to the other, so this goes by the contents. Version 1 of GLB has
// its JSON in the same place as version 2.
static bool split_file(const struct file *file, struct gltf_bytes *text,
                       struct gltf_bytes *binary) {
    const uint8_t *bytes = (const uint8_t *)file->bytes;
    *text = (struct gltf_bytes){bytes, file->size};
    if (!tkr__bytes_match(bytes, file->size, 0, "glTF"))
        return true;
    const bool is_whole = file->size >= GLB_HEADER_SIZE && read_length(bytes + 8) <= file->size;
    struct gltf_bytes rest = {is_whole ? bytes + GLB_HEADER_SIZE : bytes,
                              is_whole ? file->size - GLB_HEADER_SIZE : 0};
    if (!take_chunk(&rest, text))
        return MODEL_FAIL(file->path, 0, "the model is cut short; copy or download it again");
    // Some writers pad the text with zeros, not spaces.
    while (text->size > 0 && text->data[text->size - 1] == '\0')
        text->size--;
    for (struct gltf_bytes chunk; !binary->data && take_chunk(&rest, &chunk);) {
        if (memcmp(chunk.data - 4, "BIN", 4) == 0)
            *binary = chunk;
    }
    return true;
}

// ---- The reader

static bool allocate_states(struct gltf_reader *reader) {
    const struct gltf *gltf = &reader->gltf;
    reader->buffers = tkr__allocate(gltf->buffers.count, sizeof *reader->buffers);
    if (reader->buffers)
        reader->buffer_views = tkr__allocate(gltf->buffer_views.count, sizeof *reader->buffers);
    if (reader->buffer_views)
        reader->nodes = tkr__allocate(gltf->nodes.count, sizeof *reader->nodes);
    if (reader->nodes)
        reader->meshes = tkr__allocate(gltf->meshes.count, sizeof *reader->meshes);
    if (reader->meshes)
        reader->joint_matrices = (struct matrix **)tkr__allocate(gltf->skins.count, sizeof(void *));
    if (reader->joint_matrices)
        reader->images = tkr__new_index_table(gltf->images.count);
    return reader->images != NULL;
}

static void free_bytes(struct gltf_bytes *list, size_t count) {
    for (size_t i = 0; list && i < count; i++)
        tkr__free(list[i].block);
    tkr__free(list);
}

static void free_reader(struct gltf_reader *reader) {
    free_bytes(reader->buffers, reader->gltf.buffers.count);
    free_bytes(reader->buffer_views, reader->gltf.buffer_views.count);
    for (size_t i = 0; reader->joint_matrices && i < reader->gltf.skins.count; i++)
        tkr__free(reader->joint_matrices[i]);
    tkr__free((void *)reader->joint_matrices);
    tkr__free(reader->nodes);
    tkr__free(reader->meshes);
    tkr__free(reader->images);
    tkr__names_free(&reader->materials);
    ARRAY_FREE(&reader->places);
    tkr__gltf_free(&reader->gltf);
}

// Version 1 keeps its meshes in an object, where version 2 has an array.
static int major_version(const struct json *json) {
    const struct json_value *version = tkr__json_get(tkr__json_get(json->root, "asset"), "version");
    if (tkr__json_is(version, JSON_STRING) && version->string[0] >= '1' &&
        version->string[0] <= '9')
        return version->string[0] - '0';
    return tkr__json_is(tkr__json_get(json->root, "meshes"), JSON_OBJECT) ? 1 : 2;
}

static bool read_other_version(const struct gltf_reader *reader, struct file *file,
                               const struct json *json, int version) {
#ifdef TUKOR_HAS_ASSIMP
    if (version == 1 && reader->read_companion)
        return tkr__assimp_load_gltf1(reader->model, file, json);
#else
    (void)reader;
#endif
    tkr__report_in_file(file->path, json->root->line, TKR_ERROR, TKR_CODE_UNSUPPORTED,
                        "this is glTF %d, which %s; export the model as glTF 2.0", version,
                        version == 1 ? "needs a build of Tukor with assimp"
                                     : "Tukor does not read");
    return false;
}

static bool read_document(struct gltf_reader *reader, struct file *file, const struct json *json) {
    if (!tkr__json_get(json->root, "asset"))
        return JSON_FAIL(json, json->root, "this is not a glTF file, since it has no \"asset\"");
    const int version = major_version(json);
    if (version != 2)
        return read_other_version(reader, file, json, version);
    return check_extensions(json, true) && tkr__gltf_parse(&reader->gltf, json) &&
           allocate_states(reader) && tkr__gltf_add_scene(reader) &&
           tkr__gltf_add_animations(reader) && check_extensions(json, false) &&
           (!reader->read_companion ||
            tkr__model_find_images(reader->model, 0, reader->model->path));
}

bool tkr__gltf_read(struct model_data *model, struct file *file, companion_reader read_companion) {
    struct gltf_reader reader = {
        .model = model, .read_companion = read_companion, .input_size = file->size};
    struct gltf_bytes source;
    if (!split_file(file, &source, &reader.binary_chunk))
        return false;
    struct file text = {file->path, tkr__copy_span((const char *)source.data, source.size),
                        source.size};
    struct json json = {0};
    const bool was_read = text.bytes && tkr__text_decode(&text) &&
                          tkr__json_parse(&json, &text, TKR_CODE_BAD_MODEL) &&
                          read_document(&reader, file, &json);
    free_reader(&reader);
    tkr__json_free(&json);
    tkr__free(text.bytes);
    return was_read;
}

bool tkr__gltf_load(struct model_data *model, struct file *file) {
    return tkr__gltf_read(model, file, tkr__model_read_companion);
}
