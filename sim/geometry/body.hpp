#pragma once

#include <vector>

#include "sim/geometry/boxes.hpp"
#include "sim/geometry/geometry.hpp"

namespace spume::geometry {

// A shape that measures distances on the host exactly as the device does.
class Body {
  public:
    // With a `shell`, the body is a wall of that thickness around the shape.
    Body(const Shape& shape, int dimensions, double shell = 0);

    // Ample in z in 2D.
    Box extent() const { return {Vec3(barrier_.low), Vec3(barrier_.high)}; }

    // As barrier_distance.
    real4 direction_and_distance(const Vec3& point) const;
    double distance(const Vec3& point) const { return direction_and_distance(point).w; }

    // Whether the distance is below `margin`; quick for distant points.
    bool is_within(double margin, const Vec3& point) const {
        return contains(grown(extent(), margin), point) && distance(point) < margin;
    }

    void append_to(Barriers& barriers) const;

  private:
    Barrier barrier_{};
    std::vector<real4> vertices_;
};

}  // namespace spume::geometry
