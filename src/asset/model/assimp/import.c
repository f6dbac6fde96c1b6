// Runs assimp on our own file reading, which knows UTF-8 paths, limits and where else to look.
#include "asset/model/assimp/import.h"

#include "asset/model/assimp/validate.h"
#include "asset/model/files.h"
#include "asset/model/readers.h"
#include "base/io/encoding.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>

struct import {
    struct model_data *model;
    const struct file *file;
    char name[32];   // all that assimp knows of the file's path
    bool has_failed; // and said why
};

struct stream {
    struct aiFile callbacks;
    struct file own;
    const struct file *file;
    size_t offset;
};

// ---- Files

static struct stream *stream_of(struct aiFile *callbacks) {
    return CONTAINER_OF(callbacks, struct stream, callbacks);
}

static size_t read_stream(struct aiFile *callbacks, char *bytes, size_t size, size_t count) {
    struct stream *stream = stream_of(callbacks);
    const size_t available = size ? (stream->file->size - stream->offset) / size : 0;
    count = count < available ? count : available;
    if (count > 0)
        memcpy(bytes, stream->file->bytes + stream->offset, size * count);
    stream->offset += size * count;
    return count;
}

static size_t tell_offset(struct aiFile *callbacks) {
    return stream_of(callbacks)->offset;
}

static size_t tell_size(struct aiFile *callbacks) {
    return stream_of(callbacks)->file->size;
}

static enum aiReturn seek_stream(struct aiFile *callbacks, size_t offset, enum aiOrigin origin) {
    struct stream *stream = stream_of(callbacks);
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? stream->offset : stream->file->size;
    if (offset > stream->file->size)
        return aiReturn_FAILURE;
    stream->offset = offset;
    return aiReturn_SUCCESS;
}

static void close_stream(struct aiFileIO *io, struct aiFile *callbacks) {
    (void)io;
    tkr__file_free(&stream_of(callbacks)->own);
    tkr__free(stream_of(callbacks));
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *mode) {
    struct import *import = (struct import *)(void *)io->UserData;
    if (import->has_failed || mode[0] != 'r')
        return NULL;
    struct stream *stream = NEW(struct stream);
    const bool is_model = strcmp(path, import->name) == 0;
    import->has_failed =
        !stream || (!is_model && !tkr__model_read_companion(import->model, path, &stream->own));
    if (import->has_failed) {
        tkr__free(stream);
        return NULL;
    }
    stream->file = is_model ? import->file : &stream->own;
    stream->callbacks = (struct aiFile){
        .ReadProc = read_stream,
        .TellProc = tell_offset,
        .FileSizeProc = tell_size,
        .SeekProc = seek_stream,
    };
    return &stream->callbacks;
}

// ---- Importing

static const struct aiScene *run_assimp(struct import *import, const char *extension) {
    struct aiFileIO io = {open_stream, close_stream, (char *)import};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    // Without this, assimp applies a geometric transform to the node's children too.
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    // FBX counts in centimetres; this makes it metres, like the other formats.
    const unsigned steps = strcmp(extension, "fbx") == 0 ? aiProcess_GlobalScale : 0;

    const struct aiScene *scene =
        aiImportFileExWithProperties(import->name, steps, &io, properties);
    aiReleasePropertyStore(properties);
    return scene;
}

// assimp's reasons can run on for lines, and quote raw bytes of the file.
static bool refuse_damaged(const struct model_data *model) {
    const char *reason = aiGetErrorString();
    char cause[256] = "";
    for (size_t i = 0; reason[i] && reason[i] != '\n' && i + 1 < sizeof cause; i++)
        cause[i] = reason[i] >= ' ' && reason[i] <= '~' ? reason[i] : '?';
    return MODEL_FAIL(model->path, 0, "the model is damaged (%s); export it again", cause);
}

// assimp ignores its own setting for this, but it skips a record whose name it does not know.
static void hide_animations(const struct import_extras *extras) {
    ARRAY_EACH (char *const, name, &extras->stacks)
        **name = 'X';
}

// A model is of use without its animations, so if assimp fails on them it tries again without.
static const struct aiScene *read_scene(struct import *import, const char *extension,
                                        const struct import_extras *extras) {
    const char *fault = extras->curve_fault;
    const struct aiScene *scene = fault ? NULL : run_assimp(import, extension);
    if (!scene && !import->has_failed && (fault || extras->stacks.count > 0)) {
        fault = fault ? fault : "assimp cannot read them";
        hide_animations(extras);
        scene = run_assimp(import, extension);
    }
    if (scene && fault) {
        MODEL_WARN(import->model->path, 0,
                   "the animations are damaged (%s), so they are left out; export the model again",
                   fault);
    }
    return scene;
}

static bool import_file(struct model_data *model, const struct file *file, const char *extension,
                        const struct import_extras *extras) {
    struct import import = {.model = model, .file = file};
    snprintf(import.name, sizeof import.name, "the-model-file.%s", extension);
    const struct aiScene *scene = read_scene(&import, extension, extras);
    const bool is_fine = !import.has_failed && (scene || refuse_damaged(model)) &&
                         tkr__assimp_copy_shapes(model, scene, extension, extras) &&
                         tkr__assimp_copy_materials(model, scene, extension) &&
                         tkr__model_find_images(model, 0, model->path);
    model->has_animations = extras->has_animations || (scene && scene->mNumAnimations > 0);
    aiReleaseImport(scene);
    return is_fine;
}

bool tkr__assimp_load(struct model_data *model, struct file *file, const char *extension) {
    struct import_extras extras = {0};
    const bool is_fine = tkr__assimp_validate(model, file, extension, &extras) &&
                         import_file(model, file, extension, &extras);
    tkr__import_extras_free(&extras);
    return is_fine;
}

bool tkr__assimp_load_gltf1(struct model_data *model, struct file *file, const struct json *json) {
    const bool is_binary = file->bytes[0] == 'g';
    return tkr__validate_gltf1(model, json) && (is_binary || tkr__text_decode(file)) &&
           import_file(model, file, is_binary ? "glb" : "gltf", &(struct import_extras){0});
}
