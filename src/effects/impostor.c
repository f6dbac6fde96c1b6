// Baking impostors. Each view is a layer of two texture arrays, so that mipmaps never mix views.
// shaders/impostor.vert finds a view by the same numbering: ring after ring, each from +z to +x.
#include "effects/common.h"
#include "math/box.h"

enum {
    MOST_EXTRAS = 24,
    MOST_VIEWS = 256, // layers that every driver allows
    LEAST_RESOLUTION = 4,
};

// How the mesh is framed, in its own space.
struct framing {
    vec3s center;
    float half_width;
    float half_height;
    float first_elevation;
    float elevation_step;
};

// All that is needed only while the photographs are taken.
struct studio {
    tkr_scene scene;
    tkr_camera camera;
    tkr_provider dark_light; // with no light at all, stock shaders would light from the camera
    tkr_provider calm;
    tkr_provider photographed;
    tkr_material normal_material;
    tkr_target colors;
    tkr_target normals;
};

// ---- Checks

static tkr_impostor_desc with_defaults(const tkr_impostor_desc *given) {
    tkr_impostor_desc desc = given ? *given : (tkr_impostor_desc){0};
    desc.resolution = desc.resolution ? desc.resolution : 64;
    desc.sides = desc.sides ? desc.sides : 8;
    if (!desc.elevations)
        desc.elevations = desc.from_below ? 7 : 4;
    return desc;
}

static bool is_valid(tkr_site site, const tkr_impostor_desc *desc) {
    return ENSURE(desc->resolution >= LEAST_RESOLUTION,
                  "tkr_impostor_bake: resolution is %d; give at least %d", desc->resolution,
                  LEAST_RESOLUTION) &&
           ENSURE(desc->sides > 0 && desc->elevations > 0 &&
                      desc->sides <= MOST_VIEWS / desc->elevations,
                  "tkr_impostor_bake: %d sides by %d elevations are not 1 to %d views", desc->sides,
                  desc->elevations, MOST_VIEWS) &&
           ENSURE(is_between(desc->color_variation, 0, 1),
                  "tkr_impostor_bake: color_variation is %g; give a share from 0 to 1",
                  (double)desc->color_variation) &&
           ENSURE(desc->extra_count <= MOST_EXTRAS && (desc->extra || desc->extra_count == 0),
                  "tkr_impostor_bake: extra_count is %zu; give up to %d, and that many in extra",
                  desc->extra_count, MOST_EXTRAS);
}

static bool can_photograph(tkr_site site, tkr_geometry geometry, const tkr_geometry_info *info) {
    if (!info->has_bounds || info->radius <= 0)
        return REFUSE(TKR_CODE_BAD_GEOMETRY,
                      "tkr_impostor_bake: the geometry is empty, a single point, or has no bounds");
    if (!tkr_geometry_has_attribute(geometry, "vertexNormal"))
        return REFUSE(TKR_CODE_MISSING_ATTRIBUTE,
                      "tkr_impostor_bake: the geometry has no vertexNormal to light it by");
    return true;
}

// ---- Photographing

static struct framing frame(const tkr_geometry_info *info, const tkr_impostor_desc *desc) {
    const vec3s half = tkr__box_half_size(&(tkr_box){info->min, info->max});
    const float margin = (float)desc->resolution / (float)(desc->resolution - 2); // a texel
    const float across = fminf(info->radius, hypotf(half.x, half.z));
    const float sweep = desc->from_below ? GLM_PIf : GLM_PI_2f;
    const bool has_rings = desc->elevations > 1;
    return (struct framing){
        .center = glms_vec3_add(info->min, half),
        .half_width = fmaxf(across, info->radius / 100) * margin,
        .half_height = info->radius * margin,
        .first_elevation = has_rings ? GLM_PI_2f - sweep : 0,
        .elevation_step = has_rings ? sweep / (float)(desc->elevations - 1) : 1,
    };
}

static bool open_studio(tkr_site site, struct studio *studio, tkr_mesh mesh,
                        const tkr_impostor_desc *desc, const struct framing *framing) {
    const tkr_target_desc photos = {.width = desc->resolution,
                                    .height = desc->resolution,
                                    .depth = TKR_FORMAT_DEPTH24,
                                    .kind = TKR_TEXTURE_ARRAY,
                                    .layers = desc->sides * desc->elevations,
                                    .options = {.mipmaps = TKR_MIPMAPS_ON}};
    studio->colors = tkr_target_new(&photos);
    if (!tkr_ok(studio->colors))
        return false;
    studio->normals = tkr_target_new(&photos);
    studio->normal_material =
        tkr__effect_material(site, "tukor/impostor_normals.vert", "tukor/impostor_normals.frag");
    studio->photographed = tkr__effect_provider(site, "photographed");
    tkr_set(studio->photographed, "depths", tkr_target_get_depth(studio->colors));

    studio->scene = tkr_scene_new();
    tkr_object_new(studio->scene, mesh);
    tkr_allow_unknown(studio->scene, true);
    tkr_set(studio->scene, "ambientColor", 1, 1, 1);
    studio->dark_light = tkr__effect_provider(site, "lights[0]");
    tkr_set(studio->dark_light, "attenuation", 1, 0, 0);
    tkr_set(studio->dark_light, "position", 0, 1, 0, 0);
    studio->calm = tkr__effect_provider(site, "foliage");
    tkr_set(studio->calm, "wind", 0, 0, 0);

    const float reach = framing->half_height;
    studio->camera = tkr_camera_orthographic(1, -1, 1);
    return tkr_camera_set_lens(studio->camera,
                               &(tkr_lens){.orthographic = true,
                                           .height = 2 * reach,
                                           .z_near = 3 * reach,
                                           .z_far = 5 * reach,
                                           .aspect = framing->half_width / reach}) &&
           tkr_ok(studio->normals);
}

static void close_studio(const struct studio *studio) {
    DISCARD(studio->scene);
    DISCARD(studio->camera);
    DISCARD(studio->dark_light);
    DISCARD(studio->calm);
    DISCARD(studio->photographed);
    DISCARD(studio->normal_material);
    DISCARD(studio->colors);
    DISCARD(studio->normals);
}

static void aim(tkr_site site, tkr_camera camera, const struct framing *framing, int sides,
                int view) {
    const int ring = view / sides;
    const float azimuth = 2 * GLM_PIf * (float)(view % sides) / (float)sides;
    const float elevation = framing->first_elevation + framing->elevation_step * (float)ring;
    const versors rotation = tkr_rotation_from_euler(0, -elevation, azimuth);
    const vec3s back = glms_quat_rotatev(rotation, (vec3s){{0, 0, 4 * framing->half_height}});
    tkr_camera_set_rotation(camera, rotation);
    tkr_camera_set_position(camera, glms_vec3_add(framing->center, back));
}

static void photograph(tkr_site site, const struct studio *studio, const tkr_impostor_desc *desc,
                       const struct framing *framing) {
    tkr_provider extras[MOST_EXTRAS + 3] = {studio->dark_light, studio->calm};
    size_t count = 2;
    for (size_t i = 0; i < desc->extra_count; i++)
        extras[count++] = desc->extra[i];
    extras[count++] = tkr_as_provider(studio->camera);

    for (int view = 0; view < desc->sides * desc->elevations; view++) {
        aim(site, studio->camera, framing, desc->sides, view);
        tkr_target_begin_with(studio->colors, &(tkr_begin_options){.layer = view});
        tkr_draw_with(studio->scene, extras, count);
        tkr_target_end();

        tkr_set(studio->photographed, "view", view);
        tkr_target_begin_with(studio->normals, &(tkr_begin_options){.layer = view});
        tkr_draw(studio->scene, studio->camera, studio->photographed,
                 tkr_override(studio->normal_material));
        tkr_target_end();
    }
}

// ---- The impostor

// The shader turns the corners about the centre. The positions are for bounds and for picking.
static tkr_geometry make_rectangle(tkr_site site, const struct framing *framing) {
    static const float tex_coords[] = {0, 0, 1, 0, 1, 1, 0, 1};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    vec3s corners[4];
    vec3s positions[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i] = (vec3s){{(tex_coords[2 * i] * 2 - 1) * framing->half_width,
                              (tex_coords[2 * i + 1] * 2 - 1) * framing->half_height, 0}};
        positions[i] = glms_vec3_add(framing->center, corners[i]);
    }
    return tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 4,
        .positions = (const float *)positions,
        .normals = normals,
        .tex_coords = tex_coords,
        .attributes = {{"impostorCorner", 2, corners, .stride = sizeof *corners}},
        .index_count = COUNT_OF(indices),
        .indices16 = indices});
}

static float variation_of(tkr_site site, tkr_mesh mesh, const tkr_impostor_desc *desc) {
    const tkr_material material = tkr_mesh_get_material(mesh);
    tkr_uniform_info uniform;
    for (size_t i = 0; tkr_ok(material) && tkr_uniform_at(material, i, &uniform); i++)
        if (desc->color_variation == 0 &&
            strcmp(uniform.shader_name, "foliage.colorVariation") == 0)
            return tkr_get_float(material, "colorVariation");
    return desc->color_variation;
}

static tkr_material make_material(tkr_site site, const struct studio *studio,
                                  const tkr_impostor_desc *desc, const struct framing *framing) {
    const tkr_material material =
        tkr__effect_material(site, "tukor/impostor.vert",
                             desc->fragment_path ? desc->fragment_path : "tukor/impostor.frag");
    if (!tkr_add_struct_name(material, "impostor") || !tkr_add_struct_name(material, "photos"))
        return material; // memory ran out, so the caller gives it up
    tkr_set(material, "center", framing->center);
    tkr_set(material, "radius", framing->half_height);
    tkr_set(material, "viewCounts", desc->sides, desc->elevations);
    tkr_set(material, "elevations", framing->first_elevation, framing->elevation_step);
    tkr_set(material, "colorVariation", desc->color_variation);
    // The material keeps the pictures when their targets go.
    tkr_set(material, "colors", tkr_target_get_color(studio->colors, 0));
    tkr_set(material, "normals", tkr_target_get_color(studio->normals, 0));
    // Turned any way, the rectangle stays within the ball through its corners.
    tkr_material_set_bounds_padding(material, hypotf(framing->half_width, framing->half_height));
    return material;
}

tkr_mesh tkr_impostor_bake_(tkr_site site, tkr_mesh mesh, const tkr_impostor_desc *desc) {
    const size_t failures = failed_allocations();
    tkr_mesh impostor = {TKR_FAILED_ID};
    tkr_impostor_desc filled = with_defaults(desc);
    const tkr_geometry geometry = tkr_mesh_get_geometry(mesh);
    if (!tkr_ok(mesh) || !is_valid(site, &filled))
        return impostor;
    const tkr_geometry_info info = tkr_geometry_get_info(geometry);
    if (!tkr_ok(geometry) || !can_photograph(site, geometry, &info))
        return impostor;
    filled.color_variation = variation_of(site, mesh, &filled);

    const struct framing framing = frame(&info, &filled);
    struct studio studio = {0};
    if (open_studio(site, &studio, mesh, &filled, &framing) && failed_allocations() == failures) {
        photograph(site, &studio, &filled, &framing);
        const tkr_material material = make_material(site, &studio, &filled, &framing);
        const tkr_geometry rectangle = make_rectangle(site, &framing);
        impostor.id = keep_if_whole(tkr_mesh_new(material, rectangle).id, failures);
        keep_if_whole(material.id, failures);
        keep_if_whole(rectangle.id, failures);
    }
    close_studio(&studio);
    return impostor;
}
