#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/shapes/mesh/triangles.hpp"
#include "sim/shapes/shape.hpp"

namespace spume {

// A field that only some frames have, such as `temperature`.
struct FrameArray {
    std::string name;
    std::size_t components = 1;
    std::vector<double> values{};
};

// The fluid at one time, in the scene's coordinates and SI units. Every vector has one entry a particle.
struct Frame {
    double time = 0;
    std::vector<std::uint32_t> id;
    std::vector<Vec3> position;
    std::vector<Vec3> velocity;
    std::vector<double> pressure;
    std::vector<double> density;
    std::vector<std::uint32_t> material;
    std::vector<FrameArray> arrays{};

    // Empty if the frame lacks it.
    std::span<const double> array(std::string_view name) const {
        const auto found = std::ranges::find(arrays, name, &FrameArray::name);
        return found != arrays.end() ? found->values : std::span<const double>();
    }
};

// All solids at one time. The vectors have an entry for each vertex.
struct SolidsFrame {
    double time = 0;
    Surface surface;
    std::vector<Vec3> velocity;
    std::vector<std::uint32_t> solid;
    std::vector<std::array<std::uint32_t, 2>> segments{};  // of the links, whose numbers follow the solids'
};

}  // namespace spume
