// What a file says that this program does not understand. It stays with its object or its scene,
// so that a tool such as `tukor view` can save a game's level without knowing the game.
#ifndef TUKOR_CONTENT_SCENE_FILE_UNKNOWN_H
#define TUKOR_CONTENT_SCENE_FILE_UNKNOWN_H

#include "content/scene_file/load.h"
#include "content/scene_file/save.h"

enum unknown_place {
    UNKNOWN_KEY,       // of an object or a scene
    UNKNOWN_COMPONENT, // among an object's components
    UNKNOWN_FIELD,     // of a described component
};

struct unknown_data;

// NULL if the object or the scene has none.
const struct unknown_data *tkr__unknown_of(tkr_id id);

// Fails the load for a key that is given twice, or that is most likely one of `keys` misspelt.
// Warns of any other key that is not among them.
void tkr__check_spelling(struct scene_load *load, const struct json_value *entry, const char *what,
                         const char *const keys[]);

// Keeps one key with its value. `component` is NULL unless it is a field.
void tkr__keep_unknown(struct scene_build *build, tkr_id id, enum unknown_place place,
                       const char *component, const struct json_value *key);

// Keeps every key of an object's or a scene's entry that is not among `keys`.
void tkr__keep_unknown_keys(struct scene_build *build, tkr_id id, const struct json_value *entry,
                            const char *const keys[]);

// Writes what is kept in one place. `data` may be NULL.
void tkr__write_unknown(struct scene_save *save, const struct unknown_data *data,
                        enum unknown_place place, const char *component);

#endif
