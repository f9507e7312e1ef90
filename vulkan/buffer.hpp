#pragma once

#include <volk.h>

#include <cstddef>

#include "vulkan/heaps.hpp"
#include "vulkan/owned.hpp"

namespace spume::vulkan {

// A buffer with an allocation of its own. Besides `usage`, it can be copied from and to, and has an address.
class Buffer {
  public:
    Buffer(Heaps& heaps, VkDeviceSize bytes, MemoryKind kind, VkBufferUsageFlags usage = 0);

    VkBuffer handle() const { return *buffer_; }
    VkDeviceSize size() const { return size_; }
    VkDeviceAddress address() const { return address_; }
    // Null unless it is in MemoryKind::host.
    std::byte* mapped() const { return static_cast<std::byte*>(mapped_); }

  private:
    VkDeviceSize size_;
    Owned<VkBuffer> buffer_;
    Heaps::Allocation memory_;
    VkDeviceAddress address_ = 0;
    void* mapped_ = nullptr;
};

}  // namespace spume::vulkan
