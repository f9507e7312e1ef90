#include "sim/geometry/ruler.hpp"

#include <algorithm>

namespace spume::geometry {

Ruler::Ruler(double low, double high, double spacing)
    : low_(low), spacing_(spacing), fitted_(rounded((high - low) / spacing)) {
    step_ = fitted_ > 0 ? (high - low) / fitted_ : spacing;
    all_ = core_ = {0, fitted_};
}

Ruler Ruler::with_walls_inside(int low_layers, int high_layers) const {
    Ruler walled = *this;
    walled.core_.begin += low_layers;
    walled.core_.end -= high_layers;
    return walled;
}

Ruler Ruler::with_walls_outside(int low_layers, int high_layers) const {
    Ruler walled = *this;
    walled.all_.begin -= low_layers;
    walled.all_.end += high_layers;
    return walled;
}

double Ruler::nearest_centre(double coordinate) const {
    const double index = std::floor(cells_up_to(coordinate));
    return coordinate_after(std::max(all_.begin, std::min(index, all_.end - 1)) + 0.5);
}

std::vector<Cell> Ruler::cells(double low, double high) const {
    std::vector<Cell> found(static_cast<std::size_t>(cell_count(low, high)));
    double index = indices_between(low, high).begin;
    for (Cell& cell : found) {
        cell.centre = coordinate_after(index + 0.5);
        cell.width = index < 0 || index >= fitted_ ? spacing_ : step_;
        cell.in_wall = index < core_.begin || index >= core_.end;
        ++index;
    }
    return found;
}

double Ruler::cell_count(double low, double high) const {
    const Indices range = indices_between(low, high);
    return std::max(range.end - range.begin, 0.0);
}

double Ruler::core_count(double low, double high) const {
    const Indices range = indices_between(low, high);
    return std::max(std::min(range.end, core_.end) - std::max(range.begin, core_.begin), 0.0);
}

Ruler::Indices Ruler::indices_between(double low, double high) const {
    return {std::max(all_.begin, std::ceil(cells_up_to(low) - 0.5 - slack)),
            std::min(all_.end, rounded(cells_up_to(high)))};
}

double Ruler::cells_up_to(double coordinate) const {
    const double fitted_part = std::clamp(coordinate - low_, 0.0, fitted_ * step_);
    return fitted_part / step_ + (coordinate - low_ - fitted_part) / spacing_;
}

double Ruler::coordinate_after(double cell_widths) const {
    const double fitted_part = std::clamp(cell_widths, 0.0, fitted_);
    return low_ + fitted_part * step_ + (cell_widths - fitted_part) * spacing_;
}

Lattice fit_lattice(const Box& box, double spacing, int dimensions) {
    Lattice lattice;
    for (int axis = 0; axis < dimensions; ++axis)
        lattice[axis] = Ruler(box.min[axis], box.max[axis], spacing);
    return lattice;
}

std::vector<Cell> wall_cells_among(std::vector<Cell> cells) {
    std::erase_if(cells, [](const Cell& cell) { return !cell.in_wall; });
    return cells;
}

}  // namespace spume::geometry
