// Lights: providers of `lights[i]` that compute their members from a description.

#include "base/message.h"
#include "world/camera.h"
#include "world/scene.h"
#include "world/transform.h"
#include "world/tree.h"

#include <tukor/light.h>

#include <stdio.h>
#include <stdlib.h>

enum light_member {
    POSITION,
    POWER_DENSITY,
    ATTENUATION,
    SPOT_DIRECTION,
    SPOT_CONE,
    INVERSE_RANGE,
    LIGHT_MEMBER_COUNT
};

struct light {
    struct provider provider;             // its owner is the scene that it was made in, if any
    tkr_light_desc desc;                  // as it was given, with zeros for defaults
    tkr_id parent;                        // an object; may be 0 or stale
    int index;                            // in `lights[]`
    stamp changed_at;                     // when `desc` or `parent` was last set
    stamp computed_at;                    // of `members`
    float members[LIGHT_MEMBER_COUNT][4]; // what it computes, once a shader has wanted any of it
};

static const char name_start[] = "lights[";
static const vec3s down = {{0, -1, 0}};

// ---- What a light computes

static const struct computed_member computed[] = {
    [POSITION] = {"position", "vec4"},       [POWER_DENSITY] = {"powerDensity", "vec4"},
    [ATTENUATION] = {"attenuation", "vec4"}, [SPOT_DIRECTION] = {"spotDirection", "vec4"},
    [SPOT_CONE] = {"spotCone", "vec4"},      [INVERSE_RANGE] = {"inverseRange", "float"},
};

static tkr_light_desc with_defaults(tkr_light_desc desc) {
    desc.direction = tkr__normalize_or(desc.direction, down);
    if (desc.kind == TKR_LIGHT_DIRECTIONAL)
        desc.attenuation = (vec3s){{1, 0, 0}};
    else if (glms_vec3_eq(desc.attenuation, 0))
        desc.attenuation = (vec3s){{0, 0, 1}};
    if (desc.outer_angle == 0)
        desc.outer_angle = glm_rad(30);
    if (desc.inner_angle == 0)
        desc.inner_angle = 0.8f * desc.outer_angle;
    return desc;
}

static tkr_light_desc in_world(const struct light *light) {
    tkr_light_desc desc = with_defaults(light->desc);
    const uint32_t row = light->parent ? tkr__object_peek(light->parent) : NO_ROW;
    if (row != NO_ROW) {
        const mat4s to_world = tkr__matrix_load(tkr__current_world_matrix(row));
        desc.position = glms_mat4_mulv3(to_world, desc.position, 1);
        desc.direction = tkr__normalize_or(glms_mat4_mulv3(to_world, desc.direction, 0), down);
    } else if (light->parent) {
        desc.power = GLMS_VEC3_ZERO;
    }
    return desc;
}

static vec4s member_value(const tkr_light_desc *desc, enum light_member member) {
    const bool is_spot = desc->kind == TKR_LIGHT_SPOT;
    switch (member) {
    case POSITION:
        return desc->kind == TKR_LIGHT_DIRECTIONAL ? glms_vec4(glms_vec3_negate(desc->direction), 0)
                                                   : glms_vec4(desc->position, 1);
    case POWER_DENSITY:
        return glms_vec4(desc->power, 1);
    case ATTENUATION:
        return glms_vec4(desc->attenuation, 0);
    case SPOT_DIRECTION:
        return glms_vec4(is_spot ? desc->direction : GLMS_VEC3_ZERO, 0);
    case INVERSE_RANGE:
        return (vec4s){{desc->range > 0 ? 1 / glm_max(desc->range, 1e-6f) : 0}};
    default:
        // Below every cosine, so that a shader may treat all lights as spots.
        if (!is_spot)
            return (vec4s){{-2, -1}};
        // smoothstep is undefined between equal edges.
        const float outer = cosf(desc->outer_angle);
        return (vec4s){{outer, fmaxf(cosf(desc->inner_angle), outer + 1e-6f)}};
    }
}

static bool is_stale(const struct light *light) {
    const uint32_t row = light->parent ? tkr__object_peek(light->parent) : NO_ROW;
    if (row != NO_ROW)
        tkr__current_world_matrix(row); // marks the view as changed if the parent has moved
    return light->changed_at > light->computed_at ||
           (light->parent && tkr__view.changed_at > light->computed_at);
}

static void compute(const struct provider_ref *ref, size_t member, float value[16]) {
    struct light *light = (struct light *)ref->provider;
    if (is_stale(light)) {
        const tkr_light_desc desc = in_world(light);
        for (int i = 0; i < LIGHT_MEMBER_COUNT; i++) {
            const vec4s vector = member_value(&desc, (enum light_member)i);
            memcpy(light->members[i], vector.raw, sizeof vector.raw);
        }
        light->computed_at = tkr__tick();
    }
    memcpy(value, light->members[member], sizeof light->members[member]);
}

// ---- Indices

static void mark_index(bool *is_taken, size_t count, const char *name) {
    if (strncmp(name, name_start, strlen(name_start)) != 0)
        return;
    const unsigned long index = strtoul(name + strlen(name_start), NULL, 10);
    if (index < count)
        is_taken[index] = true;
}

// Lights that were removed from their scene keep their indices, in case they come back.
static bool list_taken_names(const struct scene *scene, name_list *names) {
    const tkr_id owner = scene ? scene->provider.resource.id : 0;
    bool ok = true;
    for (struct resource *other = NULL; (other = tkr__next_resource(KIND_LIGHT, other));)
        if (other->owner == owner)
            ok = ok && ARRAY_PUSH(names, tkr__as_provider(other)->names.items[0]);
    for (size_t i = 0; scene && i < scene->provider.children.count; i++)
        ARRAY_EACH (const symbol, name, &scene->provider.children.items[i]->names)
            ok = ok && ARRAY_PUSH(names, *name);
    return ok;
}

// Negative if memory ran out.
static int lowest_free_index(const struct scene *scene) {
    name_list names = {0};
    bool *is_taken =
        list_taken_names(scene, &names) ? tkr__allocate(names.count + 1, sizeof *is_taken) : NULL;
    int index = -1;
    if (is_taken) {
        ARRAY_EACH (const symbol, name, &names)
            mark_index(is_taken, names.count, *name);
        for (index = 0; is_taken[index];)
            index++;
    }
    tkr__free(is_taken);
    ARRAY_FREE(&names);
    return index;
}

// ---- Making and destroying

static bool is_valid(const tkr_light_desc *desc) {
    if (!REQUIRE(desc, "desc is NULL"))
        return false;
    const tkr_light_desc full = with_defaults(*desc);
    return REQUIRE((unsigned)desc->kind <= TKR_LIGHT_SPOT, "%d is no tkr_light_kind",
                   (int)desc->kind) &&
           REQUIRE(tkr__is_finite(desc->power), "the power is not finite") &&
           REQUIRE(tkr__is_finite(desc->position), "the position is not finite") &&
           REQUIRE(tkr__is_finite(desc->direction), "the direction is not finite") &&
           REQUIRE(tkr__is_finite(desc->attenuation) && glms_vec3_min(desc->attenuation) >= 0,
                   "the attenuation must be finite and not negative") &&
           REQUIRE(desc->range >= 0 && isfinite(desc->range),
                   "the range must be finite and not negative") &&
           REQUIRE(full.outer_angle > 0 && full.outer_angle <= GLM_PIf,
                   "the spot's angle is %g; it is in radians, up to pi, so write glm_rad(30) for "
                   "30 degrees",
                   full.outer_angle) &&
           REQUIRE(full.inner_angle >= 0 && full.inner_angle <= full.outer_angle,
                   "the inner angle (%g) must lie between 0 and the outer one (%g)",
                   full.inner_angle, full.outer_angle);
}

static struct light *allocate_light(int index) {
    static const struct provider_class class = {
        .resource = {KIND_LIGHT, tkr__provider_free, tkr__provider_retire},
        .kind = TKR_PROVIDER_LIGHT,
        .gathers_all = true,
        .computed = computed,
        .computed_count = COUNT_OF(computed),
        .compute = compute,
    };
    char name[32];
    snprintf(name, sizeof name, "%s%d]", name_start, index);
    return tkr__provider_new(sizeof(struct light), &class, name);
}

static tkr_light new_light(tkr_scene handle, const tkr_light_desc *desc) {
    struct scene *scene = handle.id ? tkr__scene_resolve(handle) : NULL;
    if ((handle.id && !scene) || !is_valid(desc))
        return (tkr_light){FAILED_ID};
    const int index = lowest_free_index(scene);
    struct light *light = index >= 0 ? allocate_light(index) : NULL;
    const tkr_id id = tkr__publish((struct resource *)light);
    if (!light || id == FAILED_ID)
        return (tkr_light){FAILED_ID};
    light->desc = *desc;
    light->changed_at = tkr__now();
    light->provider.resource.owner = handle.id;
    light->provider.resource.leaves_parents = true;
    light->index = index;
    if (!scene)
        return (tkr_light){id};

    const struct provider_ref ref = tkr__ref_of(&scene->provider);
    if (tkr__replace_child(&ref, NULL, &light->provider))
        return (tkr_light){id};
    tkr__retire(&light->provider.resource);
    return (tkr_light){FAILED_ID};
}

tkr_light tkr_light_new_(tkr_site site, tkr_scene scene, const tkr_light_desc *desc) {
    return ENTER(site) ? new_light(scene, desc) : (tkr_light){FAILED_ID};
}

tkr_light tkr_light_directional_(tkr_site site, tkr_scene scene, vec3s direction, vec3s power) {
    const tkr_light_desc desc = {.power = power, .direction = direction};
    return ENTER(site) ? new_light(scene, &desc) : (tkr_light){FAILED_ID};
}

tkr_light tkr_light_point_(tkr_site site, tkr_scene scene, vec3s position, vec3s power) {
    const tkr_light_desc desc = {.kind = TKR_LIGHT_POINT, .power = power, .position = position};
    return ENTER(site) ? new_light(scene, &desc) : (tkr_light){FAILED_ID};
}

tkr_light tkr_light_spot_(tkr_site site, tkr_scene scene, vec3s position, vec3s direction,
                          float angle, vec3s power) {
    const tkr_light_desc desc = {TKR_LIGHT_SPOT, power, position, direction, .outer_angle = angle};
    return ENTER(site) ? new_light(scene, &desc) : (tkr_light){FAILED_ID};
}

// ---- Changing and reading

static struct light *resolve(tkr_light handle) {
    return (struct light *)tkr__resolve(handle.id, KIND_LIGHT);
}

static struct light *resolve_to_change(tkr_light handle) {
    struct light *light = resolve(handle);
    if (light)
        light->changed_at = tkr__shared_values_changed_at = tkr__now();
    return light;
}

bool tkr_light_set_desc_(tkr_site site, tkr_light light, const tkr_light_desc *desc) {
    struct light *self = ENTER(site) ? resolve_to_change(light) : NULL;
    if (!self || !is_valid(desc))
        return false;
    self->desc = *desc;
    return true;
}

tkr_light_desc tkr_light_get_desc_(tkr_site site, tkr_light light) {
    const struct light *self = ENTER_QUERY(site) ? resolve(light) : NULL;
    return self ? self->desc : (tkr_light_desc){0};
}

tkr_light_desc tkr_light_get_world_desc_(tkr_site site, tkr_light light) {
    const struct light *self = ENTER_QUERY(site) ? resolve(light) : NULL;
    if (!self)
        return (tkr_light_desc){0};
    return in_world(self);
}

void tkr_light_set_position_(tkr_site site, tkr_light light, vec3s position) {
    struct light *self = ENTER(site) ? resolve_to_change(light) : NULL;
    if (self && REQUIRE(tkr__is_finite(position), "the position is not finite"))
        self->desc.position = position;
}

void tkr_light_set_direction_(tkr_site site, tkr_light light, vec3s direction) {
    struct light *self = ENTER(site) ? resolve_to_change(light) : NULL;
    if (self && REQUIRE(tkr__is_finite(direction), "the direction is not finite"))
        self->desc.direction = direction;
}

void tkr_light_set_power_(tkr_site site, tkr_light light, vec3s power) {
    struct light *self = ENTER(site) ? resolve_to_change(light) : NULL;
    if (self && REQUIRE(tkr__is_finite(power), "the power is not finite"))
        self->desc.power = power;
}

tkr_object tkr_light_get_parent_(tkr_site site, tkr_light light) {
    const struct light *self = ENTER_QUERY(site) ? resolve(light) : NULL;
    return (tkr_object){self && tkr__object_peek(self->parent) != NO_ROW ? self->parent : 0};
}

void tkr_light_set_parent_(tkr_site site, tkr_light light, tkr_object parent) {
    struct light *self = ENTER(site) ? resolve_to_change(light) : NULL;
    if (self && tkr__accept_carrier(parent))
        self->parent = parent.id;
}

int tkr_light_get_index_(tkr_site site, tkr_light light) {
    const struct light *self = ENTER_QUERY(site) ? resolve(light) : NULL;
    return self ? self->index : -1;
}
