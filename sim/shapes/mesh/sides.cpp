#include "sim/shapes/mesh/sides.hpp"

#include <tbb/parallel_sort.h>

namespace spume::mesh {

Sides::Sides(const std::vector<Triangle>& triangles) : next_(3 * triangles.size()) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> by_edge(next_.size());
    for (std::uint32_t side = 0; side < next_.size(); ++side) {
        const auto [low, high] = std::minmax({start_of(triangles, side), end_of(triangles, side)});
        by_edge[side] = {std::uint64_t{low} << 32U | high, side};
    }
    tbb::parallel_sort(by_edge);
    for (std::size_t first = 0, at = 0; at < by_edge.size(); ++at) {
        const bool is_last = at + 1 == by_edge.size() || by_edge[at + 1].first != by_edge[at].first;
        next_[by_edge[at].second] = by_edge[is_last ? std::exchange(first, at + 1) : at + 1].second;
    }
}

std::vector<std::uint32_t> Sides::open_sides() const {
    std::vector<std::uint32_t> open;
    for (std::uint32_t side = 0; side < next_.size(); ++side) {
        if (is_open(side)) open.push_back(side);
    }
    return open;
}

}  // namespace spume::mesh
