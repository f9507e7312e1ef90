// The neighbour loop takes four items in a row to be a quad of their subgroup. Vulkan does not promise that
// layout, so each device is tried as it opens.
#pragma once

#include <cstdint>
#include <span>

#include "sim/core/backend.hpp"

namespace spume::vulkan {

// Two for each item: those that it swaps with horizontally, and vertically.
std::vector<std::uint32_t> quad_partners(Backend& backend);

// Throws Error(ExitCode::unavailable) unless each quad is four items in a row.
void check_quads(std::span<const std::uint32_t> partners, const std::string& device);

}  // namespace spume::vulkan
