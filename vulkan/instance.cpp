#include "vulkan/instance.hpp"

#include <vector>

#include "vulkan/result.hpp"

namespace spume::vulkan {
namespace {

// Without this extension the loader hides drivers that translate to another API, such as MoltenVK.
bool can_list_portable_drivers() {
    return has_extension(enumerate<VkExtensionProperties>("vkEnumerateInstanceExtensionProperties",
                                                          vkEnumerateInstanceExtensionProperties, nullptr),
                         VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
}

}  // namespace

Instance& Instance::get(std::span<const char* const> extensions) {
    static Instance& instance = *new Instance(extensions);
    return instance;
}

Instance::Instance(std::span<const char* const> wanted_extensions) {
    const bool validate = validation_requested();
    if (validate && !validation_installed()) {
        throw Error(ExitCode::unavailable,
                    "SPUME_VULKAN_VALIDATION is 1, but the Khronos validation layer is not installed");
    }

    std::vector<const char*> extensions(wanted_extensions.begin(), wanted_extensions.end());
    VkInstanceCreateFlags flags = 0;
    if (can_list_portable_drivers()) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    if (validate) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }

    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation_features{
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization,
    };
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "Spume",
        .apiVersion = required_version,
    };
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &validation_features : nullptr,
        .flags = flags,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate ? 1U : 0U,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    check(vkCreateInstance(&info, nullptr, &handle_), "vkCreateInstance");
    volkLoadInstanceOnly(handle_);

    if (validate) {
        const VkDebugUtilsMessengerCreateInfoEXT messenger = validation_.messenger_info();
        check(vkCreateDebugUtilsMessengerEXT(handle_, &messenger, nullptr, &messenger_),
              "vkCreateDebugUtilsMessengerEXT");
    }
}

}  // namespace spume::vulkan
