// Statics leaves open how hinges on one axis, or parallel sliders, share their load, and the solve gives it
// all to the first.
#pragma once

#include "sim/scene/scene.hpp"

namespace spume {

// What a link does to its body, with the moment about its own point.
struct LinkLoad {
    Vec3 force{0};
    Vec3 moment{0};
    Vec3 axis{0};  // of a hinge or a slider, as it stands
};

// The force of each link, once those share theirs as equally stiff bearings.
std::vector<Vec3> bearing_forces(const Scene& scene, const std::vector<LinkLoad>& loads);

}  // namespace spume
