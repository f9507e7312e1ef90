// The fluid as a clear liquid, from its smoothed depth and its thickness.

const vec3 absorption = vec3(5.0, 1.9, 0.95);  // over the fluid's own size
const vec3 deep_colour = vec3(0.004, 0.1, 0.27);
const float refractive_index = 1.33;

// In spacings.
float thickness_at(View view, ivec2 pixel) {
    View coarse = scene.views[thickness_view];
    vec2 place = (vec2(pixel) + 0.5 - 0.5 * vec2(view.size)) * coarse.scale / view.scale +
                 0.5 * vec2(coarse.size) - 0.5;
    ivec2 corner = ivec2(floor(place));
    vec4 around = vec4(scene.thickness.at[index_of(coarse, corner)],
                       scene.thickness.at[index_of(coarse, corner + ivec2(1, 0))],
                       scene.thickness.at[index_of(coarse, corner + ivec2(0, 1))],
                       scene.thickness.at[index_of(coarse, corner + 1)]);
    vec2 rows = mix(around.xz, around.yw, fract(place.x));
    return thickness_unit * mix(rows.x, rows.y, fract(place.y));
}

vec3 surface_point(View view, ivec2 pixel) {
    return point_on(ray_through(view, pixel), min(depth_at(view.fluid_depth, view, pixel), 1.0e10));
}

// Towards the neighbour that is on the same sheet of water.
vec3 tangent_along(View view, ivec2 pixel, vec3 point, ivec2 step) {
    vec3 ahead = surface_point(view, pixel + step) - point;
    vec3 behind = point - surface_point(view, pixel - step);
    if (max(abs(ahead.z), abs(behind.z)) < scene.spacing) return ahead + behind;
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

// The key light, and a lamp opposite, above the angle at which a level surface would mirror it.
vec3 reflection(vec3 direction) {
    vec3 room = mix(vec3(0.05, 0.1, 0.18), vec3(0.95, 1.02, 1.15), smoothstep(-0.1, 0.45, direction.z));
    vec3 lamp = normalize(scene.views[light_view].forward.xyz * vec3(1.0, 1.0, -1.0) +
                          0.6 * vec3(scene.views[camera_view].forward.xy, 0.0));
    return room + 26.0 * smoothstep(0.96, 0.99, dot(direction, towards_light())) +
           14.0 * smoothstep(0.93, 0.98, dot(direction, lamp)) + 2.5 * smoothstep(0.7, 1.0, direction.z);
}

vec3 seen_through(View view, ivec2 pixel, vec3 point, vec3 normal, float path) {
    vec3 sight = normalize(point);
    vec3 bent = refract(sight, normal, 1.0 / refractive_index);
    ivec2 there = ivec2(pixel_of(view, point + 0.5 * min(path, 0.5 * scene.fluid_size) * bent));
    // What stands in front of the water cannot be seen through it.
    if (depth_at(view.solid_depth, view, there) < point.z) there = pixel;
    return unpack_colour(scene.backdrop.at[index_of(view, there)]);
}

vec3 water(View view, ivec2 pixel, float depth) {
    vec3 point = point_on(ray_through(view, pixel), depth);
    vec3 sight = normalize(point);
    vec3 normal =
        cross(tangent_along(view, pixel, point, ivec2(1, 0)), tangent_along(view, pixel, point, ivec2(0, 1)));
    normal = normalize(normal / max(length(normal), 1.0e-30) - 0.01 * sight);
    float path = thickness_at(view, pixel) * scene.spacing;

    // Even the thinnest sheet has some colour, or spray would vanish against the room.
    vec3 passed = exp(-absorption * (0.2 + path / scene.fluid_size));
    vec3 scattered = lit(deep_colour, turned_out_of(view, normal), 2.0);
    vec3 inside = mix(scattered, seen_through(view, pixel, point, normal, path), passed);
    float slant = 1.0 - clamp(-dot(sight, normal), 0.0, 1.0);
    // The rim of a drop is dark, since it bends the light from behind out of sight.
    inside *= 1.0 - 0.55 * slant * slant;
    float mirrored = 0.03 + 0.8 * pow(slant, 5.0);
    return mix(inside, reflection(turned_out_of(view, reflect(sight, normal))), mirrored);
}

// A 2D fluid is one particle thick, and ends where less than half of that is left.
vec3 flat_water(View view, ivec2 pixel, vec3 backdrop) {
    float thickness = thickness_at(view, pixel);
    float per_pixel = 1.0 / (scene.spacing * view.scale);
    vec3 colour =
        mix(vec3(0.01, 0.14, 0.36), backdrop * vec3(0.1, 0.42, 0.75), smoothstep(0.35, 0.75, thickness));
    return mix(backdrop, colour, clamp((thickness - 0.3) / per_pixel + 0.5, 0.0, 1.0));
}
