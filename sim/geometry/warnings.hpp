#pragma once

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// What the user may not expect of the solids, now that the particles are made.
std::vector<std::string> warnings_of_solids(const Scene& scene, const Layout& layout, const Geometry& built);

// Those among them that are of probes.
std::vector<std::string> warnings_of_probes(const Scene& scene, const Layout& layout, const Geometry& built);

}  // namespace spume::geometry
