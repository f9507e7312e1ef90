#pragma once

#include <optional>
#include <vector>

#include "sim/core/error.hpp"
#include "vulkan/physical_device.hpp"

namespace spume::vulkan {

// The machine's devices, or why it has none.
struct Search {
    std::vector<PhysicalDevice> devices;
    std::optional<Problem> problem;
};

// `extensions` are as for Instance::get.
Search search_devices(std::span<const char* const> extensions = {});

// What keeps a device from running any shader of Spume.
std::optional<Problem> basic_problem_of(const PhysicalDevice& device);

Error refusal(const Problem& problem);

}  // namespace spume::vulkan
