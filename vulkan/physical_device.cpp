#include "vulkan/physical_device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sim/core/platform/card_identity.hpp"
#include "vulkan/result.hpp"

namespace spume::vulkan {
namespace {

std::optional<QueueFamily> find_compute_family(VkPhysicalDevice handle) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
    // A device that draws at all has a family that does both.
    for (const VkQueueFlags wanted :
         {VkQueueFlags{VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT}, VkQueueFlags{VK_QUEUE_COMPUTE_BIT}}) {
        for (std::uint32_t index = 0; index < count; ++index) {
            if ((families[index].queueFlags & wanted) != wanted) continue;
            return QueueFamily{.index = index,
                               .timestamp_bits = families[index].timestampValidBits,
                               .graphics = (wanted & VK_QUEUE_GRAPHICS_BIT) != 0};
        }
    }
    return std::nullopt;
}

std::uint64_t query_place_on_bus(VkPhysicalDevice handle) {
    VkPhysicalDevicePCIBusInfoPropertiesEXT bus{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT,
    };
    VkPhysicalDeviceProperties2 properties{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &bus,
    };
    vkGetPhysicalDeviceProperties2(handle, &properties);
    return std::uint64_t{bus.pciDomain} << 16U | bus.pciBus << 8U | bus.pciDevice << 3U | bus.pciFunction;
}

// The queries that an older device would not understand.
void query_version_1_2(PhysicalDevice& device) {
    VkPhysicalDeviceVulkan12Properties properties_1_2{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
    };
    VkPhysicalDeviceVulkan11Properties properties_1_1{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
        .pNext = &properties_1_2,
    };
    VkPhysicalDeviceProperties2 properties{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &properties_1_1,
    };
    vkGetPhysicalDeviceProperties2(device.handle, &properties);
    device.driver = fmt::format("{} {}", +properties_1_2.driverName, +properties_1_2.driverInfo);
    device.uuid = uuid_text(std::as_bytes(std::span(properties_1_1.deviceUUID)));
    device.largest_allocation = properties_1_1.maxMemoryAllocationSize;
    device.quad_operations = (properties_1_1.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_QUAD_BIT) != 0;

    VkPhysicalDeviceVulkan12Features features_1_2{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
    };
    VkPhysicalDeviceFeatures2 features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
        .pNext = &features_1_2,
    };
    vkGetPhysicalDeviceFeatures2(device.handle, &features);
    device.features = {
        .buffer_device_address = features_1_2.bufferDeviceAddress == VK_TRUE,
        .shader_float64 = features.features.shaderFloat64 == VK_TRUE,
    };

    const auto extensions = enumerate<VkExtensionProperties>(
        "vkEnumerateDeviceExtensionProperties", vkEnumerateDeviceExtensionProperties, device.handle, nullptr);
    device.features.swapchain = has_extension(extensions, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    device.memory_budget = has_extension(extensions, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
    device.portability_subset = has_extension(extensions, portability_subset_extension);
    if (has_extension(extensions, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME))
        device.place_on_bus = query_place_on_bus(device.handle);
}

PhysicalDevice query(VkPhysicalDevice handle) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(handle, &properties);
    PhysicalDevice device{
        .handle = handle,
        .name = properties.deviceName,
        .driver = fmt::format("version {:#x}", properties.driverVersion),
        .version = properties.apiVersion,
        .type = properties.deviceType,
        .compute_family = find_compute_family(handle),
        .seconds_per_tick = 1e-9 * properties.limits.timestampPeriod,
        .nvidia = properties.vendorID == nvidia_vendor,
    };
    vkGetPhysicalDeviceMemoryProperties(handle, &device.memory);
    if (device.version >= required_version) query_version_1_2(device);
    return device;
}

int rank(const PhysicalDevice& device) {
    if (device.type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 0;
    if (device.type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU) return 1;
    return device.software() ? 3 : 2;
}

}  // namespace

VkDeviceSize PhysicalDevice::local_bytes() const {
    VkDeviceSize largest = 0;
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) largest = std::max(largest, heap.size);
    }
    return largest;
}

std::vector<PhysicalDevice> list_devices(const Instance& instance) {
    std::vector<PhysicalDevice> devices;
    for (VkPhysicalDevice handle : enumerate<VkPhysicalDevice>(
             "vkEnumeratePhysicalDevices", vkEnumeratePhysicalDevices, instance.handle())) {
        devices.push_back(query(handle));
    }
    std::ranges::stable_sort(devices, {}, rank);
    return devices;
}

}  // namespace spume::vulkan
