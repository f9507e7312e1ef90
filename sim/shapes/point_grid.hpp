#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <unordered_map>
#include <vector>

#include "sim/shapes/shape.hpp"

namespace spume::geometry {

// A growing set of points that finds those within a fixed radius of a place.
class PointGrid {
  public:
    explicit PointGrid(double radius) : radius_(radius) {}

    const std::vector<Vec3>& points() const { return points_; }

    void add(const Vec3& point) {
        buckets_[key_of(cell_of(point))].push_back(points_.size());
        points_.push_back(point);
    }

    // Whether `accepts` holds for the index of some point within the radius of `place`.
    template <class Predicate>
    bool any_near(const Vec3& place, Predicate accepts) const {
        const auto matches = [&](std::size_t index) {
            return glm::distance(points_[index], place) < radius_ && accepts(index);
        };
        // Cells are two radii wide, so the ball about `place` meets at most two along each axis.
        const CellIndex first = cell_of(place - radius_);
        for (int corner = 0; corner < 8; ++corner) {
            const auto bucket =
                buckets_.find(key_of(first + CellIndex(corner % 2, corner / 2 % 2, corner / 4)));
            if (bucket != buckets_.end() && std::ranges::any_of(bucket->second, matches)) return true;
        }
        return false;
    }

    bool any_near(const Vec3& place) const {
        return any_near(place, [](std::size_t) { return true; });
    }

  private:
    using CellIndex = glm::vec<3, std::int64_t>;

    CellIndex cell_of(const Vec3& point) const { return {glm::floor(point / (2 * radius_))}; }

    // Distant cells may share a key, which costs only time.
    static std::uint64_t key_of(const CellIndex& cell) {
        const glm::vec<3, std::uint64_t> bits(cell);
        return bits.x + (bits.y << 21U) + (bits.z << 42U);
    }

    double radius_;
    std::vector<Vec3> points_;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> buckets_;
};

}  // namespace spume::geometry
