#pragma once

#include <optional>

#include "sim/shapes/mesh/triangles.hpp"

namespace spume::mesh {

// Which sides of triangles lie on one edge. Side 3 t + k runs from corner k of triangle t to the next.
class Sides {
  public:
    explicit Sides(const std::vector<Triangle>& triangles);

    bool is_open(std::uint32_t side) const { return next_[side] == side; }
    std::vector<std::uint32_t> open_sides() const;
    // The other side, if there are just two.
    std::optional<std::uint32_t> partner(std::uint32_t side) const {
        return !is_open(side) && next_[next_[side]] == side ? std::optional(next_[side]) : std::nullopt;
    }

  private:
    std::vector<std::uint32_t> next_;  // round the edge
};

inline std::uint32_t start_of(const std::vector<Triangle>& triangles, std::uint32_t side) {
    return triangles[side / 3][side % 3];
}

inline std::uint32_t end_of(const std::vector<Triangle>& triangles, std::uint32_t side) {
    return triangles[side / 3][(side + 1) % 3];
}

}  // namespace spume::mesh
