#pragma once

#include "backends/device.hpp"
#include "sim/core/compute.hpp"
#include "sim/core/error.hpp"
#include "vulkan/physical_device.hpp"

namespace spume::vulkan {

// The device as a survey shows it, with whatever it lacks.
Device assess(const PhysicalDevice& device);

// The features to enable for this precision. Throws Error(ExitCode::unavailable) if the device falls short.
Features require(const PhysicalDevice& device, Precision precision);

}  // namespace spume::vulkan
