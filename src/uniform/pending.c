// The list of values that wait for their uniforms.
#include "uniform/pending.h"

static bool starts_at(const struct pending_value *pending, const struct path *path) {
    return tkr__paths_share_member(&pending->path, path) &&
           tkr__path_element(&pending->path) == tkr__path_element(path);
}

static void release_textures(const struct pending_value *pending) {
    for (size_t i = 0; pending->input.shape == INPUT_TEXTURES && i < pending->input.count; i++)
        tkr__release(pending->input.textures[i]);
}

void tkr__pending_remove(struct pending_value **link) {
    struct pending_value *pending = *link;
    *link = pending->next;
    release_textures(pending);
    tkr__free(pending);
}

bool tkr__pending_drop(struct pending_value **list, const struct path *path, bool whole_member) {
    bool found = false;
    while (*list) {
        if (whole_member ? tkr__paths_share_member(&(*list)->path, path) : starts_at(*list, path)) {
            tkr__pending_remove(list);
            found = true;
        } else {
            list = &(*list)->next;
        }
    }
    return found;
}

static void copy_value(struct pending_value *pending, const struct path *path,
                       const struct input *input) {
    pending->input = *input;
    pending->input.format = FORMAT_DOUBLE;
    pending->input.doubles = pending->data;
    if (input->shape == INPUT_TEXTURES) {
        pending->input.textures =
            memcpy(pending->data, input->textures, input->count * sizeof *input->textures);
        for (size_t i = 0; i < input->count; i++)
            tkr__retain(input->textures[i]);
    } else {
        for (size_t i = 0; i < input->count; i++)
            pending->data[i] = tkr__input_number(input, i);
    }
    pending->path = *path;
    pending->path.text = memcpy(pending->data + input->count, path->text, strlen(path->text) + 1);
}

// A typo in a frame loop sets the same name again and again, which must not allocate. A longer
// value stays, since the new one covers only its start. So does one that another line set, since
// that line needs its own warning.
static struct pending_value *take_replaceable(struct pending_value **list, const struct path *path,
                                              const struct input *input, tkr_site site) {
    for (; *list; list = &(*list)->next) {
        struct pending_value *pending = *list;
        if (pending->site == site && pending->input.count == input->count &&
            pending->path.index == path->index && strcmp(pending->path.text, path->text) == 0) {
            *list = pending->next;
            release_textures(pending);
            return pending;
        }
    }
    return NULL;
}

struct pending_value *tkr__pending_store(struct pending_value **list, const struct path *path,
                                         const struct input *input, tkr_site site) {
    struct pending_value *pending = take_replaceable(list, path, input, site);
    if (!pending) {
        pending = tkr__allocate(1, sizeof *pending + input->count * sizeof(double) +
                                       strlen(path->text) + 1);
        if (!pending)
            return NULL;
        pending->site = site;
    }
    copy_value(pending, path, input);
    pending->next = NULL;
    while (*list)
        list = &(*list)->next;
    *list = pending;
    return pending;
}
