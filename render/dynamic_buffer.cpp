#include "render/dynamic_buffer.hpp"

#include <algorithm>

namespace spume::render {

using namespace vulkan;

DynamicBuffer::DynamicBuffer(Gpu& gpu, MemoryKind kind, VkBufferUsageFlags usage)
    : gpu_(gpu), kind_(kind), usage_(usage), buffer_(std::make_unique<Buffer>(gpu.heaps, 0, kind, usage)) {}

void DynamicBuffer::reserve(std::size_t bytes) {
    if (bytes > buffer_->size() || bytes < buffer_->size() / 2) {
        // The old one goes first, since the two may not fit together.
        bytes_ = 0;
        buffer_ = std::make_unique<Buffer>(gpu_.heaps, 0, kind_, usage_);
        buffer_ = std::make_unique<Buffer>(gpu_.heaps, bytes, kind_, usage_);
    }
    bytes_ = bytes;
}

void DynamicBuffer::assign(std::span<const std::byte> bytes) {
    reserve(bytes.size());
    if (kind_ == MemoryKind::host) {
        std::ranges::copy(bytes, buffer_->mapped());
        return;
    }
    DynamicBuffer staging(gpu_, MemoryKind::host);
    staging.assign(bytes);
    gpu_.run([&](VkCommandBuffer commands) { copy_from(commands, staging, {.size = bytes.size()}); });
}

void DynamicBuffer::fill(VkCommandBuffer commands, std::uint32_t word) const {
    if (bytes_ > 0) gpu_.api().vkCmdFillBuffer(commands, buffer_->handle(), 0, bytes_, word);
}

void DynamicBuffer::copy_from(VkCommandBuffer commands, const DynamicBuffer& source,
                              const VkBufferCopy& range) const {
    if (range.size > 0) gpu_.api().vkCmdCopyBuffer(commands, source->handle(), buffer_->handle(), 1, &range);
}

}  // namespace spume::render
