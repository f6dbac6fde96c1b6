// Hierarchical levels of detail: what the files that build and draw merged proxies share.
//
// Still objects are filed in the smallest cells of an octree. The proxy of a cell, of any tier,
// holds some of the very vertices that its objects would draw, in their own model space, each with
// its object's instance record beside it. The instanced variant of the shader reads those records
// as it would an instance's, so it computes what it would have computed anyway. That is why a
// shader needs no change and makes no promise.
#ifndef TUKOR_RENDER_DETAIL_HLOD_H
#define TUKOR_RENDER_DETAIL_HLOD_H

#include "base/state.h"
#include "gpu/draw/instance_buffer.h"
#include "gpu/geometry/simplify.h"
#include "render/detail/detail.h"
#include "render/detail/viewpoint.h"
#include "render/frustum.h"

enum {
    TIER_COUNT = 6,
    RECORD_VERSIONS = 2, // a piece's own program, and an override's
};

// ---- What is merged

struct graded_excerpt {
    int grade; // of the error, in half octaves
    struct excerpt excerpt;
};

// One level of one mesh, as the objects of a tracked group draw it.
struct source_mesh {
    const struct mesh *owner; // the object's own mesh
    const struct lod *lod;    // the owner's, or NULL; its levels follow one another
    unsigned level;
    const struct geometry *geometry;
    float padding;
    bool is_rigid;      // its shader leaves vertices in place, so it may be simplified
    uint64_t batch_key; // equal for source meshes that can share a draw
    ARRAY(struct graded_excerpt) simplified; // those that were wanted so far
    struct batch *batch;                     // in the present draw, or NULL
};

// What is known of one group. While its signature holds, so do the pointers of its source meshes.
struct hlod_group {
    struct keyed keyed;
    const struct group *group; // may have been freed, until a survey has seen it again
    uint64_t signature;
    stamp seen_at; // by the latest survey that met its group
    ARRAY(struct source_mesh) sources;
    const char *obstacle; // why it has no source meshes
    tkr_box local;        // around all of them

    stamp updated_at;
    ARRAY(uint32_t) rows;  // the group's, as they were then
    ARRAY(uint64_t) loose; // a bit for each object that is in no cell
    ARRAY(uint64_t) shown; // a bit for each object that no proxy replaces
    uint64_t
        next_still_frame; // the frame in which a loose object will have been still for long enough
    size_t oversized_count; // objects that no cell can take
};

// What is known of one object.
struct hlod_object {
    struct hlod_group *tracked; // NULL unless the row's object is in this scene
    tkr_id id;
    uint64_t matrix_hash;   // a hash of its world matrix
    uint64_t values;        // a hash of its own values
    uint64_t still_frame;   // the frame from which it counts as still
    struct hlod_cell *cell; // NULL while it is loose
    uint32_t index;         // among the cell's rows
    bool is_oversized;
};

// ---- Proxies

// One object's vertices in a piece.
struct submesh {
    const struct source_mesh *source;
    uint32_t row;
    uint32_t vertex_count;
};

struct vertex_records {
    struct instance_buffer buffer;
    uint64_t program;  // the serial number of its interface
    uint64_t recipe;   // a hash of what does not come from the objects
    uint64_t contents; // a hash of all that was sent
    stamp checked_at;
};

// One draw of a proxy. A large proxy is cut into several, so that none takes long to build.
struct piece {
    struct hlod_cell *cell;
    uint64_t batch_key;
    tkr_box bounds;
    struct geometry *geometry;
    ARRAY(struct submesh) submeshes;
    struct vertex_records records[RECORD_VERSIONS]; // the latest used first
    bool is_attached; // the first of those is, to the vertex array for its program
};

struct hlod_cell {
    struct keyed keyed;
    int tier;
    struct hlod_cell *parent, *children, *prev, *next; // utlist.h lists
    tkr_box bounds;                                    // around all that was ever in it
    size_t object_count;                               // at or below it; never zero
    ARRAY(uint32_t) rows;                              // in the lowest tier only
    stamp touched_at;                                  // when a value in it may last have changed
    uint8_t far_from;                                  // a bit for each viewpoint's slot

    bool is_built;
    uint64_t wanted_frame; // the latest frame in which its proxy was wanted
    ARRAY(struct piece) pieces;
    size_t bytes;
};

typedef ARRAY(struct hlod_cell *) cell_list;

// The source meshes with one proxy batch, in the present draw.
struct proxy_batch {
    struct hlod *hlod;
    uint64_t key;
    struct batch *batch;       // any one of theirs
    uint64_t oldest, youngest; // serial numbers of their objects
    struct variant *variant;   // of its program
    uint64_t recipe;           // of its records
    struct frustum frustum;
    ARRAY(struct piece *) pieces; // to draw
};

struct proxy_job;

struct hlod {
    struct resource resource;
    tkr_hlod_desc desc; // with the defaults filled in
    tkr_hlod_info info;

    stamp surveyed_at;
    stamp changed_at;   // when an object of a tracked group last changed
    stamp shown_at;     // when their `shown` was last worked out
    uint64_t shown_for; // a hash of the cells that were open then

    struct keyed *groups;
    ARRAY(struct hlod_object) objects; // by row
    struct keyed *cells;
    struct hlod_cell *roots;

    struct proxy_job *job; // NULL until something is built
    uint64_t frame;
    double spent_ms;       // in that frame
    uint64_t resume_frame; // the first frame after the latest one that built nothing on purpose
    size_t evictions;
    bool is_full; // nothing more can be built within the memory limit

    // Of the present draw.
    ARRAY(struct proxy_batch) batches;
    size_t batch_count;                // those beyond keep their memory
    cell_list replaced, open, pending; // drawn as proxies; drawn as objects; wanted and not built
    size_t wanted_count;               // of objects in the cells that are wanted as proxies
    ARRAY(union word) words;           // room for the records of one piece
};

#define HLOD_GROUP_EACH(each, hlod)                                           \
    for (struct hlod_group *each = (struct hlod_group *)(hlod)->groups; each; \
         each = each->keyed.hh.next)

// ---- hlod_source.c

// Changes whenever the group's source meshes or their obstacle may have.
uint64_t tkr__hlod_signature(const struct group *group);

// Gives it source meshes, or else an obstacle. False if memory ran out.
bool tkr__hlod_find_sources(struct hlod_group *tracked);
void tkr__hlod_free_sources(struct hlod_group *tracked);

// NULL if the program can draw proxies. The text is static.
const char *tkr__merging_obstacle(struct build *build, float padding);

// ---- hlod_survey.c

// Brings tracked groups, objects and cells up to date with the scene. False if memory ran out.
bool tkr__hlod_survey(struct hlod *hlod, const struct scene *scene);
void tkr__hlod_forget_scene(struct hlod *hlod);

// NULL if there is none.
struct hlod_group *tkr__hlod_group_find(const struct hlod *hlod, const struct group *group);

// ---- hlod_cell.c

bool tkr__hlod_cell_can_hold(const struct hlod *hlod, const tkr_box *bounds);

// Both drop the proxies of all the cells that the object is in. False if memory ran out.
bool tkr__hlod_cell_admit(struct hlod *hlod, uint32_t row, const tkr_box *bounds);
void tkr__hlod_cell_dismiss(struct hlod *hlod, uint32_t row);

void tkr__hlod_cell_drop_proxy(struct hlod *hlod, struct hlod_cell *cell);

static inline float tkr__hlod_cell_size(const struct hlod *hlod, const struct hlod_cell *cell) {
    return hlod->desc.cell_size * (float)(1 << cell->tier);
}

// ---- hlod_build.c

// Works on the pending cells for what is left of this frame's time. True if a proxy came or went.
bool tkr__hlod_build(struct hlod *hlod);
void tkr__job_abandon(struct proxy_job *job,
                      const struct hlod_cell *cell); // if it is working on that cell
void tkr__job_free(struct proxy_job *job);           // NULL is fine

// ---- hlod_draw.c

// Brings the piece's records for the proxy batch's program up to date. NULL if memory ran out.
const struct instance_buffer *tkr__piece_records(struct piece *piece,
                                                 const struct proxy_batch *merged);
void tkr__piece_free(struct piece *piece);

// ---- hlod_match.c

// Links source meshes to batches, and lists the batches. NULL, or why this draw cannot use proxies.
const char *tkr__hlod_match(struct hlod *hlod, batch_list *batches, const struct viewer *viewer);

// NULL if the draw has no such source meshes.
struct proxy_batch *tkr__proxy_batch_find(const struct hlod *hlod, uint64_t key);

// ---- hlod_replace.c

// Follows the scene's changes, builds for a while, and hides from the batches the objects that
// proxies replace. Some batches get `proxies` to draw.
void tkr__hlod_replace(struct hlod *hlod, const struct scene *scene, batch_list *batches,
                       const struct viewer *viewer, const struct viewpoint *viewpoint);

#endif
