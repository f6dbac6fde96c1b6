// Hashes that tell whether something still is as its file has it. They last until tkr_close.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_FINGERPRINT_H
#define TUKOR_CONTENT_MATERIAL_FILE_FINGERPRINT_H

#include "uniform/provider.h"

#include <tukor/pipeline.h>

// Of one value. Add these up for a hash that does not depend on the order.
uint64_t tkr__value_fingerprint(const struct path *path, const struct input *input);

uint64_t tkr__values_fingerprint(struct values *values);
uint64_t tkr__pipeline_fingerprint(const tkr_pipeline *pipeline);

// Of a provider's names, values and settings, and of everything below it.
uint64_t tkr__fingerprint(const struct provider *provider);

#endif
