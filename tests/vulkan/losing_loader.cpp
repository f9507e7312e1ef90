// Stands in for Vulkan's loader. It loses the device once the working folder holds a file `device_is_lost`.
#include <vulkan/vulkan_core.h>

#include <dlfcn.h>
#include <filesystem>
#include <string_view>

namespace {

PFN_vkGetDeviceProcAddr real_device_function = nullptr;
PFN_vkQueueSubmit real_submit = nullptr;

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* work, VkFence fence) {
    return std::filesystem::exists("device_is_lost") ? VK_ERROR_DEVICE_LOST
                                                     : real_submit(queue, count, work, fence);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
    const PFN_vkVoidFunction function = real_device_function(device, name);
    if (std::string_view(name) != "vkQueueSubmit") return function;
    real_submit = reinterpret_cast<PFN_vkQueueSubmit>(function);
    return reinterpret_cast<PFN_vkVoidFunction>(submit);
}

}  // namespace

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* pName) {
    static const auto real = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
        dlsym(dlopen(SPUME_REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr"));
    const PFN_vkVoidFunction function = real(instance, pName);
    if (std::string_view(pName) != "vkGetDeviceProcAddr") return function;
    real_device_function = reinterpret_cast<PFN_vkGetDeviceProcAddr>(function);
    return reinterpret_cast<PFN_vkVoidFunction>(device_function);
}
