#pragma once

#include "sim/particles/stage.hpp"

namespace spume {

// Lays out the matrix, once each slice knows its longest row.
Stages matrix_layout();

// One round of preconditioned conjugate gradients, as particles/solve.h describes it.
Stages conjugate_gradient_round(const Grid& grid, const Sizes& sizes);

}  // namespace spume
