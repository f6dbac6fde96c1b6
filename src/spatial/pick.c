// Rays against objects.
#include "base/message.h"
#include "math/ray.h"
#include "spatial/body.h"
#include "spatial/bvh.h"
#include "spatial/index.h"
#include "world/hierarchy.h"
#include "world/scene.h"
#include "world/world_matrix.h"

static const tkr_hit miss = {.distance = INFINITY};

struct pick {
    struct index_search search; // its limit is the distance of the hit so far
    struct ray ray;             // in the world, with a direction of length 1
    tkr_pick_options options;
    uint32_t ignored;
    struct body body; // of the group being searched
    tkr_hit hit;
};

// One object on trial. The ray is taken to its space where that can be done. Where it cannot, as
// for a flattened object, its triangles are taken to the world.
struct trial {
    struct pick *pick;
    tkr_id object;
    const struct matrix *model;
    bool is_local;
    bool is_mirrored;
    double to_local[3][3]; // row by row
    struct ray ray;
    const struct mesh *mesh;
    tkr_cull cull;
};

// ---- One object

static void enter_object_space(struct trial *trial) {
    const struct ray *world = &trial->pick->ray;
    double axes[3][3];
    double offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = world->origin[i] - trial->model->columns[3][i];
        for (int axis = 0; axis < 3; axis++)
            axes[axis][i] = trial->model->columns[axis][i];
    }
    double lengths = 1;
    for (int i = 0; i < 3; i++) {
        tkr__cross(axes[(i + 1) % 3], axes[(i + 2) % 3], trial->to_local[i]);
        lengths *= sqrt(tkr__dot(axes[i], axes[i]));
    }
    const double volume = tkr__dot(axes[0], trial->to_local[0]);
    const double flattest = 1e-6;
    trial->is_local = tkr__is_affine(trial->model) && fabs(volume) > flattest * lengths;
    trial->is_mirrored = volume < -flattest * lengths;
    trial->ray = *world;
    for (int i = 0; trial->is_local && i < 3; i++) {
        for (int axis = 0; axis < 3; axis++)
            trial->to_local[i][axis] /= volume;
        trial->ray.origin[i] = tkr__dot(trial->to_local[i], offset);
        trial->ray.direction[i] = tkr__dot(trial->to_local[i], world->direction);
    }
    tkr__ray_invert(&trial->ray);
}

static void read_corner(const struct trial *trial, uint32_t vertex, double corner[4]) {
    const struct geometry *geometry = trial->mesh->geometry;
    const vec3s point = tkr__geometry_position(geometry, vertex);
    float own[4] = {point.x, point.y, point.z, 1};
    if (!geometry->bounds.is_finite)
        tkr__attribute_read(geometry->position, vertex, 4, own);
    for (int i = 0; i < 4; i++) {
        corner[i] = trial->is_local ? own[i] : 0;
        for (int axis = 0; !trial->is_local && axis < 4; axis++)
            corner[i] += (double)trial->model->columns[axis][i] * own[axis];
    }
}

// Normals go to the world by the transpose of the inverse.
static vec3s normal_towards_ray(const struct trial *trial, const struct crossing *crossing) {
    double normal[3];
    for (int i = 0; i < 3; i++) {
        const double column[] = {trial->to_local[0][i], trial->to_local[1][i],
                                 trial->to_local[2][i]};
        normal[i] = trial->is_local ? tkr__dot(column, crossing->normal) : crossing->normal[i];
    }
    const double scale = (crossing->is_from_behind ? -1 : 1) / sqrt(tkr__dot(normal, normal));
    return (vec3s){
        {(float)(normal[0] * scale), (float)(normal[1] * scale), (float)(normal[2] * scale)}};
}

// Of two at one distance, the later is drawn on top.
static bool beats_hit(const struct trial *trial, double distance) {
    const struct pick *pick = trial->pick;
    return distance < pick->search.limit ||
           tkr__id_serial(trial->object) >= tkr__id_serial(pick->hit.object.id);
}

static void try_triangle(uint32_t number, void *context) {
    const struct trial *trial = context;
    struct pick *pick = trial->pick;
    uint32_t vertices[3];
    tkr__geometry_triangle(trial->mesh->geometry, number, vertices);
    struct triangle triangle;
    for (int i = 0; i < 3; i++)
        read_corner(trial, vertices[i], triangle.corners[i]);
    struct crossing crossing;
    if (!tkr__ray_crosses(&trial->ray, &triangle, pick->search.limit, &crossing))
        return;
    const bool is_back_face = crossing.is_from_behind != (trial->is_mirrored && !trial->is_local);
    if (trial->cull == (is_back_face ? TKR_CULL_BACK : TKR_CULL_FRONT) ||
        !beats_hit(trial, crossing.distance))
        return;

    pick->search.limit = crossing.distance;
    pick->hit = (tkr_hit){
        .object = {trial->object},
        .mesh = {trial->mesh->provider.resource.id},
        .normal = normal_towards_ray(trial, &crossing),
        .distance = (float)crossing.distance,
        .triangle = number,
        .is_back_face = is_back_face,
    };
    for (int i = 0; i < 3; i++) {
        pick->hit.point.raw[i] =
            (float)(pick->ray.origin[i] + pick->ray.direction[i] * crossing.distance);
        pick->hit.weights.raw[i] = (float)crossing.weights[i];
    }
}

static void try_mesh(struct mesh *mesh, const struct material *material, void *context) {
    struct trial *trial = context;
    trial->mesh = mesh;
    trial->cull = material ? material->pipeline.cull : TKR_CULL_NONE;
    if (trial->is_local && mesh->geometry->bounds.is_finite) {
        tkr__bvh_search(mesh->geometry, &trial->ray, &trial->pick->search.limit, try_triangle,
                        trial);
        return;
    }
    for (uint32_t number = 0; number < mesh->geometry->triangle_count; number++)
        try_triangle(number, trial);
}

static void try_object(struct pick *pick, uint32_t row) {
    const struct seat *seat = &tkr__objects.seats[row];
    struct matrix storage;
    struct trial trial = {pick, seat->id, tkr__model_matrix(seat->group, seat->place, &storage)};
    enter_object_space(&trial);
    tkr__visit_meshes(tkr__objects.contents[row].archetype, try_mesh, &trial);
}

// ---- A scene

static bool may_hit(const struct pick *pick, uint32_t row) {
    const struct seat *seat = &tkr__objects.seats[row];
    if ((seat->flags & ROW_UNPICKABLE) ||
        (pick->ignored != NO_ROW && tkr__family_is_within(row, pick->ignored)))
        return false;
    if (!pick->options.filter)
        return true;
    const struct call interrupted = tkr__callback_begin();
    const bool is_wanted = pick->options.filter((tkr_object){seat->id}, pick->options.user_data);
    tkr__callback_end(interrupted);
    return is_wanted;
}

static double rank_box(const struct index_search *search, const tkr_box *box) {
    return tkr__ray_enters(&((const struct pick *)search)->ray, box);
}

static bool is_near_ray(const struct pick *pick, const struct group *group, uint32_t place) {
    struct matrix storage;
    tkr_box box = tkr__box_transform(&pick->body.box, tkr__model_matrix(group, place, &storage));
    tkr__box_loosen(&box);
    const double distance = tkr__ray_enters(&pick->ray, &box);
    return distance < INFINITY && distance <= pick->search.limit;
}

static void try_members(struct index_search *search, const struct group *group,
                        struct members members) {
    struct pick *pick = (struct pick *)search;
    for (uint32_t place = members.first; place < members.first + members.count; place++)
        if ((pick->body.is_endless || is_near_ray(pick, group, place)) &&
            may_hit(pick, group->rows[place]))
            try_object(pick, group->rows[place]);
}

static void try_group(struct pick *pick, struct group *group) {
    pick->body = tkr__body_of(group->key.look);
    if (pick->body.is_endless)
        try_members(&pick->search, group, (struct members){0, (uint32_t)group->count});
    else if (!tkr__box_is_empty(&pick->body.box))
        tkr__index_search(group, &pick->body.box, &pick->search);
}

// ---- The public calls

static bool start_pick(struct pick *pick, tkr_ray ray) {
    *pick = (struct pick){.search = {rank_box, try_members, INFINITY}, .hit = miss};
    for (int i = 0; i < 3; i++) {
        pick->ray.origin[i] = ray.origin.raw[i];
        pick->ray.direction[i] = ray.direction.raw[i];
    }
    const double length = sqrt(tkr__dot(pick->ray.direction, pick->ray.direction));
    if (!REQUIRE(tkr__is_finite(ray.origin) && isfinite(length), "the ray is not finite") ||
        !REQUIRE(length > 0, "the ray's direction is zero"))
        return false;
    for (int i = 0; i < 3; i++)
        pick->ray.direction[i] /= length;
    tkr__ray_invert(&pick->ray);
    tkr__world_settle();
    return true;
}

static bool apply_options(struct pick *pick, const tkr_pick_options *options) {
    if (options)
        pick->options = *options;
    const float max_distance = pick->options.max_distance;
    const tkr_id ignore = pick->options.ignore.id;
    if (max_distance > 0)
        pick->search.limit = max_distance;
    pick->ignored = ignore ? tkr__object_resolve(ignore) : NO_ROW;
    return (!ignore || pick->ignored != NO_ROW) &&
           REQUIRE(max_distance >= 0, "max_distance is %g; it must be 0, for no limit, or more",
                   (double)max_distance);
}

static tkr_hit pick_in_scene(tkr_scene handle, tkr_ray ray, const tkr_pick_options *options) {
    const struct scene *scene = tkr__scene_resolve(handle);
    struct pick pick;
    if (!scene || !start_pick(&pick, ray) || !apply_options(&pick, options))
        return miss;
    for (struct group *group = scene->groups; group; group = group->next)
        if (!group->key.is_hidden)
            try_group(&pick, group);
    return pick.hit;
}

tkr_hit tkr_scene_pick_(tkr_site site, tkr_scene scene, tkr_ray ray) {
    return ENTER_QUERY(site) ? pick_in_scene(scene, ray, NULL) : miss;
}

tkr_hit tkr_scene_pick_with_(tkr_site site, tkr_scene scene, tkr_ray ray,
                             const tkr_pick_options *options) {
    return ENTER_QUERY(site) ? pick_in_scene(scene, ray, options) : miss;
}

tkr_hit tkr_object_pick_(tkr_site site, tkr_object object, tkr_ray ray) {
    const uint32_t root = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    struct pick pick;
    if (root == NO_ROW || !start_pick(&pick, ray))
        return miss;
    for (uint32_t row = root; row != NO_ROW; row = tkr__family_next(root, row))
        try_object(&pick, row);
    return pick.hit;
}

void tkr_object_set_pickable_(tkr_site site, tkr_object object, bool pickable) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return;
    uint32_t *flags = &tkr__objects.seats[row].flags;
    *flags = pickable ? *flags & ~(uint32_t)ROW_UNPICKABLE : *flags | ROW_UNPICKABLE;
}

bool tkr_object_is_pickable_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row != NO_ROW && !(tkr__objects.seats[row].flags & ROW_UNPICKABLE);
}

bool tkr_ray_hit_plane(tkr_ray ray, vec3s point, vec3s normal, vec3s *where) {
    const float steps = glms_vec3_dot(glms_vec3_sub(point, ray.origin), normal) /
                        glms_vec3_dot(ray.direction, normal);
    const vec3s found = glms_vec3_add(ray.origin, glms_vec3_scale(ray.direction, steps));
    const bool is_hit = steps >= 0 && tkr__is_finite(found);
    if (is_hit && where)
        *where = found;
    return is_hit;
}
