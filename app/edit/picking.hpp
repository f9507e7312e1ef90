// What lies under the pointer.
#pragma once

#include <span>

#include "app/edit/item.hpp"
#include "sim/scene/pose.hpp"

namespace spume::edit {

struct Sight {
    Vec3 eye;
    Vec3 direction;
    std::optional<ClipPlane> clip;
};

struct Hit {
    std::size_t solid;
    Vec3 point;
    Vec3 drawn_point;
};

// The nearest. A container is seen from within.
std::optional<Hit> solid_in_sight(const Sight& sight, const Scene& scene, std::span<const Pose> poses);

// The smallest of the fluids, as drawn, and the solids that it meets. So a body is found in its water, and
// water in its tank.
std::optional<Item> item_in_sight(const Sight& sight, const Scene& scene, std::span<const Pose> poses);

}  // namespace spume::edit
