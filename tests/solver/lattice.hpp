// Particles on a lattice of unit spacing, and sums over them as the passes make them.
#pragma once

#include <algorithm>
#include <vector>

#include "sim/core/kernel.h"
#include "sim/shapes/shape.hpp"

namespace spume::testing::lattice {

constexpr double smoothing_length = 1.5;
constexpr double radius = 2 * smoothing_length;  // of the kernel's support

// The neighbours of a particle at zero, and that particle.
inline std::vector<Vec3> full(int dimensions) {
    constexpr int steps = static_cast<int>(radius);
    const int layers = dimensions == 3 ? steps : 0;
    std::vector<Vec3> points;
    for (int x = -steps; x <= steps; ++x) {
        for (int y = -steps; y <= steps; ++y) {
            for (int z = -layers; z <= layers; ++z) points.emplace_back(x, y, z);
        }
    }
    return points;
}

// The same under a flat surface that faces up y. Zero lies `depth` layers under the outermost.
inline std::vector<Vec3> under_surface(int dimensions, int depth = 0) {
    std::vector<Vec3> points = full(dimensions);
    std::erase_if(points, [&](const Vec3& point) { return point.y > depth; });
    return points;
}

inline Pair pair_at(const Vec3& offset) {
    return {offset, dot(offset, offset), std::max(1 - length(offset) / radius, 0.0)};
}

// Σ term(pair, F) for a particle at `place`.
template <class Term>
auto sum(int dimensions, const std::vector<Vec3>& neighbours, const Vec3& place, Term term) {
    decltype(term(Pair{}, 0.0)) total(0);
    for (const Vec3& neighbour : neighbours) {
        const Pair pair = pair_at(place - neighbour);
        total += term(pair, wendland_gradient_scale(dimensions, radius) * wendland_cubic(pair.closeness));
    }
    return total;
}

}  // namespace spume::testing::lattice
