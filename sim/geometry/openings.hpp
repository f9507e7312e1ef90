#pragma once

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// A lattice on the gate's plane, which fits a rectangle exactly.
std::vector<Vec3> sites_on(const Gate& gate, const Layout& layout);

// About how much of it solids leave open, at a cost that does not depend on the spacing.
double open_share(const Inlet& inlet, const Layout& layout);

// Gives the inlets their emitters. Throws Error for an opening that is blocked.
void add_openings(const Scene& scene, const Layout& layout, Geometry& built);

// Whether an opening cuts this point out of a wall that has this normal; and whether one may do so in a box.
bool is_in_opening(const Vec3& point, const Vec3& normal, const PlacedSolid& placed, const Scene& scene,
                   const Layout& layout);
bool is_near_opening(const Box& box, const PlacedSolid& placed, const Scene& scene, const Layout& layout);

// Whether a point is where an inlet has its emitters, or where an outlet takes fluid away.
bool is_behind_opening(const Vec3& point, const Layout& layout);

}  // namespace spume::geometry
