// What lies behind an element, in the wall of its own solid.
#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/geometry/layout.hpp"

namespace spume::geometry {

class OwnWall {
  public:
    // `others` are the fixed solids beside a fixed one.
    OwnWall(const std::vector<Body>& pieces, const std::vector<const Body*>& others, const Layout& layout)
        : pieces_(pieces), others_(others), layout_(layout) {}

    // If the wall is thinner than `limit` there, it also finds the element's place at an edge or on a rim.
    void mark_if_thin(WallElement& element, double limit) const;

    // Gives it the largest that fits, up to a spacing in radius.
    void fit_ball_behind(WallElement& element, bool is_mesh) const;

  private:
    Proximity way_out(const Vec3& point, double reach) const;
    bool is_near_another(const Vec3& point, double reach) const;
    bool is_in_the_open(const Vec3& point) const;
    bool is_free_edge(const Vec3& edge, const Vec3& outwards, const Vec3& normal, double thickness) const;
    std::vector<Vec3> directions_along(const WallElement& element) const;
    double rim_clearance_of(const WallElement& element, double thickness) const;

    const std::vector<Body>& pieces_;
    const std::vector<const Body*>& others_;
    const Layout& layout_;
};

}  // namespace spume::geometry
