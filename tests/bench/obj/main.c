// Loads the same OBJ or GLB files with Tukor and with assimp, to meshes that are ready to draw.
//
// A file is a torus as Blender writes one: triangles with positions, coordinates and normals, to
// six places. Tukor always shares vertices and makes tangents, so assimp is timed twice: asked for
// the same result, and with no processing at all, which is the strongest baseline. These three stop
// in main memory. The whole of tkr_model_load, which also uploads the mesh and makes its material,
// is timed too. The loaders take turns, and the median of their processor times counts.
#include "asset/model.h"
#include "bench/median.h"

#include <tukor/tukor.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define WANTED_RATIO 3.0

enum {
    ROUND_COUNT = 5,
};

enum loader {
    TUKOR,
    TUKOR_WHOLE,
    ASSIMP_SAME,
    ASSIMP_RAW,
    LOADER_COUNT,
};

struct torus {
    const char *path;
    bool is_glb;
    int around, across;
};

static void write_vector(FILE *file, const struct torus *torus, const char *keyword,
                         const vec3 values) {
    const size_t count = strcmp(keyword, "vt") == 0 ? 2 : 3;
    if (torus->is_glb) {
        fwrite(values, sizeof(float), count, file);
        return;
    }
    fputs(keyword, file);
    for (size_t i = 0; i < count; i++)
        fprintf(file, " %f", values[i]);
    fputc('\n', file);
}

static void write_vertices(FILE *file, const struct torus *torus) {
    const int around = torus->around;
    const int across = torus->across;
    for (int list = 0; list < 3; list++) {
        for (int i = 0; i <= around; i++) {
            for (int j = 0; j <= across; j++) {
                const float u = (float)i / (float)around;
                const float v = (float)j / (float)across;
                const float x = cosf(2 * GLM_PIf * u);
                const float z = sinf(2 * GLM_PIf * u);
                const float out = cosf(2 * GLM_PIf * v);
                const float y = sinf(2 * GLM_PIf * v);
                if (list == 0)
                    write_vector(file, torus, "v", (vec3){(3 + out) * x, y, (3 + out) * z});
                else if (list == 1)
                    write_vector(file, torus, "vt", (vec3){u, v});
                else
                    write_vector(file, torus, "vn", (vec3){out * x, y, out * z});
            }
        }
    }
}

static void write_triangle(FILE *file, const struct torus *torus, int a, int b, int c) {
    if (torus->is_glb)
        fwrite((const int32_t[]){a - 1, b - 1, c - 1}, sizeof(int32_t), 3, file);
    else
        fprintf(file, "f %d/%d/%d %d/%d/%d %d/%d/%d\n", a, a, a, b, b, b, c, c, c);
}

// All that comes before the vertices.
static void write_glb_start(FILE *file, const struct torus *torus) {
    const int vertices = (torus->around + 1) * (torus->across + 1);
    const int indices = 6 * torus->around * torus->across;
    const int size = 32 * vertices + 4 * indices;
    char json[1024];
    const int length =
        snprintf(json, sizeof json,
                 "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": "
                 "[{\"mesh\": 0}], "
                 "\"meshes\": [{\"primitives\": [{\"indices\": 3, \"attributes\": "
                 "{\"POSITION\": 0, \"TEXCOORD_0\": 1, \"NORMAL\": 2}}]}], \"accessors\": ["
                 "{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": %d}, "
                 "{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC2\", \"count\": %d, "
                 "\"byteOffset\": %d}, "
                 "{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": %d, "
                 "\"byteOffset\": %d}, "
                 "{\"bufferView\": 0, \"componentType\": 5125, \"type\": \"SCALAR\", \"count\": "
                 "%d, \"byteOffset\": %d}], "
                 "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %d}], \"buffers\": "
                 "[{\"byteLength\": %d}]}",
                 vertices, vertices, 12 * vertices, vertices, 20 * vertices, indices, 32 * vertices,
                 size, size);
    memset(json + length, ' ', sizeof json - (size_t)length);
    fputs("glTF", file);
    fwrite((const int32_t[]){2, 28 + (int)sizeof json + size, sizeof json}, sizeof(int32_t), 3,
           file);
    fputs("JSON", file);
    fwrite(json, 1, sizeof json, file);
    fwrite(&(int32_t){size}, sizeof(int32_t), 1, file);
    fwrite("BIN", 1, 4, file);
}

// Returns the size in bytes, or 0.
static long write_torus(const struct torus *torus) {
    const int around = torus->around;
    const int across = torus->across;
    FILE *file = fopen(torus->path, "wb");
    if (!file)
        return 0;
    if (torus->is_glb)
        write_glb_start(file, torus);
    write_vertices(file, torus);
    for (int i = 0; i < around; i++) {
        for (int j = 0; j < across; j++) {
            const int near = i * (across + 1) + j + 1;
            const int far = near + across + 1;
            write_triangle(file, torus, near, near + 1, far + 1);
            write_triangle(file, torus, near, far + 1, far);
        }
    }
    const long size = ftell(file);
    return fclose(file) == 0 ? size : 0;
}

// Returns the number of triangles.
static size_t load(const char *path, enum loader loader) {
    size_t count = 0;
    if (loader == TUKOR) {
        struct model_data model;
        tkr__model_data_load(&model, path, MODEL_USE_ALL);
        count = model.triangle_count;
        tkr__model_data_free(&model);
        return count;
    }
    if (loader == TUKOR_WHOLE) {
        const tkr_model model = tkr_model_load(path);
        count = tkr_model_get_info(model).triangles;
        tkr_destroy(model);
        return count;
    }
    // The vertices of a GLB are shared already.
    const unsigned joining = strstr(path, ".glb") ? 0 : aiProcess_JoinIdenticalVertices;
    const unsigned same_result =
        aiProcess_Triangulate | joining | aiProcess_CalcTangentSpace | aiProcess_FlipUVs;
    const struct aiScene *scene = aiImportFile(path, loader == ASSIMP_SAME ? same_result : 0);
    for (unsigned i = 0; scene && i < scene->mNumMeshes; i++)
        count += scene->mMeshes[i]->mNumFaces;
    aiReleaseImport(scene);
    return count;
}

static bool measure(const char *path, size_t triangle_count, double medians[LOADER_COUNT]) {
    double times[LOADER_COUNT][ROUND_COUNT];
    for (int round = 0; round < ROUND_COUNT; round++) {
        for (enum loader loader = 0; loader < LOADER_COUNT; loader++) {
            const clock_t start = clock();
            if (load(path, loader) != triangle_count)
                return false;
            times[loader][round] = 1000 * (double)(clock() - start) / CLOCKS_PER_SEC;
        }
    }
    for (enum loader loader = 0; loader < LOADER_COUNT; loader++)
        medians[loader] = median_of(times[loader], ROUND_COUNT);
    return true;
}

static bool run(bool is_glb, int around, int across) {
    const size_t triangle_count = 2 * (size_t)around * (size_t)across;
    const char *path = is_glb ? "bench-torus.glb" : "bench-torus.obj";
    const long size = write_torus(&(struct torus){path, is_glb, around, across});
    double ms[LOADER_COUNT];
    const bool was_measured = size > 0 && measure(path, triangle_count, ms);
    remove(path);
    if (!was_measured) {
        fprintf(stderr, "%s could not be written or loaded\n", path);
        return false;
    }
    printf("%9zu %6.1f %9.1f %10.1f (%4.1fx) %10.1f (%4.1fx) %15.1f\n", triangle_count,
           (double)size / 1e6, ms[TUKOR], ms[ASSIMP_SAME], ms[ASSIMP_SAME] / ms[TUKOR],
           ms[ASSIMP_RAW], ms[ASSIMP_RAW] / ms[TUKOR], ms[TUKOR_WHOLE]);
    return ms[ASSIMP_SAME] / ms[TUKOR] >= WANTED_RATIO;
}

int main(int argc, char **argv) {
    const bool is_glb = argc > 1 && strcmp(argv[1], "glb") == 0;
    if (!tkr_open(&(tkr_config){.headless = true}))
        return EXIT_FAILURE;
    printf("%9s %6s %9s %18s %18s %15s\n", "triangles", "MB", "Tukor ms", "assimp, same",
           "assimp, raw", "tkr_model_load");
    const bool is_small_fast = run(is_glb, 250, 200);
    const bool is_large_fast = run(is_glb, 1000, 500);
    printf("The strongest baseline is assimp, raw, which makes no tangents.\n");
    return tkr_close() == 0 && is_small_fast && is_large_fast ? EXIT_SUCCESS : EXIT_FAILURE;
}
