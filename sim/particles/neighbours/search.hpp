// The host's side of the neighbour search.
#pragma once

#include <vector>

#include "sim/geometry/geometry.hpp"
#include "sim/particles/stage.hpp"

namespace spume {

// They cover the box or the domain, and all that can be felt from inside it.
Grid grid_over(const Box& box, const Scene& scene);
Grid grid_for(const Scene& scene, const Vec3& origin);

// The length of the table of cells, in rows of the grid.
double table_rows(const Grid& grid);
// For so many particles and wall elements; 0 if they fill enough of the grid to keep all of its cells.
double hash_bits_for(const Grid& grid, double points);

// Walls are rigid, so the host sorts and groups them once, as the device does the fluid.
struct WallIndex {
    std::vector<uint> starts;  // each cell's first particle, and the end of the last
    std::vector<uint> groups;
};

// Reorders `walls`. Their indices begin at `first_wall`.
WallIndex sort_walls(std::vector<WallElement>& walls, const Grid& grid, uint first_wall);

// A counting sort of the fluid by cells, and then every list, if the device finds that due.
Stages neighbour_search();

}  // namespace spume
