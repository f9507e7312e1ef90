#pragma once

#include <string>
#include <vector>

#include "sim/linalg/fft/workflow.hpp"

namespace spume {

// Adds a Fourier transform of `data`, which it may overwrite, and gives the array that will hold the result.
// The backend's library makes it, or else passes do. If the library fails, the CPU does, with a warning.
Real2Array add_transform(Workflow& workflow, Real2Array data, const TransformShape& shape,
                         std::vector<std::string>& warnings);

}  // namespace spume
