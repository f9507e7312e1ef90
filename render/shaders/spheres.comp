// Finds the nearest particle in each pixel.
#version 460

#include "render/shaders/views.glsl"

#include "render/shaders/balls.glsl"
#include "render/shaders/marks.glsl"

#define Thing vec4
#define prepare prepare_ball

void visit(View view, uint particle, vec4 ball, ivec2 pixel) {
    Ray ray = ray_through(view, pixel);
    vec2 passage = pass_ball(ray, ball);
    if (passage.y < 0.0) return;
    precise float depth = passage.x - ball.w * sqrt(passage.y / dot(ray.direction, ray.direction));
    mark_nearest(view.fluid_depth, scene.fluid_index, index_of(view, pixel), depth, particle);
}

#include "render/shaders/cover.glsl"
