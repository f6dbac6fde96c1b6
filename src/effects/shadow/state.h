// Cascaded shadow maps.
//
// Each cascade is a box around the camera's position, lined up with the light. It neither turns
// nor changes size with the view, and it moves by whole texels, so its edges stand still. A shader
// takes the finest box that holds its point, so a cascade that lags behind is still right.
#ifndef TUKOR_EFFECTS_SHADOW_STATE_H
#define TUKOR_EFFECTS_SHADOW_STATE_H

#include "effects/common.h"

struct cascade {
    tkr_camera camera; // a lasting one, since the renderer keeps instance data for each viewer
    float wanted_reach;
    float reach;    // as drawn; 0 if it holds nothing of use
    vec3s eye;      // where the view's camera was then
    vec3s center;   // along the light's axes
    float headroom; // how far from that, towards the light, things cast into it
    bool is_outdated;
    bool has_changes; // within the next
    tkr_box changes;
};

struct shadow {
    tkr_provider provider;
    tkr_provider blank; // takes its place while the maps are drawn, which no shader may then read
    tkr_texture blank_map;
    tkr_target target;
    int resolution;
    int count;
    int cached;
    int redrawn;
    tkr_light light; // empty or stale if none is followed
    vec3s direction; // towards the light
    struct cascade cascades[TKR_MAX_CASCADES];
};

extern const tkr_handle_type tkr_effects_shadow_type;

static inline struct shadow *resolve(tkr_site site, tkr_shadow shadow) {
    return tkr_handle_get_data(&tkr_effects_shadow_type, shadow.id);
}

// Takes the direction of its light. False after a message.
bool tkr_effects_shadow_follow_light(tkr_site site, struct shadow *self);

#endif
