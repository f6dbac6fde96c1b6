// What a tkr_post gives each pass.
#pragma once

uniform struct {
    highp sampler2D source;   // the picture so far
    highp sampler2D original; // as the scene drew it
    highp sampler2D depth;    // the scene's, in red
    highp vec2 texelSize;     // of these, in texture coordinates
    highp float time;         // in seconds
} post;
