#pragma once

#include "sim/scene/view.hpp"
#include "sim/scene_file/entry.hpp"

namespace spume::scene_file {

// From a validated `view` section.
ViewSettings read_view(const Entry& entry);

}  // namespace spume::scene_file
