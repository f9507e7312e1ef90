#pragma once

#include <memory>

#include "backends/device.hpp"
#include "sim/core/backend.hpp"

namespace spume {

// Discrete devices first, then integrated ones, and software last. It never throws.
Survey survey_vulkan();

// `device` indexes Survey::devices. Throws Error(ExitCode::unavailable) if it cannot run in this precision.
std::unique_ptr<Backend> open_vulkan(int device, Precision precision);

}  // namespace spume
