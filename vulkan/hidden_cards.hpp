// A scheduler gives a job its cards through CUDA_VISIBLE_DEVICES, which Vulkan's drivers ignore.
#pragma once

#include <optional>
#include <span>

#include "sim/core/error.hpp"
#include "vulkan/physical_device.hpp"

namespace spume::vulkan {

// Why `device`, one of `all`, is not this process's to take. It opens no context on any card.
std::optional<Problem> hiding_of(const PhysicalDevice& device, std::span<const PhysicalDevice> all);

}  // namespace spume::vulkan
