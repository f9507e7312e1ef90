#include "vulkan/heaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace spume::vulkan {
namespace {

// From best to worst.
std::vector<VkMemoryPropertyFlags> acceptable_properties(MemoryKind kind) {
    if (kind == MemoryKind::device) return {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    constexpr VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    return {coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, coherent};
}

VkDeviceSize left_of(VkDeviceSize total, VkDeviceSize used) {
    return total - std::min(total, used);
}

}  // namespace

Heaps::Allocation::Allocation(Heaps& heaps, const VkMemoryRequirements& requirements, MemoryKind kind)
    : heaps_(heaps), bytes_(requirements.size) {
    const LogicalDevice& device = heaps.device_;
    const std::uint32_t type = heaps.choose_type(kind, requirements.memoryTypeBits);
    heap_ = heaps.heap_of(type);
    // Asked first, because many drivers would hand out more than they have and then page.
    if (bytes_ > heaps.free_in_heap(heap_)) throw heaps.shortage(bytes_, kind, "the memory is full");

    const VkMemoryAllocateFlagsInfo addressable{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &addressable,
        .allocationSize = bytes_,
        .memoryTypeIndex = type,
    };
    try {
        memory_ =
            device.create("vkAllocateMemory", info, device.api().vkAllocateMemory, device.api().vkFreeMemory);
    } catch (const CallError& error) {
        if (error.code() != ExitCode::unavailable) throw;
        throw heaps.shortage(bytes_, kind, error.what());
    }
    heaps.allocated_.at(heap_) += bytes_;
}

Heaps::Allocation::~Allocation() {
    heaps_.allocated_[heap_] -= bytes_;
}

VkDeviceSize Heaps::free_bytes(MemoryKind kind) const {
    constexpr std::uint32_t any_type = ~0U;
    return free_in_heap(heap_of(choose_type(kind, any_type)));
}

Error Heaps::shortage(VkDeviceSize bytes, MemoryKind kind, std::string_view reason) const {
    return {ExitCode::unavailable,
            fmt::format("Cannot allocate {} bytes of {} memory for {}, with {} bytes free: {}. Use a coarser "
                        "spacing, or close other programs that use the device.",
                        bytes, kind == MemoryKind::device ? "device" : "host", device_.physical().name,
                        free_bytes(kind), reason)};
}

// Drivers list plain types before those with further properties, so the first match is the best.
std::uint32_t Heaps::choose_type(MemoryKind kind, std::uint32_t allowed_types) const {
    const VkPhysicalDeviceMemoryProperties& memory = device_.physical().memory;
    for (const VkMemoryPropertyFlags wanted : acceptable_properties(kind)) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            const bool allowed = (allowed_types >> type & 1U) != 0;
            if (allowed && (memory.memoryTypes[type].propertyFlags & wanted) == wanted) return type;
        }
    }
    throw Error(ExitCode::unavailable, device_.physical().name + " offers no suitable type of memory");
}

std::uint32_t Heaps::heap_of(std::uint32_t type) const {
    return device_.physical().memory.memoryTypes[type].heapIndex;
}

VkDeviceSize Heaps::free_in_heap(std::uint32_t heap) const {
    const PhysicalDevice& physical = device_.physical();
    const VkDeviceSize unallocated = left_of(physical.memory.memoryHeaps[heap].size, allocated_.at(heap));
    if (!physical.memory_budget) return unallocated;

    // The budget also knows what other programs hold.
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT,
    };
    VkPhysicalDeviceMemoryProperties2 properties{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
        .pNext = &budget,
    };
    vkGetPhysicalDeviceMemoryProperties2(physical.handle, &properties);
    return std::min(unallocated, left_of(budget.heapBudget[heap], budget.heapUsage[heap]));
}

}  // namespace spume::vulkan
