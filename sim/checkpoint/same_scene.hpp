// A run can go on only with the scene that it began with.
#pragma once

#include <filesystem>

#include "sim/checkpoint/archive.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// `first_end` is the time.end that the run began with, from which its defaults were derived.
void save_scene(Scene scene, double first_end, Archive& archive);

// Loads the user's scene, with these settings after their own.
using LoadWith = std::function<Scene(const std::vector<std::string>&)>;

// The scene that is `asked` for, with the defaults that the run in `folder` began with.
// Throws Error(ExitCode::bad_input) with the keys that have changed, and may not.
Scene scene_to_resume(const Scene& asked, const LoadWith& load, const Archive& archive,
                      const std::filesystem::path& folder);

}  // namespace spume
