// Finds and reads an OBJ file's material libraries. A fault in one spoils a colour, not a shape, so
// it is a warning.
#include "asset/model/build.h"
#include "asset/model/files.h"
#include "asset/model/readers.h"
#include "asset/model/statement.h"
#include "base/io/encoding.h"
#include "base/text.h"

struct mtl_parser {
    struct model_data *model;
    struct obj_links *links;
    const char *path;
    struct scanner scanner;
    struct model_material *material; // NULL while in one that no face uses
    bool has_dissolve;
    bool has_warned;
};

static void warn_of_value(struct mtl_parser *parser, const char *keyword, const char *expected) {
    if (!parser->has_warned) {
        MODEL_WARN(parser->path, parser->scanner.line,
                   "\"%s\" needs %s, so the line is skipped; correct it", keyword, expected);
    }
    parser->has_warned = true;
}

// Returns how many finite numbers came next.
static size_t read_numbers(struct scanner *scanner, float numbers[3]) {
    size_t count = 0;
    for (float number = 0; count < 3 && tkr__read_number(scanner, &number); count++) {
        if (!isfinite(number))
            return 0;
        numbers[count] = number;
    }
    return count;
}

static void read_color(struct mtl_parser *parser, const char *keyword, vec3s *color) {
    vec3s value = {0};
    const size_t count = read_numbers(&parser->scanner, value.raw);
    if (count == 3)
        *color = value;
    else if (count == 1 && !tkr__has_word(&parser->scanner))
        *color = glms_vec3_broadcast(value.x);
    else
        warn_of_value(parser, keyword, "three numbers: red, green and blue");
}

static bool read_scalar(struct mtl_parser *parser, const char *keyword, float *value) {
    float numbers[3];
    if (tkr__has_word(&parser->scanner) && strncmp(parser->scanner.at, "-halo", 5) == 0)
        tkr__skip_word(&parser->scanner);
    if (read_numbers(&parser->scanner, numbers) == 0) {
        warn_of_value(parser, keyword, "a number");
        return false;
    }
    *value = numbers[0];
    return true;
}

// ---- Maps

struct map_options {
    vec3s scale;
    vec3s offset;
    vec3s strength; // in x
    bool clamps;
};

// False if no option comes next, as a file name may start with a hyphen too.
static bool read_option(struct scanner *scanner, struct map_options *options) {
    static const char *const with_word[] = {"-clamp",   "-blendu", "-blendv",    "-cc",
                                            "-imfchan", "-type",   "-colorspace"};
    static const char *const with_numbers[] = {"-s", "-o", "-bm", "-t", "-mm", "-boost", "-texres"};
    struct scanner ahead = *scanner;
    char option[KEYWORD_CAPACITY] = "";
    if (tkr__has_word(&ahead))
        tkr__read_keyword(&ahead, option);
    for (size_t i = 0; i < COUNT_OF(with_word); i++) {
        if (strcmp(option, with_word[i]) == 0 && tkr__has_word(&ahead)) {
            char word[KEYWORD_CAPACITY];
            tkr__read_keyword(&ahead, word);
            options->clamps |= strcmp(option, "-clamp") == 0 && strcmp(word, "on") == 0;
            *scanner = ahead;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(with_numbers); i++) {
        if (strcmp(option, with_numbers[i]) == 0) {
            vec3s ignored;
            vec3s *const kept[] = {&options->scale, &options->offset, &options->strength};
            read_numbers(&ahead, i < COUNT_OF(kept) ? kept[i]->raw : ignored.raw);
            *scanner = ahead;
            return true;
        }
    }
    return false;
}

static bool use_image(struct mtl_parser *parser, const char *name, uint32_t *image) {
    uint32_t *slot = tkr__names_slot(&parser->links->images, name, strlen(name));
    if (slot && *slot == MODEL_NONE && tkr__model_add_image(parser->model, name))
        *slot = (uint32_t)parser->model->images.count - 1;
    *image = slot ? *slot : MODEL_NONE;
    return *image != MODEL_NONE;
}

static bool read_map(struct mtl_parser *parser, enum material_map kind) {
    struct map_options options = {.scale = {{1, 1, 1}}, .strength = {{1}}};
    while (read_option(&parser->scanner, &options))
        continue;
    char *name = tkr__read_name(&parser->scanner);
    if (!name)
        return false;
    struct model_map *map = &parser->material->maps[kind];
    // Blender writes "." for a picture that was never saved.
    const bool is_fine = !*name || strcmp(name, ".") == 0 || use_image(parser, name, &map->image);
    tkr__free(name);

    map->wrap[0] = map->wrap[1] = options.clamps ? MAP_CLAMP : MAP_REPEAT;
    if (kind == MAP_NORMAL || kind == MAP_BUMP)
        parser->material->normal_strength = options.strength.x;
    if (kind == MAP_COLOR) {
        const vec2s offset = {{options.offset.x, 1 - options.scale.y - options.offset.y}};
        tkr__place_map(&parser->material->maps[MAP_COLOR], glms_vec2(options.scale), 0, offset);
    }
    return is_fine;
}

// ---- Materials

static void close_material(struct mtl_parser *parser) {
    struct model_material *material = parser->material;
    if (!material)
        return;
    // Maya and others write black for a colour that a picture replaces.
    if (material->maps[MAP_COLOR].image != MODEL_NONE && glms_vec3_eq(material->color, 0))
        material->color = GLMS_VEC3_ONE;
    if (material->maps[MAP_EMISSIVE].image != MODEL_NONE && glms_vec3_eq(material->emissive, 0))
        material->emissive = GLMS_VEC3_ONE;
    if (material->maps[MAP_SPECULAR].image != MODEL_NONE && glms_vec3_eq(material->specular, 0))
        material->specular = GLMS_VEC3_ONE;
    if (material->maps[MAP_METALLIC].image != MODEL_NONE)
        material->metallic = 1;
    if (material->maps[MAP_ROUGHNESS].image != MODEL_NONE)
        material->roughness = 1;
    material->is_physical |= material->maps[MAP_METALLIC].image != MODEL_NONE ||
                             material->maps[MAP_ROUGHNESS].image != MODEL_NONE;
    material->opacity = glm_clamp_zo(material->opacity);
    material->is_blended = material->opacity < 1 || material->maps[MAP_OPACITY].image != MODEL_NONE;
}

// Of two materials with one name the first holds, as the format says.
static bool open_material(struct mtl_parser *parser) {
    close_material(parser);
    char *name = tkr__read_name(&parser->scanner);
    if (!name)
        return false;
    const uint32_t index = tkr__names_find(&parser->links->materials, name, strlen(name));
    tkr__free(name);
    struct model_material *material =
        index == MODEL_NONE ? NULL : &parser->model->materials.items[index];
    parser->material = material && !material->is_defined ? material : NULL;
    parser->has_dissolve = false;
    if (material)
        material->is_defined = true;
    return true;
}

static void read_value(struct mtl_parser *parser, const char *keyword) {
    struct model_material *material = parser->material;
    float transparency = 0;
    if (strcmp(keyword, "kd") == 0) {
        read_color(parser, "Kd", &material->color);
    } else if (strcmp(keyword, "ks") == 0) {
        read_color(parser, "Ks", &material->specular);
    } else if (strcmp(keyword, "ke") == 0) {
        read_color(parser, "Ke", &material->emissive);
    } else if (strcmp(keyword, "ns") == 0) {
        read_scalar(parser, "Ns", &material->shininess);
    } else if (strcmp(keyword, "pm") == 0) {
        material->is_physical |= read_scalar(parser, "Pm", &material->metallic);
    } else if (strcmp(keyword, "pr") == 0) {
        material->is_physical |= read_scalar(parser, "Pr", &material->roughness);
    } else if (strcmp(keyword, "d") == 0) {
        parser->has_dissolve |= read_scalar(parser, "d", &material->opacity);
    } else if (strcmp(keyword, "tr") == 0 && read_scalar(parser, "Tr", &transparency)) {
        // Exporters disagree on the sense of Tr, but none means a surface to be invisible.
        if (!parser->has_dissolve && transparency < 1)
            material->opacity = 1 - transparency;
    }
}

// Exporters add statements of their own freely, so unknown ones pass in silence.
static bool read_statement(struct mtl_parser *parser) {
    static const struct {
        const char *keyword;
        enum material_map map;
    } maps[] = {
        {"map_kd", MAP_COLOR},     {"map_d", MAP_OPACITY}, {"map_ks", MAP_SPECULAR},
        {"map_ke", MAP_EMISSIVE},  {"norm", MAP_NORMAL},   {"map_kn", MAP_NORMAL},
        {"bump", MAP_BUMP},        {"map_bump", MAP_BUMP}, {"map_pm", MAP_METALLIC},
        {"map_pr", MAP_ROUGHNESS},
    };
    char keyword[KEYWORD_CAPACITY];
    tkr__read_keyword(&parser->scanner, keyword);
    if (strcmp(keyword, "newmtl") == 0)
        return open_material(parser);
    if (!parser->material)
        return true;
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        if (strcmp(keyword, maps[i].keyword) == 0)
            return read_map(parser, maps[i].map);
    }
    read_value(parser, keyword);
    return true;
}

bool tkr__mtl_read(struct model_data *model, struct file *file, struct obj_links *links) {
    struct mtl_parser parser = {model, links, file->path, {.at = file->bytes}};
    bool is_fine = true;
    while (is_fine && tkr__next_statement(&parser.scanner))
        is_fine = read_statement(&parser);
    close_material(&parser);
    // Another library may be in another folder, where the same names mean other pictures.
    tkr__names_free(&links->images);
    return is_fine;
}

// ---- Joining an OBJ file to its libraries and their pictures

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
