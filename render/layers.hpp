#pragma once

#include "render/shaders/parameters.h"
#include "render/store.hpp"

namespace spume::render {

// The buffers that hold a word for each pixel.
struct Layers {
    explicit Layers(Gpu& on) : gpu(on) {}

    // Makes them large enough for the views, and gives the shaders their addresses.
    void attach(Parameters& parameters);
    void clear(VkCommandBuffer commands) const;

    Gpu& gpu;
    Store solid_depth{gpu}, fluid_depth{gpu}, solid_index{gpu}, fluid_index{gpu};
    Store solid_shadow{gpu}, fluid_shadow{gpu};
    Store veil_before{gpu}, veil_behind{gpu}, thickness{gpu};
    Store backdrop{gpu};
    Store picture{gpu};  // sRGB bytes: red, green, blue, 255
};

}  // namespace spume::render
