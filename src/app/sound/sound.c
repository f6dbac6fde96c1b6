// The public calls that make sounds.
#include "app/sound/sound.h"

#include "base/io/file.h"
#include "base/message.h"

enum {
    DEFAULT_RATE = 44100
};

static void free_sound(struct resource *resource) {
    struct sound *sound = CONTAINER_OF(resource, struct sound, resource);
    tkr__speaker_free_buffers(&sound->buffers);
    ARRAY_FREE(&sound->data.samples);
    tkr__free(sound);
}

static const struct resource_class sound_class = {.kind = KIND_OTHER, .free = free_sound};

struct sound *tkr__resolve_sound(tkr_sound handle) {
    struct resource *resource = tkr__resolve(handle.id, KIND_NONE);
    return resource && REQUIRE(resource->class == &sound_class, "the handle is not a sound")
               ? CONTAINER_OF(resource, struct sound, resource)
               : NULL;
}

// Takes the data over.
static tkr_sound publish(struct sound_data *data) {
    struct sound *sound = tkr__resource_new(sizeof *sound, &sound_class);
    if (!sound) {
        ARRAY_FREE(&data->samples);
        return (tkr_sound){FAILED_ID};
    }
    sound->data = *data;
    return (tkr_sound){tkr__publish(&sound->resource)};
}

static tkr_sound decode(const char *name, const void *bytes, size_t size) {
    struct sound_data data;
    return tkr__sound_decode(&data, name, bytes, size) ? publish(&data) : (tkr_sound){FAILED_ID};
}

tkr_sound tkr_sound_load_(tkr_site site, const char *path) {
    struct file file = {0};
    if (!ENTER(site) || !REQUIRE(path, "the path is NULL") ||
        !tkr__file_read(&file, path, "sound", FILE_SIZE_LIMIT))
        return (tkr_sound){FAILED_ID};
    const tkr_sound sound = decode(file.path, file.bytes, file.size);
    tkr__file_free(&file);
    return sound;
}

tkr_sound tkr_sound_decode_(tkr_site site, const char *name, const void *bytes, size_t size) {
    if (!ENTER(site) || !REQUIRE(bytes, "the bytes are NULL") ||
        !(size <= FILE_SIZE_LIMIT || REJECT(TKR_CODE_LIMIT, "a file may have at most 1 GB")))
        return (tkr_sound){FAILED_ID};
    return decode(name ? name : "(memory)", bytes, size);
}

static bool is_valid(const tkr_sound_desc *desc, const struct sound_data *data) {
    if (!REQUIRE(desc->samples, "the samples are NULL") ||
        !REQUIRE(data->channels == 1 || data->channels == 2, "there must be 1 or 2 channels") ||
        !REQUIRE(data->rate >= LOWEST_SAMPLE_RATE && data->rate <= HIGHEST_SAMPLE_RATE,
                 "the rate must be from %d to %d", LOWEST_SAMPLE_RATE, HIGHEST_SAMPLE_RATE) ||
        !REQUIRE(desc->frame_count > 0 &&
                     desc->frame_count <= (size_t)(MOST_SAMPLES / data->channels),
                 "the frame_count must be from 1 to %d", MOST_SAMPLES / data->channels))
        return false;
    for (size_t i = 0; i < desc->frame_count * (size_t)data->channels; i++)
        if (!REQUIRE(isfinite(desc->samples[i]), "sample %u is not finite", (unsigned)i))
            return false;
    return true;
}

tkr_sound tkr_sound_new_(tkr_site site, const tkr_sound_desc *desc) {
    if (!ENTER(site) || !REQUIRE(desc, "the description is NULL"))
        return (tkr_sound){FAILED_ID};
    struct sound_data data = {.channels = desc->channels ? desc->channels : 1,
                              .rate = desc->rate ? desc->rate : DEFAULT_RATE};
    const size_t count = desc->frame_count * (size_t)data.channels;
    if (!is_valid(desc, &data) || !ARRAY_RESERVE(&data.samples, count))
        return (tkr_sound){FAILED_ID};
    for (size_t i = 0; i < count; i++)
        data.samples.items[i] = tkr__to_sample(desc->samples[i]);
    data.samples.count = count;
    return publish(&data);
}

tkr_sound_info tkr_sound_get_info_(tkr_site site, tkr_sound sound) {
    const struct sound *self = ENTER_QUERY(site) ? tkr__resolve_sound(sound) : NULL;
    if (!self)
        return (tkr_sound_info){0};
    const struct sound_data *data = &self->data;
    return (tkr_sound_info){tkr__sound_duration(self), data->samples.count / (size_t)data->channels,
                            data->channels, data->rate};
}
