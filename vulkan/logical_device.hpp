#pragma once

#include <volk.h>

#include <string_view>

#include "vulkan/owned.hpp"
#include "vulkan/physical_device.hpp"
#include "vulkan/result.hpp"

namespace spume::vulkan {

// An open device with one compute queue. Each has its own table of functions, so several can be open at once.
class LogicalDevice {
  public:
    // Enables these features and no others. Bounds checks in particular would slow every load.
    LogicalDevice(PhysicalDevice physical, Features features);
    LogicalDevice(const LogicalDevice&) = delete;
    LogicalDevice& operator=(const LogicalDevice&) = delete;
    ~LogicalDevice();

    VkDevice handle() const { return handle_; }
    const VolkDeviceTable& api() const { return api_; }
    const PhysicalDevice& physical() const { return physical_; }
    const QueueFamily& queue_family() const { return queue_family_; }

    Owned<VkFence> create_fence() const;

    // Calls one of the vkCreate functions, and pairs its object with the vkDestroy function.
    template <class Info, class Handle>
    Owned<Handle> create(std::string_view call, const Info& info,
                         VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                                   Handle*),
                         Owned<Handle>::Destroy destroy) const {
        Handle object = VK_NULL_HANDLE;
        check(make(handle_, &info, nullptr, &object), call);
        return {handle_, object, destroy};
    }

  private:
    PhysicalDevice physical_;
    QueueFamily queue_family_;
    VkDevice handle_ = VK_NULL_HANDLE;
    VolkDeviceTable api_{};
};

}  // namespace spume::vulkan

// SPUME_VK_CREATE(device, Fence, info) is an Owned<VkFence>.
#define SPUME_VK_CREATE(device, Object, info)                                  \
    (device).create("vkCreate" #Object, info, (device).api().vkCreate##Object, \
                    (device).api().vkDestroy##Object)
