// Staggered delta-SPH: docs/method.md gives its equations.
#pragma once

#include <string_view>
#include <vector>

#include "sim/arguments.h"
#include "sim/backend.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

std::vector<Launch> explicit_step(const Constants& constants, const Sizes& sizes);

// Positions in it are relative to `origin`.
Constants explicit_constants(const Scene& scene, const Vec3& origin);

struct StepLimit {
    double seconds = 0;
    std::string_view cause;
};

// The longest step while the fluid is at rest, and what sets it.
StepLimit step_at_rest(const Scene& scene);

}  // namespace spume
