#pragma once

#include <memory>
#include <span>

#include "render/gpu.hpp"
#include "vulkan/buffer.hpp"

namespace spume::render {

// A buffer that is reallocated, without its content, when it is too small or over twice too large.
class DynamicBuffer {
  public:
    explicit DynamicBuffer(Gpu& gpu, vulkan::MemoryKind kind = vulkan::MemoryKind::device,
                           VkBufferUsageFlags usage = 0);

    void reserve(std::size_t bytes);
    void assign(std::span<const std::byte> bytes);

    // These two record commands.
    void fill(VkCommandBuffer commands, std::uint32_t word) const;
    void copy_from(VkCommandBuffer commands, const DynamicBuffer& source, const VkBufferCopy& range) const;

    const vulkan::Buffer& operator*() const { return *buffer_; }
    const vulkan::Buffer* operator->() const { return buffer_.get(); }

  private:
    Gpu& gpu_;
    vulkan::MemoryKind kind_;
    VkBufferUsageFlags usage_;
    std::size_t bytes_ = 0;  // in use
    std::unique_ptr<vulkan::Buffer> buffer_;
};

}  // namespace spume::render
