// Finds the nearest triangle in each pixel, or lays see-through ones over it.
#version 460

#include "render/shaders/views.glsl"

#include "render/shaders/facets.glsl"
#include "render/shaders/marks.glsl"

#define Thing Facet

bool prepare(View view, uint index, out Facet facet, out vec4 box) {
    facet = facet_of(view, index);
    vec4 kind = scene.solids.at[3u * index].normal;
    if (kind.w == loaded_within && !is_flat() && dot(normal_of(facet), facet.corner) > 0.0) return false;
    vec3 a = facet.corner;
    vec3 b = a + facet.first_side;
    vec3 c = a + facet.second_side;
    box = vec4(min(min(pixel_of(view, a), pixel_of(view, b)), pixel_of(view, c)),
               max(max(pixel_of(view, a), pixel_of(view, b)), pixel_of(view, c)));
    // One that reaches behind the eye may be anywhere in the picture.
    if (min(min(a.z, b.z), c.z) <= 0.0) box = vec4(0.0, 0.0, view.size);
    return max(max(a.z, b.z), c.z) > 0.0;
}

void visit(View view, uint index, Facet facet, ivec2 pixel) {
    Ray ray = ray_through(view, pixel);
    vec3 hit = meet_facet(ray, facet);
    // A crack between two triangles would show in a solid, and an overlap in glass.
    float overlap = dispatch.job == add_veil ? 0.0 : 1.0e-4;
    bool is_hit = min(min(hit.x, hit.y), 1.0 - hit.x - hit.y) >= -overlap && hit.z > 0.0;
    if (!is_hit || is_clipped(placed_from(view, point_on(ray, hit.z)))) return;
    if (dispatch.job == add_veil) {
        float facing = dot(normalize(ray.direction), normalize(cross(facet.first_side, facet.second_side)));
        mark_veil(view, pixel, hit.z, 0.02 + 0.1 * pow(1.0 - min(abs(facing), 1.0), 3.0));
    } else {
        mark_nearest(view.solid_depth, scene.solid_index, index_of(view, pixel), hit.z, index);
    }
}

#include "render/shaders/cover.glsl"
