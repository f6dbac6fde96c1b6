// Paths as a material file holds them: relative to its folder, with forward slashes.
// Each function returns a new string, or NULL after a message.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_PATHS_H
#define TUKOR_CONTENT_MATERIAL_FILE_PATHS_H

// What to write into `file` for `path`, which is as the program gave it. Neither need exist.
char *tkr__path_to_stored(const char *file, const char *path);

// What to open for a path that `file` holds.
char *tkr__path_from_stored(const char *file, const char *stored);

#endif
