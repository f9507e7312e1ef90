#pragma once

#include "sim/scene_file/entry.hpp"
#include "sim/scene_file/read_inputs.hpp"

namespace spume::scene_file {

// A vector that has a length.
Vec3 read_direction(const Entry& entry);

// From a validated {min, max}. It may be flat in at most `flat_axes` axes.
Box read_box(const Entry& entry, int dimensions, int flat_axes = 0);

// The shape of a validated fluid or solid; `flat_axes` is for a box.
Shape read_shape(const Entry& owner, int dimensions, Inputs& inputs, int flat_axes = 0);

}  // namespace spume::scene_file
