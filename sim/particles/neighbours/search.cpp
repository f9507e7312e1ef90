#include "sim/particles/neighbours/search.hpp"

#include <algorithm>
#include <numeric>

#include "sim/particles/passes.hpp"

namespace spume {

Grid grid_over(const Box& box, const Scene& scene) {
    const double support = scene.support_radius();
    const double cell_size = support / 2;
    // The odd fraction keeps a lattice that starts at the domain's corner off the cells' faces.
    const Vec3 low = box.min - support - 0.13 * cell_size;
    Grid grid{.low = {low, 0},
              .cells = {glm::ceil((box.max + support - low) / cell_size), 0},
              .cell_size = cell_size,
              .inverse_cell_size = 1 / cell_size,
              // Lattice neighbours at exactly that distance must not fall in or out by rounding.
              .cutoff = scene.listed_share() * support * (1 - 1e-6)};
    grid.cutoff_squared = grid.cutoff * grid.cutoff;
    if (scene.dimensions == 2) {
        grid.low.z = -cell_size / 2;
        grid.cells.z = 1;
    }
    return grid;
}

Grid grid_for(const Scene& scene, const Vec3& origin) {
    return grid_over({scene.domain.min - origin, scene.domain.max - origin}, scene);
}

double table_rows(const Grid& grid) {
    return grid.cells.w == 0 ? grid.cells.y * grid.cells.z
                             : std::ceil(std::exp2(grid.cells.w) / grid.cells.x) + 1;
}

double hash_bits_for(const Grid& grid, double points) {
    // A cell holds two or three, so about one occupied place in ten is shared.
    const double bits = std::max(std::ceil(std::log2(3 * points + 1)), 1.0 * least_hash_bits);
    return grid.cells.x * grid.cells.y * grid.cells.z > 4 * std::exp2(bits) && bits < 31 ? bits : 0;
}

WallIndex sort_walls(std::vector<WallElement>& walls, const Grid& grid, uint first_wall) {
    const auto cell = [&](const WallElement& wall) { return cell_index(grid, cell_of(grid, wall.position)); };
    const auto row = [&](const WallElement& wall) { return cell(wall) / static_cast<uint>(grid.cells.x); };

    // A counting sort, filling each cell from its end, leaves the cells' starts behind.
    WallIndex index;
    std::vector<uint>& starts = index.starts;
    starts.resize(static_cast<std::size_t>(table_rows(grid) * grid.cells.x) + 1);
    for (const WallElement& wall : walls) ++starts[cell(wall)];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin(), std::plus(), first_wall);
    std::vector<WallElement> sorted(walls.size());
    for (const WallElement& wall : walls) sorted[--starts[cell(wall)] - first_wall] = wall;
    walls = std::move(sorted);
    for (auto begin = walls.begin(), end = begin; begin != walls.end(); begin = end) {
        end = walls.begin() + (starts[cell(*begin) + 1] - first_wall);
        std::ranges::sort(begin, end, {}, [](const WallElement& wall) { return wall.position.x; });
    }

    for (uint first = 0, end = 0; first < walls.size(); first = end) {
        end = first + 1;
        while (end < walls.size() && end - first < group_size && row(walls[end]) == row(walls[first]) &&
               !splits_group(grid, walls[end - 1].position, walls[end].position)) {
            ++end;
        }
        index.groups.push_back(make_group(first_wall + first, end - first));
    }
    return index;
}

Stages neighbour_search() {
    return {pass::count_cells(),    pass::sum_tiles(),   pass::scan_tiles(),   pass::fill_cells(),
            pass::sort_particles(), pass::finish_sort(), pass::place_groups(), pass::build_lists()};
}

}  // namespace spume
