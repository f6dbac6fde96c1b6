// Particles that never leave the graphics card. In each frame one program reads them from a buffer
// and captures their next state in another, and a second program draws them.
#include <tukor/tukor.h>

#include <stddef.h>

enum {
    PARTICLE_COUNT = 20000
};

// In the order of the capture in step.vert. A particle that is all zero has not started yet.
struct particle {
    float position[3];
    float velocity[3];
};

static tkr_geometry points_of(tkr_buffer buffer) {
    tkr_geometry points = tkr_geometry_new(
        &(tkr_geometry_desc){.vertex_count = PARTICLE_COUNT, .primitive = TKR_PRIMITIVE_POINTS});
    const size_t stride = sizeof(struct particle);
    const tkr_buffer_attribute position = {"position", 3, offsetof(struct particle, position),
                                           stride};
    const tkr_buffer_attribute velocity = {"velocity", 3, offsetof(struct particle, velocity),
                                           stride};
    tkr_geometry_set_buffer(points, buffer, &position);
    tkr_geometry_set_buffer(points, buffer, &velocity);
    return points;
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Fountain"});
    tkr_set_clear_color(0.02f, 0.03f, 0.06f, 1);

    tkr_material step =
        tkr_material_new(tkr_program_new(&(tkr_program_desc){.vertex_path = "step.vert"}));
    tkr_material drops = tkr_material_new(tkr_program_load("drop.vert", "drop.frag"));
    tkr_material_set_pipeline(drops,
                              &(tkr_pipeline){.blend = TKR_BLEND_ADD, .no_depth_write = true});

    tkr_buffer buffers[2];
    tkr_mesh stepping[2], showing[2];
    for (int i = 0; i < 2; i++) {
        buffers[i] = tkr_buffer_new(PARTICLE_COUNT * sizeof(struct particle), NULL);
        tkr_geometry points = points_of(buffers[i]);
        stepping[i] = tkr_mesh_new(step, points);
        showing[i] = tkr_mesh_new(drops, points);
    }

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 2.5f, 8}}, (vec3s){{0, 1.6f, 0}});
    for (int old = 0; tkr_frame(); old = 1 - old) {
        tkr_set(step, "timeStep", tkr_get_time_step());
        tkr_set(step, "next", buffers[1 - old]);
        tkr_draw(stepping[old]);
        tkr_draw(showing[1 - old], camera);
    }
    return tkr_close();
}
