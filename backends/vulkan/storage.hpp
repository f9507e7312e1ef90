#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>

#include "sim/core/backend.hpp"
#include "vulkan/buffer.hpp"
#include "vulkan/queue.hpp"

namespace spume::vulkan {

// The buffers that passes reach by address, and copies between buffers and the host.
class Storage {
  public:
    Storage(Heaps& heaps, Queue& queue);

    Address allocate(std::size_t bytes, Placement placement);
    void release(Address address);
    const Buffer& at(Address address) const;

    void upload(const Buffer& buffer, std::span<const std::byte> bytes);
    void download(const Buffer& buffer, std::span<std::byte> bytes);

  private:
    void zero(const Buffer& buffer);
    void copy(const Buffer& from, const Buffer& to, const VkBufferCopy& region);

    Heaps& heaps_;
    Queue& queue_;
    Buffer staging_;
    std::map<Address, std::unique_ptr<Buffer>> buffers_;
};

}  // namespace spume::vulkan
