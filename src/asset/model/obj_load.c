// Joins an OBJ file to its material libraries and their pictures.
#include "asset/model/build.h"
#include "asset/model/files.h"
#include "asset/model/readers.h"
#include "base/io/encoding.h"
#include "base/text.h"

struct obj_loader {
    struct model_data *model;
    struct obj_links links;
    struct name_table tried;
    size_t library_count;
    bool has_library;
    const char *missing; // the first library that was not found
};

void tkr__obj_links_free(struct obj_links *links) {
    ARRAY_EACH (char *, name, &links->libraries)
        tkr__free(*name);
    ARRAY_FREE(&links->libraries);
    tkr__names_free(&links->materials);
    tkr__names_free(&links->images);
}

static bool read_library(struct obj_loader *loader, const char *path) {
    struct model_data *model = loader->model;
    ARRAY_EACH (const struct model_input, input, &model->inputs) {
        if (strcmp(input->path, path) == 0)
            return true;
    }
    const size_t first_image = model->images.count;
    struct file file;
    const bool was_read = tkr__file_read(&file, path, "material library", FILE_SIZE_LIMIT) &&
                          tkr__model_note_input(model, &file) && tkr__text_decode(&file) &&
                          tkr__mtl_read(model, &file, &loader->links) &&
                          tkr__model_find_images(model, first_image, path);
    tkr__file_free(&file);
    loader->has_library = true;
    return was_read;
}

// False after a message. A library that is not there only leaves `*is_found` false.
static bool find_library(struct obj_loader *loader, const char *name, bool *is_found) {
    char *path = NULL;
    const bool is_fine = tkr__model_search(loader->model, loader->model->path, name, &path) &&
                         (!path || read_library(loader, path));
    *is_found = path != NULL;
    tkr__free(path);
    return is_fine;
}

// Where one name ends in a list of them: at a space that follows ".mtl". NULL if there is one name.
static char *find_name_end(char *names) {
    for (char *space = strpbrk(names, " \t"); space; space = strpbrk(space + 1, " \t")) {
        char ending[5] = "";
        if (space - names >= 4)
            memcpy(ending, space - 4, 4);
        if (tkr__names_match(ending, ".mtl"))
            return space;
    }
    return NULL;
}

static bool try_library(struct obj_loader *loader, const char *name) {
    uint32_t *slot = tkr__names_slot(&loader->tried, name, strlen(name));
    if (!slot || *slot != MODEL_NONE)
        return slot != NULL;
    *slot = 0;
    bool is_found = false;
    if (!tkr__model_within(loader->model, ++loader->library_count, MODEL_FILE_LIMIT,
                           "material libraries") ||
        !find_library(loader, name, &is_found))
        return false;
    if (!is_found && !loader->missing)
        loader->missing = name;
    return true;
}

static bool try_libraries(struct obj_loader *loader, char *names) {
    for (char *end = find_name_end(names); end; end = find_name_end(names)) {
        *end = '\0';
        if (!try_library(loader, names))
            return false;
        names = end + 1 + strspn(end + 1, " \t");
    }
    return !*names || try_library(loader, names);
}

// NULL if every material that has a real name was defined.
static const char *find_undefined(const struct model_data *model) {
    ARRAY_EACH (const struct model_material, material, &model->materials) {
        const char *name = material->name;
        if (!material->is_defined && *name && strcmp(name, "(null)") != 0 &&
            !tkr__names_match(name, "none") && !tkr__names_match(name, "default"))
            return name;
    }
    return NULL;
}

// People rename the two files together, and leave the old name inside.
static bool try_namesake(struct obj_loader *loader) {
    const char *name = tkr__path_name(loader->model->path);
    const char *dot = strrchr(name, '.');
    char *namesake = tkr__format("%.*s.mtl", (int)(dot ? dot - name : 0), name);
    bool is_found = false;
    const bool is_fine = namesake && find_library(loader, namesake, &is_found);
    tkr__free(namesake);
    return is_fine;
}

static void report_gaps(const struct obj_loader *loader) {
    const struct model_data *model = loader->model;
    const char *undefined = find_undefined(model);
    if (undefined && loader->missing) {
        tkr__report_in_file(model->path, 0, TKR_WARNING, TKR_CODE_MISSING_FILE,
                            "cannot find the material library \"%s\", so its materials are plain "
                            "white; put it beside the model",
                            loader->missing);
    } else if (undefined) {
        MODEL_WARN(model->path, 0,
                   "no library defines the material \"%s\", so it is plain white; check the mtllib "
                   "and newmtl lines",
                   undefined);
    } else if (loader->missing) {
        tkr__report_in_file(model->path, 0, TKR_NOTE, TKR_CODE_MISSING_FILE,
                            "cannot find the material library \"%s\", but no material is missing",
                            loader->missing);
    }
}

static bool load_materials(struct obj_loader *loader) {
    const struct model_data *model = loader->model;
    ARRAY_EACH (char *, names, &loader->links.libraries) {
        if (!try_libraries(loader, *names))
            return false;
    }
    if (!loader->has_library && find_undefined(model) && !try_namesake(loader))
        return false;
    if (model->use == MODEL_USE_ALL)
        report_gaps(loader);
    return true;
}

bool tkr__obj_load(struct model_data *model, struct file *file) {
    struct obj_loader loader = {.model = model};
    const bool is_fine = tkr__obj_read(model, file, &loader.links) && load_materials(&loader);
    tkr__obj_links_free(&loader.links);
    tkr__names_free(&loader.tried);
    return is_fine;
}
