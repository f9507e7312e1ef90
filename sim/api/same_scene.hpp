// A run can go on only with the scene that it began with.
#pragma once

#include <filesystem>

#include "sim/api/simulation.hpp"
#include "sim/files/archive.hpp"

namespace spume {

void save_scene(Scene scene, Archive& archive);

// Loads the user's scene, with these settings after their own.
using LoadWith = std::function<Scene(const std::vector<std::string>&)>;

struct ResumedScene {
    Scene scene;
    Rebasing rebasing{};
};

// The scene that is `asked` for, with the defaults that the run in `folder` began with. Its domain and its
// sound speed grow if a later end needs that. Throws Error(ExitCode::bad_input) with the keys that have
// changed, and may not.
ResumedScene scene_to_resume(const Scene& asked, const LoadWith& load, const Archive& archive,
                             const std::filesystem::path& folder);

// Where the version that wrote the checkpoint understood the scene otherwise.
std::vector<std::string> warnings_of_migration(const Archive& archive, const Simulation& simulation);

}  // namespace spume
