#include "uniform/kept.h"

static bool starts_at(const struct kept *kept, const struct path *path) {
    return tkr__paths_share_member(&kept->path, path) &&
           tkr__path_element(&kept->path) == tkr__path_element(path);
}

static void release_textures(const struct kept *kept) {
    for (size_t i = 0; kept->input.shape == INPUT_TEXTURES && i < kept->input.count; i++)
        tkr__release(kept->input.textures[i]);
}

void tkr__kept_remove(struct kept **link) {
    struct kept *kept = *link;
    *link = kept->next;
    release_textures(kept);
    tkr__free(kept);
}

bool tkr__kept_drop(struct kept **list, const struct path *path, bool whole_member) {
    bool found = false;
    while (*list) {
        if (whole_member ? tkr__paths_share_member(&(*list)->path, path) : starts_at(*list, path)) {
            tkr__kept_remove(list);
            found = true;
        } else {
            list = &(*list)->next;
        }
    }
    return found;
}

static void copy_value(struct kept *kept, const struct path *path, const struct input *input) {
    kept->input = *input;
    kept->input.format = FORMAT_DOUBLE;
    kept->input.doubles = kept->data;
    if (input->shape == INPUT_TEXTURES) {
        kept->input.textures =
            memcpy(kept->data, input->textures, input->count * sizeof *input->textures);
        for (size_t i = 0; i < input->count; i++)
            tkr__retain(input->textures[i]);
    } else {
        for (size_t i = 0; i < input->count; i++)
            kept->data[i] = tkr__input_number(input, i);
    }
    kept->path = *path;
    kept->path.text = memcpy(kept->data + input->count, path->text, strlen(path->text) + 1);
}

// A typo in a frame loop sets the same name again and again, which must not allocate. A longer
// value stays, since the new one covers only its start, and so does another line's, to be reported.
static struct kept *take_replaceable(struct kept **list, const struct path *path,
                                     const struct input *input, tkr_site site) {
    for (; *list; list = &(*list)->next) {
        struct kept *kept = *list;
        if (kept->site == site && kept->input.count == input->count &&
            kept->path.index == path->index && strcmp(kept->path.text, path->text) == 0) {
            *list = kept->next;
            release_textures(kept);
            return kept;
        }
    }
    return NULL;
}

struct kept *tkr__kept_store(struct kept **list, const struct path *path, const struct input *input,
                             tkr_site site) {
    struct kept *kept = take_replaceable(list, path, input, site);
    if (!kept) {
        kept =
            tkr__allocate(1, sizeof *kept + input->count * sizeof(double) + strlen(path->text) + 1);
        if (!kept)
            return NULL;
        kept->site = site;
    }
    copy_value(kept, path, input);
    kept->next = NULL;
    while (*list)
        list = &(*list)->next;
    *list = kept;
    return kept;
}
