#include "vulkan/buffer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spume::vulkan {
namespace {

Owned<VkBuffer> create_buffer(const Heaps& heaps, VkDeviceSize bytes, MemoryKind kind,
                              VkBufferUsageFlags usage) {
    const LogicalDevice& device = heaps.device();
    const VkDeviceSize largest = device.physical().largest_allocation;
    if (bytes > largest) {
        throw heaps.shortage(bytes, kind, fmt::format("the driver allows {} bytes in one piece", largest));
    }
    // Vulkan has no empty buffers, and fills only whole words.
    constexpr VkDeviceSize word = 4;
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = std::max(word, (bytes + word - 1) / word * word),
        .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    return SPUME_VK_CREATE(device, Buffer, info);
}

VkMemoryRequirements requirements_of(const LogicalDevice& device, VkBuffer buffer) {
    VkMemoryRequirements requirements{};
    device.api().vkGetBufferMemoryRequirements(device.handle(), buffer, &requirements);
    return requirements;
}

}  // namespace

Buffer::Buffer(Heaps& heaps, VkDeviceSize bytes, MemoryKind kind, VkBufferUsageFlags usage)
    : size_(bytes),
      buffer_(create_buffer(heaps, bytes, kind, usage)),
      memory_(heaps, requirements_of(heaps.device(), *buffer_), kind) {
    const VolkDeviceTable& api = heaps.device().api();
    VkDevice device = heaps.device().handle();
    check(api.vkBindBufferMemory(device, *buffer_, memory_.handle(), 0), "vkBindBufferMemory");

    const VkBufferDeviceAddressInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = *buffer_,
    };
    address_ = api.vkGetBufferDeviceAddress(device, &info);
    if (kind == MemoryKind::host) {
        check(api.vkMapMemory(device, memory_.handle(), 0, VK_WHOLE_SIZE, 0, &mapped_), "vkMapMemory");
    }
}

}  // namespace spume::vulkan
