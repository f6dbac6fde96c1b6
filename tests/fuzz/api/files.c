// The files that calls read and write, all in one scratch folder.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for mkdtemp and nftw

#include "arguments.h"

#include <ftw.h>
#include <stdlib.h>

enum {
    PATH_SIZE = 1024
};

#define VERSION "#version 330 core\n"
#define TRIANGLE "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv 0 0 1\nvt 0 0\n"
#define MATERIAL_START "{\"format\": \"tukor-material\", \"version\": 1, "
#define SCENE_START "{\"format\": \"tukor-scene\", \"version\": 1, "

// A file with no text is a stock shader. The first of each kind is the one that calls write to.
static const struct file {
    enum file_kind kind;
    const char *name;
    const char *text;
} files[] = {
    {VERTEX_SHADER, "plain.vert",
     VERSION
     "in vec4 vertexPosition; out vec2 texCoord;\n"
     "uniform struct { mat4 modelMatrix; } gameObject;\n"
     "uniform struct { mat4 viewProjMatrix; } camera;\n"
     "void main() { texCoord = vertexPosition.xy;\n"
     "  gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition; }\n"},
    {VERTEX_SHADER, "bent.vert",
     VERSION "in vec4 vertexPosition; in vec3 offset; out vec2 texCoord; uniform mat4 u_Model;\n"
             "uniform struct { mat4 modelMatrix; vec3 tint; float ramp[3]; } gameObject;\n"
             "uniform struct { float time; } scene; uniform struct { ivec2 mode; } mesh;\n"
             "void main() { texCoord = gameObject.tint.xy * gameObject.ramp[mesh.mode.x & 1];\n"
             "  gl_Position = u_Model * gameObject.modelMatrix * vertexPosition\n"
             "    + vec4(offset, scene.time); }\n"},
    {VERTEX_SHADER, "tukor/lit.vert", NULL},
    {VERTEX_SHADER, "tukor/unlit.vert", NULL},
    {FRAGMENT_SHADER, "rich.frag",
     VERSION "in vec2 texCoord; out vec4 color; struct Step { float level; };\n"
             "uniform struct { vec4 ramp[4]; int mode; uint mask; bool isLit; mat3 turn;\n"
             "  Step steps[2]; sampler2D maps[2]; samplerCube sky; } material;\n"
             "uniform struct { float density; } fog; uniform struct { float gain; } program;\n"
             "uniform struct { vec4 position; vec3 powerDensity; } lights[2];\n"
             "void main() { color = material.ramp[material.mode & 3] * float(material.mask)\n"
             "  + texture(material.maps[1], texCoord) * material.steps[1].level * fog.density\n"
             "  + texture(material.sky, material.turn * lights[1].powerDensity) * program.gain\n"
             "  + (material.isLit ? lights[0].position : vec4(0)); }\n"},
    {FRAGMENT_SHADER, "block.frag",
     VERSION "out vec4 color; layout(std140) uniform fog { vec2 density; vec4 ramp[2]; };\n"
             "uniform struct { float solidColor; } material;\n"
             "uniform struct { vec4 glow; } camera; uniform highp sampler2DShadow colorTexture;\n"
             "void main() { color = ramp[1] * density.x * material.solidColor + camera.glow\n"
             "  + texture(colorTexture, vec3(0.5)); }\n"},
    {FRAGMENT_SHADER, "tukor/solid.frag", NULL},
    {FRAGMENT_SHADER, "tukor/textured.frag", NULL},
    {IMAGE_FILE, "saved.png", "P5 1 1 255 a"},
    {IMAGE_FILE, "tile.ppm", "P6 2 2 255 abcdefghijkl"},
    {MODEL_FILE, "one.obj", TRIANGLE "f 1 2 3\n"},
    {MODEL_FILE, "parts.obj",
     "mtllib parts.mtl\n" TRIANGLE "o wheel\nusemtl tiled\nf 1/1 2/1 3/1\n"
     "o door\nusemtl glass\nf 1 2 4\nf 2 3 4\n"},
    {MODEL_FILE, "course.json",
     "{\"meshes\": [{\"vertices\": [0,0,0, 1,0,0, 0,1,0], \"faces\": [[0,1,2]]}]}"},
    {MODEL_FILE, "stage.gltf",
     "{\"asset\": {}, \"nodes\": [{\"mesh\": 0, \"camera\": 0, \"extensions\": "
     "{\"KHR_lights_punctual\": {\"light\": 0}}}], \"cameras\": [{\"perspective\": {\"yfov\": 1, "
     "\"znear\": 1}}], \"extensions\": {\"KHR_lights_punctual\": {\"lights\": [{\"type\": "
     "\"spot\"}]}}, \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"mode\": "
     "3}]}], \"accessors\": [{\"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}]}"},
    {MATERIAL_FILE, "saved.json",
     MATERIAL_START
     "\"program\": {\"vertex\": \"tukor/unlit.vert\", "
     "\"fragment\": \"tukor/solid.frag\"}, \"values\": {\"solidColor\": [1, 0, 0]}}"},
    {MATERIAL_FILE, "rich.json",
     MATERIAL_START "\"program\": {\"vertex\": \"plain.vert\", \"fragment\": \"rich.frag\"}, "
                    "\"pipeline\": {\"blend\": \"alpha\"}, "
                    "\"values\": {\"mode\": 2, \"maps[1]\": {\"path\": \"tile.ppm\"}}}"},
    {SCENE_FILE, "saved-scene.json",
     SCENE_START
     "\"objects\": [{\"mesh\": {\"geometry\": \"cube\", \"material\": \"saved.json\"}}]}"},
    {SCENE_FILE, "level.json",
     SCENE_START "\"lights\": [{\"parent\": {\"object\": \"car\"}}], \"cameras\": [{}], "
                 "\"objects\": [{\"prefab\": \"saved-scene.json\", \"components\": {\"body\": "
                 "{\"target\": {\"object\": \"car\", \"part\": 1}}}}, "
                 "{\"name\": \"car\", \"model\": \"parts.obj\"}]}"},
};

static char folder[PATH_SIZE / 2];

static const char *path_of(const char *name) {
    char *path = room(PATH_SIZE, 1);
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
    return path;
}

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(path_of(name), "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void write_files(void) {
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i].text)
            write_file(files[i].name, files[i].text);
    write_file("parts.mtl", "newmtl tiled\nmap_Kd tile.ppm\nnewmtl glass\nd 0.5\n");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

void make_scratch_folder(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tukor-fuzz-XXXXXX", parent ? parent : "/tmp");
    CHECK(mkdtemp(folder));
    CHECK(atexit(remove_scratch_folder) == 0);
}

static const struct file *any_file(enum file_kind kind, bool needs_text) {
    const bool takes_any_kind = is_odd();
    const struct file *file = NULL;
    do
        file = &files[below(COUNT_OF(files))];
    while ((file->kind != kind && !takes_any_kind) || (needs_text && !file->text));
    list("    %s", file->name);
    return file;
}

const char *path_to_read(enum file_kind kind) {
    if (is_odd())
        return FLAG ? NULL : path_of(FLAG ? "missing" : ".");
    const struct file *file = any_file(kind, false);
    return file->text ? path_of(file->name) : file->name;
}

const char *path_to_write(enum file_kind kind) {
    if (is_odd())
        return FLAG ? NULL : path_of("missing/file");
    const struct file *file = files;
    while (file->kind != kind)
        file++;
    return path_of(file->name);
}

const char *text_of_file(enum file_kind kind) {
    return any_file(kind, true)->text;
}

// Gives a file the text of another, as a save from an editor would.
static void edit_file(void) {
    const struct file *file = any_file(below(SCENE_FILE + 1), true);
    write_file(file->name, one_in(4) ? "damaged" : text_of_file(file->kind));
}

CALL(3, edit_file());

// ---- Scene files

MAKER(SCENES, 2, KEEP(tkr_scene_load(path_to_read(SCENE_FILE))));
MAKER(OBJECTS, 2, KEEP(tkr_prefab_spawn(path_to_read(SCENE_FILE), SCENE)));
CALL(3, tkr_scene_save(SCENE, path_to_write(SCENE_FILE)));
CALL(1, tkr_scene_get_path(SCENE), tkr_scene_add_camera(SCENE, CAMERA));
CALL(1, KEEP(tkr_scene_get_camera(SCENE, INDEX)));
