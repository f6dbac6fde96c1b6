// The output stage: one geometry, of which each particle is an instance.
//
// `vertexPosition` is the particle's centre, and the shape has an attribute of its own. A material
// that overrides the emitter's therefore draws nothing, rather than a heap at the origin.
#include "effects/particles/emitter.h"

#include <stdlib.h>
#include <string.h>

// ---- The geometry

struct shape {
    size_t vertex_count;
    int components; // of a position
    const float *positions;
    const float *normals;
    const float *tex_coords;
    size_t index_count;
    const uint32_t *indices;
};

static bool make_geometry(tkr_site site, struct emitter *emitter, const struct shape *shape) {
    struct output *output = &emitter->output;
    output->geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = shape->vertex_count,
        .normals = shape->normals,
        .tex_coords = shape->tex_coords,
        .attributes = {{"particleShape", shape->components, shape->positions},
                       {"vertexPosition", 3, output->positions, .per_instance = true},
                       {"particlePose", 4, output->poses, .per_instance = true},
                       {"particleColor", 4, output->colors, .per_instance = true}},
        .index_count = shape->index_count,
        .indices = shape->indices,
        .instance_count = emitter->desc.capacity});
    return tkr_geometry_set_instance_count(output->geometry, 0);
}

static bool make_billboards(tkr_site site, struct emitter *emitter) {
    static const float corners[] = {-0.5F, -0.5F, 0, 0, 0.5F,  -0.5F, 0, 0,
                                    0.5F,  0.5F,  0, 0, -0.5F, 0.5F,  0, 0};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const float tex_coords[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const struct shape square = {4, 4, corners, normals, tex_coords, LENGTH_OF(indices), indices};
    return make_geometry(site, emitter, &square);
}

static bool read_mesh(tkr_site site, struct emitter *emitter, const tkr_geometry_info *info,
                      float *floats, uint32_t *indices) {
    const tkr_geometry geometry = emitter->desc.output.geometry;
    const size_t count = info->vertex_count;
    float *normals = floats + 3 * count;
    float *tex_coords = normals + 3 * count;
    const bool reads_tex_coords =
        emitter->desc.output.texture.id || tkr_geometry_has_attribute(geometry, "vertexTexCoord");
    const struct shape shape = {count,  3, floats, normals, tex_coords, 3 * info->triangle_count,
                                indices};
    return tkr_geometry_read_floats(geometry, "vertexPosition", 3, floats, 3 * count) &&
           tkr_geometry_read_floats(geometry, "vertexNormal", 3, normals, 3 * count) &&
           (!reads_tex_coords ||
            tkr_geometry_read_floats(geometry, "vertexTexCoord", 2, tex_coords, 2 * count)) &&
           tkr_geometry_read_triangles(geometry, indices, shape.index_count) &&
           make_geometry(site, emitter, &shape);
}

static bool make_meshes(tkr_site site, struct emitter *emitter) {
    const tkr_geometry_info info = tkr_geometry_get_info(emitter->desc.output.geometry);
    if (!tkr_ok(emitter->desc.output.geometry))
        return false;
    if (info.triangle_count == 0) {
        tkr_report(TKR_ERROR, TKR_CODE_BAD_GEOMETRY,
                   "tkr_emitter_new: output.geometry has no triangles");
        return false;
    }
    float *floats = tkr_effects_emitter_allocate(site, info.vertex_count, sizeof(float[3 + 3 + 2]));
    uint32_t *indices =
        floats ? tkr_effects_emitter_allocate(site, info.triangle_count, sizeof(uint32_t[3]))
               : NULL;
    const bool is_made = indices && read_mesh(site, emitter, &info, floats, indices);
    free(floats);
    free(indices);
    return is_made;
}

// ---- Starting and stopping

static bool allocate_arrays(tkr_site site, struct output *output, size_t capacity) {
    // Failures give the same message, which is shown once.
    output->copies = tkr_effects_emitter_allocate(site, capacity, sizeof *output->copies);
    output->order = tkr_effects_emitter_allocate(site, capacity, sizeof *output->order);
    output->spare_order = tkr_effects_emitter_allocate(site, capacity, sizeof *output->order);
    output->positions = tkr_effects_emitter_allocate(site, capacity, sizeof *output->positions);
    output->poses = tkr_effects_emitter_allocate(site, capacity, sizeof *output->poses);
    output->colors = tkr_effects_emitter_allocate(site, capacity, sizeof *output->colors);
    return output->copies && output->order && output->spare_order && output->positions &&
           output->poses && output->colors;
}

void tkr_effects_output_configure(tkr_site site, const struct emitter *emitter) {
    const tkr_output_stage *stage = &emitter->desc.output;
    const tkr_material material = emitter->output.material;
    tkr_pipeline pipeline = tkr_material_get_pipeline(material);
    pipeline.blend = stage->blend;
    pipeline.no_depth_write = stage->blend != TKR_BLEND_NONE;
    tkr_material_set_pipeline(material, &pipeline);
    tkr_set(material, "flipbook", stage->columns, stage->rows);
    if (stage->fragment_path)
        return;
    tkr_set(material, "isDisc", !stage->texture.id && !stage->geometry.id);
    tkr_set(material, "isMesh", stage->geometry.id != 0);
    tkr_set(material, "blend", (int)stage->blend);
}

bool tkr_effects_output_start(tkr_site site, struct emitter *emitter) {
    const tkr_output_stage *stage = &emitter->desc.output;
    struct output *output = &emitter->output;
    if (!allocate_arrays(site, output, emitter->desc.capacity) ||
        !(stage->geometry.id ? make_meshes(site, emitter) : make_billboards(site, emitter)))
        return false;
    output->material =
        tkr_effects_material(site, "tukor/particle.vert",
                             stage->fragment_path ? stage->fragment_path : "tukor/particle.frag");
    if (!tkr_add_struct_name(output->material, "emitter"))
        return false;
    if (stage->texture.id)
        tkr_set(output->material, "colorTexture", stage->texture);
    tkr_effects_output_configure(site, emitter);
    output->mesh = tkr_mesh_new(output->material, output->geometry);
    return tkr_ok(output->mesh);
}

void tkr_effects_output_hide(const struct output *output) {
    if (tkr_ok(output->geometry)) // a scene may keep the mesh
        tkr_geometry_set_instance_count_("tukor", output->geometry, 0);
    DISCARD(output->mesh);
    DISCARD(output->material);
    DISCARD(output->geometry);
}

void tkr_effects_output_free(const struct output *output) {
    free(output->copies);
    free(output->order);
    free(output->spare_order);
    free(output->positions);
    free(output->poses);
    free(output->colors);
}

// ---- Over a particle's life

// A callback may have left any number in a particle, so NaN gives 0.
static float clamp_to(float number, float high) {
    if (number > high)
        return high;
    return number > 0 ? number : 0;
}

static float life_of(const tkr_particle *particle) {
    return clamp_to(particle->age / particle->lifetime, 1);
}

// Between two keys of a curve.
struct between {
    int before;
    int after;
    float share;
};

static struct between find_keys(float life, int count) {
    const float place = life * (float)(count - 1);
    const int before = (int)place;
    return (struct between){before, before + 1 < count ? before + 1 : before,
                            place - (float)before};
}

static void apply_curves(tkr_particle *particle, const tkr_output_stage *stage) {
    const float life = life_of(particle);
    if (stage->size_count > 0) {
        const struct between keys = find_keys(life, stage->size_count);
        particle->size *= glm_lerp(stage->sizes[keys.before], stage->sizes[keys.after], keys.share);
    }
    if (stage->color_count > 0) {
        const struct between keys = find_keys(life, stage->color_count);
        const vec4s color =
            glms_vec4_lerp(stage->colors[keys.before], stage->colors[keys.after], keys.share);
        particle->color = glms_vec4_mul(particle->color, color);
    }
}

static float frame_of(const tkr_particle *particle, const tkr_output_stage *stage) {
    const float count = (float)(stage->columns * stage->rows);
    if (count == 1)
        return 0;
    const float frame = stage->frame_rate > 0 ? fmodf(particle->age * stage->frame_rate, count)
                                              : life_of(particle) * count;
    return clamp_to(frame, count - 1);
}

// ---- Sorting

// Whole numbers that are in the same order as the floats.
static uint32_t key_of(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | UINT32_C(1) << 31;
}

// One pass of a radix sort, which unlike qsort never allocates.
static void sort_by_byte(const struct sort_entry *from, struct sort_entry *to, size_t count,
                         int shift) {
    uint32_t starts[256 + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift & 255) + 1]++;
    for (size_t i = 1; i < 256; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & 255]++] = from[i];
}

// A camera looks along its -z, so the least z is the furthest.
static void sort(tkr_site site, const struct output *output, size_t count, tkr_camera camera) {
    const mat4s view = tkr_camera_get_matrix(camera, TKR_CAMERA_VIEW);
    const vec3s back = {{view.raw[0][2], view.raw[1][2], view.raw[2][2]}};
    for (uint32_t i = 0; i < count; i++)
        output->order[i] =
            (struct sort_entry){key_of(glms_vec3_dot(back, output->copies[i].position)), i};
    for (int shift = 0; shift < 32; shift += 16) {
        sort_by_byte(output->order, output->spare_order, count, shift);
        sort_by_byte(output->spare_order, output->order, count, shift + 8);
    }
}

// ---- Writing

void tkr_effects_output_write(tkr_site site, struct emitter *emitter, float time_step) {
    const tkr_output_stage *stage = &emitter->desc.output;
    const struct output *output = &emitter->output;
    const size_t count = emitter->count;
    for (size_t i = 0; i < count; i++) {
        output->copies[i] = emitter->particles[i];
        apply_curves(&output->copies[i], stage);
    }
    run_callback(emitter, stage->callback, output->copies, count, time_step);
    if (emitter->is_destroyed || !tkr_geometry_set_instance_count(output->geometry, count) ||
        count == 0)
        return;
    const bool is_sorted = stage->sort_camera.id != 0;
    if (is_sorted)
        sort(site, output, count, stage->sort_camera);

    for (size_t i = 0; i < count; i++) {
        const tkr_particle *particle = &output->copies[is_sorted ? output->order[i].index : i];
        const float pose[4] = {particle->size, particle->angle, frame_of(particle, stage),
                               particle->random};
        memcpy(output->positions[i], particle->position.raw, sizeof *output->positions);
        memcpy(output->poses[i], pose, sizeof pose);
        memcpy(output->colors[i], particle->color.raw, sizeof *output->colors);
    }
    tkr_geometry_update_attribute(output->geometry, "vertexPosition", 0, count, output->positions);
    tkr_geometry_update_attribute(output->geometry, "particlePose", 0, count, output->poses);
    tkr_geometry_update_attribute(output->geometry, "particleColor", 0, count, output->colors);
}
