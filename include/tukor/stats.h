/** @file
 * Statistics on the cost of drawing, and switches for the optimisations.
 */
#ifndef TUKOR_STATS_H
#define TUKOR_STATS_H

#include <tukor/api.h>

TKR_BEGIN_DECLS

/** The work of all draws since tkr_frame. An object with two meshes counts twice. */
typedef struct tkr_stats {
    size_t draw_calls;         ///< OpenGL draws, instanced or not.
    size_t triangles;          ///< Triangles drawn, counting every instance.
    size_t instances;          ///< Copies of a geometry drawn, with or without instancing.
    size_t culled;             ///< Objects skipped because they were out of view.
    size_t simplified;         ///< Objects drawn at a coarser level of detail than their finest.
    size_t too_small;          ///< Objects skipped because they were below their `cull_size`.
    size_t merged;             ///< Objects that were replaced by proxies, in view or not.
    size_t proxy_draws;        ///< Draw calls that drew a proxy, or a part of one.
    size_t state_changes;      ///< Switches of program, pipeline state, geometry or texture.
    size_t uniform_uploads;    ///< Uniforms and uniform blocks sent to the driver.
    size_t instance_bytes;     ///< Per-instance data sent to the driver.
    size_t transforms_updated; ///< World matrices that a draw had to compose.
    size_t sorted;             ///< Objects, or whole batches of objects, that were sorted again.
    size_t not_instanced;      ///< Objects that shared a batch but had to be drawn one by one.
    /** The reason why the largest such batch was not instanced, or NULL. The text is static. */
    const char *not_instanced_reason;
    double update_ms; ///< CPU time for composing matrices and walking the tree.
    double cull_ms;   ///< CPU time for culling, levels of detail and building proxies.
    double sort_ms;   ///< CPU time for putting the draws in order.
    double submit_ms; ///< CPU time for committing values and calling OpenGL.
    /**
     * The GPU time for the draws of a recent frame. It is not for this frame, because the GPU works
     * later than the CPU. Measuring starts at the first tkr_get_stats. The value is negative until
     * it is known, and on drivers without timer queries.
     */
    double gpu_ms;
    /**
     * The real length of the previous frame, which may differ from its time step. It is 0 in the
     * first frame.
     */
    double last_frame_ms;
} tkr_stats;

/**
 * Returns the statistics of this frame so far.
 *
 * Errors: none.
 */
TKR_API tkr_stats tkr_get_stats_(tkr_site site);
#define tkr_get_stats() tkr_get_stats_(TKR_HERE)

/**
 * The ways in which Tukor saves work when it draws a scene. The first two never change the picture.
 */
typedef enum tkr_optimization {
    TKR_OPTIMIZE_INSTANCING, ///< Many objects in one draw call. Off if TUKOR_INSTANCING=0.
    TKR_OPTIMIZE_CULLING,    ///< Skipping objects outside the view.
    TKR_OPTIMIZE_LOD,        ///< The levels of detail of meshes that have any; see <tukor/lod.h>.
    TKR_OPTIMIZE_HLOD,       ///< The proxies of scenes that have any. It needs instancing.
} tkr_optimization;

/**
 * Switches an optimisation off or on, so that you can see how much time it saves. All of them are
 * on after tkr_open.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for an unknown one.
 */
TKR_API void tkr_set_optimization_(tkr_site site, tkr_optimization which, bool on);
#define tkr_set_optimization(...) tkr_set_optimization_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether an optimisation is on.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for an unknown one.
 */
TKR_API bool tkr_get_optimization_(tkr_site site, tkr_optimization which);
#define tkr_get_optimization(...) tkr_get_optimization_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
