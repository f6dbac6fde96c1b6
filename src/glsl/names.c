// What the names in a shader stand for: aliases, derived members and the names of tutorials.
#include "base/io/encoding.h"
#include "glsl/adapt.h"

#include <stdio.h>

// ---- The tables

#define MODEL_VIEW "$V * $M", "$M * $V"
#define MODEL_VIEW_PROJ "$C * $M", "$M * $C"
#define WORLD_NORMAL "transpose(inverse(mat3($M)))"

static const struct formula derived_members[] = {
    {"gameObject.normalMatrix", "mat3", WORLD_NORMAL},
    {"gameObject.modelViewMatrix", "mat4", MODEL_VIEW},
    {"gameObject.modelViewProjMatrix", "mat4", MODEL_VIEW_PROJ},
};

static const struct formula shadertoy_uniforms[] = {
    {"iResolution", "vec2 vec3", "vec3($r, 1.0)"},
    {"iTime iGlobalTime", "float", "$t"},
    {"iTimeDelta", "float", "$s"},
    {"iFrameRate", "float", "$s > 0.0 ? 1.0 / $s : 60.0"},
    {"iFrame", "int", "max($f - 1, 0)"},
    {"iMouse", "vec2 vec4", "$m"},
    {"iDate", "vec4", "$d"},
    {"iSampleRate", "float", "44100.0"},
};

// Common names are listed in their plain form; see write_plain_form.
static const char model_view_names[] = "modelview modelviewmatrix mv mvmatrix matmodelview "
                                       "modelviewmat worldview worldviewmatrix";

static const struct formula common_uniforms[] = {
    {"model modelmatrix modelmat matmodel mmatrix m world worldmatrix", "mat4", "$M"},
    {"view viewmatrix viewmat matview vmatrix v", "mat4", "$V"},
    {"projection projectionmatrix projectionmat matprojection proj projmatrix projmat pmatrix p",
     "mat4", "$P"},
    {"viewprojection viewprojectionmatrix viewproj viewprojmatrix vp vpmatrix projview "
     "projectionview",
     "mat4", "$C"},
    {model_view_names, "mat4", MODEL_VIEW},
    {"mvp mvpmatrix modelviewprojection modelviewprojectionmatrix modelviewproj "
     "modelviewprojmatrix worldviewprojection worldviewproj",
     "mat4", MODEL_VIEW_PROJ},
    {"normalmatrix normalmat nmatrix matnormal worldinversetranspose", "mat3 mat4", WORLD_NORMAL},
    {"modelmatrixinv modelmatrixinverse modelinverse inversemodel invmodel "
     "gameobject.modelmatrixinv",
     "mat4", "$I"},
    {"viewinverse viewmatrixinverse inverseview invview", "mat4", "$W"},
    {"projectioninverse projectionmatrixinverse inverseprojection invprojection invproj", "mat4",
     "$Q"},
    {"viewpos viewposition campos camerapos cameraposition eyepos eyeposition viewworldposition",
     "vec3 vec4", "$e"},
    {"time", "float", "$t"},
    {"deltatime timedelta", "float", "$s"},
    {"resolution", "vec2", "$r"},
    {"mouse", "vec2", "$c.x, $r.y - $c.y"},
    {"coldiffuse", "vec4", "1.0"},
};

// What normalMatrix is in three.js and in WebGL tutorials, which have a model-view matrix too.
static const struct formula view_normal_matrix = {"normalmatrix normalmat nmatrix", "mat3 mat4",
                                                  "transpose(inverse(mat3($V * $M)))",
                                                  "transpose(inverse(mat3($M * $V)))"};

// A shader that has no other matrix, as in the first lessons of WebGL courses, means all three.
static const struct formula only_matrix = {"matrix", "mat4", MODEL_VIEW_PROJ};

static const struct {
    const char *names;
    const char *meaning;
} common_attributes[] = {
    {"pos position vertex vertexpos vertexposition vertexpositionmodelspace", "vertexPosition"},
    {"normal norm vertexnormal vertexnormalmodelspace", "vertexNormal"},
    {"uv uv0 texcoord texcoords texcoord0 texturecoord texturecoords vertexuv vertextexcoord",
     "vertexTexCoord"},
    {"color colour vertexcolor", "vertexColor"},
    {"tangent vertextangent", "vertexTangent"},
    {"bitangent binormal vertexbitangent", "vertexBitangent"},
    {"boneids boneindices vertexboneids joint joints joints0 jointindices skinindex",
     "blendIndices"},
    {"weight weights weights0 boneweights vertexboneweights jointweights skinweight",
     "blendWeights"},
};

static const char bones_names[] = "bones gbones finalbonesmatrices finalbonematrices bonematrices "
                                  "bonetransforms jointmat jointmatrices jointtransforms";

// The members of a material that a model's file fills.
struct common_member {
    const char *names;
    const char *types;
    const char *meaning;
};

static const struct common_member common_members[] = {
    {"texture0 texture1 texturediffuse texturediffuse1 diffuse diffusemap diffusetex "
     "diffusetexture "
     "diffusesampler map texture tex tex0 sampler sampler0 ourtexture maintex maintexture "
     "colormap albedo albedomap albedotexture basecolormap basecolortexture tdiffuse "
     "mytexturesampler",
     "sampler2D", "colorTexture"},
    {"texturespecular texturespecular1 specular specularmap speculartex speculartexture",
     "sampler2D", "specularTexture"},
    {"texturenormal texturenormal1 normal normalmap normaltex normaltexture normalsampler",
     "sampler2D", "normalTexture"},
    {"textureemissive textureemissive1 emission emissionmap emissive emissivemap emissivetexture",
     "sampler2D", "emissiveTexture"},
    {"ao aomap occlusionmap occlusiontexture", "sampler2D", "occlusionTexture"},
    {"metallicmap metalnessmap metallictexture", "sampler2D", "metallicTexture"},
    {"roughnessmap roughnesstexture", "sampler2D", "roughnessTexture"},
    {"alphamap opacitymap opacitytexture", "sampler2D", "opacityTexture"},
    {"coldiffuse diffuse diffusecolor objectcolor materialcolor basecolor albedo kd", "vec3 vec4",
     "baseColor"},
    {"colspecular specular specularcolor ks", "vec3 vec4", "specularColor"},
    {"emission emissive emissivecolor", "vec3 vec4", "emissiveColor"},
    {"shininess", "float", "shininess"},
};

// raylib counts its maps from texture0. In other tutorials, texture1 is the first picture.
static const struct common_member raylib_members[] = {
    {"texture1", "sampler2D", "specularTexture"},
    {"texture2", "sampler2D", "normalTexture"},
};

// ---- Looking names up

// Drops one of the prefixes that tutorials use, all underscores and all capitals. So
// "u_ModelMatrix", "uModelMatrix" and "model_matrix" are one name.
static void write_plain_form(char plain[UNIFORM_NAME_CAPACITY], const char *name,
                             const char *prefix) {
    const char *rest = starts_with(name, prefix) ? name + strlen(prefix) : "";
    if (*rest == '_' || (*rest >= 'A' && *rest <= 'Z'))
        name = rest;
    size_t length = 0;
    for (; *name && length + 1 < UNIFORM_NAME_CAPACITY; name++)
        if (*name != '_')
            plain[length++] = (char)tkr__fold_case((uint8_t)*name);
    plain[length] = '\0';
}

static const struct formula *search(const struct formula *formulas, size_t count, const char *name,
                                    const struct glsl_type *type) {
    for (size_t i = 0; i < count; i++)
        if (tkr__is_listed(name, formulas[i].names) &&
            tkr__is_listed(type->name, formulas[i].types))
            return &formulas[i];
    return NULL;
}

static bool has_model_view(const struct unit *unit) {
    char plain[UNIFORM_NAME_CAPACITY];
    for (const struct variable *global = unit->globals; global; global = global->next) {
        write_plain_form(plain, variable_name(global), "u");
        if (global->storage == STORAGE_UNIFORM && tkr__is_listed(plain, model_view_names))
            return true;
    }
    return false;
}

// A struct counts too, since it may hold one.
static size_t count_mat4s(const struct unit *unit) {
    size_t count = 0;
    for (const struct variable *global = unit->globals; global; global = global->next)
        count += global->storage == STORAGE_UNIFORM && !tkr__is_operand(variable_name(global)) &&
                 (global->record || global->type == tkr__type_by_name("mat4"));
    return count;
}

bool tkr__is_common_uniform(const char *name, const struct glsl_type *type) {
    char plain[UNIFORM_NAME_CAPACITY];
    write_plain_form(plain, name, "u");
    return search(common_uniforms, COUNT_OF(common_uniforms), plain, type) != NULL;
}

bool tkr__is_common_bones(const char *name) {
    char plain[UNIFORM_NAME_CAPACITY];
    write_plain_form(plain, name, "u");
    return tkr__is_listed(plain, bones_names);
}

const struct formula *tkr__find_formula(const struct shaders *shaders, const char *name,
                                        const struct glsl_type *type) {
    const struct formula *formula = search(derived_members, COUNT_OF(derived_members), name, type);
    if (!formula && (shaders->is_shadertoy || shaders->has_common_names))
        formula = search(shadertoy_uniforms, COUNT_OF(shadertoy_uniforms), name, type);
    if (formula || !shaders->has_common_names)
        return formula;
    char plain[UNIFORM_NAME_CAPACITY];
    write_plain_form(plain, name, "u");
    if (search(&view_normal_matrix, 1, plain, type) && has_model_view(shaders->units[STAGE_VERTEX]))
        return &view_normal_matrix;
    if (search(&only_matrix, 1, plain, type) && count_mat4s(shaders->units[STAGE_VERTEX]) == 1)
        return &only_matrix;
    return search(common_uniforms, COUNT_OF(common_uniforms), plain, type);
}

const char *tkr__common_attribute(const char *name) {
    static const char *const prefixes[] = {"a", "in", "i", "v"};
    char plain[UNIFORM_NAME_CAPACITY];
    for (size_t prefix = 0; prefix < COUNT_OF(prefixes); prefix++) {
        write_plain_form(plain, name, prefixes[prefix]);
        for (size_t i = 0; i < COUNT_OF(common_attributes); i++)
            if (tkr__is_listed(plain, common_attributes[i].names))
                return common_attributes[i].meaning;
    }
    return NULL;
}

static const char *search_members(const struct common_member *members, size_t count,
                                  const char *name, const struct glsl_type *type) {
    for (size_t i = 0; i < count; i++)
        if (tkr__is_listed(name, members[i].names) && tkr__is_listed(type->name, members[i].types))
            return members[i].meaning;
    return NULL;
}

static bool has_texture0(const struct shaders *shaders) {
    char plain[UNIFORM_NAME_CAPACITY];
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms) {
        write_plain_form(plain, uniform->name, "u");
        if (strcmp(plain, "texture0") == 0)
            return true;
    }
    return false;
}

const char *tkr__common_member(const struct shaders *shaders, const char *member,
                               const struct glsl_type *type) {
    if (!shaders->has_common_names)
        return NULL;
    char plain[UNIFORM_NAME_CAPACITY];
    write_plain_form(plain, member, "u");
    const char *in_raylib = search_members(raylib_members, COUNT_OF(raylib_members), plain, type);
    if (in_raylib && has_texture0(shaders))
        return in_raylib;
    return search_members(common_members, COUNT_OF(common_members), plain, type);
}

// ---- Aliases

bool tkr__imply_alias(struct shaders *shaders, struct unit *unit, const char *name,
                      const char *target) {
    const struct atom *kept_name = tkr__atom(&unit->dictionary, name, strlen(name));
    const struct atom *kept_target = tkr__atom(&unit->dictionary, target, strlen(target));
    return kept_name && kept_target &&
           ARRAY_PUSH(&shaders->implied_aliases, (tkr_alias){kept_name->text, kept_target->text});
}

static bool has_alias(const char *name, const struct shader_request *request) {
    return *tkr__alias_for(name, request->aliases, request->alias_count).name != '\0';
}

void tkr__resolve_name(char resolved[UNIFORM_NAME_CAPACITY], const char *name,
                       const struct shaders *shaders, const struct shader_request *request) {
    if (has_alias(name, request))
        tkr__resolve_alias(resolved, name, request->aliases, request->alias_count);
    else
        tkr__resolve_alias(resolved, name, shaders->implied_aliases.items,
                           shaders->implied_aliases.count);
}

// Tukor calls a member of a block "Block.member". An alias may also call it what the code does.
static bool alias_block_member(struct shaders *shaders, struct unit *unit,
                               const struct variable *global, const tkr_alias *alias) {
    if (!path_is_within(alias->name, variable_name(global)))
        return true;
    char name[UNIFORM_NAME_CAPACITY];
    if (global->is_block_instance)
        snprintf(name, sizeof name, "%s%s", global->block->text,
                 alias->name + strlen(variable_name(global)));
    else
        snprintf(name, sizeof name, "%s.%s", global->block->text, alias->name);
    return tkr__imply_alias(shaders, unit, name, alias->target);
}

static bool alias_attribute(struct shaders *shaders, struct unit *unit,
                            const struct variable *attribute) {
    const char *name = variable_name(attribute);
    const char *meaning = tkr__common_attribute(name);
    // Only the numbers of joints may be integers.
    if (!meaning || (!tkr__type_is_float_vector(attribute->type) &&
                     (attribute->type->rows != 4 || strcmp(meaning, "blendIndices") != 0)))
        return true;
    // A geometry without colours is white, as it is in raylib and three.js.
    const struct stated_default white = {name, {1, 1, 1, 1}, attribute->type->rows, unit->source};
    if (strcmp(meaning, "vertexColor") == 0 && !tkr__shaders_default(shaders, name) &&
        !ARRAY_PUSH(&shaders->defaults, white))
        return false;
    // A shader that also has Tukor's own name means something else by the other one.
    const struct atom *own = tkr__atom_find(&unit->dictionary, meaning);
    return (own && own->meaning && own->meaning->storage == STORAGE_IN) ||
           tkr__imply_alias(shaders, unit, name, meaning);
}

static bool alias_global(struct shaders *shaders, struct unit *unit, const struct variable *global,
                         const struct shader_request *request) {
    for (size_t i = 0; global->block && i < request->alias_count; i++)
        if (global->storage == STORAGE_UNIFORM &&
            !alias_block_member(shaders, unit, global, &request->aliases[i]))
            return false;
    const bool is_attribute = unit->stage == STAGE_VERTEX && global->storage == STORAGE_IN &&
                              global->name->atom->meaning == global && global->type;
    return !shaders->has_common_names || !is_attribute ||
           has_alias(variable_name(global), request) || alias_attribute(shaders, unit, global);
}

bool tkr__imply_aliases(struct shaders *shaders, const struct shader_request *request) {
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        struct unit *unit = shaders->units[stage];
        for (const struct variable *global = unit ? unit->globals : NULL; global;
             global = global->next)
            if (!alias_global(shaders, unit, global, request))
                return false;
    }
    return true;
}
