// The races of this folder.
#ifndef TUKOR_BENCH_SYSTEMS_RACES_H
#define TUKOR_BENCH_SYSTEMS_RACES_H

#include "bench/harness.h"

void race_systems(void);
void race_queries(void);

// From 0 up to 1; the same in every run.
float next_random(void);

// On the stock shaders, which read `gameObject.tint`.
tkr_mesh stock_mesh(tkr_geometry geometry);

#endif
