// Numbers that cover their range more evenly than random ones (Roberts 2018).
#pragma once

#include "sim/core/vectors.hpp"

namespace spume {

// The inverse powers of the root of x^4 = x + 1.
inline constexpr Vec3 even_strides{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};

// A point of the unit cube.
inline Vec3 evenly_spread(int index) {
    return glm::fract(0.5 + static_cast<double>(index) * even_strides);
}

// From 0 to 1, for a cell of a lattice.
inline double evenly_spread(const Vec3& cell) {
    return glm::fract(0.5 + glm::dot(cell, even_strides));
}

}  // namespace spume
