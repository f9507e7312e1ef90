#include "vulkan/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "vulkan/result.hpp"

namespace spume::vulkan {

bool validation_requested() {
    const char* value = std::getenv("SPUME_VULKAN_VALIDATION");
    return value != nullptr && std::string_view(value) == "1";
}

bool validation_installed() {
    const auto layers = enumerate<VkLayerProperties>("vkEnumerateInstanceLayerProperties",
                                                     vkEnumerateInstanceLayerProperties);
    return std::ranges::any_of(layers, [](const VkLayerProperties& layer) {
        return std::string_view(layer.layerName) == validation_layer;
    });
}

VkDebugUtilsMessengerCreateInfoEXT ValidationLog::messenger_info() {
    return {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        // The third type, "general", is the loader's talk about drivers that are not in use.
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = receive,
        .pUserData = this,
    };
}

void ValidationLog::throw_reports() {
    const std::scoped_lock lock(mutex_);
    if (reports_.empty()) return;
    throw Error(ExitCode::failure, "The Vulkan validation layer reports:" + std::exchange(reports_, {}));
}

VkBool32 ValidationLog::receive(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                const VkDebugUtilsMessengerCallbackDataEXT* message, void* log) {
    auto& self = *static_cast<ValidationLog*>(log);
    const std::scoped_lock lock(self.mutex_);
    self.reports_ += fmt::format("\n{}", message->pMessage);
    // Printed as well, because the faulty call may crash the driver, or be the program's last.
    fmt::print(stderr, "{}\n", message->pMessage);
    return VK_FALSE;
}

}  // namespace spume::vulkan
