// Runs assimp on our own file reading, which knows UTF-8 paths, limits and where else to look.
#include "asset/model/assimp/import.h"

#include "asset/model/assimp/validate.h"
#include "asset/model/files.h"
#include "asset/model/readers.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>

struct import {
    struct model_data *model;
    const struct file *file;
    char name[32];       // all that assimp knows of the file's path
    char missing[1024];  // the first other file that was not found
    char complaint[256]; // the first thing that assimp logs and then glosses over
    bool has_failed;     // and said why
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

static bool read_companion(struct import *import, const char *reference, struct file *file) {
    char *path = NULL;
    import->has_failed = !tkr__model_search(import->model, import->model->path, reference, &path);
    if (!path) {
        if (!import->missing[0])
            snprintf(import->missing, sizeof import->missing, "%s", reference);
        return false;
    }
    import->has_failed = !tkr__file_read(file, path, "model buffer", FILE_SIZE_LIMIT) ||
                         !tkr__model_note_input(import->model, file);
    tkr__free(path);
    if (import->has_failed)
        tkr__file_free(file);
    return !import->has_failed;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *mode) {
    struct import *import = (struct import *)(void *)io->UserData;
    if (import->has_failed || mode[0] != 'r')
        return NULL;
    struct stream *stream = NEW(struct stream);
    import->has_failed = !stream;
    const bool is_model = strcmp(path, import->name) == 0;
    if (!stream || (!is_model && !read_companion(import, path, &stream->own))) {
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

// NOLINTNEXTLINE(readability-non-const-parameter): assimp sets the signature.
static void hear(const char *message, char *user) {
    struct import *import = (struct import *)(void *)user;
    if (strstr(message, "out-of-range indices"))
        snprintf(import->complaint, sizeof import->complaint,
                 "a face uses a vertex that is not there");
}

static const struct aiScene *run_assimp(struct import *import, const char *extension) {
    struct aiFileIO io = {open_stream, close_stream, (char *)import};
    const struct aiLogStream log = {hear, (char *)import};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    // FBX counts in centimetres; this makes it metres, like the other formats.
    const unsigned steps = strcmp(extension, "fbx") == 0 ? aiProcess_GlobalScale : 0;

    aiAttachLogStream(&log);
    const struct aiScene *scene =
        aiImportFileExWithProperties(import->name, steps, &io, properties);
    aiDetachLogStream(&log);
    aiReleasePropertyStore(properties);
    return scene;
}

// assimp's reasons can run on for lines, and quote raw bytes of the file.
static void copy_reason(struct import *import) {
    const char *reason = aiGetErrorString();
    size_t length = 0;
    for (; reason[length] && reason[length] != '\n' && length + 1 < sizeof import->complaint;
         length++)
        import->complaint[length] =
            reason[length] >= ' ' && reason[length] <= '~' ? reason[length] : '?';
    import->complaint[length] = '\0';
}

static bool check_result(struct import *import, const struct aiScene *scene) {
    const char *path = import->model->path;
    if (import->has_failed)
        return false;
    if (!scene && import->missing[0]) {
        tkr__report_in_file(
            path, 0, TKR_ERROR, TKR_CODE_MISSING_FILE,
            "cannot find \"%s\", which holds the model's data; put it beside this file",
            import->missing);
        return false;
    }
    if (!scene)
        copy_reason(import);
    return (scene && !import->complaint[0]) ||
           MODEL_FAIL(path, 0, "the model is damaged (%s); export it again", import->complaint);
}

bool tkr__assimp_load(struct model_data *model, struct file *file, const char *extension) {
    if (!tkr__assimp_validate(model, file, extension))
        return false;
    struct import import = {.model = model, .file = file};
    // People rename one kind of glTF to the other, and assimp goes by the name.
    const char *real_extension = file->bytes[0] == 'g' ? "glb" : "gltf";
    snprintf(import.name, sizeof import.name, "the-model-file.%s",
             tkr__is_gltf(extension) ? real_extension : extension);

    const struct aiScene *scene = run_assimp(&import, extension);
    const bool is_fine = check_result(&import, scene) &&
                         tkr__assimp_copy_shapes(model, scene, extension) &&
                         tkr__assimp_copy_materials(model, scene, extension) &&
                         tkr__model_find_images(model, 0, model->path);
    aiReleaseImport(scene);
    return is_fine;
}
