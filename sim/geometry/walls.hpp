#pragma once

#include "sim/geometry/ground_tiles.hpp"
#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// The elements of all solids within the layout's reach, less what lies in other solids or in an opening. A
// terrain has them only round the fluid.
std::vector<WallElement> make_walls(const Scene& scene, const Layout& layout);

// Those of the terrains alone, on these tiles.
std::vector<WallElement> make_ground(const Scene& scene, const Layout& layout, const GroundTiles& tiles);

// How many elements each solid will have, from a coarser cut whose cost does not grow as the spacing shrinks.
std::vector<double> estimate_walls(const Scene& scene, const Layout& layout);

// The thickest wall that particles would feel each other through.
double thin_wall_limit(const Scene& scene);

}  // namespace spume::geometry
