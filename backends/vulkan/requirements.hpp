#pragma once

#include <cstdint>
#include <span>
#include "backends/device.hpp"
#include "sim/core/backend.hpp"
#include "sim/core/compute.hpp"
#include "sim/core/error.hpp"
#include "vulkan/physical_device.hpp"

namespace spume::vulkan {

// The device as a survey shows it, with whatever it lacks.
Device assess(const PhysicalDevice& device);

// The features to enable for this precision. Throws Error(ExitCode::unavailable) if the device falls short.
Features require(const PhysicalDevice& device, Precision precision);

// Two for each item: those that it swaps with horizontally, and vertically.
std::vector<std::uint32_t> quad_partners(Backend& backend);

// Throws Error(ExitCode::unavailable) unless each quad is four items in a row.
void check_quads(std::span<const std::uint32_t> partners, const std::string& device);

}  // namespace spume::vulkan
