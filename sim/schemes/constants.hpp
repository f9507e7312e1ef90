// What a scene's scheme needs to know of it.
#pragma once

#include "sim/particles/arguments.h"
#include "sim/scene/scene.hpp"

namespace spume {

// Positions in it are relative to `origin`.
Constants constants_for(const Scene& scene, const Vec3& origin);

}  // namespace spume
