// Meson precompiles this for the library's files, which would spend a third of their time on cglm.
#include <tukor/math.h>
