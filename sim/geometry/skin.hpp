// The surfaces of shapes, as flat patches.
#pragma once

#include <functional>

#include "sim/geometry/layout.hpp"
#include "sim/geometry/patch.hpp"

namespace spume::geometry {

// A surface that need not be held in memory all at once.
struct Skin {
    std::size_t patches = 0;
    std::function<Patch(std::size_t)> patch;
    Box box = no_box;
    std::optional<Body> round{};  // the shape that the patches only come close to
};

// Facing outward, less a box's `open` faces. An open mesh has both of its sides.
Skin skin_of(const Shape& shape, const Measures& measures, const std::array<bool, 6>& open = {});

// Facing the other way.
Skin flipped(Skin skin);

// The outside of a wall round a closed shape.
Skin skin_around(const Body& shape, const Measures& measures);

}  // namespace spume::geometry
