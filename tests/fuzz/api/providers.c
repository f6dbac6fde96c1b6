// Calls on the provider tree, values, reflection, programs, materials and meshes.
#include "arguments.h"

// ---- The tree

#define STRUCT_NAME ONE_OF("fog", "camera", "material", "gameObject", "lights[1]", "scene", "post")

static tkr_provider child_of(tkr_provider parent) {
    tkr_provider child = {0};
    return tkr_child_at(parent, below(2), &child) ? child : PROVIDER;
}

// Some chains pass the limit on levels.
static void make_chain(tkr_provider bottom) {
    for (size_t i = 0; i < 4 * COUNT; i++) {
        const tkr_provider above = tkr_provider_new("fog");
        tkr_add(above, bottom);
        bottom = above;
    }
    KEEP(bottom);
}

CALL(25, tkr_destroy_(TKR_HERE, any_handle()));
MAKER(FREE_PROVIDERS, 4, KEEP(tkr_provider_new(STRUCT_NAME)));
CALL(3, tkr_add_struct_name(PROVIDER, STRUCT_NAME));
CALL(40, tkr_add(PROVIDER, PROVIDER));
CALL(3, tkr_add(MATERIAL, DRAWABLE));
CALL(3, tkr_add(SCENE, PROGRAM));
CALL(5, tkr_add(OBJECT, MESH));
CALL(5, tkr_add(SCENE, FLAG ? EXTRA : DRAWABLE));
CALL(3, tkr_add(SCENE, OBJECT));
CALL(2, tkr_remove(SCENE, OBJECT));
CALL(6, tkr_remove(SUBJECT, child_of(SUBJECT)));
CALL(6, tkr_replace(SUBJECT, child_of(SUBJECT), PROVIDER));
CALL(1, make_chain(PROVIDER));

// ---- Values

MAKER(UNIFORMS, 2, KEEP(tkr_uniform_named(MEMBER)));
CALL(4, tkr_set(SUBJECT, MEMBER, NUMBER));
CALL(6, tkr_set(SUBJECT, MEMBER, FRACTION, FRACTION, FRACTION));
CALL(3, tkr_set(SUBJECT, UNIFORM, RGBA));
CALL(3, tkr_set(OBJECT, "tint", RGBA));
CALL(2, tkr_set(OBJECT, "modelMatrix", glms_translate_make(POINT)));
CALL(2, tkr_set(SUBJECT, MEMBER, glms_scale_make(POINT)));
CALL(1, tkr_set(SUBJECT, MEMBER, ((ivec2s){{SIZE, SIZE}})));
CALL(4, tkr_set(SUBJECT, MEMBER, TEXTURE));
CALL(3, tkr_set(MATERIAL, ONE_OF("colorTexture", "maps[1]", "sky"), TEXTURE));
CALL(3, tkr_set_floats(SUBJECT, MEMBER, OR_NULL(floats(COUNT)), COUNT));
CALL(1, tkr_set_ints(SUBJECT, MEMBER, OUT(int32_t, COUNT), COUNT));
CALL(1, tkr_set_uints(SUBJECT, MEMBER, OUT(uint32_t, COUNT), COUNT));
CALL(1, tkr_set_doubles(SUBJECT, MEMBER, OR_NULL((double[]){NUMBER, NUMBER}), below(3)));
CALL(1, tkr_set_textures(SUBJECT, MEMBER, OR_NULL((tkr_texture[]){TEXTURE, TEXTURE}), below(3)));
CALL(4, tkr_unset(SUBJECT, MEMBER));
CALL(1, tkr_allow_unknown(PROVIDER, FLAG));
CALL(1, tkr_has(SUBJECT, MEMBER), tkr_is_set(SUBJECT, MEMBER), tkr_is_set(SUBJECT, UNIFORM));
CALL(2, tkr_get_doubles(SUBJECT, MEMBER, OUT(double, COUNT), COUNT));
CALL(1, tkr_get_floats(SUBJECT, MEMBER, OUT(float, COUNT), COUNT));
CALL(1, tkr_get_ints(SUBJECT, MEMBER, OUT(int32_t, COUNT), COUNT));
CALL(1, tkr_get_uints(SUBJECT, MEMBER, OUT(uint32_t, COUNT), COUNT), tkr_get_mat3(SUBJECT, MEMBER));
CALL(1, tkr_get_textures(SUBJECT, MEMBER, OUT(tkr_texture, COUNT), COUNT));
CALL(1, tkr_get_float(SUBJECT, MEMBER), tkr_get_int(SUBJECT, MEMBER));
CALL(1, tkr_get_uint(SUBJECT, MEMBER), tkr_get_bool(SUBJECT, MEMBER));
CALL(1, tkr_get_vec2(SUBJECT, MEMBER), tkr_get_vec3(SUBJECT, MEMBER));
CALL(1, tkr_get_vec4(SUBJECT, UNIFORM), tkr_get_mat4(SUBJECT, MEMBER));
CALL(1, KEEP(tkr_get_texture(SUBJECT, MEMBER)));

// ---- Reflection

// This also finds the providers that effects and models keep for themselves.
static void find_provider(tkr_provider_kind kind) {
    tkr_provider provider = {0};
    for (size_t i = 0; i < COUNT && tkr_next_provider(kind, &provider);)
        i++;
    keep_provider(provider);
}

CALL(3, find_provider(ENUM(TKR_PROVIDER_LIGHT)));
CALL(1, tkr_next_provider(ENUM(TKR_PROVIDER_LIGHT), DESC(tkr_provider, any_handle())));
CALL(2, keep_provider(child_of(PROVIDER)));
CALL(1, tkr_uniform_at(PROVIDER, INDEX, OUT(tkr_uniform_info, 1)));
CALL(1, tkr_struct_name_at(PROVIDER, INDEX, OUT(const char *, 1)));
CALL(1, tkr_program_uniform_at(PROGRAM, INDEX, OUT(tkr_uniform_info, 1)));
CALL(1, tkr_program_attribute_at(PROGRAM, INDEX, OUT(tkr_variable_info, 1)));
CALL(1, tkr_program_output_at(PROGRAM, INDEX, OUT(tkr_variable_info, 1)));
CALL(1, read_text(tkr_program_get_instancing_obstacle(PROGRAM)), tkr_program_is_cullable(PROGRAM));
CALL(1, read_text(tkr_program_get_culling_obstacle(PROGRAM)));

// ---- Programs

#define ALIAS_NAME ONE_OF("u_Model", "offset", "fog", "material", "material.solidColor")
#define ALIAS_TARGET ONE_OF("gameObject.modelMatrix", "vertexNormal", "camera", "gameObject.tint")

static tkr_program make_program(void) {
    const char *const defines[] = {ONE_OF("FAST", "LEVEL=2"), ONE_OF("SLOW", "main=other")};
    const tkr_alias aliases[] = {{ALIAS_NAME, ALIAS_TARGET}, {ALIAS_NAME, ALIAS_TARGET}};
    return tkr_program_new(DESC(tkr_program_desc, .vertex_path = path_to_read(VERTEX_SHADER),
                                .fragment_text = text_of_file(FRAGMENT_SHADER),
                                .defines = OR_NULL(defines), .define_count = below(3),
                                .aliases = OR_NULL(aliases), .alias_count = below(3)));
}

// Puts a new program where it is drawn.
static void show_program(tkr_program program) {
    KEEP(program);
    const tkr_material material = {KEEP(tkr_material_new(program))};
    KEEP(tkr_object_new(SCENE, (tkr_mesh){KEEP(tkr_mesh_new(material, GEOMETRY))}));
}

MAKER(PROGRAMS, 4,
      show_program(tkr_program_load(path_to_read(VERTEX_SHADER), path_to_read(FRAGMENT_SHADER))));
CALL(1, KEEP(tkr_program_from_text(text_of_file(VERTEX_SHADER), text_of_file(FRAGMENT_SHADER))));
CALL(1, KEEP(make_program()));
CALL(2, tkr_program_alias(PROGRAM, ALIAS_NAME, ALIAS_TARGET));
CALL(2, tkr_program_reload(PROGRAM));
CALL(1, read_text(tkr_program_get_desc(PROGRAM).vertex_path), tkr_program_get_gl_name(PROGRAM));

// ---- Materials and meshes

#define PIPELINE                                                                  \
    DESC(tkr_pipeline, ENUM(TKR_BLEND_MULTIPLY), OR_ZERO(ENUM(TKR_DEPTH_ALWAYS)), \
         ENUM(TKR_CULL_FRONT), one_in(4), one_in(8), OR_ZERO(NUMBER))

MAKER(MATERIALS, 4, KEEP(tkr_material_new(PROGRAM)));
CALL(1, KEEP(tkr_material_get_program(MATERIAL)));
CALL(4, tkr_material_set_pipeline(MATERIAL, PIPELINE), tkr_material_get_pipeline(MATERIAL));
#define FACTOR ENUM(TKR_FACTOR_CONSTANT)
#define STENCIL \
    { ENUM(TKR_STENCIL_GREATER), ENUM(TKR_STENCIL_INVERT), .reference = 1 }
CALL(1, tkr_material_set_pipeline(MATERIAL,
                                  DESC(tkr_pipeline, .wireframe = FLAG, .stencil = STENCIL)));
CALL(1, tkr_material_set_pipeline(MATERIAL, DESC(tkr_pipeline, TKR_BLEND_CUSTOM,
                                                 .blending = {FACTOR, FACTOR})));
CALL(1, KEEP(tkr_material_copy(MATERIAL)));
CALL(1, tkr_material_set_program(MATERIAL, PROGRAM));
CALL(1, tkr_material_set_bounds_padding(MATERIAL, NUMBER));
CALL(1, tkr_material_get_bounds_padding(MATERIAL));
CALL(2, KEEP(tkr_override(MATERIAL)));
CALL(2, KEEP(tkr_material_load(path_to_read(MATERIAL_FILE))));
CALL(2, tkr_material_save(MATERIAL, path_to_write(MATERIAL_FILE)));
CALL(1, read_text(tkr_material_get_path(MATERIAL)));
MAKER(MESHES, 6, KEEP(tkr_mesh_new(MATERIAL, GEOMETRY)));
CALL(3, tkr_mesh_set_material(MESH, MATERIAL));
CALL(3, tkr_mesh_set_geometry(MESH, GEOMETRY));
CALL(2, KEEP(tkr_mesh_get_material(MESH)), KEEP(tkr_mesh_get_geometry(MESH)));
