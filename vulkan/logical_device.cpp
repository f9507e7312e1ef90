#include "vulkan/logical_device.hpp"

#include <utility>
#include <vector>

namespace spume::vulkan {

LogicalDevice::LogicalDevice(PhysicalDevice physical, Features features) : physical_(std::move(physical)) {
    if (!physical_.compute_family)
        throw Error(ExitCode::unavailable, physical_.name + " has no compute queue");
    queue_family_ = *physical_.compute_family;

    std::vector<const char*> extensions;
    if (physical_.memory_budget) extensions.push_back(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
    if (features.swapchain) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (physical_.portability_subset) extensions.push_back(portability_subset_extension);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = queue_family_.index,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const VkPhysicalDeviceFeatures features_1_0{.shaderFloat64 = features.shader_float64};
    const VkPhysicalDeviceVulkan12Features features_1_2{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .bufferDeviceAddress = features.buffer_device_address,
    };
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features_1_2,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
        .pEnabledFeatures = &features_1_0,
    };
    check(vkCreateDevice(physical_.handle, &info, nullptr, &handle_), "vkCreateDevice");
    volkLoadDeviceTable(&api_, handle_);
}

Owned<VkFence> LogicalDevice::create_fence() const {
    return SPUME_VK_CREATE(*this, Fence, VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
}

LogicalDevice::~LogicalDevice() {
    api_.vkDestroyDevice(handle_, nullptr);
}

}  // namespace spume::vulkan
