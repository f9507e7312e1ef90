#include "backends/vulkan/requirements.hpp"

#include "vulkan/search.hpp"

namespace spume::vulkan {
namespace {

std::optional<Problem> problem_of(const PhysicalDevice& device) {
    std::optional<Problem> problem = basic_problem_of(device);
    if (!problem && !device.quad_operations) {
        problem = {device.name + " lacks quad operations in its subgroups", "update the graphics driver"};
    }
    if (problem) problem->remedy += ", or use --backend cpu";
    return problem;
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

}  // namespace spume::vulkan
