#pragma once

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// A lattice on the gate's plane, which fits a rectangle exactly.
std::vector<Vec3> sites_on(const Gate& gate, const Layout& layout);

// About how much of it solids leave open, at a cost that does not depend on the spacing.
double open_share(const Gate& inlet, const Layout& layout);

// Cuts the openings through the walls, and gives the inlets their emitters. Throws Error for one that is
// blocked.
void add_openings(const Scene& scene, const Layout& layout, Geometry& built);

// Whether a point is where an inlet has its emitters, or where an outlet takes fluid away.
bool is_behind_opening(const Vec3& point, const Layout& layout);

}  // namespace spume::geometry
