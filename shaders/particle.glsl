// Where a vertex of a particle is. For any other geometry, its size is zero.
#pragma once

in vec4 particleShape; // a vertex of the shape: w is 0 for a billboard, and 1 for a mesh
in vec4 particlePose;  // size, angle, flipbook frame, and a random number
#pragma tukor default particleShape 0 0 0 0
#pragma tukor default particlePose 0 0 0 0

// Rotates about the line of sight, or a mesh about an axis of its own, and gives a world vector.
vec3 particleTurn(vec3 v, mat4 viewMatrix) {
    float height = particlePose.w * 2.0 - 1.0;
    float width = sqrt(max(1.0 - height * height, 0.0));
    vec2 around = width * vec2(cos(particlePose.w * 997.0), sin(particlePose.w * 997.0));
    bool isMesh = particleShape.w > 0.0;
    vec3 axis = isMesh ? vec3(around, height) : vec3(0, 0, 1);
    float angle = particlePose.y;
    vec3 turned = mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
    return isMesh ? turned : transpose(mat3(viewMatrix)) * turned;
}

vec3 particleOffset(mat4 viewMatrix) {
    return particleTurn(particleShape.xyz * particlePose.x, viewMatrix);
}
