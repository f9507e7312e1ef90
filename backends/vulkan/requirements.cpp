#include "backends/vulkan/requirements.hpp"

#include <fmt/format.h>

namespace spume::vulkan {
namespace {

std::string version_text(std::uint32_t version) {
    return fmt::format("{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version));
}

std::optional<Problem> problem_of(const PhysicalDevice& device) {
    const std::string remedy = "update the graphics driver, or use --backend cpu";
    if (device.version < required_version) {
        return Problem{fmt::format("{} offers Vulkan {}, and Spume needs {}", device.name,
                                   version_text(device.version), version_text(required_version)),
                       remedy};
    }
    if (!device.features.buffer_device_address) {
        return Problem{device.name + " lacks the Vulkan feature bufferDeviceAddress", remedy};
    }
    if (!device.quad_operations)
        return Problem{device.name + " lacks quad operations in its subgroups", remedy};
    if (!device.compute_family) return Problem{device.name + " has no compute queue", remedy};
    return std::nullopt;
}

std::optional<Problem> fp64_problem_of(const PhysicalDevice& device) {
    if (device.features.shader_float64) return std::nullopt;
    return Problem{device.name + " has no fp64 arithmetic (the Vulkan feature shaderFloat64)",
                   "use --precision fp32, or --backend cpu for fp64"};
}

}  // namespace

Device assess(const PhysicalDevice& device) {
    const std::optional<Problem> problem = problem_of(device);
    return {
        .name = device.name,
        .driver = device.driver,
        .memory_bytes = device.local_bytes(),
        .software = device.software(),
        .integrated = device.type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        .problem = problem,
        .fp64_problem = problem ? problem : fp64_problem_of(device),
    };
}

Features require(const PhysicalDevice& device, Precision precision) {
    const bool fp64 = precision == Precision::fp64;
    const Device assessed = assess(device);
    if (const auto& problem = fp64 ? assessed.fp64_problem : assessed.problem) throw refusal(*problem);
    return {.buffer_device_address = true, .shader_float64 = fp64};
}

Error refusal(const Problem& problem) {
    return {ExitCode::unavailable, fmt::format("{}; {}", problem.cause, problem.remedy)};
}

}  // namespace spume::vulkan
