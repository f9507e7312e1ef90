#include "render/gpu.hpp"

#include <fmt/format.h>

#include "vulkan/search.hpp"

namespace spume::render {
namespace {

using namespace vulkan;

std::optional<Problem> problem_of(const PhysicalDevice& device, const Presentation& presentation) {
    if (auto problem = basic_problem_of(device)) return problem;
    if (!device.compute_family || !device.compute_family->graphics) {
        return Problem{device.name + " only computes", "install mesa-vulkan-drivers, which draws on the CPU"};
    }
    if (presentation.is_possible_on && !(device.features.swapchain && presentation.is_possible_on(device))) {
        return Problem{device.name + " cannot draw on this display",
                       "install the Vulkan driver of the GPU that drives it, or mesa-vulkan-drivers"};
    }
    return std::nullopt;
}

PhysicalDevice choose(const Presentation& presentation) {
    Search search = search_devices(presentation.instance_extensions);
    for (const PhysicalDevice& device : search.devices) {
        const std::optional<Problem> problem = problem_of(device, presentation);
        if (!problem) return device;
        if (!search.problem) search.problem = problem;
    }
    const Error cause = refusal(search.problem.value_or(Problem{}));
    throw Error(cause.code(), fmt::format("drawing needs a Vulkan device, but {}", cause.what()));
}

}  // namespace

Gpu::Gpu(const Presentation& presentation)
    : device(choose(presentation),
             {.buffer_device_address = true, .swapchain = presentation.is_possible_on != nullptr}) {}

void Gpu::run(const Queue::Recorder& recorder) {
    queue.run_once(recorder);
    Instance::get().validation().throw_reports();
}

}  // namespace spume::render
