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

// One axis of a lattice: a length cut into equal cells that are as near a spacing wide as can be.
class Ruler {
  public:
    // One cell about zero: the z axis of a 2D scene.
    Ruler() = default;
    Ruler(double low, double high, double spacing);

    double step() const { return step_; }
    double count() const { return count_; }
    double centre_of(double cell) const { return low_ + (cell + 0.5) * step_; }
    double nearest_centre(double coordinate) const;

    // The cells with centres from `low` to `high`.
    struct Cells {
        double first = 0;
        double count = 0;
    };
    Cells cells(double low, double high) const;

  private:
    double low_ = -0.5;
    double count_ = 1;
    double step_ = 1;
};

using Lattice = std::array<Ruler, 3>;

Lattice fit_lattice(const Box& box, double spacing, int dimensions);

}  // namespace spume::geometry
