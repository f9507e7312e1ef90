#pragma once

#include <optional>
#include <vector>

#include "backends/device.hpp"
#include "vulkan/physical_device.hpp"

namespace spume::vulkan {

// The machine's devices, or why it has none.
struct Search {
    std::vector<PhysicalDevice> devices;
    std::optional<Problem> problem;
};

Search search_devices();

}  // namespace spume::vulkan
