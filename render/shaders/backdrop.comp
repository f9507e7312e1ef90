// Paints all but the fluid: the solids, the ground and the room.
#version 460

#include "render/shaders/views.glsl"

#include "render/shaders/facets.glsl"
#include "render/shaders/studio.glsl"

const vec3 solid_colour = vec3(0.72, 0.62, 0.5);

// Only the cut shows a solid's inside. A face in the plane closes it, and hides the particles that touch its
// skin.
vec3 cut_face(View view, ivec2 pixel, Ray ray) {
    float depth =
        -dot(scene.clip, vec4(view.eye.xyz, 1.0)) / dot(turned_into(view, scene.clip.xyz), ray.direction);
    view.solid_depth.at[index_of(view, pixel)] = floatBitsToUint(depth);
    return lit(0.6 * solid_colour, scene.clip.xyz, 1.0);
}

// As on a map: from green through ochre to grey, with contour lines.
vec3 surface_colour(View view, uint index, Facet facet, vec3 hit) {
    mat3x4 normals = mat3x4(scene.solids.at[3u * index].normal, scene.solids.at[3u * index + 1u].normal,
                            scene.solids.at[3u * index + 2u].normal);
    float first = normals[0].w;
    if (first == 0.0) return solid_colour;
    vec2 rises = vec2(normals[1].w, normals[2].w) - first;
    float level = first + dot(rises, hit.xy);
    float share = (level - 1.0) / contours;
    vec3 colour = mix(mix(vec3(0.27, 0.4, 0.2), vec3(0.62, 0.52, 0.3), smoothstep(0.0, 0.6, share)),
                      vec3(0.66, 0.62, 0.57), smoothstep(0.6, 1.0, share));
    vec3 slope = (rises.x * facet.second_side - rises.y * facet.first_side) /
                 length(cross(facet.first_side, facet.second_side));
    float half_width = 0.5 * scene.line_width * length(slope) / pixels_per_metre(view, hit.z);
    return abs(fract(level) - 0.5) < min(half_width, 0.15) ? 0.75 * colour : colour;
}

// The light is soft and casts no shadow, so that the colours still match the legend.
vec3 loaded_solid(View view, ivec2 pixel, Ray ray, uint index, vec3 hit) {
    float facing = -dot(normal_of(facet_of(view, index)), normalize(ray.direction));
    if (facing < -0.05 && !is_flat() && is_clipped(view.eye.xyz)) return cut_face(view, pixel, ray);
    float pressure = (1.0 - hit.x - hit.y) * scene.solids.at[3u * index].normal.x +
                     hit.x * scene.solids.at[3u * index + 1u].normal.x +
                     hit.y * scene.solids.at[3u * index + 2u].normal.x;
    vec3 colour = colour_at(scene.solids_colours, (pressure - scene.solids_low) / scene.solids_span);
    return colour * (0.62 + 0.38 * abs(facing));
}

vec3 solid(View view, ivec2 pixel, uint index) {
    Ray ray = ray_through(view, pixel);
    vec3 hit = meet_facet(ray, facet_of(view, index));
    vec4 kind = scene.solids.at[3u * index].normal;
    if (kind.w < 0.0) return loaded_solid(view, pixel, ray, index, hit);
    if (is_flat()) return 0.8 * solid_colour;
    vec3 normal = normalize((1.0 - hit.x - hit.y) * scene.solids.at[3u * index].normal.xyz +
                            hit.x * scene.solids.at[3u * index + 1u].normal.xyz +
                            hit.y * scene.solids.at[3u * index + 2u].normal.xyz);
    normal = turned_with_solid(3u * index, normal);
    float facing = dot(turned_into(view, normal), normalize(ray.direction));
    if (facing > 0.05 && is_clipped(view.eye.xyz)) return cut_face(view, pixel, ray);
    if (facing > 0.05) normal = -normal;
    return lit(surface_colour(view, index, facet_of(view, index), hit), normal,
               light_at(placed_from(view, point_on(ray, hit.z)), normal, pixel));
}

// In 2D it is the plane of the scene.
vec3 ground_under(View view, ivec2 pixel) {
    Ray ray = ray_through(view, pixel);
    vec3 start = placed_from(view, ray.origin);
    vec3 direction = turned_out_of(view, ray.direction);
    return start + direction * (scene.ground.z - start.z) / min(direction.z, -1.0e-6);
}

float grid_coverage(View view, ivec2 pixel, vec3 point) {
    vec2 per_pixel = abs(ground_under(view, pixel + ivec2(1, 0)) - point).xy +
                     abs(ground_under(view, pixel + ivec2(0, 1)) - point).xy;
    vec2 to_line = abs(fract((point.xy - scene.grid.xy) / scene.grid.z + 0.5) - 0.5) * scene.grid.z;
    vec2 coverage = clamp(0.4 * scene.line_width + 0.5 - to_line / per_pixel, 0.0, 1.0);
    coverage *= 1.0 - smoothstep(0.05, 0.3, per_pixel * scene.line_width / scene.grid.z);
    return max(coverage.x, coverage.y);
}

vec3 room(View view, ivec2 pixel) {
    vec3 wall = wall_colour(1.0 - float(pixel.y) / float(view.size.y));
    vec3 point = ground_under(view, pixel);
    float presence = 1.0 - smoothstep(0.45, 1.0, distance(point.xy, scene.ground.xy) / scene.ground.w);
    if (is_flat()) presence = 0.6;
    if (presence == 0.0 || view.eye.z <= scene.ground.z) return wall;
    float light = is_flat() ? 1.0 : light_at(point, vec3(0.0, 0.0, 1.0), pixel);
    vec3 ground = wall * mix(vec3(0.55, 0.6, 0.68), vec3(1.0), light);
    return mix(wall, ground * (1.0 - 0.22 * grid_coverage(view, pixel, point)), presence);
}

void main() {
    View view = scene.views[camera_view];
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint here = index_of(view, pixel);
    uint index = scene.solid_index.at[here];
    vec3 colour = index != nothing ? solid(view, pixel, index) : room(view, pixel);
    scene.backdrop.at[here] = pack_colour(veiled(colour, scene.veil_behind.at[here]));
}
