#pragma once

#include <cstdint>
#include <vector>

#include "sim/shapes/mesh/triangles.hpp"
#include "sim/shapes/shape.hpp"

namespace spume {

// The fluid at one time, in the scene's coordinates and SI units. Every vector has one entry a particle.
struct Frame {
    double time = 0;
    std::vector<std::uint32_t> id;
    std::vector<Vec3> position;
    std::vector<Vec3> velocity;
    std::vector<double> pressure;
    std::vector<double> density;
    std::vector<std::uint32_t> material;
    // These three may be empty.
    std::vector<double> shear_rate{};
    std::vector<double> viscosity{};  // dynamic
    std::vector<double> temperature{};
};

inline constexpr std::array optional_frame_fields{std::pair("shear_rate", &Frame::shear_rate),
                                                  std::pair("viscosity", &Frame::viscosity),
                                                  std::pair("temperature", &Frame::temperature)};

// All solids at one time. The vectors have an entry for each vertex.
struct SolidsFrame {
    double time = 0;
    Surface surface;
    std::vector<Vec3> velocity;
    std::vector<std::uint32_t> solid;
};

}  // namespace spume
