// Keeping normals perpendicular to their surfaces.
#pragma once

// Like normalize, but zero stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// The inverse transpose, up to a positive factor. Built from cross products, it needs no division,
// and survives a scale of zero along one axis.
mat3 normalMatrix(mat3 m) {
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    bool isMirrored = dot(m[0], cofactors[0]) < 0.0;
    return isMirrored ? -cofactors : cofactors;
}

// Tilts a normal by a normal map's texel: red along the tangent, green along the bitangent.
vec3 mappedNormal(vec3 texel, float strength, vec3 tangent, vec3 bitangent, vec3 normal) {
    // An unset sampler is white, which is too long to be a normal.
    if (all(greaterThan(texel, vec3(0.99))) || strength == 0.0)
        return normal;
    vec3 local = 2.0 * texel - 1.0;
    return unit(strength * (local.x * tangent + local.y * bitangent) + local.z * normal);
}
