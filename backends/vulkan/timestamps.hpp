#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "vulkan/logical_device.hpp"

namespace spume::vulkan {

// Times consecutive stretches of one command buffer by the device's clock.
class Timestamps {
  public:
    Timestamps(const LogicalDevice& device, std::size_t stretches);

    void start(VkCommandBuffer commands);
    // Ends one stretch and begins the next.
    void stamp(VkCommandBuffer commands);
    // Once the commands have run.
    std::vector<double> seconds() const;

  private:
    const LogicalDevice& device_;
    std::uint32_t count_;
    std::uint32_t written_ = 0;
    Owned<VkQueryPool> pool_;
};

}  // namespace spume::vulkan
