#pragma once

#include <set>

#include "sim/geometry/geometry.hpp"

namespace spume::geometry {

using InletSet = std::set<std::size_t>;

// If there are several bodies of fluid, gives those that border on no air or outlet a number each. Returns
// the inlets of each of those that holds no gas. It also finds `squeezed`.
std::vector<InletSet> number_sealed_parts(const Scene& scene, Geometry& built);

}  // namespace spume::geometry
