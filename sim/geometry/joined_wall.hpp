#pragma once

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// The wall around containers that make one space: each one's own, less what lies in another.
class JoinedWall {
  public:
    JoinedWall(const std::vector<std::size_t>& solids, const Layout& layout);

    const Box& extent() const { return extent_; }
    // As for a Body.
    Proximity direction_and_distance(const Vec3& point, double reach) const;

    // What is left of this solid's surface, and its room.
    void append_to(Barriers& barriers, std::size_t solid) const;

  private:
    struct Member {
        std::size_t solid;
        Body interior;  // up to its open faces
        std::vector<Body> pieces;
        mesh::FacetTree surface{};
    };

    const Member& member_for(std::size_t solid) const;

    double spacing_;
    double thickness_;
    Box extent_ = no_box;
    std::vector<Member> members_;
};

}  // namespace spume::geometry
