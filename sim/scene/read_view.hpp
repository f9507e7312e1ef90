#pragma once

#include "sim/scene/entry.hpp"
#include "sim/scene/view.hpp"

namespace spume::scene_file {

// From a validated `view` section.
ViewSettings read_view(const Entry& entry);

}  // namespace spume::scene_file
