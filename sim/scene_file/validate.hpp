#pragma once

#include "sim/scene_file/entry.hpp"

namespace spume::scene_file {

// Holds a whole document to the declarations of keys.hpp, and returns its number of dimensions.
int validate(const Entry& root);

}  // namespace spume::scene_file
