#pragma once

#include <volk.h>

#include <mutex>
#include <string>

namespace spume::vulkan {

inline constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

// Whether the environment has SPUME_VULKAN_VALIDATION=1.
bool validation_requested();
bool validation_installed();

// Keeps what the validation layer reports, since no exception may pass through the layer itself.
class ValidationLog {
  public:
    // Describes a messenger that writes to this log.
    VkDebugUtilsMessengerCreateInfoEXT messenger_info();

    // Throws an Error with all that was reported since the last call, if anything was.
    void throw_reports();

  private:
    static VKAPI_ATTR VkBool32 VKAPI_CALL receive(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                  VkDebugUtilsMessageTypeFlagsEXT type,
                                                  const VkDebugUtilsMessengerCallbackDataEXT* message,
                                                  void* log);

    std::mutex mutex_;
    std::string reports_;
};

}  // namespace spume::vulkan
