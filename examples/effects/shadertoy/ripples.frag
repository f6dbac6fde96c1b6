// Two sources of waves, which add up where they meet. `tukor view ripples.frag` shows it too.

// From pixels to a space where the middle is 0 and the picture is 2 units high.
vec2 centred(vec2 pixel) {
    return (2.0 * pixel - iResolution.xy) / iResolution.y;
}

float wave(vec2 point, vec2 source) {
    float radius = distance(point, source);
    return sin(24.0 * radius - 4.0 * iTime) / (1.0 + radius);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 point = centred(fragCoord);
    vec2 dragged = iMouse.xy == vec2(0.0) ? vec2(0.5, 0.0) : centred(iMouse.xy);
    float height = wave(point, vec2(-0.5, 0.0)) + wave(point, dragged);
    vec3 color = mix(vec3(0.0, 0.1, 0.3), vec3(0.6, 0.9, 1.0), 0.5 + 0.35 * height);
    fragColor = vec4(color, 1.0);
}
