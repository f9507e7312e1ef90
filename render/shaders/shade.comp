// Lays the fluid over the backdrop, and averages the samples of each pixel into the picture.
#version 460

#include "render/shaders/views.glsl"

#include "render/shaders/balls.glsl"
#include "render/shaders/studio.glsl"
#include "render/shaders/water.glsl"

// The share of the room's light that nearby particles leave.
float openness(View view, ivec2 pixel, float depth) {
    const int taps = 4;
    const float radius = 4.0;  // spacings
    float reach = radius * scene.spacing * pixels_per_metre(view, depth);
    float blocked = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        ivec2 step = ivec2(reach * disc_point(tap, taps, pixel));
        // Opposite points cancel on a slope, and add up in a hollow.
        vec2 rise = depth - vec2(depth_at(view.fluid_depth, view, pixel + step),
                                 depth_at(view.fluid_depth, view, pixel - step));
        rise /= radius * scene.spacing;
        if (max(abs(rise.x), abs(rise.y)) < 3.0) blocked += clamp(rise.x + rise.y, 0.0, 1.0);
    }
    return 1.0 - 0.55 * blocked / float(taps);
}

// The light is soft, so that the colours still match the legend.
vec3 sphere(View view, ivec2 pixel, float depth) {
    uint particle = scene.fluid_index.at[index_of(view, pixel)];
    vec4 marked = scene.dots.at[particle];
    vec3 colour = colour_at(scene.colours, (marked.w - scene.colour_low) / scene.colour_span);

    Ray ray = ray_through(view, pixel);
    vec3 normal = normalize(point_on(ray, depth) - ball_of(view, particle, 0.0).xyz);
    if (is_flat()) return colour * (0.7 - 0.35 * normal.z);
    vec3 halfway = normalize(turned_into(view, towards_light()) - normalize(ray.direction));
    float gloss = 0.1 * pow(max(dot(normal, halfway), 0.0), 30.0);
    float light = 0.48 - 0.42 * dot(normal, normalize(ray.direction)) +
                  0.22 * max(dot(turned_out_of(view, normal), towards_light()), 0.0);
    return (light * colour + gloss) * openness(view, pixel, depth);
}

vec3 sample_at(View view, ivec2 pixel) {
    uint here = index_of(view, pixel);
    vec3 colour = unpack_colour(scene.backdrop.at[here]);
    float depth = depth_at(view.fluid_depth, view, pixel);
    if (is_flat() && scene.water != 0u) {
        if (scene.solid_index.at[here] == nothing) colour = flat_water(view, pixel, colour);
    } else if (depth < depth_at(view.solid_depth, view, pixel)) {
        // A driver may round a depth differently when it is claimed, which leaves the pixel without an owner.
        if (scene.water != 0u)
            colour = water(view, pixel, depth);
        else if (scene.fluid_index.at[here] != nothing)
            colour = sphere(view, pixel, depth);
    }
    return veiled(min(colour, 1.0), scene.veil_before.at[here]);
}

vec3 to_srgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear,
               lessThan(linear, vec3(0.0031308)));
}

void main() {
    View view = scene.views[camera_view];
    int samples = int(scene.samples);
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = view.size / samples;
    if (any(greaterThanEqual(pixel, size))) return;
    vec3 sum = vec3(0.0);
    for (int index = 0; index < samples * samples; ++index) {
        sum += sample_at(view, samples * pixel + ivec2(index % samples, index / samples));
    }
    scene.picture.at[pixel.y * size.x + pixel.x] =
        packUnorm4x8(vec4(to_srgb(sum / float(samples * samples)), 1.0));
}
