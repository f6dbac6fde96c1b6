// Unfolds all directions into one square image, with +y in the middle and -y in the corners. The
// outermost texels lie exactly on the folds, so filtering leaves no seam. `side` is in texels.
#pragma once

highp vec2 octahedronFold(highp vec2 point) {
    return (1.0 - abs(point.yx)) * (step(0.0, point) * 2.0 - 1.0);
}

highp vec2 octahedronTexCoord(highp vec3 direction, highp float side) {
    highp vec2 point = direction.xz / max(dot(abs(direction), vec3(1.0)), 1e-20);
    point = direction.y < 0.0 ? octahedronFold(point) : point;
    return 0.5 + 0.5 * point * (side - 1.0) / side;
}

highp vec3 octahedronDirection(highp vec2 texCoord, highp float side) {
    highp vec2 point = (2.0 * texCoord - 1.0) * side / (side - 1.0);
    highp float height = 1.0 - abs(point.x) - abs(point.y);
    point = height < 0.0 ? octahedronFold(point) : point;
    return normalize(vec3(point.x, height, point.y));
}
