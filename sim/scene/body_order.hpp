#pragma once

#include "sim/scene/scene.hpp"

namespace spume {

// Which solids are bodies, in the order of the bodies.
struct BodyOrder {
    explicit BodyOrder(const Scene& scene);

    // 1 + a solid's index as a body, or 0.
    std::uint32_t number_of(std::size_t solid) const { return numbers[solid]; }

    std::vector<std::size_t> solids;
    std::vector<std::uint32_t> numbers;
    std::uint32_t first_driven = 0;
    std::uint32_t first_floating = 0;
};

}  // namespace spume
