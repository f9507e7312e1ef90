#pragma once

#include "render/dynamic_buffer.hpp"
#include "render/shaders/parameters.h"

namespace spume::render {

// The buffers that hold a word for each pixel.
struct Layers {
    explicit Layers(Gpu& on) : gpu(on) {}

    // Makes them large enough for the views, and gives the shaders their addresses.
    void attach(Parameters& parameters);
    void clear(VkCommandBuffer commands) const;

    Gpu& gpu;
    DynamicBuffer solid_depth{gpu}, fluid_depth{gpu}, solid_index{gpu}, fluid_index{gpu};
    DynamicBuffer solid_shadow{gpu}, fluid_shadow{gpu};
    DynamicBuffer veil_before{gpu}, veil_behind{gpu}, thickness{gpu};
    DynamicBuffer backdrop{gpu};
    DynamicBuffer picture{gpu};  // sRGB bytes: red, green, blue, 255
};

}  // namespace spume::render
