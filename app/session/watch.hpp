#pragma once

#include <filesystem>
#include <map>

#include "sim/api/scene_options.hpp"

namespace spume {

// Notices a save of a scene, or of a mesh or table that it names. In a run's folder, it follows one file.
// Make it before reading them, so that a save during the reading counts.
class Watch {
  public:
    Watch() = default;
    Watch(const SceneOptions& options, std::string_view file_of_a_run);

    const std::filesystem::path& path() const { return path_; }
    // Since it was made or last asked.
    bool has_changed();

  private:
    std::filesystem::path path_;
    std::string_view file_of_a_run_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> seen_;
};

}  // namespace spume
