// The words and paths of the material file format. Users' files hold the words, so none may ever
// change its meaning. Anything new comes with a higher version.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_FORMAT_H
#define TUKOR_CONTENT_MATERIAL_FILE_FORMAT_H

#include <stdbool.h>

#define FORMAT_NAME "tukor-material"

enum {
    FORMAT_VERSION = 2, // the newest; a file is saved with the oldest that can hold it
    MATERIAL_FILE_SIZE_LIMIT = 64 << 20,
    MOST_ENTRIES = 32768, // in one set of values
};

// Each is indexed by its enumeration, and ends with NULL.
extern const char *const tkr__blend_words[];
extern const char *const tkr__depth_test_words[];
extern const char *const tkr__cull_words[];
extern const char *const tkr__factor_words[];
extern const char *const tkr__operation_words[];
extern const char *const tkr__stencil_test_words[];
extern const char *const tkr__stencil_action_words[];
extern const char *const tkr__wrap_words[];
extern const char *const tkr__filter_words[];
extern const char *const tkr__mipmaps_words[];
extern const char *const tkr__stage_words[];

// Some tools put every number in quotation marks, so such a string alone is not taken for a path.
bool tkr__looks_like_numbers(const char *text);

// A file holds paths relative to its folder, with forward slashes. These convert to and from that
// form. Neither file need exist. Each returns a new string, or NULL after a message.
char *tkr__path_to_stored(const char *file, const char *path);
char *tkr__path_from_stored(const char *file, const char *stored);

#endif
