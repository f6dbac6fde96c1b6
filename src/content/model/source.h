// A decoded model file, shared by the models that were loaded from it.
#ifndef TUKOR_CONTENT_MODEL_SOURCE_H
#define TUKOR_CONTENT_MODEL_SOURCE_H

#include "asset/model.h"
#include "base/hash.h"
#include "content/model/owned.h"

struct model_source {
    struct resource resource; // has no handle
    struct model_data data;   // without its vertices, which are in the geometries
    owned_list geometries;    // by mesh
    char *key;                // NULL once a newer version of the file has taken its place
    UT_hash_handle hh;
};

// Gives the caller a reference. NULL after a message.
struct model_source *tkr__model_source_load(const char *path, enum model_use use);

#endif
