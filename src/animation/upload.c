// Computing many poses, on several threads, and sending them in few calls.
//
// The poses are sorted by their places in the texture. They pass through a staging area that is
// small enough to stay in the processor's cache, and neighbours leave it in one piece.
#include "animation/upload.h"

#include "animation/pose.h"
#include "base/compiler.h"
#include "base/sort.h"
#include "base/state.h"
#include "components/threads.h"

enum {
    STAGING_TEXELS = 1 << 14, // for each thread
    FEWEST_FOR_THREAD = 32,   // poses; fewer take less time than waking it
};

// There is room for all animators that were admitted, so a draw allocates nothing.
static struct {
    size_t admitted;
    ARRAY(struct animator *) stale; // that were requested
    ARRAY(struct sort_item) order;  // of those; once they are sorted, a key is a place in `staging`
    ARRAY(struct pose_texel) staging;

    // What the threads work on.
    const struct sort_item *items;
    size_t item_count, thread_count;
} uploads;

static void free_uploads(void) {
    ARRAY_FREE(&uploads.stale);
    ARRAY_FREE(&uploads.order);
    ARRAY_FREE(&uploads.staging);
}

bool tkr__upload_admit(struct animator *animator) {
    struct skeleton *skeleton = animator->rig->skeleton;
    const size_t texels = tkr__pose_texels(skeleton);
    if (animator->range.count > 0 || skeleton->hosts.count == 0 || texels == 0)
        return true;
    AT_CLOSE(free_uploads);
    const size_t usual = STAGING_TEXELS * tkr__pose_thread_count();
    const bool has_changes = skeleton->changes.count == 0 || skeleton->changes_range.count > 0;
    if (!ARRAY_RESERVE(&uploads.stale, uploads.admitted + 1) ||
        !ARRAY_RESERVE(&uploads.order, 2 * (uploads.admitted + 1)) ||
        !ARRAY_RESERVE(&uploads.staging, texels > usual ? texels : usual) ||
        !(has_changes ||
          tkr__pose_texture_take(&skeleton->changes_range, skeleton->changes.count)) ||
        !tkr__pose_texture_take(&animator->range, texels))
        return false;
    uploads.admitted++;
    return true;
}

void tkr__upload_dismiss(struct animator *animator) {
    uploads.admitted -= animator->range.count > 0;
    tkr__pose_texture_give_back(animator->range);
}

bool tkr__has_posed_objects(void) {
    return uploads.admitted > 0;
}

void tkr__pose_request(uint32_t row) {
    if (row == NO_ROW || !tkr__row_has(row, ROW_ANIMATED))
        return;
    struct animator *animator = tkr__animator_of(row);
    if (animator->range.count == 0 || (animator->changed_at <= animator->uploaded_at &&
                                       tkr__pose_texture_cleared_at <= animator->uploaded_at))
        return;
    animator->uploaded_at = tkr__tick();
    const uint32_t index = (uint32_t)uploads.stale.count++;
    ASSERT(index < uploads.stale.capacity);
    uploads.stale.items[index] = animator;
    uploads.order.items[index] = (struct sort_item){animator->range.first, index};
}

// ---- One filling of the staging area

static struct animator *animator_at(const struct sort_item *item) {
    return uploads.stale.items[item->index];
}

static void compute_share(size_t thread) {
    const size_t end = uploads.item_count * (thread + 1) / uploads.thread_count;
    for (size_t i = uploads.item_count * thread / uploads.thread_count; i < end; i++) {
        const struct animator *animator = animator_at(&uploads.items[i]);
        const struct skeleton *skeleton = animator->rig->skeleton;
        if (i + 2 < end) {
            PREFETCH(animator_at(&uploads.items[i + 2]));
            tkr__prefetch(animator_at(&uploads.items[i + 1])->playbacks.items,
                          sizeof(struct playback[2]));
        }
        const struct pose pose = tkr__pose_memory(skeleton, thread);
        struct affine *bones = (struct affine *)&uploads.staging.items[uploads.items[i].key];
        tkr__pose_compute(animator, &pose);
        tkr__pose_bones(skeleton, &pose, bones);
        if (skeleton->morphs.count == 0)
            continue;
        uploads.staging.items[uploads.items[i].key + animator->range.count - 1] =
            (struct pose_texel){0};
        memcpy(bones + skeleton->bones.count, pose.morphs, skeleton->morphs.count * sizeof(float));
    }
}

static void send_changes(struct skeleton *skeleton) {
    if (skeleton->changes.count == 0 ||
        tkr__pose_texture_cleared_at <= skeleton->changes_uploaded_at)
        return;
    tkr__pose_texture_write(skeleton->changes_range, skeleton->changes.items->scalars);
    skeleton->changes_uploaded_at = tkr__tick();
}

static void send_staged(const struct sort_item *items, size_t count) {
    for (size_t i = 0; i < count;) {
        const struct pose_texel *texels = &uploads.staging.items[items[i].key];
        struct texel_range range = {animator_at(&items[i])->range.first};
        for (; i < count && animator_at(&items[i])->range.first == range.first + range.count; i++) {
            range.count += animator_at(&items[i])->range.count;
            send_changes(animator_at(&items[i])->rig->skeleton);
        }
        tkr__pose_texture_write(range, texels->scalars);
    }
}

// Returns how many of the items there was room for.
static size_t upload_some(struct sort_item *items, size_t most) {
    size_t count = 0;
    for (uint32_t used = 0;
         count < most && used + animator_at(&items[count])->range.count <= uploads.staging.capacity;
         used += animator_at(&items[count++])->range.count)
        items[count].key = used;
    const size_t useful = count < FEWEST_FOR_THREAD ? 1 : count / FEWEST_FOR_THREAD;
    uploads.items = items;
    uploads.item_count = count;
    uploads.thread_count = useful < tkr__pose_thread_count() ? useful : tkr__pose_thread_count();
    if (uploads.thread_count > 1)
        tkr__threads_run(uploads.thread_count, compute_share);
    else
        compute_share(0);
    send_staged(items, count);
    return count;
}

void tkr__poses_upload(void) {
    const size_t count = uploads.stale.count;
    if (count == 0)
        return;
    tkr__sort(uploads.order.items, count);
    const struct pixel_store store = tkr__pose_texture_begin();
    for (size_t done = 0; done < count;)
        done += upload_some(uploads.order.items + done, count - done);
    tkr__pose_texture_end(&store);
    uploads.stale.count = 0;
}
