#pragma once

#include <volk.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "vulkan/validation.hpp"

namespace spume::vulkan {

inline constexpr std::uint32_t required_version = VK_API_VERSION_1_2;

// The process's connection to the loader. There is one, because volk keeps an instance's functions in
// globals. It is never destroyed: drivers and layers do not bear being unloaded and loaded over and over,
// nor being called once static destructors have begun.
class Instance {
  public:
    // Needs open_loader() to have succeeded. Throws CallError if no driver works, and Error if validation
    // is asked for and not installed.
    // Only the first call can ask for extensions.
    static Instance& get(std::span<const char* const> extensions = {});

    VkInstance handle() const { return handle_; }
    ValidationLog& validation() { return validation_; }

  private:
    explicit Instance(std::span<const char* const> wanted_extensions);

    ValidationLog validation_;
    VkInstance handle_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

inline bool has_extension(std::span<const VkExtensionProperties> extensions, std::string_view name) {
    return std::ranges::any_of(extensions,
                               [&](const auto& extension) { return extension.extensionName == name; });
}

// Opens the system's Vulkan loader, once. False if there is none; no Vulkan function may be called then.
bool open_loader();

}  // namespace spume::vulkan
