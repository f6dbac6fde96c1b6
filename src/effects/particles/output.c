// The output stage: one geometry, of which each particle is an instance.
//
// `vertexPosition` is the particle's centre, and the shape has an attribute of its own. A material
// that overrides the emitter's therefore draws nothing, rather than a heap at the origin.
#include "base/resource.h"
#include "effects/particles/emitter.h"

// ---- The geometry

// `shape` has the vertices of one particle, with their positions in its first attribute.
static bool make_geometry(tkr_site site, struct emitter *emitter, tkr_geometry_desc shape) {
    struct output *output = &emitter->output;
    shape.attributes[1] =
        (tkr_attribute){"vertexPosition", 3, output->positions, .per_instance = true};
    shape.attributes[2] = (tkr_attribute){"particlePose", 4, output->poses, .per_instance = true};
    shape.attributes[3] = (tkr_attribute){"particleColor", 4, output->colors, .per_instance = true};
    shape.instance_count = emitter->desc.capacity;
    output->drawn.geometry = tkr_geometry_new(&shape);
    return tkr_geometry_set_instance_count(output->drawn.geometry, 0);
}

static bool make_billboards(tkr_site site, struct emitter *emitter) {
    static const float corners[] = {-0.5F, -0.5F, 0, 0, 0.5F,  -0.5F, 0, 0,
                                    0.5F,  0.5F,  0, 0, -0.5F, 0.5F,  0, 0};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const float tex_coords[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const tkr_geometry_desc square = {.vertex_count = 4,
                                      .normals = normals,
                                      .tex_coords = tex_coords,
                                      .attributes = {{"particleShape", 4, corners}},
                                      .index_count = COUNT_OF(indices),
                                      .indices = indices};
    return make_geometry(site, emitter, square);
}

static bool read_mesh(tkr_site site, struct emitter *emitter, const tkr_geometry_info *info,
                      float *floats, uint32_t *indices) {
    const tkr_geometry geometry = emitter->desc.output.geometry;
    const size_t count = info->vertex_count;
    float *normals = floats + 3 * count;
    float *tex_coords = normals + 3 * count;
    const bool reads_tex_coords =
        emitter->desc.output.texture.id || tkr_geometry_has_attribute(geometry, "vertexTexCoord");
    const tkr_geometry_desc shape = {.vertex_count = count,
                                     .normals = normals,
                                     .tex_coords = tex_coords,
                                     .attributes = {{"particleShape", 3, floats}},
                                     .index_count = 3 * info->triangle_count,
                                     .indices = indices};
    return tkr_geometry_read_floats(geometry, "vertexPosition", 3, floats, 3 * count) &&
           tkr_geometry_read_floats(geometry, "vertexNormal", 3, normals, 3 * count) &&
           (!reads_tex_coords ||
            tkr_geometry_read_floats(geometry, "vertexTexCoord", 2, tex_coords, 2 * count)) &&
           tkr_geometry_read_triangles(geometry, indices, shape.index_count) &&
           make_geometry(site, emitter, shape);
}

static bool make_meshes(tkr_site site, struct emitter *emitter) {
    const tkr_geometry_info info = tkr_geometry_get_info(emitter->desc.output.geometry);
    if (!tkr_ok(emitter->desc.output.geometry))
        return false;
    if (info.triangle_count == 0)
        return REFUSE(TKR_CODE_BAD_GEOMETRY, "tkr_emitter_new: output.geometry has no triangles");
    resume_call(site, "tkr_emitter_new");
    float *floats = tkr__allocate(info.vertex_count, sizeof(float[3 + 3 + 2]));
    uint32_t *indices = floats ? tkr__allocate(info.triangle_count, sizeof(uint32_t[3])) : NULL;
    const bool is_made = indices && read_mesh(site, emitter, &info, floats, indices);
    tkr__free(floats);
    tkr__free(indices);
    return is_made;
}

// ---- Starting and stopping

static bool allocate_arrays(struct output *output, size_t capacity) {
    output->copies = tkr__allocate(capacity, sizeof *output->copies);
    output->order = output->copies ? tkr__allocate(2 * capacity, sizeof *output->order) : NULL;
    output->positions = output->order ? tkr__allocate(capacity, sizeof *output->positions) : NULL;
    output->poses = output->positions ? tkr__allocate(capacity, sizeof *output->poses) : NULL;
    output->colors = output->poses ? tkr__allocate(capacity, sizeof *output->colors) : NULL;
    return output->colors != NULL;
}

void tkr__emitter_output_configure(tkr_site site, const struct emitter *emitter) {
    const tkr_output_stage *stage = &emitter->desc.output;
    const tkr_material material = emitter->output.drawn.material;
    tkr_pipeline pipeline = tkr_material_get_pipeline(material);
    pipeline.blend = stage->blend;
    pipeline.blending = (tkr_blending){0};
    pipeline.no_depth_write = stage->blend != TKR_BLEND_NONE;
    tkr_material_set_pipeline(material, &pipeline);
    tkr_set(material, "flipbook", stage->columns, stage->rows);
    if (stage->fragment_path)
        return;
    tkr_set(material, "isDisc", !stage->texture.id && !stage->geometry.id);
    tkr_set(material, "isMesh", stage->geometry.id != 0);
    tkr_set(material, "blend", (int)stage->blend);
}

bool tkr__emitter_output_start(tkr_site site, struct emitter *emitter) {
    const tkr_output_stage *stage = &emitter->desc.output;
    struct output *output = &emitter->output;
    if (!allocate_arrays(output, emitter->desc.capacity) ||
        !(stage->geometry.id ? make_meshes(site, emitter) : make_billboards(site, emitter)))
        return false;
    const tkr_program_desc shaders = {
        .vertex_path = "tukor/particle.vert",
        .fragment_path = stage->fragment_path ? stage->fragment_path : "tukor/particle.frag",
        .defines = (const char *[]){"FLIPBOOK_CELLS"},
        .define_count = 1,
    };
    const tkr_program program = tkr__effect_program(site, &shaders);
    output->drawn.material = tkr_material_new(program);
    tkr__set_internal(output->drawn.material.id, true);
    if (!tkr_add_struct_name(output->drawn.material, "emitter"))
        return false;
    if (stage->texture.id)
        tkr_set(output->drawn.material, "colorTexture", stage->texture);
    tkr__emitter_output_configure(site, emitter);
    output->drawn.mesh = tkr_mesh_new(output->drawn.material, output->drawn.geometry);
    tkr__leave_parents_when_destroyed(output->drawn.mesh.id);
    return tkr_ok(output->drawn.mesh);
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
struct key_pair {
    int before;
    int after;
    float share;
};

static struct key_pair find_keys(float life, int count) {
    const float place = life * (float)(count - 1);
    const int before = (int)place;
    return (struct key_pair){before, before + 1 < count ? before + 1 : before,
                             place - (float)before};
}

static void apply_curves(tkr_particle *particle, const tkr_output_stage *stage) {
    const float life = life_of(particle);
    if (stage->size_count > 0) {
        const struct key_pair keys = find_keys(life, stage->size_count);
        particle->size *= glm_lerp(stage->sizes[keys.before], stage->sizes[keys.after], keys.share);
    }
    if (stage->color_count > 0) {
        const struct key_pair keys = find_keys(life, stage->color_count);
        const vec4s color =
            glms_vec4_lerp(stage->colors[keys.before], stage->colors[keys.after], keys.share);
        particle->color = glms_vec4_mul(particle->color, color);
    }
}

// Of a flipbook that has `count` frames.
static float frame_of(const tkr_particle *particle, const tkr_output_stage *stage, float count) {
    if (count == 1)
        return 0;
    const float frame = stage->frame_rate > 0 ? fmodf(particle->age * stage->frame_rate, count)
                                              : life_of(particle) * count;
    return clamp_to(frame, count - 1);
}

// ---- Writing

// A camera looks along its -z, so the least z is the furthest.
static void sort(tkr_site site, const struct output *output, size_t count, tkr_camera camera) {
    const mat4s view = tkr_camera_get_matrix(camera, TKR_CAMERA_VIEW);
    const vec3s back = {{view.raw[0][2], view.raw[1][2], view.raw[2][2]}};
    for (uint32_t i = 0; i < count; i++)
        output->order[i] =
            (struct sort_item){tkr__float_key(glms_vec3_dot(back, output->copies[i].position)), i};
    tkr__sort(output->order, count);
}

void tkr__emitter_output_write(tkr_site site, struct emitter *emitter, float time_step) {
    const tkr_output_stage *stage = &emitter->desc.output;
    const struct output output = emitter->output; // a copy, which the loops can keep in registers
    const size_t count = emitter->count;
    for (size_t i = 0; i < count; i++) {
        output.copies[i] = emitter->particles[i];
        apply_curves(&output.copies[i], stage);
    }
    run_callback(emitter, stage->callback, output.copies, count, time_step);
    if (emitter->is_destroyed || !tkr_geometry_set_instance_count(output.drawn.geometry, count) ||
        count == 0)
        return;
    const bool is_sorted = stage->sort_camera.id != 0;
    if (is_sorted)
        sort(site, &output, count, stage->sort_camera);

    const float frames = (float)(stage->columns * stage->rows);
    for (size_t i = 0; i < count; i++) {
        const tkr_particle *particle = &output.copies[is_sorted ? output.order[i].index : i];
        const float pose[4] = {particle->size, particle->angle, frame_of(particle, stage, frames),
                               particle->random};
        memcpy(output.positions[i], particle->position.raw, sizeof *output.positions);
        memcpy(output.poses[i], pose, sizeof pose);
        memcpy(output.colors[i], particle->color.raw, sizeof *output.colors);
    }
    tkr_geometry_update_attribute(output.drawn.geometry, "vertexPosition", 0, count,
                                  output.positions);
    tkr_geometry_update_attribute(output.drawn.geometry, "particlePose", 0, count, output.poses);
    tkr_geometry_update_attribute(output.drawn.geometry, "particleColor", 0, count, output.colors);
}
