// Particles as balls.

// Its centre and radius in the view's space. However far, it covers the middle of some pixel.
vec4 ball_of(View view, uint particle, float spacings) {
    vec3 centre = seen_in(view, scene.dots.at[particle].xyz);
    return vec4(centre, max(spacings * scene.spacing, 0.75 / pixels_per_metre(view, centre.z)));
}

bool prepare_ball(View view, uint particle, out vec4 ball, out vec4 box) {
    ball = ball_of(view, particle, dispatch.radius);
    // Away from the middle of the picture, perspective stretches it.
    vec2 stretch = view.perspective != 0u ? sqrt(1.0 + ball.xy * ball.xy / (ball.z * ball.z)) : vec2(1.0);
    vec2 reach = stretch * ball.w * pixels_per_metre(view, ball.z - ball.w);
    vec2 middle = pixel_of(view, ball.xyz);
    box = vec4(middle - reach, middle + reach);
    return ball.z > 3.0 * ball.w && !is_clipped(scene.dots.at[particle].xyz);
}

// x: the depth at which the ray is nearest to the centre; y: 1 - (that distance / radius)².
vec2 pass_ball(Ray ray, vec4 ball) {
    float depth = dot(ball.xyz - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    vec3 miss = (point_on(ray, depth) - ball.xyz) / ball.w;
    return vec2(depth, 1.0 - dot(miss, miss));
}
