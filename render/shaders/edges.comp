// Draws the solids' sharp edges as lines.
#version 460

#include "render/shaders/views.glsl"

#include "render/shaders/corners.glsl"
#include "render/shaders/marks.glsl"

struct Thing {
    vec3 start;
    vec3 end;
};

bool prepare(View view, uint index, out Thing edge, out vec4 box) {
    vec3 a = seen_in(view, corner_at(2u * index));
    vec3 b = seen_in(view, corner_at(2u * index + 1u));
    float nearest = scene.spacing;
    edge.start = a.z < nearest ? mix(a, b, (nearest - a.z) / (b.z - a.z)) : a;
    edge.end = b.z < nearest ? mix(b, a, (nearest - b.z) / (a.z - b.z)) : b;
    box = vec4(min(pixel_of(view, edge.start), pixel_of(view, edge.end)) - scene.line_width,
               max(pixel_of(view, edge.start), pixel_of(view, edge.end)) + scene.line_width);
    return max(a.z, b.z) > nearest;
}

void visit(View view, uint index, Thing edge, ivec2 pixel) {
    vec2 start = pixel_of(view, edge.start);
    vec2 along = pixel_of(view, edge.end) - start;
    vec2 offset = vec2(pixel) + 0.5 - start;
    float share = clamp(dot(offset, along) / max(dot(along, along), 1.0e-6), 0.0, 1.0);
    float coverage = min(0.5 * scene.line_width + 0.5 - distance(offset, share * along), 1.0);
    if (coverage <= 0.0) return;

    // It is the inverse of the depth that runs evenly across the picture.
    float depth = 1.0 / mix(1.0 / edge.start.z, 1.0 / edge.end.z, share);
    if (is_clipped(placed_from(view, point_on(ray_through(view, pixel), depth)))) return;
    // A little nearer, so that its own faces do not hide it.
    mark_veil(view, pixel, depth - 3.0 * scene.line_width / pixels_per_metre(view, depth), 0.6 * coverage);
}

#include "render/shaders/cover.glsl"
