// A rig's list of clips, and its masks.
#include "animation/rig.h"

#include "base/message.h"
#include "base/spelling.h"
#include "base/text.h"

#include <stdio.h>

static void free_rig(struct resource *resource) {
    struct rig *rig = (struct rig *)resource;
    ARRAY_EACH (struct clip *, clip, &rig->clips)
        tkr__clip_free(*clip);
    ARRAY_EACH (struct mask *, mask, &rig->masks)
        tkr__free(*mask);
    ARRAY_EACH (struct reach *, reach, &rig->reaches)
        tkr__release(&(*reach)->resource);
    ARRAY_FREE(&rig->clips);
    ARRAY_FREE(&rig->masks);
    ARRAY_FREE(&rig->reaches);
    tkr__free(rig->limits);
    tkr__release(rig->owner);
    tkr__free(rig);
}

struct rig *tkr__rig_new(struct skeleton *skeleton, struct resource *owner) {
    static const struct resource_class class = {.free = free_rig};
    struct rig *rig = tkr__resource_new(sizeof *rig, &class);
    if (!rig)
        return NULL;
    tkr__retain(owner);
    rig->owner = owner;
    rig->skeleton = skeleton;
    return rig;
}

// ---- Clips

struct clip *tkr__rig_find_clip(const struct rig *rig, const char *name) {
    ARRAY_EACH (struct clip *, clip, &rig->clips)
        if (strcmp((*clip)->name, name) == 0)
            return *clip;
    return NULL;
}

// NULL if memory ran out.
static symbol free_name(const struct rig *rig, const char *wanted) {
    if (*wanted && !tkr__rig_find_clip(rig, wanted))
        return tkr__intern(wanted);
    for (size_t number = rig->clips.count;; number++) {
        char *name = tkr__format("%s %zu", *wanted ? wanted : "clip", number);
        const bool is_taken = name && tkr__rig_find_clip(rig, name);
        const symbol interned = name && !is_taken ? tkr__intern(name) : NULL;
        tkr__free(name);
        if (!is_taken)
            return interned;
    }
}

bool tkr__rig_add_clip(struct rig *rig, const char *name, channel_list *channels,
                       struct resource *owner) {
    ASSERT(channels->count > 0);
    const symbol kept_name = free_name(rig, name);
    struct clip *clip = kept_name ? NEW(struct clip) : NULL;
    if (!clip || !ARRAY_PUSH(&rig->clips, clip)) {
        tkr__free(clip);
        ARRAY_FREE(channels);
        return false;
    }
    tkr__retain(owner);
    *clip = (struct clip){.name = kept_name, .channels = *channels, .owner = owner};
    ARRAY_EACH (const struct model_channel, channel, channels)
        clip->duration = fmaxf(clip->duration, channel->times[channel->key_count - 1]);
    return true;
}

// FBX files put the name of the skeleton first, as in "Armature|Walk".
static struct clip *find_by_ending(const struct rig *rig, const char *name) {
    ARRAY_EACH (struct clip *, clip, &rig->clips) {
        const char *bar = strrchr((*clip)->name, '|');
        if (bar && strcmp(bar + 1, name) == 0)
            return *clip;
    }
    return NULL;
}

static void report_unknown_clip(const struct rig *rig, const char *name) {
    struct spelling spelling = {.typed = name, .length = strlen(name)};
    char known[400] = "";
    size_t length = 0;
    ARRAY_EACH (struct clip *, clip, &rig->clips) {
        tkr__spelling_offer(&spelling, (*clip)->name);
        if (length < sizeof known)
            length += (size_t)snprintf(known + length, sizeof known - length, "%s\"%s\"",
                                       length ? ", " : "", (*clip)->name);
    }
    const char *path = rig->skeleton->data->path;
    if (spelling.best)
        tkr__reject_argument("\"%s\" has no clip \"%s\"; did you mean \"%s\"?", path, name,
                             spelling.best);
    else
        tkr__reject_argument("\"%s\" has no clip \"%s\"; it has %s", path, name, known);
}

struct clip *tkr__rig_require_clip(const struct rig *rig, const char *name) {
    if (!REQUIRE(rig->clips.count > 0,
                 "\"%s\" has no clips; add some with tkr_model_load_clips or tkr_model_add_clip",
                 rig->skeleton->data->path))
        return NULL;
    if (!name)
        return rig->clips.items[0];
    struct clip *clip = tkr__rig_find_clip(rig, name);
    if (!clip && !(clip = find_by_ending(rig, name)))
        report_unknown_clip(rig, name);
    return clip;
}

size_t tkr__rig_list_clips(const struct rig *rig, tkr_clip_info *clips, size_t capacity) {
    if (!rig || !REQUIRE(clips || !capacity, "clips is NULL"))
        return 0;
    for (size_t i = 0; i < rig->clips.count && i < capacity; i++)
        clips[i] = (tkr_clip_info){rig->clips.items[i]->name, rig->clips.items[i]->duration};
    return rig->clips.count;
}

// ---- Masks

const struct mask *tkr__rig_mask(struct rig *rig, const char *joint) {
    const struct skeleton *skeleton = rig->skeleton;
    const uint32_t node = tkr__skeleton_require(skeleton, joint, CHANNEL_ROTATION);
    if (node == MODEL_NONE)
        return NULL;
    ARRAY_EACH (struct mask *, known, &rig->masks)
        if ((*known)->node == node)
            return *known;
    struct mask *mask =
        tkr__allocate(1, sizeof *mask + skeleton->block_count * sizeof(float[LANES]));
    if (!mask || !ARRAY_PUSH(&rig->masks, mask)) {
        tkr__free(mask);
        return NULL;
    }
    mask->node = node;
    mask->lanes[node] = 1;
    for (size_t i = node + 1; i < skeleton->node_count; i++)
        mask->lanes[i] = mask->lanes[skeleton->nodes[i].parent];
    return mask;
}
