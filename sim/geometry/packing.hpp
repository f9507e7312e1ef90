#pragma once

#include <vector>

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

struct LatticeParticle {
    Vec3 position{0};
    double cell_volume = 0;
    std::uint32_t id = 0;
};

// Evens out the fluid's density round the sites whose cells a solid cuts. The explicit scheme never forgets
// an error in it, and water that starts too thin along a slope would rise up that slope for seconds.
void pack(std::vector<LatticeParticle>& fluid, const std::vector<Vec3>& cut_sites, const Geometry& built);

}  // namespace spume::geometry
