// Spheres that fly about in a cube and find their contacts, against a uniform grid. Nothing is
// drawn. An answer is the sum of the depths of all contacts.
#include "scenes.h"

#include <string.h>

enum {
    CELLS_PER_SPHERE = 4, // so the spheres fill an eighth of the space, and each has one contact
    CONTACTS_PER_SPHERE = 2,
};

static const float radius = 0.5F;     // so a cell, one unit wide, is as wide as a sphere
static const float top_speed = 0.05F; // along each axis, in each frame

struct sphere {
    vec3s position, velocity;
};

struct swarm {
    size_t count;
    int width; // of the cube, in cells
    struct sphere *spheres;
    tkr_contact *contacts;
};

static int width_for(size_t count) {
    return (int)lround(cbrt((double)count * CELLS_PER_SPHERE));
}

// One block holds a state, then its contacts, and then its spheres.
static void *new_swarm(size_t count, size_t state_size) {
    const size_t contact_count = CONTACTS_PER_SPHERE * count;
    const size_t start = (state_size + 7) / 8 * 8;
    char *block = bench_allocate(1, start + contact_count * sizeof(tkr_contact) +
                                        count * sizeof(struct sphere));
    struct swarm *swarm = (void *)block;
    *swarm = (struct swarm){count, width_for(count), .contacts = (void *)(block + start)};
    swarm->spheres = (void *)(swarm->contacts + contact_count);
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            swarm->spheres[i].position.raw[axis] = noise(i, axis) * (float)swarm->width;
            swarm->spheres[i].velocity.raw[axis] = (2 * noise(i, 3 + axis) - 1) * top_speed;
        }
    }
    return swarm;
}

static void fly(struct swarm *swarm) {
    for (struct sphere *sphere = swarm->spheres; sphere < swarm->spheres + swarm->count; sphere++) {
        for (int axis = 0; axis < 3; axis++) {
            const float next = sphere->position.raw[axis] + sphere->velocity.raw[axis];
            if (next >= 0 && next < (float)swarm->width)
                sphere->position.raw[axis] = next;
            else
                sphere->velocity.raw[axis] *= -1;
        }
    }
}

static double sum_depths(const struct swarm *swarm, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count && i < CONTACTS_PER_SPHERE * swarm->count; i++)
        sum += swarm->contacts[i].depth;
    return sum;
}

// ---- By hand. Each cell has a list of its spheres, and the grid has an empty border.

struct grid {
    struct swarm swarm;
    size_t contact_count;
    int links[]; // the next sphere for each sphere, then the first for each cell; -1 for none
};

static size_t cell_count(int width) {
    const size_t side = (size_t)width + 2;
    return side * side * side;
}

static void *start_grid(const struct workload *workload) {
    const size_t count = workload->crowd.count;
    return new_swarm(count,
                     sizeof(struct grid) + (count + cell_count(width_for(count))) * sizeof(int));
}

static int cell_of(const struct swarm *swarm, vec3s position) {
    const int side = swarm->width + 2;
    return ((int)position.z + 1) * side * side + ((int)position.y + 1) * side + (int)position.x + 1;
}

static void collide_with_list(struct grid *grid, int own, int first) {
    const struct swarm *swarm = &grid->swarm;
    for (int other = first; other >= 0; other = grid->links[other]) {
        const vec3s start = swarm->spheres[other].position;
        const vec3s offset = glms_vec3_sub(swarm->spheres[own].position, start);
        const float squared = glms_vec3_norm2(offset);
        if (squared >= 4 * radius * radius ||
            grid->contact_count == CONTACTS_PER_SPHERE * swarm->count)
            continue;
        const float distance = sqrtf(squared);
        swarm->contacts[grid->contact_count++] =
            (tkr_contact){{(tkr_id)own},
                          {(tkr_id)other},
                          glms_vec3_muladds(offset, 0.5F, start),
                          glms_vec3_divs(offset, distance),
                          2 * radius - distance};
    }
}

// A sphere looks into its own cell and half of the 26 around it, so each pair is tried once.
static double run_grid(void *state, int frame) {
    (void)frame;
    struct grid *grid = state;
    struct swarm *swarm = &grid->swarm;
    const int side = swarm->width + 2;
    int *cells = grid->links + swarm->count;
    fly(swarm);
    memset(cells, -1, cell_count(swarm->width) * sizeof *cells);
    for (int i = 0; i < (int)swarm->count; i++) {
        int *cell = &cells[cell_of(swarm, swarm->spheres[i].position)];
        grid->links[i] = *cell;
        *cell = i;
    }
    int steps[13];
    for (int i = 0; i < 13; i++)
        steps[i] = (i / 9 - 1) * side * side + (i / 3 % 3 - 1) * side + i % 3 - 1;
    grid->contact_count = 0;
    for (int i = 0; i < (int)swarm->count; i++) {
        const int *cell = &cells[cell_of(swarm, swarm->spheres[i].position)];
        collide_with_list(grid, i, grid->links[i]);
        for (int step = 0; step < 13; step++)
            collide_with_list(grid, i, cell[steps[step]]);
    }
    return sum_depths(swarm, grid->contact_count);
}

// ---- With Tukor

struct swarm_scene {
    struct swarm swarm;
    tkr_scene scene;
    tkr_object objects[];
};

static void *start_colliders(const struct workload *workload) {
    const size_t count = workload->crowd.count;
    struct swarm_scene *self = new_swarm(count, sizeof *self + count * sizeof *self->objects);
    self->scene = tkr_scene_new();
    for (size_t i = 0; i < count; i++) {
        self->objects[i] = tkr_object_new(self->scene, (tkr_mesh){0});
        tkr_object_set_collider(self->objects[i],
                                &(tkr_collider_desc){TKR_COLLIDER_SPHERE, .radius = radius});
    }
    return self;
}

static double run_colliders(void *state, int frame) {
    (void)frame;
    struct swarm_scene *self = state;
    struct swarm *swarm = &self->swarm;
    fly(swarm);
    for (size_t i = 0; i < swarm->count; i++)
        tkr_object_set_position(self->objects[i], swarm->spheres[i].position);
    return sum_depths(swarm, tkr_scene_find_contacts(self->scene, swarm->contacts,
                                                     CONTACTS_PER_SPHERE * swarm->count));
}

static const struct side plain_spheres = {start_grid, run_grid};
static const struct side tukor_spheres = {start_colliders, run_colliders};
const struct pair sphere_pair = {&plain_spheres, &tukor_spheres, .answer_tolerance = 1e-5};
