// The passes of a step. docs/method.md gives their equations.
//
//   preparation, if the scene is rich
//   for the viscosity, and then for the pressure, if they are implicit: assembly, and rounds until done
//   motion
#pragma once

#include <vector>

#include "sim/core/backend.hpp"
#include "sim/particles/arguments.h"

namespace spume {

std::vector<Launch> viscous_assembly_passes(const Constants& constants, const Sizes& sizes);
std::vector<Launch> pressure_assembly_passes(const Constants& constants, const Sizes& sizes);
std::vector<Launch> round_passes(const Constants& constants, const Sizes& sizes, const Fields& fields);
std::vector<Launch> motion_passes(const Constants& constants, const Sizes& sizes);

// The part of those that finds the forces, and moves nothing.
std::vector<Launch> force_passes(const Sizes& sizes);
// These leave the shear rate for a frame, a cloud or the step.
std::vector<Launch> strain_passes(const Constants& constants, const Sizes& sizes);

}  // namespace spume
