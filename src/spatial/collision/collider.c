// Making a collider from its description, and placing its shape in the world.
#include "spatial/collision/collider.h"

#include "base/message.h"
#include "spatial/meshes.h"
#include "world/object.h"
#include "world/parts.h"

enum {
    COLLIDER_LAYERS = 32
};

static void drop_pieces(struct collider *collider) {
    ARRAY_EACH (const struct mesh_piece, piece, &collider->pieces)
        tkr__release(&piece->geometry->resource);
    ARRAY_FREE(&collider->pieces);
}

void tkr__collider_free(struct collider *collider) {
    drop_pieces(collider);
    tkr__free(collider);
}

// ---- Checking a description

static bool is_size(float number) {
    return number >= 0 && number < INFINITY;
}

static bool check_desc(const tkr_collider_desc *desc) {
    const vec3s half = desc->half_size;
    return REQUIRE((unsigned)desc->kind <= TKR_COLLIDER_MESH,
                   "the kind is %d, which is no tkr_collider_kind", (int)desc->kind) &&
           REQUIRE(tkr__is_finite(desc->center) && tkr__is_finite(desc->normal),
                   "the centre or the normal is not finite") &&
           REQUIRE(is_size(desc->radius) && is_size(desc->height) && is_size(half.x) &&
                       is_size(half.y) && is_size(half.z),
                   "the radius, the height or half_size is negative or not finite") &&
           REQUIRE(desc->kind != TKR_COLLIDER_CAPSULE || desc->height >= 2 * desc->radius,
                   "the capsule's height is %g, but it includes both round ends, so it must be at "
                   "least twice the radius of %g",
                   (double)desc->height, (double)desc->radius) &&
           REQUIRE(desc->layer >= 0 && desc->layer < COLLIDER_LAYERS,
                   "the layer is %d; it must be 0 to 31", desc->layer);
}

static bool check_pieces(const struct collider *collider) {
    size_t triangle_count = 0;
    ARRAY_EACH (const struct mesh_piece, piece, &collider->pieces) {
        if (!piece->geometry->position)
            continue;
        if (!piece->geometry->bounds.is_finite && piece->geometry->triangle_count > 0)
            return REJECT(TKR_CODE_BAD_GEOMETRY, "a mesh collider cannot have infinite triangles; "
                                                 "for an infinite plane, use TKR_COLLIDER_PLANE");
        triangle_count += piece->geometry->triangle_count;
    }
    return triangle_count > 0 ||
           REJECT(TKR_CODE_BAD_GEOMETRY, "a mesh collider needs triangles, but %s",
                  collider->desc.geometry.id
                      ? "the geometry has none whose positions Tukor can read"
                      : "the object has none; add its mesh first, or set `geometry`");
}

// ---- The object's own meshes

struct piece_gathering {
    struct collider *collider;
    struct matrix local; // of the part whose meshes are being visited
    bool has_failed;
};

static bool add_piece(struct collider *collider, struct geometry *geometry,
                      const struct matrix *local) {
    if (!ARRAY_PUSH(&collider->pieces, (struct mesh_piece){geometry, *local}))
        return false;
    tkr__retain(&geometry->resource);
    return true;
}

static void gather_mesh(struct mesh *mesh, const struct material *material, void *context) {
    (void)material;
    struct piece_gathering *gathering = context;
    gathering->has_failed |= !add_piece(gathering->collider, mesh->geometry, &gathering->local);
}

static bool gather_own_meshes(struct collider *collider, uint32_t root) {
    struct piece_gathering gathering = {collider};
    for (uint32_t part = root; part != NO_ROW; part = tkr__part_next(root, part)) {
        gathering.local = tkr__matrix_below(root, part);
        tkr__visit_meshes(tkr__object_archetype(part), gather_mesh, &gathering);
        gathering.has_failed |= !tkr__has_gathered(&tkr__object_archetype(part)->provider);
    }
    return !gathering.has_failed;
}

static tkr_box box_around_pieces(const struct collider *collider, bool is_in_world) {
    tkr_box all = EMPTY_BOX;
    ARRAY_EACH (const struct mesh_piece, piece, &collider->pieces) {
        if (!tkr__piece_is_usable(piece))
            continue;
        const tkr_box box = tkr__box_transform(&piece->geometry->bounds.box,
                                               is_in_world ? &piece->world : &piece->local);
        tkr__box_include(&all, &box);
    }
    return all;
}

// ---- Fitting

static void fit_sizes(tkr_collider_desc *desc, const tkr_box *box) {
    const vec3s half = tkr__box_half_size(box);
    if (desc->kind == TKR_COLLIDER_BOX && glms_vec3_max(desc->half_size) == 0) {
        desc->half_size = half;
    } else if (desc->kind == TKR_COLLIDER_SPHERE && desc->radius == 0) {
        desc->radius = glms_vec3_max(half);
    } else if (desc->kind == TKR_COLLIDER_CAPSULE && desc->radius == 0) {
        desc->height =
            desc->height > 0 ? desc->height : 2 * (half.y > 0 ? half.y : half.x + half.z);
        const float widest = glm_max(half.x, half.z);
        desc->radius = widest > 0 ? glm_min(widest, desc->height / 2) : desc->height / 2;
    } else {
        return;
    }
    desc->center = glms_vec3_add(desc->center, tkr__box_center(box));
}

static bool fit_to_object(struct collider *collider, uint32_t row) {
    if (!gather_own_meshes(collider, row))
        return false;
    tkr_box box = box_around_pieces(collider, false);
    drop_pieces(collider);
    const float largest = glms_vec3_max(tkr__box_half_size(&box));
    if (!(largest > 0 && largest < INFINITY))
        box = (tkr_box){{{-1, -1, -1}}, {{1, 1, 1}}};
    collider->is_sprite = box.min.z == box.max.z;
    fit_sizes(&collider->desc, &box);
    return true;
}

static bool take_triangles(struct collider *collider, uint32_t row) {
    if (!collider->desc.geometry.id)
        return gather_own_meshes(collider, row) && check_pieces(collider);
    struct geometry *geometry = tkr__geometry_resolve(collider->desc.geometry);
    return geometry && add_piece(collider, geometry, &IDENTITY_MATRIX) && check_pieces(collider);
}

struct collider *tkr__collider_new(uint32_t row, const tkr_collider_desc *desc) {
    struct collider *collider = check_desc(desc) ? NEW(struct collider) : NULL;
    if (!collider)
        return NULL;
    collider->object = tkr__object_id(row);
    collider->desc = *desc;
    if (desc->kind == TKR_COLLIDER_MESH ? take_triangles(collider, row)
                                        : fit_to_object(collider, row))
        return collider;
    tkr__collider_free(collider);
    return NULL;
}

// ---- Placing

static inline float squared_scale(const struct collider *collider, const struct matrix *world,
                                  int axis) {
    return axis == 2 && collider->is_sprite ? 0 : glms_vec3_norm2(tkr__matrix_column(world, axis));
}

// The length follows the y scale, and the radius the larger of the other two.
static void place_capsule(struct collider *collider, const struct matrix *world) {
    struct convex *shape = &collider->shape;
    shape->kind = CORE_LINE;
    shape->radius = collider->desc.radius * sqrtf(glm_max(squared_scale(collider, world, 0),
                                                          squared_scale(collider, world, 2)));
    const double3 to_tip = double3_scale(double3_column(world, 1), collider->desc.height / 2);
    const double length = double3_length(to_tip);
    shape->vectors[0] =
        double3_scale(to_tip, length > shape->radius ? 1 - shape->radius / length : 0);
}

// Turning a sprite around to face the other way leaves it a depth of a rounding error.
static bool is_flat(double depth, double width) {
    return depth <= 1e-6 * width;
}

static void place_box(struct collider *collider, const struct matrix *world) {
    struct convex *shape = &collider->shape;
    shape->kind = CORE_BOX;
    double depth = 0;
    double width = 0;
    for (int i = 0; i < 3; i++) {
        shape->vectors[i] =
            double3_scale(double3_column(world, i), collider->desc.half_size.raw[i]);
        depth += fabs(shape->vectors[i].z);
        width += fabs(shape->vectors[i].x) + fabs(shape->vectors[i].y);
    }
    shape->is_2d = is_flat(depth, width);
    for (int i = 0; shape->is_2d && i < 3; i++)
        shape->vectors[i].z = 0;
}

// Normals go to the world by the transpose of the inverse. Its columns are these cross products
// divided by the volume, of which only the sign matters.
static void place_plane(struct collider *collider, const struct matrix *world) {
    const vec3s own = tkr__normalize_or(collider->desc.normal, GLMS_YUP);
    double3 normal = {0};
    double volume = 0;
    for (int i = 0; i < 3; i++) {
        const double3 across =
            double3_cross(double3_column(world, (i + 1) % 3), double3_column(world, (i + 2) % 3));
        normal = double3_add_scaled(normal, across, own.raw[i]);
        volume = double3_dot(across, double3_column(world, i));
    }
    normal.z = collider->desc.is_2d ? 0 : normal.z;
    collider->shape.kind = CORE_HALF_SPACE;
    collider->shape.vectors[0] =
        double3_normalize_or(double3_scale(normal, volume < 0 ? -1 : 1), double3_from(own));
}

static tkr_box place_mesh(struct collider *collider, const struct matrix *world) {
    struct matrix centered = *world;
    const vec3s center = double3_round(collider->shape.center);
    memcpy(centered.columns[3], center.raw, sizeof center.raw);
    ARRAY_EACH (struct mesh_piece, piece, &collider->pieces)
        piece->world = tkr__matrix_mul(&centered, &piece->local);
    tkr_box box = box_around_pieces(collider, true);
    if (tkr__box_is_empty(&box))
        return box;
    collider->shape.is_2d =
        is_flat(box.max.z - box.min.z, box.max.x - box.min.x + box.max.y - box.min.y);
    tkr__box_loosen(&box);
    return box;
}

// There may be thousands of these, so it takes four numbers at a time.
static inline tkr_box place_sphere(struct collider *collider, const struct matrix *world) {
    const float4 axes[] = {float4_load(world->columns[0]), float4_load(world->columns[1]),
                           float4_load(world->columns[2])};
    const vec3s own = collider->desc.center;
    const float4 center = float4_add(
        float4_dot(axes, (const float4[]){float4_all(own.x), float4_all(own.y), float4_all(own.z)}),
        float4_load(world->columns[3]));
    const float scale =
        glm_max(squared_scale(collider, world, 0),
                glm_max(squared_scale(collider, world, 1), squared_scale(collider, world, 2)));
    const float radius = collider->desc.radius * sqrtf(scale);
    collider->shape.radius = radius;
    collider->shape.center = double3_from(tkr__box_from(center, center).min);
    const float4 half = float4_add(float4_all(radius * (1 + 1e-6F)),
                                   float4_mul(float4_abs(center), float4_all(1e-6F)));
    const float4 room_left = float4_sub(half, float4_all(FLT_MAX / 4));
    return (float4_negatives(room_left) & 7) == 7
               ? tkr__box_from(float4_sub(center, half), float4_add(center, half))
               : EMPTY_BOX;
}

// Any but a sphere.
static tkr_box place_shape(struct collider *collider, const struct matrix *world) {
    collider->shape.center = double3_transform(world, collider->desc.center);
    if (collider->desc.kind == TKR_COLLIDER_MESH)
        return place_mesh(collider, world);
    if (collider->desc.kind == TKR_COLLIDER_CAPSULE)
        place_capsule(collider, world);
    else if (collider->desc.kind == TKR_COLLIDER_BOX)
        place_box(collider, world);
    else
        place_plane(collider, world);
    return tkr__convex_box(&collider->shape);
}

static struct matrix flatten(const struct collider *collider, struct matrix world) {
    // A plane needs the third axis to find its normal.
    for (int i = collider->desc.kind == TKR_COLLIDER_PLANE ? 3 : 0; i < 4; i++)
        world.columns[i][2] = 0;
    return world;
}

static tkr_box keep_if_finite(const struct collider *collider, tkr_box box) {
    const bool is_sound =
        collider->desc.kind == TKR_COLLIDER_PLANE
            ? tkr__is_finite(
                  double3_round(double3_add(collider->shape.center, collider->shape.vectors[0])))
            : tkr__is_finite(glms_vec3_sub(box.max, box.min));
    return is_sound ? box : EMPTY_BOX;
}

// Huge scales can overflow in a world matrix. Such a collider gets an empty box, and meets nothing.
tkr_box tkr__collider_place(struct collider *collider, const struct matrix *world) {
    struct matrix flattened;
    collider->shape.is_2d = collider->desc.is_2d;
    if (collider->desc.is_2d) {
        flattened = flatten(collider, *world);
        world = &flattened;
    }
    return collider->desc.kind == TKR_COLLIDER_SPHERE
               ? place_sphere(collider, world)
               : keep_if_finite(collider, place_shape(collider, world));
}

struct convex tkr__collider_triangle(const struct collider *collider,
                                     const struct mesh_piece *piece, size_t triangle) {
    uint32_t vertices[3];
    tkr__geometry_triangle(piece->geometry, triangle, vertices);
    struct convex shape = {CORE_TRIANGLE, collider->shape.is_2d};
    for (int i = 0; i < 3; i++) {
        shape.vectors[i] =
            double3_transform(&piece->world, tkr__geometry_position(piece->geometry, vertices[i]));
        shape.center = double3_add(shape.center, shape.vectors[i]);
    }
    shape.center = (double3){shape.center.x / 3, shape.center.y / 3, shape.center.z / 3};
    for (int i = 0; i < 3; i++)
        shape.vectors[i] = double3_sub(shape.vectors[i], shape.center);
    return shape;
}
