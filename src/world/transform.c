// The public calls that move objects and read where they are.

#include "world/transform.h"
#include "base/compiler.h"
#include "base/message.h"
#include "world/object.h"
#include "world/parts.h"
#include "world/tree.h"

// ---- Setters. They run for every object in every frame, so they enter the call only to refuse it.

// NO_ROW, in silence, for a bad handle or while the table is locked.
static inline uint32_t peek_settable(tkr_id id) {
    const uint32_t row = tkr__id_index(id);
    return row < tkr__objects.settable_count && tkr__objects.records[row].id == id ? row : NO_ROW;
}

// After the scale, or the whole transform, was written.
static inline void mark_scaled(uint32_t row) {
    if (tkr__scale_mirrors(tkr__objects.transforms[row].scale))
        tkr__row_set(row, ROW_MIRRORS, true);
    tkr__row_mark_moved(row);
}

COLD NEVER_INLINE static void refuse(tkr_site site, const char *function, tkr_object object,
                                     const char *complaint) {
    if (tkr__enter(site, function, true) && tkr__object_resolve(object.id) != NO_ROW)
        tkr__reject_argument("%s; the object stays as it was", complaint);
}

static inline void set_position(tkr_site site, const char *function, tkr_object object,
                                vec3s position) {
    const uint32_t row = peek_settable(object.id);
    if (row == NO_ROW || !tkr__is_finite(position)) {
        refuse(site, function, object, "the position is not finite");
        return;
    }
    tkr__objects.transforms[row].position = position;
    tkr__row_mark_moved(row);
}

static inline void set_quaternion(tkr_site site, const char *function, tkr_object object, float x,
                                  float y, float z, float w) {
    const uint32_t row = peek_settable(object.id);
    if (row == NO_ROW || !tkr__is_rotation((versors){{x, y, z, w}})) {
        refuse(site, function, object, "the rotation is zero or not finite");
        return;
    }
    tkr__objects.transforms[row].rotation = (versors){{x, y, z, w}};
    tkr__row_mark_moved(row);
}

static void set_rotation(tkr_site site, const char *function, tkr_object object, versors turn) {
    set_quaternion(site, function, object, turn.x, turn.y, turn.z, turn.w);
}

void tkr_object_set_position_(tkr_site site, tkr_object object, vec3s position) {
    set_position(site, __func__, object, position);
}

void tkr_object_set_quaternion_(tkr_site site, tkr_object object, float x, float y, float z,
                                float w) {
    set_quaternion(site, "tkr_object_set_rotation", object, x, y, z, w);
}

void tkr_object_set_scale_(tkr_site site, tkr_object object, vec3s scale) {
    const uint32_t row = peek_settable(object.id);
    if (row == NO_ROW || !tkr__is_finite(scale)) {
        refuse(site, __func__, object, "the scale is not finite");
        return;
    }
    tkr__objects.transforms[row].scale = scale;
    mark_scaled(row);
}

void tkr_object_set_euler_(tkr_site site, tkr_object object, float roll, float pitch, float yaw) {
    set_rotation(site, __func__, object, tkr_rotation_from_euler(roll, pitch, yaw));
}

static inline bool is_usable(const tkr_transform *transform) {
    return tkr__is_finite(transform->position) && tkr__is_finite(transform->scale) &&
           tkr__is_rotation(transform->rotation);
}

void tkr_object_set_transform_(tkr_site site, tkr_object object, const tkr_transform *transform) {
    const uint32_t row = peek_settable(object.id);
    if (row == NO_ROW || !transform || !is_usable(transform)) {
        refuse(site, __func__, object,
               "the transform is NULL, or its rotation is zero, or a number is not finite");
        return;
    }
    tkr__objects.transforms[row] = *transform;
    mark_scaled(row);
}

// ---- Getters

// For a bad handle, the identity.
static tkr_transform transform_of(bool has_entered, tkr_object object) {
    const uint32_t row = has_entered ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return IDENTITY_TRANSFORM;
    return tkr__objects.transforms[row];
}

// For NO_ROW, the identity.
static struct matrix world_of(uint32_t row) {
    return row == NO_ROW ? IDENTITY_MATRIX : *tkr__current_world_matrix(row);
}

tkr_transform tkr_object_get_transform_(tkr_site site, tkr_object object) {
    return transform_of(ENTER_QUERY(site), object);
}

vec3s tkr_object_get_position_(tkr_site site, tkr_object object) {
    return transform_of(ENTER_QUERY(site), object).position;
}

versors tkr_object_get_rotation_(tkr_site site, tkr_object object) {
    return transform_of(ENTER_QUERY(site), object).rotation;
}

vec3s tkr_object_get_scale_(tkr_site site, tkr_object object) {
    return transform_of(ENTER_QUERY(site), object).scale;
}

vec3s tkr_object_get_world_position_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row == NO_ROW ? GLMS_VEC3_ZERO : tkr__matrix_column(tkr__current_world_matrix(row), 3);
}

void tkr_object_read_world_matrix_(tkr_site site, tkr_object object, float matrix[4][4]) {
    const bool is_valid = ENTER_QUERY(site) && REQUIRE(matrix, "matrix is NULL");
    const struct matrix world = world_of(is_valid ? tkr__object_resolve(object.id) : NO_ROW);
    if (matrix)
        memcpy(matrix, &world, sizeof world);
}

// ---- Relative moves

void tkr_object_translate_(tkr_site site, tkr_object object, vec3s offset) {
    const uint32_t row = peek_settable(object.id);
    const vec3s position =
        row == NO_ROW ? offset : glms_vec3_add(tkr__objects.transforms[row].position, offset);
    set_position(site, __func__, object, position);
}

void tkr_object_rotate_(tkr_site site, tkr_object object, float angle, vec3s axis) {
    const uint32_t row = peek_settable(object.id);
    if (row == NO_ROW || !(glms_vec3_norm2(axis) > 0) || !tkr__is_finite(axis) ||
        !isfinite(angle)) {
        refuse(site, __func__, object, "the axis is zero, or a number is not finite");
        return;
    }
    const versors turned =
        glms_quat_mul(glms_quatv(angle, axis), tkr__objects.transforms[row].rotation);
    set_rotation(site, __func__, object, glms_quat_normalize(turned));
}

void tkr_object_look_at_(tkr_site site, tkr_object object, vec3s target) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW || !REQUIRE(tkr__is_finite(target), "the target is not finite"))
        return;
    const struct matrix parent = world_of(tkr__objects.hierarchy[row].parent);
    const mat4s to_parent = glms_mat4_inv(tkr__matrix_load(&parent));
    const vec3s direction =
        glms_vec3_sub(glms_mat4_mulv3(to_parent, target, 1), tkr__objects.transforms[row].position);
    if (glms_vec3_norm2(direction) > 0)
        set_rotation(site, __func__, object,
                     tkr_rotation_towards(direction, glms_mat4_mulv3(to_parent, GLMS_YUP, 0)));
}

// ---- Many at once

void tkr__transforms_read(const tkr_object *objects, size_t count, tkr_transform *transforms) {
    const tkr_transform *column = tkr__objects.transforms;
    for (size_t i = 0; i < count; i++)
        transforms[i] = column[tkr__id_index(objects[i].id)];
}

// Bit by bit, which is all that is needed to tell whether it was written to.
static inline bool differs(const tkr_transform *a, const tkr_transform *b) {
    const size_t unpadded = offsetof(tkr_transform, scale) + sizeof a->scale;
    return memcmp((const char *)a, (const char *)b, unpadded) != 0;
}

bool tkr__transforms_write(const tkr_object *objects, size_t count, const tkr_transform *transforms,
                           const tkr_transform *originals, struct row_list *moved) {
    const struct object_table table = tkr__objects;
    uint32_t *next = moved->rows + moved->count;
    bool are_all_usable = true;
    uint32_t all_flags = 0;
    for (size_t i = 0; i < count; i++) {
        if (!differs(&transforms[i], &originals[i]))
            continue;
        if (!is_usable(&transforms[i])) {
            are_all_usable = false;
            continue;
        }
        const uint32_t row = tkr__id_index(objects[i].id);
        table.transforms[row] = transforms[i];
        uint32_t *flags = &table.records[row].flags;
        all_flags |= *flags;
        if (!(*flags & ROW_MOVED))
            *next++ = row;
        *flags |= ROW_MOVED | (tkr__scale_mirrors(transforms[i].scale) ? ROW_MIRRORS : 0);
    }
    moved->count = (size_t)(next - moved->rows);
    moved->moves_known |= (all_flags & ROW_KNOWN) != 0;
    return are_all_usable;
}

void tkr__transforms_finish(struct row_list *moved) {
    struct row_list *all = &tkr__objects.moved;
    ASSERT(all->count + moved->count <= tkr__objects.count);
    memcpy(all->rows + all->count, moved->rows, moved->count * sizeof *moved->rows);
    all->count += moved->count;
    moved->count = 0;
    // A row that had moved before is on the table's list alone.
    for (size_t i = 0; moved->moves_known && i < all->count; i++)
        if (tkr__row_has(all->rows[i], ROW_KNOWN))
            tkr__row_forget_known(all->rows[i]);
    moved->moves_known = false;
}

// ---- Parents

bool tkr__accept_carrier(tkr_object parent) {
    const uint32_t row = parent.id ? tkr__object_resolve(parent.id) : NO_ROW;
    if (row != NO_ROW)
        tkr__objects.records[row].flags |= ROW_CARRIES | ROW_LINKED;
    return row != NO_ROW || parent.id == 0;
}

static bool resolve_pair(tkr_object object, tkr_object parent, uint32_t *row,
                         uint32_t *parent_row) {
    *row = tkr__object_resolve(object.id);
    *parent_row = *row != NO_ROW && parent.id ? tkr__object_resolve(parent.id) : NO_ROW;
    if (*row == NO_ROW || *parent_row == NO_ROW)
        return *row != NO_ROW && parent.id == 0;
    return !tkr__hierarchy_is_within(*parent_row, *row) || tkr__refuse_cycle("object", "parent");
}

static void attach(uint32_t row, uint32_t parent) {
    tkr__part_will_move(row, parent);
    if (tkr__objects.hierarchy[row].parent != parent)
        tkr__hierarchy_attach(row, parent);
    mark_scaled(row);
    tkr__object_pass_down_visibility(row);
}

bool tkr_object_set_parent_(tkr_site site, tkr_object object, tkr_object parent) {
    uint32_t row = NO_ROW;
    uint32_t parent_row = NO_ROW;
    if (!ENTER(site) || !resolve_pair(object, parent, &row, &parent_row))
        return false;
    attach(row, parent_row);
    return true;
}

bool tkr_object_reparent_(tkr_site site, tkr_object object, tkr_object parent) {
    uint32_t row = NO_ROW;
    uint32_t parent_row = NO_ROW;
    if (!ENTER(site) || !resolve_pair(object, parent, &row, &parent_row))
        return false;
    const struct matrix above = world_of(parent_row);
    struct matrix own = world_of(row);
    const mat4s relative =
        glms_mat4_mul(glms_mat4_inv(tkr__matrix_load(&above)), tkr__matrix_load(&own));
    tkr__matrix_store(&own, &relative);
    const tkr_transform transform = tkr__decompose(&own);
    if (!REQUIRE(tkr__is_finite(transform.position) && tkr__is_finite(transform.scale),
                 "the parent has a scale of zero, so nothing under it can stay in place"))
        return false;
    tkr__objects.transforms[row] = transform;
    attach(row, parent_row);
    return true;
}
