// Computing the pose of one copy. Threads may do that side by side, each in its own memory.
#ifndef TUKOR_ANIMATION_POSE_H
#define TUKOR_ANIMATION_POSE_H

#include "animation/animator.h"

// It lies in memory that the next pose of the same thread uses again.
struct pose {
    struct pose_block *locals;    // by block; the rotations have any length
    struct path_weights *weights; // by block; above 0 for a property that some clip moves
    struct affine *worlds;        // by node: from its space to that of the model
    float *morphs;                // the weight of each morph
    float *morph_sums;            // for each morph, the sum of the weights of its clips
    struct affine *bones;         // room for them; only tkr__pose_of fills it
};

// Makes room for poses of that skeleton on every thread. False if memory ran out.
bool tkr__pose_reserve(const struct skeleton *skeleton);
size_t tkr__pose_thread_count(void); // that there is room for
struct pose tkr__pose_memory(const struct skeleton *skeleton, size_t thread);

// Fills `locals` and `weights`, from the clips alone.
void tkr__pose_sample(const struct animator *animator, const struct pose *pose);

// Fills `worlds` and `morphs` as well, and takes account of what the program has set.
void tkr__pose_compute(const struct animator *animator, const struct pose *pose);

// Writes the matrix of each bone in a computed pose.
void tkr__pose_bones(const struct skeleton *skeleton, const struct pose *pose,
                     struct affine *bones);

// All of the above, on this thread. False if memory ran out.
bool tkr__pose_of(const struct animator *animator, struct pose *pose);

#endif
