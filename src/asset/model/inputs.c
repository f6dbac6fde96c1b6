#include "asset/model/inputs.h"

#include "asset/model/search.h"
#include "base/hash.h"
#include "base/platform/platform.h"

// Each step of tkr__hash waits for the one before, which would show in the time that a large model
// takes. These four run side by side.
static uint64_t fingerprint_of(const struct file *file) {
    uint64_t hashes[4] = {file->size};
    size_t offset = 0;
    for (; offset + sizeof hashes <= file->size; offset += sizeof hashes) {
#pragma GCC unroll 4
        for (size_t i = 0; i < COUNT_OF(hashes); i++) {
            uint64_t word = 0;
            memcpy(&word, file->bytes + offset + i * sizeof word, sizeof word);
            hashes[i] = (hashes[i] ^ hashes[i] >> 29 ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        }
    }
    return tkr__hash(tkr__hash(0, hashes, sizeof hashes), file->bytes + offset,
                     file->size - offset);
}

bool tkr__model_note_input(struct model_data *model, const struct file *file) {
    const struct model_input input = {tkr__copy_string(file->path), fingerprint_of(file)};
    if (input.path && ARRAY_PUSH(&model->inputs, input))
        return true;
    tkr__free(input.path);
    return false;
}

bool tkr__model_search(struct model_data *model, const char *owner, const char *reference,
                       char **found) {
    if (!tkr__find_companion(owner, reference, found))
        return false;
    if (*found)
        return true;
    struct model_absence absence = {tkr__copy_string(owner)};
    absence.reference = absence.owner ? tkr__copy_string(reference) : NULL;
    if (absence.reference && ARRAY_PUSH(&model->absences, absence))
        return true;
    tkr__free(absence.owner);
    tkr__free(absence.reference);
    return false;
}

void tkr__model_free_inputs(struct model_data *model) {
    ARRAY_EACH (struct model_input, input, &model->inputs)
        tkr__free(input->path);
    ARRAY_EACH (struct model_absence, absence, &model->absences) {
        tkr__free(absence->owner);
        tkr__free(absence->reference);
    }
    ARRAY_FREE(&model->inputs);
    ARRAY_FREE(&model->absences);
}

// ---- Checking

static bool is_there(const char *path) {
    struct file_status status;
    return tkr__platform_status(path, &status) && status.is_regular;
}

static bool is_unchanged(const struct model_input *input) {
    struct file file = {0};
    const bool is_same = is_there(input->path) &&
                         tkr__file_read(&file, input->path, "model", FILE_SIZE_LIMIT) &&
                         fingerprint_of(&file) == input->fingerprint;
    tkr__file_free(&file);
    return is_same;
}

static bool is_still_absent(const struct model_absence *absence) {
    char *found = NULL;
    const bool is_absent =
        tkr__find_companion(absence->owner, absence->reference, &found) && !found;
    tkr__free(found);
    return is_absent;
}

bool tkr__model_data_is_current(const struct model_data *model) {
    bool is_current = true;
    ARRAY_EACH (const struct model_input, input, &model->inputs)
        is_current = is_current && is_unchanged(input);
    ARRAY_EACH (const struct model_absence, absence, &model->absences)
        is_current = is_current && is_still_absent(absence);
    ARRAY_EACH (const struct model_image, image, &model->images)
        is_current = is_current && (!image->path || is_there(image->path));
    return is_current;
}
