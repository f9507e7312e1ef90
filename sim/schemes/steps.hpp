// The passes of a step. docs/method.md gives their equations.
//
//   explicit:  motion
//   implicit:  assembly, as many rounds of the solve as it takes, motion
#pragma once

#include <vector>

#include "sim/arguments.h"
#include "sim/backend.hpp"

namespace spume {

std::vector<Launch> assembly_passes(const Sizes& sizes);
std::vector<Launch> round_passes(const Constants& constants, const Sizes& sizes);
std::vector<Launch> motion_passes(const Constants& constants, const Sizes& sizes);

// The part of those that finds the forces, and moves nothing.
std::vector<Launch> force_passes(const Sizes& sizes);

}  // namespace spume
