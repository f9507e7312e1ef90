// What the shaders of Dear ImGui's triangles see, in one layout for C++ and GLSL.
#ifndef SPUME_RENDER_OVERLAY_H
#define SPUME_RENDER_OVERLAY_H

#include "render/shaders/parameters.h"

#ifdef __cplusplus
namespace spume::render {
#endif

#ifdef __cplusplus
using Bytes = std::uint64_t;
#else
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Bytes {
    uint at[];
};
#endif

struct Overlay {
    vec4 placement;  // from ImGui's points to the range -1 to 1: a factor, then a shift
    Bytes font;
    ivec2 font_size;
};

#ifdef __cplusplus
}  // namespace spume::render
#else
layout(push_constant) uniform Pushed {
    Overlay overlay;
};
#endif

#endif
