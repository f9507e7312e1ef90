#pragma once

#include "sim/scene/solid.hpp"

namespace spume::scene_file {

std::string shape_text(const Shape& shape, int dimensions);
std::string solid_text(const Solid& solid, int dimensions);

}  // namespace spume::scene_file
