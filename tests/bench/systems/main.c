// Races systems and spatial queries against plain loops. doc/components.md explains the tables.
#include "races.h"

#include <stdio.h>
#include <string.h>

float next_random(void) {
    static uint64_t state;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (float)(state >> 40) * 0x1p-24F;
}

tkr_mesh stock_mesh(tkr_geometry geometry) {
    const tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    return tkr_mesh_new(tkr_material_new(program), geometry);
}

int main(int argc, char **argv) {
    const char *which = argc == 2 ? argv[1] : "";
    if (strcmp(which, "systems") != 0 && strcmp(which, "queries") != 0) {
        fprintf(stderr, "usage: %s systems|queries\n", argv[0]);
        return 2;
    }
    bench_open(1280, 720);
    if (strcmp(which, "systems") == 0)
        race_systems();
    else
        race_queries();
    return tkr_close();
}
