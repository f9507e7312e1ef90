#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "vulkan/logical_device.hpp"

namespace spume::vulkan {

// Times consecutive stretches of one command buffer by the device's clock.
class Timestamps {
  public:
    explicit Timestamps(const LogicalDevice& device) : device_(device) {}

    void start(VkCommandBuffer commands, std::size_t stretches);
    // Ends one stretch and begins the next.
    void stamp(VkCommandBuffer commands);
    // Once the commands have run.
    std::vector<double> seconds() const;

  private:
    const LogicalDevice& device_;
    std::uint32_t capacity_ = 0;
    std::uint32_t written_ = 0;
    Owned<VkQueryPool> pool_;  // kept, since making one can take longer than a step
};

}  // namespace spume::vulkan
