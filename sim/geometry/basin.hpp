// The space below a level that connects to a point.
#pragma once

#include <map>

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

class Basin {
  public:
    // Among the scene's solids as they start.
    Basin(const Fluid& pool, const Scene& scene);
    Basin(const Basin&) = delete;
    Basin& operator=(const Basin&) = delete;

    // Empty if the point is on dry ground, or has none under it.
    const Box& box() const { return box_; }
    // Whether it comes to an edge of the ground that no wall stands on.
    bool spills() const { return spills_; }
    bool holds(const Vec3& point) const;

  private:
    // It is flooded on a lattice, whose last index counts down from the level. A run is nodes one under
    // another.
    using Column = std::pair<long, long>;
    struct Run {
        long top;
        long bottom;
    };
    struct Flooding {
        double cell = 0;
        std::map<Column, std::vector<Run>> runs{};
    };

    Vec3 node(const Column& column, long layer, double cell) const;
    std::size_t tile_at(const Vec3& local) const;
    double room_at(const Vec3& point, double reach) const;
    bool is_underground(const Vec3& point) const;
    bool is_free(const Vec3& point) const;
    bool is_clear(const Vec3& from, const Vec3& to) const;
    std::optional<Run> run_through(const Column& column, long layer, double cell) const;
    std::optional<Flooding> flood(double cell);
    void find_box();

    Vec3 point_;
    std::vector<Body> grounds_;
    std::vector<Body> cutters_;
    Layout layout_;                               // of the other solids
    std::vector<std::vector<const Body*>> near_;  // its barriers, by the tile that they come near
    Box limits_;
    bool is_contained_ = false;
    Flooding flooding_;
    Box box_ = no_box;
    bool spills_ = false;
};

}  // namespace spume::geometry
