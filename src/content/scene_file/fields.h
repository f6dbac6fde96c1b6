// One described field of a struct in a scene file. `bytes` is the start of the struct.
#ifndef TUKOR_CONTENT_SCENE_FILE_FIELDS_H
#define TUKOR_CONTENT_SCENE_FILE_FIELDS_H

#include "content/scene_file/load.h"
#include "content/scene_file/save.h"

#include <tukor/component.h>

void tkr__read_field(struct scene_build *build, const tkr_field *field,
                     const struct json_value *value, uint8_t *bytes);

// Writes the field of the object in `row`, unless `baseline` has the same. NULL stands for zeros.
void tkr__write_field(struct scene_save *save, uint32_t row, const tkr_field *field,
                      const uint8_t *bytes, const uint8_t *baseline);

#endif
