#pragma once

#include "sim/geometry/ground_tiles.hpp"
#include "sim/geometry/skin.hpp"

namespace spume::geometry {

// Whether the point of a surface, with this normal, is a wall.
using WallTest = std::function<bool(const Vec3& point, const Vec3& normal)>;

// Cuts a skin into elements along a lattice. Small patches in one cell are joined, so the elements do not
// depend on how fine a mesh is. `test_near(box)` gives the test for what lies in that box, or none if all of
// it is wall. Only the place, the normal and the area are filled in. With `tiles`, only on those.
std::vector<WallElement> dice(const Skin& skin, const Measures& measures,
                              const std::function<WallTest(const Box&)>& test_near, const GroundTiles* tiles);

}  // namespace spume::geometry
