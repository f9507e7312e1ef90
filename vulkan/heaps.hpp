#pragma once

#include <volk.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "vulkan/logical_device.hpp"

namespace spume::vulkan {

enum class MemoryKind {
    device,
    host,  // visible to the host and coherent with it; cached too, if the device offers that
};

// The memory of one logical device: which type suits a kind, and how much of it is left.
class Heaps {
  public:
    // Memory that counts as used for as long as it lives.
    class Allocation {
      public:
        // Throws Error(ExitCode::unavailable) if it does not fit. Buffers bound to it may have addresses.
        Allocation(Heaps& heaps, const VkMemoryRequirements& requirements, MemoryKind kind);
        Allocation(const Allocation&) = delete;
        Allocation& operator=(const Allocation&) = delete;
        ~Allocation();

        VkDeviceMemory handle() const { return *memory_; }

      private:
        Heaps& heaps_;
        VkDeviceSize bytes_;
        std::uint32_t heap_ = 0;
        Owned<VkDeviceMemory> memory_;
    };

    explicit Heaps(const LogicalDevice& device) : device_(device) {}

    const LogicalDevice& device() const { return device_; }
    VkDeviceSize free_bytes(MemoryKind kind) const;
    // The error for an allocation that cannot be had.
    Error shortage(VkDeviceSize bytes, MemoryKind kind, std::string_view reason) const;

  private:
    std::uint32_t choose_type(MemoryKind kind, std::uint32_t allowed_types) const;
    std::uint32_t heap_of(std::uint32_t type) const;
    VkDeviceSize free_in_heap(std::uint32_t heap) const;

    const LogicalDevice& device_;
    std::array<VkDeviceSize, VK_MAX_MEMORY_HEAPS> allocated_{};
};

}  // namespace spume::vulkan
