// A buffer, as the rest of the library sees it.
#ifndef TUKOR_GPU_BUFFER_BUFFER_H
#define TUKOR_GPU_BUFFER_BUFFER_H

#include "base/resource.h"

#include <tukor/buffer.h>

struct buffer {
    struct resource resource;
    uint32_t name; // GL's
    size_t size;   // in bytes; it never changes
};

// NULL, with a message, for a bad handle.
struct buffer *tkr__buffer_resolve(tkr_buffer handle);

#endif
