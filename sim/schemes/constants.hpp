// What a scene's scheme needs to know of it.
#pragma once

#include <string_view>

#include "sim/arguments.h"
#include "sim/scene/scene.hpp"

namespace spume {

// Positions in it are relative to `origin`.
Constants constants_for(const Scene& scene, const Vec3& origin);

struct StepLimit {
    double seconds = 0;
    std::string_view cause;
};

// The longest step at the start, and what sets it.
StepLimit first_step_limit(const Scene& scene);

}  // namespace spume
