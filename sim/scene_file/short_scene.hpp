// Scenes as a person would write them.
#pragma once

#include <filesystem>

#include "sim/scene/scene.hpp"

namespace spume {

// A scene's text, and what has been changed since.
struct Draft {
    std::string text;
    std::filesystem::path file;
    std::vector<std::string> changes;  // KEY=VALUE
    bool has_every_default = false;    // as a run's scene.yaml has
};

// Only what the text and the changes give, under the text's opening comment, with the view of `scene`. The
// paths of meshes and tables start at `folder`.
std::string short_scene(const Draft& draft, const Scene& scene, const std::filesystem::path& folder);

}  // namespace spume
