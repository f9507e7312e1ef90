// The solids' triangles.

#include "render/shaders/corners.glsl"

struct Facet {
    vec3 corner;
    vec3 first_side;
    vec3 second_side;
};

Facet facet_of(View view, uint index) {
    vec3 a = corner_at(3u * index);
    vec3 b = corner_at(3u * index + 1u);
    vec3 c = corner_at(3u * index + 2u);
    return Facet(seen_in(view, a), turned_into(view, b - a), turned_into(view, c - a));
}

// A view's axes are left-handed.
vec3 normal_of(Facet facet) {
    return normalize(cross(facet.second_side, facet.first_side));
}

// Where the ray meets its plane: how far along each side, and the depth (Möller and Trumbore 1997).
vec3 meet_facet(Ray ray, Facet facet) {
    vec3 start = ray.origin - facet.corner;
    vec3 p = cross(ray.direction, facet.second_side);
    vec3 q = cross(start, facet.first_side);
    return vec3(dot(start, p), dot(ray.direction, q), dot(facet.second_side, q)) / dot(facet.first_side, p);
}
