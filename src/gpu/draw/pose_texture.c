// Sharing out the texels of the pose texture, and filling them.
#include "gpu/draw/pose_texture.h"

#include "base/message.h"
#include "gpu/draw/instance_buffer.h"
#include "gpu/draw/pass.h"
#include "gpu/texture/storage.h"

enum {
    MOST_ROWS = (1 << 24) / RECORD_ROW_TEXELS // a shader gets the number of a texel as a float
};

stamp tkr__pose_texture_cleared_at;

static struct {
    struct texture *texture;
    uint32_t end;                   // no texel from here on is in use
    size_t taken_count;             // of ranges
    ARRAY(struct texel_range) gaps; // below the end; there is room for all that are taken
} poses;

static void free_poses(void) {
    tkr__release((struct resource *)poses.texture);
    ARRAY_FREE(&poses.gaps);
    memset(&poses, 0, sizeof poses);
}

struct texture *tkr__pose_texture(void) {
    AT_CLOSE(free_poses);
    if (!poses.texture && (poses.texture = tkr__texture_create(TKR_TEXTURE_2D)))
        poses.texture->wanted =
            (tkr_texture_options){.filter = TKR_FILTER_NEAREST, .mipmaps = TKR_MIPMAPS_OFF};
    return poses.texture;
}

// ---- Room

static bool grow_to(size_t texels) {
    const size_t rows = (texels + RECORD_ROW_TEXELS - 1) / RECORD_ROW_TEXELS;
    const size_t most =
        tkr__device.max_texture_size < MOST_ROWS ? (size_t)tkr__device.max_texture_size : MOST_ROWS;
    if (rows <= (size_t)poses.texture->height)
        return true;
    if (rows > most)
        return REJECT(TKR_CODE_LIMIT,
                      "the bones and morph targets of the playing models need more than %zu "
                      "texels; destroy the copies that are no longer needed",
                      most * RECORD_ROW_TEXELS);
    const size_t ample = rows + rows / 2 < most ? rows + rows / 2 : most;
    tkr__pose_texture_cleared_at = tkr__now();
    return tkr__texture_allocate(poses.texture, tkr__format_of(TKR_FORMAT_RGBA32F),
                                 (struct texture_size){RECORD_ROW_TEXELS, (int)ample, 1});
}

static bool take_from_gap(struct texel_range *range, size_t count) {
    for (size_t i = poses.gaps.count; i-- > 0;) {
        struct texel_range *gap = &poses.gaps.items[i];
        if (gap->count < count)
            continue;
        *range = (struct texel_range){gap->first, (uint32_t)count};
        *gap = (struct texel_range){gap->first + range->count, gap->count - range->count};
        if (gap->count == 0)
            *gap = poses.gaps.items[--poses.gaps.count];
        return true;
    }
    return false;
}

bool tkr__pose_texture_take(struct texel_range *range, size_t count) {
    ASSERT(count > 0);
    if (!tkr__pose_texture() ||
        !ARRAY_RESERVE(&poses.gaps, poses.gaps.count + poses.taken_count + 1))
        return false;
    if (!take_from_gap(range, count)) {
        if (!grow_to(poses.end + count))
            return false;
        *range = (struct texel_range){poses.end, (uint32_t)count};
        poses.end += range->count;
    }
    poses.taken_count++;
    return true;
}

void tkr__pose_texture_give_back(struct texel_range range) {
    if (range.count == 0)
        return;
    ASSERT(poses.gaps.count < poses.gaps.capacity);
    poses.gaps.items[poses.gaps.count++] = range;
    if (--poses.taken_count == 0)
        poses.gaps.count = poses.end = 0;
}

// ---- Writing

struct pixel_store tkr__pose_texture_begin(void) {
    tkr__pass_bind_records(poses.texture->name, 0);
    return tkr__pixel_store_begin(TO_GL);
}

void tkr__pose_texture_write(struct texel_range range, const float *texels) {
    if (poses.texture->resource.failed)
        return; // the driver had no room, which has been reported
    tkr__write_texels(range.first, texels, range.count, GL_RGBA, GL_FLOAT);
    tkr__stats.instance_bytes += range.count * sizeof(float[TEXEL_WORDS]);
}

void tkr__pose_texture_end(const struct pixel_store *store) {
    tkr__pixel_store_end(store);
}
