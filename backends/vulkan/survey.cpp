#include "backends/vulkan/survey.hpp"

#include <string>
#include <utility>

#include "backends/vulkan/requirements.hpp"
#include "backends/vulkan/vulkan_backend.hpp"
#include "vulkan/loader.hpp"
#include "vulkan/result.hpp"

namespace spume {
namespace vulkan {
namespace {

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

Search search_devices() {
    if (!open_loader()) return {.problem = no_loader()};
    try {
        std::vector<PhysicalDevice> devices = list_devices(Instance::get());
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

}  // namespace vulkan

Survey survey_vulkan() {
    const vulkan::Search search = vulkan::search_devices();
    Survey survey{.problem = search.problem};
    for (const vulkan::PhysicalDevice& device : search.devices)
        survey.devices.push_back(vulkan::assess(device));
    return survey;
}

}  // namespace spume
