// Noise from whole-number hashes, so that it is the same on every driver.
#pragma once

// Scrambles a number: the finaliser of MurmurHash3. Zero gives zero.
highp uint noiseHash(highp uint x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}

// Three numbers from 0 up to 1 for a point of the whole-number lattice.
highp vec3 noiseRandom(highp ivec3 cell) {
    highp uvec3 bits = uvec3(cell);
    highp uint mixed = noiseHash(bits.x * 0x9e3779b1u + noiseHash(bits.y + noiseHash(bits.z + 1u)));
    return vec3(uvec3(mixed, mixed >> 10, mixed >> 20) & 1023u) / 1024.0;
}

// Wraps a lattice point. A period of 0 never repeats.
highp ivec3 noiseWrap(highp vec3 cell, highp vec3 period) {
    return ivec3(cell - period * floor((cell + 0.5) / max(period, 1.0)));
}

highp vec3 noiseEase(highp vec3 t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// Smooth blobs about a unit wide, from 0 to 1.
highp float valueNoise(highp vec3 point) {
    highp vec3 eased = noiseEase(fract(point));
    highp float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        highp vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2);
        highp vec3 weight = mix(1.0 - eased, eased, corner);
        sum += weight.x * weight.y * weight.z * noiseRandom(ivec3(floor(point) + corner)).x;
    }
    return sum;
}

// Ken Perlin's kind: within -1 to 1, and 0 on the lattice. It tiles with a whole-number period.
highp float gradientNoise(highp vec3 point, highp vec3 period) {
    highp vec3 eased = noiseEase(fract(point));
    highp float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        highp vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2);
        highp vec3 weight = mix(1.0 - eased, eased, corner);
        highp vec3 slope = noiseRandom(noiseWrap(floor(point) + corner, period)) * 2.0 - 1.0;
        sum += weight.x * weight.y * weight.z * dot(slope, fract(point) - corner);
    }
    return clamp(sum * 1.4, -1.0, 1.0);
}

highp float gradientNoise(highp vec3 point) {
    return gradientNoise(point, vec3(0.0));
}

// Gradient noise with ever finer detail, each octave half as strong: clouds, hills, marble.
highp float fractalNoise(highp vec3 point, int octaves, highp vec3 period) {
    highp float sum = 0.0;
    highp float scale = 1.0;
    for (int i = 0; i < octaves; i++) {
        // The shift keeps the octaves' zeros from lining up.
        sum += gradientNoise(point * scale + 17.3 * float(i), period * scale) / scale;
        scale *= 2.0;
    }
    return sum / max(2.0 - 2.0 / scale, 1.0);
}

highp float fractalNoise(highp vec3 point, int octaves) {
    return fractalNoise(point, octaves, vec3(0.0));
}

// Steven Worley's kind: the distance to the nearest of some scattered points, one to each cell.
highp float cellNoise(highp vec3 point, highp vec3 period) {
    highp float nearest = 2.0;
    for (int i = 0; i < 27; i++) {
        highp vec3 offset = vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        highp vec3 scattered = offset + noiseRandom(noiseWrap(floor(point) + offset, period));
        nearest = min(nearest, distance(scattered, fract(point)));
    }
    return nearest;
}

highp float cellNoise(highp vec3 point) {
    return cellNoise(point, vec3(0.0));
}
