#include "sim/geometry/ruler.hpp"

#include <algorithm>

namespace spume::geometry {

Ruler::Ruler(double low, double high, double spacing)
    : low_(low),
      count_(rounded((high - low) / spacing)),
      step_(count_ > 0 ? (high - low) / count_ : spacing) {}

double Ruler::nearest_centre(double coordinate) const {
    return centre_of(std::max(0.0, std::min(std::floor((coordinate - low_) / step_), count_ - 1)));
}

Ruler::Cells Ruler::cells(double low, double high) const {
    const double first = std::max(0.0, std::ceil((low - low_) / step_ - 0.5 - slack));
    return {first, std::max(std::min(count_, rounded((high - low_) / step_)) - first, 0.0)};
}

Lattice fit_lattice(const Box& box, double spacing, int dimensions) {
    Lattice lattice;
    for (int axis = 0; axis < dimensions; ++axis)
        lattice[axis] = Ruler(box.min[axis], box.max[axis], spacing);
    return lattice;
}

}  // namespace spume::geometry
