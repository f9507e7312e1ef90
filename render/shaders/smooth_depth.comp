// Melts the balls into one surface, along one axis of the picture. Only depths that continue the surface take
// part, so that a splash does not smear into the water behind it (after Truong and Yuksel 2018).
#version 460

#include "render/shaders/views.glsl"

const int most_taps = 8;  // on each side

void main() {
    View view = scene.views[camera_view];
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, view.size))) return;
    float depth = depth_at(dispatch.source, view, pixel);
    if (depth == far) {
        dispatch.target.at[index_of(view, pixel)] = nothing;
        return;
    }

    float reach = dispatch.radius * scene.spacing * pixels_per_metre(view, depth);
    int taps = min(int(ceil(reach)), most_taps);
    float gap = 3.0 * scene.spacing;
    vec2 last = vec2(depth);  // on each side, the last depth that continued the surface
    float sum = 0.0;
    float weights = 1.0;
    for (int tap = 1; tap <= taps; ++tap) {
        float share = float(tap) / float(taps);
        ivec2 step = dispatch.direction * int(share * max(reach, 1.0) + 0.5);
        vec2 pair = vec2(depth_at(dispatch.source, view, pixel + step),
                         depth_at(dispatch.source, view, pixel - step));
        // Leaving out one side alone would tilt a slope.
        if (any(lessThan(pair, last - gap))) continue;
        bvec2 is_beyond = greaterThan(pair, last + gap);
        last = mix(pair, last, is_beyond);
        // Past its edge, the surface curves away.
        pair = mix(pair, last + scene.spacing, is_beyond);
        float weight = exp(-2.5 * share * share);
        sum += weight * (pair.x - depth + pair.y - depth);
        weights += 2.0 * weight;
    }
    dispatch.target.at[index_of(view, pixel)] = floatBitsToUint(depth + sum / weights);
}
