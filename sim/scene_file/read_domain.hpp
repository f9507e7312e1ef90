#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene_file/entry.hpp"

namespace spume::scene_file {

// Sets the domain and its periodic axes. The fluids and solids have been read.
void read_domain(const Entry& root, Scene& scene);

}  // namespace spume::scene_file
