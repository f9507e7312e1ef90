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

// All solids at one time. The vectors have an entry for each vertex, but the loads may be empty.
struct SolidsFrame {
    double time = 0;
    Surface surface;
    std::vector<Vec3> velocity;
    std::vector<std::uint32_t> solid;
    // Of the outlines in 2D, with the fluid on their right, and of the links, whose numbers follow the
    // solids'.
    std::vector<std::array<std::uint32_t, 2>> segments{};
    std::vector<double> pressure{};
    std::vector<Vec3> shear_stress{};
    std::vector<double> max_pressure{};

    void add(const Surface& part, std::uint32_t of_solid) {
        const auto first = static_cast<std::uint32_t>(solid.size());
        for (const auto& [a, b, c] : part.triangles)
            surface.triangles.push_back({first + a, first + b, first + c});
        surface.vertices.insert(surface.vertices.end(), part.vertices.begin(), part.vertices.end());
        solid.resize(surface.vertices.size(), of_solid);
    }
};

}  // namespace spume
