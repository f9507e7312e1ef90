// Solids as triangles.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/scene/scene.hpp"

namespace spume {

// Triangles share their vertices, and run anticlockwise as seen from outside, or from above in 2D.
struct Surface {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

// In 3D the solid's skin, less a container's open faces; in 2D its area.
Surface surface_of(const Solid& solid, int dimensions);

}  // namespace spume
