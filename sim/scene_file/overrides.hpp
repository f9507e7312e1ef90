#pragma once

#include <string>

#include "sim/scene_file/document.hpp"

namespace spume::scene_file {

// Applies the KEY=VALUE of one --set option: a dotted path and a YAML value.
// Gives that path, with indices in the place of items' names.
std::string apply_override(Node& root, const std::string& assignment);

}  // namespace spume::scene_file
