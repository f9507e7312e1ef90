#pragma once

#include <array>
#include <cstddef>

namespace spume {

// Forward Fourier transforms of `count` complex grids that lie end to end, with no factor in front.
struct TransformShape {
    std::array<std::size_t, 3> points{1, 1, 1};  // the first axis runs fastest
    std::size_t count = 1;

    std::size_t size() const { return points[0] * points[1] * points[2] * count; }
};

}  // namespace spume
