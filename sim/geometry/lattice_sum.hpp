#pragma once

#include <algorithm>
#include <glm/geometric.hpp>

#include "sim/shapes/shape.hpp"

namespace spume::geometry {

// The sum of term(closeness, squared distance) over a particle and its neighbours in a full lattice.
template <class Term>
double lattice_sum(int dimensions, double spacing, double support_radius, Term term) {
    const int reach = static_cast<int>(support_radius / spacing);
    const int depth = dimensions == 3 ? reach : 0;
    double sum = 0;
    for (int z = -depth; z <= depth; ++z) {
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const double r = spacing * glm::length(Vec3(x, y, z));
                sum += term(std::max(1 - r / support_radius, 0.0), r * r);
            }
        }
    }
    return sum;
}

}  // namespace spume::geometry
