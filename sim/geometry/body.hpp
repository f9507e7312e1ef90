#pragma once

#include <vector>

#include "sim/geometry/geometry.hpp"
#include "sim/shapes/boxes.hpp"
#include "sim/shapes/mesh/facet_tree.hpp"

namespace spume::geometry {

class JoinedWall;

// A shape that measures distances on the host exactly as the device does.
class Body {
  public:
    // With a `shell`, the body is a wall of that thickness around the shape. An open mesh encloses something
    // only as a vessel.
    Body(const Shape& shape, int dimensions, double shell = 0, bool is_vessel = false);
    explicit Body(std::shared_ptr<const JoinedWall> wall);

    // From where it is drawn.
    Body moved(const Displacement& displacement) const;

    // Ample in z in 2D.
    const Box& extent() const { return extent_; }
    bool is_open_vessel() const;
    bool is_box() const { return !joined_ && barrier_.kind == box_barrier; }

    // As barrier_distance, but a mesh is only exact within `reach`.
    Proximity direction_and_distance(const Vec3& point, double reach) const;

    // Whether the distance is below `margin`; quick for distant points.
    bool is_within(double margin, const Vec3& point) const {
        return contains(grown(extent_, margin), point) &&
               direction_and_distance(point, 2 * std::abs(margin) + 1e-30).distance < margin;
    }

    // As drawn.
    void append_to(Barriers& barriers, std::size_t solid) const;
    void append_as_room(Barriers& barriers, std::size_t solid) const;

  private:
    Proximity as_drawn(const Vec3& point, double reach) const;

    Barrier barrier_{};
    std::vector<real4> vertices_;
    std::shared_ptr<const MeshModel> mesh_;
    std::shared_ptr<const JoinedWall> joined_;
    bool is_vessel_ = false;
    Box extent_;
    std::optional<Displacement> displacement_;
};

// From a fixed number of samples.
double shared_volume(const Body& one, const Body& other, int dimensions);

// Those of some bodies, or of pointers to them, whose extents meet a box.
template <class Bodies>
std::vector<const Body*> bodies_near(const Bodies& bodies, const Box& box) {
    std::vector<const Body*> near;
    for (const auto& each : bodies) {
        const Body* body = nullptr;
        if constexpr (std::is_pointer_v<std::ranges::range_value_t<Bodies>>) {
            body = each;
        } else {
            body = &each;
        }
        if (overlap(body->extent(), box)) near.push_back(body);
    }
    return near;
}

// Adds a piece whose surface is these facets.
void append_facets(const mesh::FacetTree& facets, Barrier piece, std::size_t solid, Barriers& barriers);

}  // namespace spume::geometry
