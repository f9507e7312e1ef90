#pragma once

#include <string>
#include <vector>

#include "sim/scene/scene.hpp"

namespace spume {

// What is valid in a scene but probably not meant. Each names the key, the consequence and the remedy.
std::vector<std::string> scene_warnings(const Scene& scene);
// Those among them that are of probes.
std::vector<std::string> probe_warnings(const Scene& scene);

}  // namespace spume
