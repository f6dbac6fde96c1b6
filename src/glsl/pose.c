// Rewrites shaders so that they follow the pose of an animated model.
//
// All poses are in one texture of RGBA32F texels, which are numbered row by row. An object has only
// the vec4 `tkrPose`, so it is instanced like any other. That holds:
//
//   x  the texel of its first bone. A bone is three texels: the rows of an affine matrix.
//   y  the number of its bones.
//   z  the texel of its first four morph weights.
//   w  the texel at which the morph targets of its model start.
//
// The attribute `morphRange` gives the first of a vertex's morph changes, in texels from w, and
// their number. A change is three texels: for the position, the normal and the tangent. The first
// has the number of its weight as its last scalar.
//
// A shader that reads `gameObject.bones[i]` does its own skinning, and that expression becomes a
// fetch. Any other shader gets attributes that are skinned already. Both kinds get them morphed.
#include "glsl/adapt.h"
#include "glsl/editor.h"

enum {
    BONE_DEPTH_LIMIT = 8, // of "bones[f(bones[i])]"
    ATTRIBUTE_COUNT = 4,
};

// The attributes that a pose changes, and the globals that take their places.
static const struct {
    const char *meaning;
    const char *global;
} posed_inputs[ATTRIBUTE_COUNT] = {
    {"vertexPosition", "tkrPosition"},
    {"vertexNormal", "tkrNormal"},
    {"vertexTangent", "tkrTangent"},
    {"vertexBitangent", "tkrBitangent"},
};

// The shader's macros apply to this code too, so all of its names have a prefix.
static const char fetch_code[] =
    "uniform highp vec4 " POSE_PLACE "; uniform highp sampler2D " POSE_SAMPLER "; "
    "highp vec4 tkrTexel(highp int tkrT) { "
    "  return texelFetch(" POSE_SAMPLER ", ivec2(tkrT & 2047, tkrT >> 11), 0); } "
    "highp mat4 tkrRows(highp int tkrI) { "
    "  if (tkrI < 0 || tkrI >= int(" POSE_PLACE ".y)) return mat4(1.0); "
    "  highp int tkrT = int(" POSE_PLACE ".x) + 3 * tkrI; "
    "  return mat4(tkrTexel(tkrT), tkrTexel(tkrT + 1), tkrTexel(tkrT + 2), "
    "              vec4(0.0, 0.0, 0.0, 1.0)); } "
    "highp mat4 tkrColumns(highp int tkrI) { return transpose(tkrRows(tkrI)); } ";

_Static_assert(RECORD_ROW_TEXELS == 2048, "the width of the pose texture is in fetch_code");

static const char morph_code[] =
    "in highp vec2 tkrMorphs; highp vec4 tkrPosition = vec4(0.0), tkrNormal = vec4(0.0), "
    "tkrTangent = vec4(0.0), tkrBitangent = vec4(0.0); "
    "void tkrDeform(); "
    "highp vec3 tkrUnit(highp vec3 tkrV) { "
    "  return tkrV * inversesqrt(max(dot(tkrV, tkrV), 1e-36)); } "
    "void tkrMorph() { "
    "  highp int tkrT = int(" POSE_PLACE ".w) + int(tkrMorphs.x); "
    "  for (highp int tkrN = int(tkrMorphs.y); tkrN > 0; tkrN--, tkrT += 3) { "
    "    highp vec4 tkrC = tkrTexel(tkrT); highp int tkrI = int(tkrC.w); "
    "    highp float tkrW = tkrTexel(int(" POSE_PLACE ".z) + (tkrI >> 2))[tkrI & 3]; "
    "    tkrPosition.xyz += tkrW * tkrC.xyz; "
    "    tkrNormal.xyz += tkrW * tkrTexel(tkrT + 1).xyz; "
    "    tkrTangent.xyz += tkrW * tkrTexel(tkrT + 2).xyz; } } "
    "void tkrNormalise() { tkrNormal.xyz = tkrUnit(tkrNormal.xyz); "
    "  tkrTangent.xyz = tkrUnit(tkrTangent.xyz); tkrBitangent.xyz = tkrUnit(tkrBitangent.xyz); } ";

// A normal goes by the cofactors, which keep it at right angles to a surface that is stretched.
static const char skin_code[] =
    "in highp vec4 tkrJoints; in highp vec4 tkrWeights; "
    "void tkrSkin() { "
    "  highp float tkrSum = dot(tkrWeights, vec4(1.0)); if (tkrSum <= 0.0) return; "
    "  highp vec4 tkrW = tkrWeights / tkrSum; highp ivec4 tkrJ = ivec4(tkrJoints); "
    "  highp mat4 tkrM = tkrW.x * tkrRows(tkrJ.x) + tkrW.y * tkrRows(tkrJ.y) + "
    "                    tkrW.z * tkrRows(tkrJ.z) + tkrW.w * tkrRows(tkrJ.w); "
    "  highp mat3 tkrL = mat3(tkrM); "
    "  highp mat3 tkrC = mat3(cross(tkrL[1], tkrL[2]), cross(tkrL[2], tkrL[0]), "
    "                         cross(tkrL[0], tkrL[1])); "
    "  tkrPosition.xyz = (tkrPosition * tkrM).xyz; "
    "  tkrNormal.xyz = tkrNormal.xyz * tkrC * (dot(tkrL[0], tkrC[0]) < 0.0 ? -1.0 : 1.0); "
    "  tkrTangent.xyz *= tkrL; tkrBitangent.xyz *= tkrL; } ";

struct poser {
    struct editor editor;
    const struct shader_request *request;
    const struct variable *inputs[ATTRIBUTE_COUNT]; // NULL for one that the unit does not read
    bool has_own_skin;                              // the shader reads bones or their weights
    bool reads_bones;                               // this unit does
    bool reads_array;                               // and it uses them as a whole
    const struct token *closers[BONE_DEPTH_LIMIT];  // of the bones' indices that are open
    size_t depth;                                   // how many those are
};

// ---- Bones

// Whether the token starts the name of an array of bones.
static bool names_bones(const struct poser *poser, const struct token *token,
                        struct member_path *path) {
    const struct variable *variable = token_use(token);
    if (!variable || variable->storage != STORAGE_UNIFORM || !tkr__member_path(path, token) ||
        path->part->dimensions != 1 || path->part->type != tkr__type_by_name("mat4"))
        return false;
    const struct shaders *shaders = poser->editor.shaders;
    char meaning[UNIFORM_NAME_CAPACITY];
    tkr__resolve_name(meaning, path->name, shaders, poser->request);
    return strcmp(meaning, "gameObject.bones") == 0 ||
           (shaders->has_common_names && tkr__is_common_bones(variable_name(path->part)));
}

// The uniform stays, as a derived one, so an element that is set by hand still wins.
static void declare_bones(struct poser *poser, const struct member_path *path) {
    struct editor *editor = &poser->editor;
    struct shaders *shaders = editor->shaders;
    const bool row_vectors = shaders->pragma == CONVENTION_UNSTATED
                                 ? poser->request->row_vectors
                                 : shaders->pragma == CONVENTION_ROW_VECTORS;
    const uint32_t length = path->part->lengths[0];
    tkr__text_append(&editor->epilogue, " highp mat4 tkrBone(highp int tkrI) { highp mat4 tkrM = ");
    for (const struct token *token = path->tokens.first; token < path->tokens.end; token++)
        tkr__text_append(&editor->epilogue, token->atom->text);
    tkr__text_format(&editor->epilogue,
                     "[clamp(tkrI, 0, %u)]; return tkrM[0][0] < -3.0e38 ? %s(tkrI) : tkrM; }",
                     length > 0 ? (unsigned)length - 1 : 0, row_vectors ? "tkrRows" : "tkrColumns");
    if (tkr__shaders_derived(shaders, path->name))
        return;
    const struct atom *kept = tkr__atom(&editor->unit->dictionary, path->name, strlen(path->name));
    editor->failed |= !kept || !ARRAY_PUSH(&shaders->derived, (struct derived_uniform){kept->text});
}

// For a shader that copies the array, or passes it to a function.
static void replace_array(struct poser *poser, const struct member_path *path) {
    struct editor *editor = &poser->editor;
    const unsigned length = path->part->lengths[0];
    if (length == 0)
        editor->shaders->pose_obstacle =
            "it uses its array of bones as a whole, and the length of that is not known";
    tkr__editor_replace(editor, path->tokens, "tkrBones()");
    if (poser->reads_array)
        return;
    poser->reads_array = true;
    tkr__text_format(&editor->prologue, "highp mat4[%u] tkrBones(); ", length);
    tkr__text_format(&editor->epilogue,
                     " highp mat4[%u] tkrBones() { highp mat4 tkrAll[%u]; for (highp int tkrI = 0; "
                     "tkrI < %u; tkrI++) tkrAll[tkrI] = tkrBone(tkrI); return tkrAll; }",
                     length, length, length);
}

static void replace_bones(struct poser *poser, const struct token *token) {
    struct member_path path;
    if (poser->depth > 0 && token == poser->closers[poser->depth - 1]) {
        poser->depth--;
        tkr__editor_replace(&poser->editor, (struct token_span){token, token + 1}, "))");
    }
    if (!names_bones(poser, token, &path) ||
        (token_is(path.tokens.end, ".") && token_is(path.tokens.end + 1, "length")))
        return;
    if (!poser->reads_bones)
        declare_bones(poser, &path);
    poser->reads_bones = poser->has_own_skin = true;
    const struct token *opener = path.tokens.end;
    if (!token_is(opener, "[") || poser->depth == BONE_DEPTH_LIMIT) {
        replace_array(poser, &path);
        return;
    }
    poser->closers[poser->depth++] = opener->partner;
    tkr__editor_replace(&poser->editor, (struct token_span){path.tokens.first, opener + 1},
                        "tkrBone(int(");
}

// ---- Attributes

// Desktop GLSL lets an attribute initialise a global, and that happens before main.
static bool is_in_function(const struct token *token) {
    while (token->parent)
        token = token->parent;
    return token_is(token, "{");
}

static void replace_attribute(struct poser *poser, const struct token *token) {
    static const char *const swizzles[] = {[2] = ".xy", [3] = ".xyz", [4] = ""};
    const struct variable *variable = token_use(token);
    if (!variable || variable->storage != STORAGE_IN || !variable->type || variable->dimensions > 0)
        return;
    char meaning[UNIFORM_NAME_CAPACITY];
    tkr__resolve_name(meaning, variable_name(variable), poser->editor.shaders, poser->request);
    poser->has_own_skin |= strcmp(meaning, "blendIndices") == 0;
    for (size_t i = 0; i < ATTRIBUTE_COUNT && tkr__type_is_float_vector(variable->type); i++) {
        if (strcmp(meaning, posed_inputs[i].meaning) != 0)
            continue;
        poser->inputs[i] = variable;
        tkr__editor_replace(&poser->editor, (struct token_span){token, token + 1},
                            is_in_function(token) ? "%s%s" : "(tkrDeform(), %s)%s",
                            posed_inputs[i].global, swizzles[variable->type->rows]);
    }
}

// A geometry that lacks the attribute reads zeros.
static void add_attribute(struct editor *editor, const char *name, const char *meaning,
                          unsigned size) {
    const struct stated_default zeros = {name, {0}, size, editor->unit->source};
    editor->failed |= !tkr__imply_alias(editor->shaders, editor->unit, name, meaning) ||
                      !ARRAY_PUSH(&editor->shaders->defaults, zeros);
}

// It comes last, since only there are all of the shader's attributes sure to be declared.
static void define_deform(struct poser *poser) {
    static const char *const paddings[] = {[2] = ", 0.0, 1.0", [3] = ", 1.0", [4] = ""};
    struct text *code = &poser->editor.epilogue;
    tkr__text_append(code, " void tkrDeform() {");
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        const struct variable *input = poser->inputs[i];
        tkr__text_format(code, " %s = vec4(%s%s);", posed_inputs[i].global,
                         input ? variable_name(input) : "0.0",
                         input ? paddings[input->type->rows] : "");
    }
    tkr__text_format(code, " tkrMorph(); %s tkrNormalise(); }",
                     poser->has_own_skin ? "" : "tkrSkin();");
}

static void deform_attributes(struct poser *poser) {
    struct editor *editor = &poser->editor;
    if (!poser->inputs[0] && !poser->reads_bones)
        editor->shaders->pose_obstacle = "it does not read the attribute vertexPosition";
    tkr__text_append(&editor->prologue, morph_code);
    add_attribute(editor, "tkrMorphs", "morphRange", 2);
    if (!poser->has_own_skin) {
        tkr__text_append(&editor->prologue, skin_code);
        add_attribute(editor, "tkrJoints", "blendIndices", 4);
        add_attribute(editor, "tkrWeights", "blendWeights", 4);
    } else if (!poser->reads_bones) {
        editor->shaders->pose_obstacle = "it reads blendIndices, but no gameObject.bones; give its "
                                         "array of matrices that name, or an alias";
    }
    define_deform(poser);
}

// ---- The whole

static bool pose_unit(struct shaders *shaders, struct unit *unit,
                      const struct shader_request *request) {
    struct poser poser = {.editor = {.shaders = shaders, .unit = unit}, .request = request};
    struct editor *editor = &poser.editor;
    const bool is_vertex = unit->stage == STAGE_VERTEX;
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        replace_bones(&poser, token);
        if (is_vertex)
            replace_attribute(&poser, token);
        if (is_vertex && token == unit->main_body)
            tkr__editor_replace(editor, (struct token_span){token, token + 1}, "{ tkrDeform();");
    }
    if (is_vertex || poser.reads_bones) {
        tkr__text_append(&editor->prologue, fetch_code);
        editor->failed |= !tkr__imply_alias(shaders, unit, POSE_PLACE, "gameObject." POSE_PLACE);
    }
    if (poser.reads_bones)
        tkr__text_append(&editor->prologue, "highp mat4 tkrBone(highp int tkrI); ");
    if (is_vertex)
        deform_attributes(&poser);
    return tkr__editor_finish(editor);
}

bool tkr__follow_pose(struct shaders *shaders, const struct shader_request *request) {
    const struct unit *vertex = shaders->units[STAGE_VERTEX];
    shaders->is_posed = true;
    if (!vertex->main_body || vertex->dialect.given.number < 130) {
        shaders->pose_obstacle = "its GLSL is older than 1.30, or too unusual to be rewritten";
        return true;
    }
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (shaders_have(shaders, stage) && !pose_unit(shaders, shaders->units[stage], request))
            return false;
    return true;
}
