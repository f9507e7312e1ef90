#include "vulkan/search.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "vulkan/instance.hpp"
#include "vulkan/result.hpp"

namespace spume::vulkan {
namespace {

std::string version_text(std::uint32_t version) {
    return fmt::format("{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version));
}

Problem no_loader() {
    return {"the Vulkan loader, libvulkan.so.1, is not installed or does not load",
            "install it (libvulkan1 on Debian and Ubuntu) and the Vulkan driver of your GPU"};
}

Problem no_driver(const std::string& detail) {
    return {"the Vulkan loader finds no working driver: " + detail,
            "install the Vulkan driver of your GPU (NVIDIA's own, or mesa-vulkan-drivers for AMD and Intel), "
            "and unset VK_ICD_FILENAMES and VK_DRIVER_FILES if they name a wrong file"};
}

Problem no_validation_layer(const std::string& cause) {
    return {cause, "install it (vulkan-validationlayers on Debian and Ubuntu), or unset the variable"};
}

}  // namespace

Search search_devices(std::span<const char* const> extensions) {
    if (!open_loader()) return {.problem = no_loader()};
    try {
        std::vector<PhysicalDevice> devices = list_devices(Instance::get(extensions));
        if (devices.empty()) return {.problem = no_driver("none of the installed ones has a device")};
        return {.devices = std::move(devices)};
    } catch (const CallError& error) {
        // The loader also reports a malformed driver file as a lack of memory.
        const bool misleading = error.result() == VK_ERROR_OUT_OF_HOST_MEMORY;
        return {.problem =
                    no_driver(misleading ? "a driver's file is malformed, or memory ran out" : error.what())};
    } catch (const Error& error) {
        return {.problem = no_validation_layer(error.what())};
    }
}

std::optional<Problem> basic_problem_of(const PhysicalDevice& device) {
    const std::string remedy = "update the graphics driver";
    if (device.version < required_version) {
        return Problem{fmt::format("{} offers Vulkan {}, and Spume needs {}", device.name,
                                   version_text(device.version), version_text(required_version)),
                       remedy};
    }
    if (!device.features.buffer_device_address) {
        return Problem{device.name + " lacks the Vulkan feature bufferDeviceAddress", remedy};
    }
    if (!device.compute_family) return Problem{device.name + " has no compute queue", remedy};
    return std::nullopt;
}

Error refusal(const Problem& problem) {
    return {ExitCode::unavailable, fmt::format("{}; {}", problem.cause, problem.remedy)};
}

}  // namespace spume::vulkan
