// Every part is a parametric surface, stretched and moved into its place.
#include "models.h"

static const vec3s white = {{0.97f, 0.97f, 0.95f}};
static const vec3s black = {{0.11f, 0.12f, 0.17f}};
static const vec3s orange = {{1, 0.55f, 0.1f}};
static const vec3s red = {{0.92f, 0.2f, 0.15f}};
static const vec3s wood = {{0.85f, 0.62f, 0.36f}};

// ---- Shapes of about unit size. Most turn an outline around the y axis.

static vec3s turned(float u, float radius, float y) {
    return (vec3s){{radius * sinf(2 * GLM_PIf * u), y, radius * cosf(2 * GLM_PIf * u)}};
}

static vec3s ball(float u, float v) {
    return turned(u, sinf(GLM_PIf * v), -cosf(GLM_PIf * v));
}

static vec3s cone(float u, float v) {
    return turned(u, 1 - v, v);
}

static vec3s ring(float u, float v) {
    return turned(u, 1 + 0.36f * sinf(2 * GLM_PIf * v), -0.36f * cosf(2 * GLM_PIf * v));
}

// A rim, and a flat top at y = 1.
static vec3s floe(float u, float v) {
    const float coast = 1 + 0.05f * sinf(10 * GLM_PIf * u) + 0.03f * sinf(16 * GLM_PIf * u + 1);
    return turned(u, coast * fminf(1.03f - 0.12f * v, 2 - 2 * v), fminf(4 * v, 1));
}

static vec3s peak(float u, float v) {
    const float ridges =
        0.16f * sinf(10 * GLM_PIf * u + 4 * v) + 0.1f * sinf(6 * GLM_PIf * u + 9 * v);
    return turned(u, (1 - v) * (1 + ridges), v);
}

// Half the width of a boat, from the bow at v = 0 to the stern at v = 1.
static float beam(float v) {
    return sinf(2.1f * v);
}

static vec3s hull(float u, float v) {
    const float angle = GLM_PIf * u;
    return (vec3s){{-beam(v) * cosf(angle), -sqrtf(beam(v)) * sinf(angle), 2 * v - 1}};
}

static vec3s transom(float u, float v) {
    const vec3s edge = hull(u, 1);
    return (vec3s){{edge.x * v, edge.y * v, 1}};
}

static vec3s deck(float u, float v) {
    return (vec3s){{beam(v) * (1 - 2 * u), 0, 2 * v - 1}};
}

// A triangle that the wind fills, with its straight edge along y.
static vec3s sail(float u, float v) {
    const float belly = 0.35f * sinf(GLM_PIf * u) * sinf(GLM_PIf * sqrtf(1 - v) * 0.8f);
    return (vec3s){{u * (1 - v) + belly * (1 - v), v, u * (1 - v)}};
}

// ---- Putting parts together

struct part {
    vec3s (*shape)(float u, float v);
    vec3s position, scale, color;
    int segments; // 0 means 16
};

static vec3s point_of(float u, float v, void *user_data) {
    const struct part *part = user_data;
    return glms_vec3_add(part->position, glms_vec3_mul(part->scale, part->shape(u, v)));
}

static tkr_provider assemble(tkr_program program, struct part *parts, size_t count) {
    tkr_provider model = tkr_provider_new("model");
    for (struct part *part = parts; part < parts + count; part++) {
        tkr_material material = tkr_material_new(program);
        tkr_set(material, "baseColor", part->color);
        tkr_set(material, "specularColor", 0.15f, 0.15f, 0.15f);
        const int segments = part->segments ? part->segments : 16;
        const tkr_surface_desc surface = {point_of, NULL, part, segments, segments < 12 ? 4 : 12};
        tkr_add(model, tkr_mesh_new(material, tkr_geometry_surface(&surface)));
    }
    return model;
}
#define ASSEMBLE(program, parts) assemble(program, parts, sizeof(parts) / sizeof((parts)[0]))

tkr_provider boat_model(tkr_program program, vec3s paint) {
    struct part parts[] = {
        {hull, {{0, 0.55f, 0}}, {{0.85f, 0.9f, 2}}, paint},
        {transom, {{0, 0.55f, 0}}, {{0.85f, 0.9f, 2}}, paint},
        {deck, {{0, 0.55f, 0}}, {{0.85f, 1, 2}}, white},
        {deck, {{0, 0.56f, 0.1f}}, {{0.7f, 1, 1.75f}}, wood},
        {cone, {{0, 0.5f, -0.5f}}, {{0.08f, 4.6f, 0.08f}}, wood, 8},
        {sail, {{0, 1.35f, -0.45f}}, {{1.3f, 3.2f, 1.6f}}, white},
        {sail, {{0, 0.9f, -0.6f}}, {{-0.6f, 3, -1.3f}}, paint},
    };
    return ASSEMBLE(program, parts);
}

tkr_provider penguin_model(tkr_program program) {
    struct part parts[] = {
        {ball, {{0, 0.68f, 0}}, {{0.46f, 0.68f, 0.42f}}, black},
        {ball, {{0, 0.62f, -0.13f}}, {{0.36f, 0.52f, 0.34f}}, white},
        {ball, {{0, 1.38f, -0.04f}}, {{0.3f, 0.3f, 0.3f}}, black},
        {ball, {{0, 1.33f, -0.35f}}, {{0.09f, 0.05f, 0.18f}}, orange, 8},
        {ball, {{-0.13f, 1.45f, -0.26f}}, {{0.06f, 0.07f, 0.06f}}, white, 8},
        {ball, {{0.13f, 1.45f, -0.26f}}, {{0.06f, 0.07f, 0.06f}}, white, 8},
        {ball, {{-0.47f, 0.72f, 0}}, {{0.08f, 0.38f, 0.17f}}, black, 12},
        {ball, {{0.47f, 0.72f, 0}}, {{0.08f, 0.38f, 0.17f}}, black, 12},
        {ball, {{-0.2f, 0.05f, -0.25f}}, {{0.14f, 0.05f, 0.24f}}, orange, 8},
        {ball, {{0.2f, 0.05f, -0.25f}}, {{0.14f, 0.05f, 0.24f}}, orange, 8},
    };
    return ASSEMBLE(program, parts);
}

tkr_provider swim_ring_model(tkr_program program) {
    struct part parts[] = {{ring, {{0, 0.5f, 0}}, {{0.66f, 0.66f, 0.66f}}, {{1, 0.35f, 0.6f}}, 24}};
    return ASSEMBLE(program, parts);
}

tkr_provider buoy_model(tkr_program program) {
    struct part parts[] = {
        {ring, {{0, 0.05f, 0}}, {{0.45f, 0.5f, 0.45f}}, white},
        {cone, {{0, 0, 0}}, {{0.42f, 1.5f, 0.42f}}, red},
        {ball, {{0, 1.45f, 0}}, {{0.15f, 0.15f, 0.15f}}, {{1, 0.9f, 0.3f}}, 12},
    };
    return ASSEMBLE(program, parts);
}

tkr_provider island_model(tkr_program program) {
    const vec3s snow = {{0.93f, 0.96f, 1}};
    struct part parts[] = {
        {floe, {{0, 0, 0}}, {{ICE_RADIUS, ICE_HEIGHT, ICE_RADIUS}}, snow, 96},
        {peak, {{-1.5f, ICE_HEIGHT, -1}}, {{3.2f, 5, 3.2f}}, {{0.75f, 0.88f, 1}}, 48},
        {peak, {{1, ICE_HEIGHT, -2}}, {{2, 2.8f, 2}}, {{0.8f, 0.91f, 1}}, 48},
    };
    return ASSEMBLE(program, parts);
}

tkr_provider foam_model(tkr_program program) {
    struct part parts[] = {{ball, {{0, 0, 0}}, {{1, 0.12f, 1}}, white, 12}};
    return ASSEMBLE(program, parts);
}
