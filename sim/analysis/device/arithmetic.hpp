#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/analysis/device/trial_job.h"
#include "sim/core/backend.hpp"

namespace spume {

// A function that trial_job.h names, of each x, computed on the device in its precision. `y` is as long as
// `x`, or empty for a function of one operand. It binds arguments of its own, which discards the backend's
// programs.
std::vector<double> evaluate(Backend& backend, uint function, std::span<const double> x,
                             std::span<const double> y = {});

// How far a result is from the exact one, in units of a double's last place. Infinite if only one of them is
// NaN, or if they disagree about an infinity or a sign.
double ulp_error(double result, long double exact);

// Vulkan promises doubles only the accuracy of floats. This tries the device's division and roots, and throws
// Error(ExitCode::unavailable) if they are not of double accuracy. It calls evaluate().
void check_fp64_arithmetic(Backend& backend);

}  // namespace spume
