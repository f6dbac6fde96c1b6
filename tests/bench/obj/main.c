// Loads the same OBJ files with Tukor and with assimp, to meshes that are ready to draw.
//
// A file is a torus as Blender writes one: triangles with positions, coordinates and normals, to
// six places. Tukor always shares vertices and makes tangents, so assimp is timed twice: asked for
// the same result, and with no processing at all. The loaders take turns, and the median of
// their processor times counts.
#include "asset/model.h"
#include "bench/median.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define PATH "bench-torus.obj"
#define WANTED_RATIO 3.0

enum {
    ROUND_COUNT = 5,
};

enum loader {
    TUKOR,
    ASSIMP_SAME,
    ASSIMP_RAW,
    LOADER_COUNT,
};

static void write_vertices(FILE *file, int around, int across) {
    for (int list = 0; list < 3; list++) {
        for (int i = 0; i <= around; i++) {
            for (int j = 0; j <= across; j++) {
                const double u = (double)i / around;
                const double v = (double)j / across;
                const double x = cos(2 * GLM_PI * u);
                const double z = sin(2 * GLM_PI * u);
                const double out = cos(2 * GLM_PI * v);
                const double y = sin(2 * GLM_PI * v);
                if (list == 0)
                    fprintf(file, "v %f %f %f\n", (3 + out) * x, y, (3 + out) * z);
                else if (list == 1)
                    fprintf(file, "vt %f %f\n", u, v);
                else
                    fprintf(file, "vn %f %f %f\n", out * x, y, out * z);
            }
        }
    }
}

static void write_triangle(FILE *file, int a, int b, int c) {
    fprintf(file, "f %d/%d/%d %d/%d/%d %d/%d/%d\n", a, a, a, b, b, b, c, c, c);
}

// Returns the size in bytes, or 0.
static long write_torus(int around, int across) {
    FILE *file = fopen(PATH, "wb");
    if (!file)
        return 0;
    write_vertices(file, around, across);
    for (int i = 0; i < around; i++) {
        for (int j = 0; j < across; j++) {
            const int near = i * (across + 1) + j + 1;
            const int far = near + across + 1;
            write_triangle(file, near, near + 1, far + 1);
            write_triangle(file, near, far + 1, far);
        }
    }
    const long size = ftell(file);
    return fclose(file) == 0 ? size : 0;
}

// Returns the number of triangles.
static size_t load(enum loader loader) {
    size_t count = 0;
    if (loader == TUKOR) {
        struct model_data model;
        tkr__model_data_load(&model, PATH, MODEL_USE_ALL);
        count = model.triangle_count;
        tkr__model_data_free(&model);
        return count;
    }
    const unsigned same_result = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                 aiProcess_CalcTangentSpace | aiProcess_FlipUVs;
    const struct aiScene *scene = aiImportFile(PATH, loader == ASSIMP_SAME ? same_result : 0);
    for (unsigned i = 0; scene && i < scene->mNumMeshes; i++)
        count += scene->mMeshes[i]->mNumFaces;
    aiReleaseImport(scene);
    return count;
}

static bool measure(size_t triangle_count, double medians[LOADER_COUNT]) {
    double times[LOADER_COUNT][ROUND_COUNT];
    for (int round = 0; round < ROUND_COUNT; round++) {
        for (enum loader loader = 0; loader < LOADER_COUNT; loader++) {
            const clock_t start = clock();
            if (load(loader) != triangle_count)
                return false;
            times[loader][round] = 1000 * (double)(clock() - start) / CLOCKS_PER_SEC;
        }
    }
    for (enum loader loader = 0; loader < LOADER_COUNT; loader++)
        medians[loader] = median_of(times[loader], ROUND_COUNT);
    return true;
}

static bool run(int around, int across) {
    const size_t triangle_count = 2 * (size_t)around * (size_t)across;
    const long size = write_torus(around, across);
    double ms[LOADER_COUNT];
    const bool was_measured = size > 0 && measure(triangle_count, ms);
    remove(PATH);
    if (!was_measured) {
        fprintf(stderr, "%s could not be written or loaded\n", PATH);
        return false;
    }
    printf("%9zu %6.1f %9.1f %10.1f (%4.1fx) %10.1f (%4.1fx)\n", triangle_count, (double)size / 1e6,
           ms[TUKOR], ms[ASSIMP_SAME], ms[ASSIMP_SAME] / ms[TUKOR], ms[ASSIMP_RAW],
           ms[ASSIMP_RAW] / ms[TUKOR]);
    return ms[ASSIMP_SAME] / ms[TUKOR] >= WANTED_RATIO;
}

int main(void) {
    printf("%9s %6s %9s %18s %18s\n", "triangles", "MB", "Tukor ms", "assimp, same", "assimp, raw");
    const bool is_small_fast = run(250, 200);
    const bool is_large_fast = run(1000, 500);
    return is_small_fast && is_large_fast ? EXIT_SUCCESS : EXIT_FAILURE;
}
