// Adds up how much fluid each ray passes before it meets a solid.
#version 460

#include "render/shaders/views.glsl"

#include "render/shaders/balls.glsl"

#define Thing vec4

bool prepare(View view, uint particle, out vec4 ball, out vec4 box) {
    if (!prepare_ball(view, particle, ball, box)) return false;
    View camera = scene.views[camera_view];
    return is_flat() || ball.z < depth_at(camera.solid_depth, camera, ivec2(pixel_of(camera, ball.xyz)));
}

// Over the disc, the square of what is left has the mean 1/3; so the sum is the particle's volume.
void visit(View view, uint particle, vec4 ball, ivec2 pixel) {
    float left = pass_ball(ray_through(view, pixel), ball).y;
    if (left <= 0.0) return;
    float radius = ball.w / scene.spacing;
    float spacings = 3.0 * left * left / (3.14159265 * radius * radius);
    atomicAdd(scene.thickness.at[index_of(view, pixel)], uint(spacings / thickness_unit + 0.5));
}

#include "render/shaders/cover.glsl"
