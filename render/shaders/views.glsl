// Rays and pixels. In a view's own space, x points right, y up and z away from the eye.
#include "render/shaders/parameters.h"

layout(local_size_x = group_side, local_size_y = group_side) in;

layout(set = 0, binding = 0, std140) uniform Uniforms {
    Parameters scene;
};

layout(push_constant) uniform Pushed {
    Dispatch dispatch;
};

const float far = 1.0e30;

struct Ray {
    vec3 origin;
    vec3 direction;  // its z is 1, so a distance along it is a depth
};

vec3 turned_into(View view, vec3 direction) {
    return vec3(dot(direction, view.right.xyz), dot(direction, view.up.xyz),
                dot(direction, view.forward.xyz));
}

vec3 turned_out_of(View view, vec3 direction) {
    return direction.x * view.right.xyz + direction.y * view.up.xyz + direction.z * view.forward.xyz;
}

vec3 seen_in(View view, vec3 point) {
    return turned_into(view, point - view.eye.xyz);
}

vec3 placed_from(View view, vec3 point) {
    return view.eye.xyz + turned_out_of(view, point);
}

float pixels_per_metre(View view, float depth) {
    return view.perspective != 0u ? view.scale / depth : view.scale;
}

vec2 pixel_of(View view, vec3 point) {
    return 0.5 * vec2(view.size) + vec2(point.x, -point.y) * pixels_per_metre(view, point.z);
}

Ray ray_through(View view, ivec2 pixel) {
    vec2 across = (vec2(pixel) + 0.5 - 0.5 * vec2(view.size)) * vec2(1.0, -1.0) / view.scale;
    return view.perspective != 0u ? Ray(vec3(0.0), vec3(across, 1.0))
                                  : Ray(vec3(across, 0.0), vec3(0.0, 0.0, 1.0));
}

vec3 point_on(Ray ray, float depth) {
    return ray.origin + depth * ray.direction;
}

// The nearest pixel, for one outside the view.
uint index_of(View view, ivec2 pixel) {
    ivec2 inside = clamp(pixel, ivec2(0), view.size - 1);
    return uint(inside.y * view.size.x + inside.x);
}

float depth_at(Words depths, View view, ivec2 pixel) {
    return uintBitsToFloat(min(depths.at[index_of(view, pixel)], floatBitsToUint(far)));
}

bool is_clipped(vec3 point) {
    return dot(scene.clip, vec4(point, 1.0)) > 0.0;
}

bool is_flat() {
    return scene.views[camera_view].perspective == 0u;
}
