// The walls of boxes: the outer layers of a lattice fitted to the box.
#include "sim/geometry/walls.hpp"

namespace spume::geometry {

Lattice wall_lattice(const Box& box, const Solid& solid, const Layout& layout) {
    const int layers = layout.wall_layers;
    Lattice lattice =
        fit_lattice(thickened(box, layout.spacing, layout.dimensions), layout.spacing, layout.dimensions);
    for (int axis = 0; axis < layout.dimensions; ++axis) {
        const auto layers_at = [&](int side) { return is_open(solid, axis, side) ? 0 : layers; };
        lattice[axis] = solid.container ? lattice[axis].with_walls_outside(layers_at(0), layers_at(1))
                                        : lattice[axis].with_walls_inside(layers, layers);
    }
    return lattice;
}

std::vector<Vec3> wall_points(const Box& box, const PlacedSolid& placed, const Layout& layout) {
    const Lattice lattice = wall_lattice(box, placed.solid, layout);
    const auto cells_along = [&](int axis) {
        return lattice[axis].cells(layout.reach.min[axis], layout.reach.max[axis]);
    };
    const std::vector<Cell> whole_row = cells_along(0);
    const std::vector<Cell> ends_of_row = wall_cells_among(whole_row);
    const std::vector<Cell> rows = cells_along(1);

    std::vector<Vec3> points;
    for (const Cell& z : cells_along(2)) {
        for (const Cell& y : rows) {
            for (const Cell& x : y.in_wall || z.in_wall ? whole_row : ends_of_row) {
                points.emplace_back(x.centre, y.centre, z.centre);
            }
        }
    }
    return points;
}

}  // namespace spume::geometry
