#pragma once

#include <string>

#include "sim/scene/scene.hpp"

namespace spume {

// The scene with every default written out. Loading the text gives the same scene, to the last bit.
std::string scene_to_yaml(const Scene& scene);

}  // namespace spume
