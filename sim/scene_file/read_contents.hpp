#pragma once

#include <filesystem>

#include "sim/scene/scene.hpp"
#include "sim/scene_file/entry.hpp"

namespace spume::scene_file {

// Reads the materials, fluids, openings, solids and probes of a validated document into a scene that has its
// dimensions and spacing.
void read_contents(const Entry& root, const std::filesystem::path& folder, Scene& scene);

}  // namespace spume::scene_file
