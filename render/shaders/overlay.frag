#version 460

#include "render/shaders/overlay.h"

layout(location = 0) in vec2 font_pixel;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec4 colour;

float opacity_at(ivec2 pixel) {
    ivec2 inside = clamp(pixel, ivec2(0), overlay.font_size - 1);
    int index = inside.y * overlay.font_size.x + inside.x;
    return unpackUnorm4x8(overlay.font.at[index / 4])[index % 4];
}

void main() {
    ivec2 corner = ivec2(floor(font_pixel));
    vec2 share = fract(font_pixel);
    float upper = mix(opacity_at(corner), opacity_at(corner + ivec2(1, 0)), share.x);
    float lower = mix(opacity_at(corner + ivec2(0, 1)), opacity_at(corner + 1), share.x);
    colour = vec4(tint.rgb, tint.a * mix(upper, lower, share.y));
}
