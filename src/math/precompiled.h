// The build compiles this once and gives it to every C file of the library, since parsing cglm
// takes half of the time that most files need. No file relies on it.

// These must come before any system header, so base/platform/posix.c cannot set them in time.
#ifndef _WIN32
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64
#endif

#include <tukor/math.h>
