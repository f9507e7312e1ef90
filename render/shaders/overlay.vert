#version 460

#include "render/shaders/overlay.h"

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 glyph_place;
layout(location = 2) in vec4 colour;

layout(location = 0) out vec2 font_pixel;
layout(location = 1) out vec4 tint;

void main() {
    font_pixel = glyph_place * vec2(overlay.font_size) - 0.5;
    tint = colour;
    gl_Position = vec4(position * overlay.placement.xy + overlay.placement.zw, 0.0, 1.0);
}
