// The room that a scene stands in, and its light. Colours are linear.

const vec3 ink = vec3(0.025, 0.04, 0.065);

vec3 towards_light() {
    return -scene.views[light_view].forward.xyz;
}

vec3 wall_colour(float height_in_picture) {
    return mix(vec3(0.74, 0.78, 0.83), vec3(0.87, 0.89, 0.92), height_in_picture);
}

// Point `index` of `count` that fill the unit disc evenly, turned by an angle that varies with the pixel.
vec2 disc_point(int index, int count, ivec2 pixel) {
    float angle = 2.399963 * float(index) + 6.283185 * fract(dot(vec2(pixel), vec2(0.754878, 0.569840)));
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// The share of the key light that reaches a point. Water lets some of it through.
float light_at(vec3 point, vec3 normal, ivec2 pixel) {
    View light = scene.views[light_view];
    const int taps = 8;
    const float blur = 5.0;  // pixels
    vec3 seen = seen_in(light, point + normal * blur / light.scale);
    vec2 middle = pixel_of(light, seen);
    if (any(lessThan(middle, vec2(0.0))) || any(greaterThan(middle, vec2(light.size)))) return 1.0;
    float sum = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        ivec2 there = ivec2(middle + blur * disc_point(tap, taps, pixel));
        if (depth_at(light.solid_depth, light, there) < seen.z) continue;
        sum += depth_at(light.fluid_depth, light, there) > seen.z ? 1.0 : scene.water != 0u ? 0.5 : 0.1;
    }
    return sum / float(taps);
}

vec3 lit(vec3 colour, vec3 normal, float light) {
    return colour * (0.56 + 0.14 * normal.z + 0.38 * light * max(dot(normal, towards_light()), 0.0));
}

vec3 colour_at(Vectors colours, float share) {
    return colours.at[min(uint(clamp(share, 0.0, 1.0) * float(colour_steps)), colour_steps - 1u)].rgb;
}

vec3 veiled(vec3 colour, uint opacity) {
    return mix(colour, ink, min(float(opacity) / 255.0 * 1.4, 0.9));
}

// The square root spreads eight bits much as the eye would.
uint pack_colour(vec3 colour) {
    return packUnorm4x8(vec4(sqrt(colour), 1.0));
}

vec3 unpack_colour(uint bits) {
    vec3 root = unpackUnorm4x8(bits).rgb;
    return root * root;
}
