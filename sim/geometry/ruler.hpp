#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "sim/shapes/shape.hpp"

namespace spume::geometry {

// In spacings. Every rounding and threshold leans one way by this much, so that a tie falls the same way
// wherever in the world the scene lies.
constexpr double slack = 1.0e-6;

// The nearest whole number, halves going up. A real, since an estimate may pass any integer's range.
inline double rounded(double count) {
    return std::floor(count + 0.5 + slack);
}

struct Cell {
    double centre = 0;
    double width = 0;
    bool in_wall = false;
};

// One axis of a lattice: a length cut into equal cells that are as near a spacing wide as can be. The cells
// at either end may be a wall, and the others are its core.
class Ruler {
  public:
    // One cell of core about zero: the z axis of a 2D scene.
    Ruler() = default;
    Ruler(double low, double high, double spacing);

    // Turns as many cells at the low and the high end into wall.
    Ruler with_walls_inside(int low_layers, int high_layers) const;
    // Adds as many cells of wall beyond the ends, each exactly a spacing wide.
    Ruler with_walls_outside(int low_layers, int high_layers) const;

    double step() const { return step_; }
    double nearest_centre(double coordinate) const;

    // These consider only cells with centres from `low` to `high`, and spend no time on the others.
    std::vector<Cell> cells(double low, double high) const;
    double cell_count(double low, double high) const;
    double core_count(double low, double high) const;

  private:
    // Cell 0 begins at `low_`.
    struct Indices {
        double begin = 0;
        double end = 1;
    };

    Indices indices_between(double low, double high) const;
    double cells_up_to(double coordinate) const;
    double coordinate_after(double cell_widths) const;

    double low_ = -0.5;
    double spacing_ = 1;
    double step_ = 1;
    double fitted_ = 1;  // how many cells the length holds
    Indices all_;
    Indices core_;
};

using Lattice = std::array<Ruler, 3>;

Lattice fit_lattice(const Box& box, double spacing, int dimensions);

std::vector<Cell> wall_cells_among(std::vector<Cell> cells);

}  // namespace spume::geometry
