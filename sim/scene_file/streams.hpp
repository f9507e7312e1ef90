#pragma once

#include "sim/scene/scene.hpp"

namespace spume {

// Marks the walls that a turbulent stream follows until their boundary layers fill it. With no eddies to
// bring it momentum, the layer beside such a wall would stall, and its drag fall to a third.
void find_long_streams(Scene& scene);

}  // namespace spume
