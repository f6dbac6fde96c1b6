// Chooses a reader by the file's extension.
#include "asset/model.h"

#include "asset/model/build.h"
#include "asset/model/files.h"
#include "asset/model/readers.h"
#include "asset/signature.h"
#include "base/io/encoding.h"

struct model_format {
    const char *extension;
    const char *name;
    bool (*read)(struct model_data *model, struct file *file); // NULL: assimp reads it
    bool is_text; // so it is decoded before `read` sees it
};

static const struct model_format formats[] = {
    {"obj", "OBJ", tkr__obj_load, true},
    {"json", "JSON", tkr__json_model_read, true},
    {"gltf", "glTF", tkr__gltf_load},
    {"glb", "GLB", tkr__gltf_load},
    {"fbx", "FBX"},
    {"dae", "COLLADA"},
    {"ply", "PLY"},
    {"stl", "STL"},
};

// The last extension that is known counts, since Notepad and browsers add ".txt".
static const struct model_format *find_format(const char *path) {
    const struct model_format *found = NULL;
    for (const char *dot = strchr(tkr__path_name(path), '.'); dot; dot = strchr(dot + 1, '.')) {
        char extension[8] = "";
        const size_t length = strcspn(dot + 1, ".");
        if (length < sizeof extension)
            memcpy(extension, dot + 1, length);
        if (!tkr__names_match(extension, "txt"))
            found = NULL;
        for (size_t i = 0; i < COUNT_OF(formats); i++)
            found = tkr__names_match(extension, formats[i].extension) ? &formats[i] : found;
    }
    return found;
}

#ifdef __EMSCRIPTEN__
#define OR_ENABLE_ASSIMP "" // the web has no such option
#else
#define OR_ENABLE_ASSIMP ", or build with -Dassimp=enabled"
#endif

static bool read_with_assimp(struct model_data *model, struct file *file,
                             const struct model_format *format) {
#ifdef TUKOR_HAS_ASSIMP
    return tkr__assimp_load(model, file, format->extension);
#else
    (void)file;
    tkr__report_in_file(model->path, 0, TKR_ERROR, TKR_CODE_UNSUPPORTED,
                        "%s files need assimp, which this build of Tukor lacks; export the model "
                        "as glTF or OBJ" OR_ENABLE_ASSIMP,
                        format->name);
    return false;
#endif
}

static bool read_file(struct model_data *model, struct file *file) {
    if (file->size == 0)
        return MODEL_FAIL(file->path, 0, "the file is empty; export or download the model again");
    const char *description = tkr__describe_wrong_file(file->bytes, file->size);
    if (description)
        return MODEL_FAIL(file->path, 0, "this is not a model: it is %s", description);
    const struct model_format *format = find_format(file->path);
    if (!format) {
        tkr__report_in_file(file->path, 0, TKR_ERROR, TKR_CODE_UNSUPPORTED,
                            "a model's name must end in .obj, .json, .gltf, .glb, .fbx, .dae, .ply "
                            "or .stl; export it in one of those formats");
        return false;
    }
    if (!format->read)
        return read_with_assimp(model, file, format);
    return (!format->is_text || tkr__text_decode(file)) && format->read(model, file);
}

static void note_animations(const struct model_data *model) {
    if (model->has_animations && model->clips.count == 0) {
        tkr__report_in_file(model->path, 0, TKR_NOTE, TKR_CODE_UNSUPPORTED,
                            "the file has animations, but Tukor does not play them, since they "
                            "have no usable keys for a node or a morph target");
    }
}

bool tkr__model_data_load(struct model_data *model, const char *path, enum model_use use) {
    struct file file;
    *model = (struct model_data){0};
    const bool has_begun = tkr__file_read(&file, path, "model", FILE_SIZE_LIMIT) &&
                           tkr__model_begin(model, file.path) &&
                           tkr__model_note_input(model, &file);
    model->use = use;
    const bool was_read = has_begun && read_file(model, &file);
    tkr__file_free(&file);
    if (was_read && tkr__model_finish(model)) {
        note_animations(model);
        return true;
    }
    tkr__model_data_free(model);
    return false;
}
