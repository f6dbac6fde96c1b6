// What the parts of HLOD share.
//
// Still objects are filed in the smallest cells of an octree. The proxy of a cell, of any tier,
// holds some of the very vertices that its objects would draw, in their own model space, each with
// its object's instance record beside it. The instanced variant of the shader reads those records
// as it would an instance's, so it computes what it would have computed anyway. That is why a
// shader needs no change and makes no promise.
#ifndef TUKOR_RENDER_HLOD_STATE_H
#define TUKOR_RENDER_HLOD_STATE_H

#include "base/state.h"
#include "gpu/geometry/simplify.h"
#include "render/frustum.h"
#include "render/hlod/hlod.h"

enum {
    TIER_COUNT = 6,
    RECORD_VERSIONS = 2, // a piece's own program, and an override's
};

struct corners {
    vec3s low, high;
};

// ---- What is merged

struct simplified {
    int grade; // of the error, in half octaves
    struct excerpt excerpt;
};

// One level of one mesh, as the objects of a tract draw it.
struct shape {
    const struct mesh *owner; // the object's own mesh
    const struct lod *lod;    // the owner's, or NULL; its levels follow one another
    unsigned level;
    const struct geometry *geometry;
    float padding;
    bool is_rigid;                // its shader leaves vertices in place, so it may be simplified
    uint64_t alloy;               // equal for shapes that can share a draw
    ARRAY(struct simplified) cut; // those that were wanted so far
    struct batch *batch;          // in the present draw, or NULL
};

// What is known of one group. While its signature holds, so do the pointers of its shapes.
struct tract {
    struct keyed keyed;
    const struct group *group; // may have been freed, until a survey has seen it again
    uint64_t signature;
    uint64_t seen_in; // a survey's number
    ARRAY(struct shape) shapes;
    const char *obstacle; // why it has no shapes
    struct box local;     // around all of them

    uint64_t updated_at;   // by tkr__change_clock
    ARRAY(uint32_t) rows;  // the group's, as they were then
    ARRAY(uint64_t) loose; // a bit for each member that is in no cell
    ARRAY(uint64_t) shown; // one for each that no proxy replaces
    uint64_t next_ripe;    // the frame in which a loose member will have been still for long enough
    size_t misfits;        // members that no cell can take
};

// What is known of one object.
struct tenant {
    struct tract *tract; // NULL in a row that is none of this scene's business
    tkr_id id;
    uint64_t pose;          // a hash of its world matrix
    uint64_t values;        // and one of its own values
    uint64_t ripe_in;       // the frame from which it counts as still
    struct hlod_cell *cell; // NULL while it is loose
    uint32_t index;         // among the cell's rows
    bool is_misfit;
};

// ---- Proxies

// One object's vertices in a piece.
struct share {
    const struct shape *shape;
    uint32_t row;
    uint32_t vertex_count;
};

struct vertex_records {
    struct instance_buffer buffer;
    uint64_t program;    // the serial number of its interface
    uint64_t recipe;     // a hash of what does not come from the objects
    uint64_t contents;   // one of all that was sent
    uint64_t checked_at; // by tkr__change_clock
};

// One draw of a proxy. A large proxy is cut into several, so that none takes long to build.
struct piece {
    struct hlod_cell *cell;
    uint64_t alloy;
    struct corners bounds;
    struct geometry *geometry;
    ARRAY(struct share) shares;
    struct vertex_records records[RECORD_VERSIONS]; // the latest used first
    bool is_attached; // the first of those is, to the vertex array for its program
};

struct hlod_cell {
    struct keyed keyed;
    int tier;
    struct hlod_cell *parent, *children, *prev, *next; // utlist.h lists
    struct corners bounds;                             // around all that was ever in it
    size_t object_count;                               // at or below it; never zero
    ARRAY(uint32_t) rows;                              // in the lowest tier only
    uint64_t touched_at; // by tkr__change_clock: when a value in it may last have changed
    uint8_t far_from;    // a bit for each viewpoint's slot

    bool is_built;
    uint64_t wanted_in; // a frame
    ARRAY(struct piece) pieces;
    size_t bytes;
};

typedef ARRAY(struct hlod_cell *) cell_list;

// The shapes with one alloy, in the present draw.
struct alloy {
    struct hlod *hlod;
    uint64_t key;
    struct batch *batch;       // any one of theirs
    uint64_t oldest, youngest; // serial numbers of their objects
    uint64_t recipe;           // of its records
    struct frustum frustum;
    ARRAY(struct piece *) pieces; // to draw
};

struct job;

struct hlod {
    tkr_hlod_desc desc; // with the defaults filled in
    tkr_hlod_info info;

    uint64_t surveys;
    uint64_t revision;  // moves on whenever a member of some tract changes
    uint64_t shown_for; // a hash of that and the open cells, when `shown` was last worked out
    struct keyed *tracts;
    ARRAY(struct tenant) tenants; // by row
    struct keyed *cells;
    struct hlod_cell *roots;

    struct job *job; // NULL until something is built
    uint64_t frame;
    double spent_ms;     // in that frame
    uint64_t resumes_in; // the first frame after the latest one that built nothing on purpose
    size_t evictions;
    bool is_full; // nothing more can be built within the memory limit

    // Of the present draw.
    ARRAY(struct alloy) alloys;
    size_t alloy_count;                // those beyond keep their memory
    cell_list replaced, open, pending; // drawn as proxies; drawn as objects; wanted and not built
    size_t wanted_count;               // of objects in the cells that are wanted as proxies
    ARRAY(union word) words;           // room for the records of one piece
};

#define TRACT_EACH(each, hlod) \
    for (struct tract *each = (struct tract *)(hlod)->tracts; each; each = each->keyed.hh.next)

// ---- shape.c

// Changes whenever the group's shapes or their obstacle may have.
uint64_t tkr__tract_signature(const struct group *group);

// Gives it shapes, or else an obstacle. False if memory ran out.
bool tkr__tract_find_shapes(struct tract *tract);
void tkr__tract_free_shapes(struct tract *tract);

// NULL if the program can draw proxies. The text is static.
const char *tkr__merging_obstacle(struct build *build, float padding);

// ---- survey.c

// Brings tracts, tenants and cells up to date with the scene. False if memory ran out.
bool tkr__hlod_survey(struct hlod *hlod, const struct scene *scene);
void tkr__hlod_forget_scene(struct hlod *hlod);

// NULL if there is none.
struct tract *tkr__tract_find(const struct hlod *hlod, const struct group *group);

// ---- cell.c

struct corners tkr__corners_of(const struct box *local, const struct matrix *matrix);
bool tkr__hlod_cell_can_hold(const struct hlod *hlod, const struct corners *bounds);

// Both drop the proxies of all the cells that the object is in. False if memory ran out.
bool tkr__hlod_cell_admit(struct hlod *hlod, uint32_t row, const struct corners *bounds);
void tkr__hlod_cell_dismiss(struct hlod *hlod, uint32_t row);

void tkr__hlod_cell_drop_proxy(struct hlod *hlod, struct hlod_cell *cell);

static inline void tkr__corners_include(struct corners *bounds, const struct corners *more) {
    bounds->low = glms_vec3_minv(bounds->low, more->low);
    bounds->high = glms_vec3_maxv(bounds->high, more->high);
}

static inline float tkr__hlod_cell_size(const struct hlod *hlod, const struct hlod_cell *cell) {
    return hlod->desc.cell_size * (float)(1 << cell->tier);
}

// ---- build.c

// Works on the pending cells for what is left of this frame's time. True if a proxy came or went.
bool tkr__hlod_build(struct hlod *hlod);
void tkr__job_abandon(struct job *job,
                      const struct hlod_cell *cell); // if it is working on that cell
void tkr__job_free(struct job *job);

// ---- piece.c

// Brings the piece's records for the alloy's program up to date. NULL if memory ran out.
const struct instance_buffer *tkr__piece_records(struct piece *piece, const struct alloy *alloy);
void tkr__piece_free(struct piece *piece);

// ---- match.c

// Links shapes to batches, and lists the alloys. NULL, or why this draw cannot use proxies.
const char *tkr__hlod_match(struct hlod *hlod, batch_list *batches, const struct viewer *viewer);

// NULL if the draw has no such shapes.
struct alloy *tkr__alloy_find(const struct hlod *hlod, uint64_t key);

#endif
