#version 300 es
// Moves one particle. There is no fragment shader: the outputs go into the buffer called "next".
#pragma tukor capture next: nextPosition nextVelocity

in vec3 position;
in vec3 velocity;

uniform float timeStep;

out vec3 nextPosition;
out vec3 nextVelocity;

const vec3 gravity = vec3(0, -4, 0);

// A number from 0 to 1 that is always the same for this particle.
float random(uint salt) {
    uint bits = (uint(gl_VertexID) * 4u + salt) * 2654435761u;
    bits = (bits ^ (bits >> 15)) * 2246822519u;
    return float((bits ^ (bits >> 13)) >> 8) / 16777216.0;
}

void main() {
    float elapsed = timeStep;
    nextPosition = position;
    nextVelocity = velocity;
    if (position.y <= 0.0) {
        float angle = 6.2832 * random(0u);
        float spread = 0.3 + 0.9 * random(1u);
        nextPosition = vec3(0);
        nextVelocity = vec3(cos(angle) * spread, 4.4 + random(2u), sin(angle) * spread);
        // At the very start, each one is already somewhere along its way.
        if (velocity == vec3(0))
            elapsed = 2.2 * random(3u);
    }
    nextPosition += (nextVelocity + 0.5 * gravity * elapsed) * elapsed;
    nextVelocity += gravity * elapsed;
}
