#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/scene/scene.hpp"

namespace spume {

// Reads a scene, checks it and fills in its defaults. `overrides` are the KEY=VALUE texts of --set options,
// applied in order. Throws Error(ExitCode::bad_input) with "file:line: dotted.key: problem; remedy".
Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

// The scene, with the `probes` of another file in the place of its own. That file's other keys are not read.
Scene with_probes_of(const std::string& text, const std::filesystem::path& file, Scene scene);

// Quickly: it checks the keys, and reads no mesh or table.
ComputeSettings load_compute_settings(const std::filesystem::path& file,
                                      const std::vector<std::string>& overrides);

// The meshes and tables that it names, whether or not they exist or the rest of it is right. None if it is no
// YAML.
std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& file,
                                                  const std::vector<std::string>& overrides);

// For each override, with indices in the place of items' names. None if one of them cannot be applied.
std::vector<std::string> keys_set_by(const std::filesystem::path& file,
                                     const std::vector<std::string>& overrides);

// The two halves of load_scene.
std::string read_scene_text(const std::filesystem::path& file);
Scene parse_scene(const std::string& text, const std::string& file_name,
                  const std::vector<std::string>& overrides = {});

}  // namespace spume
