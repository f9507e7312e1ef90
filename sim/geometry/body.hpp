#pragma once

#include <vector>

#include "sim/geometry/boxes.hpp"
#include "sim/geometry/geometry.hpp"

namespace spume::geometry {

// A shape that measures distances on the host exactly as the device does.
class Body {
  public:
    // With a `shell`, the body is a wall of that thickness around the shape. An open mesh encloses something
    // only as a vessel.
    Body(const Shape& shape, int dimensions, double shell = 0, bool is_vessel = false);

    // The same body, turned about the origin and then shifted.
    Body moved(const glm::dquat& turn, const Vec3& shift) const;

    // Ample in z in 2D.
    const Box& extent() const { return extent_; }
    bool is_open_vessel() const;

    // As barrier_distance, but a mesh is only exact within `reach`.
    real4 direction_and_distance(const Vec3& point, double reach) const;

    // Whether the distance is below `margin`; quick for distant points.
    bool is_within(double margin, const Vec3& point) const {
        return contains(grown(extent_, margin), point) &&
               direction_and_distance(point, 2 * std::abs(margin) + 1e-30).w < margin;
    }

    // Whether the line through `point` along z comes within `tolerance` of it.
    bool meets_vertical(Vec3 point, double tolerance) const;

    // As drawn. The fluid needs its distance from a solid that drags or heats it.
    void append_to(Barriers& barriers, std::size_t solid, bool needs_distance) const;

  private:
    real4 as_drawn(const Vec3& point, double reach) const;

    Barrier barrier_{};
    std::vector<real4> vertices_;
    std::shared_ptr<const MeshModel> mesh_;
    bool is_vessel_;
    Box extent_;
    std::optional<glm::dquat> turn_;
    Vec3 shift_{0};
};

}  // namespace spume::geometry
