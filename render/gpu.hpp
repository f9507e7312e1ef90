#pragma once

#include <functional>
#include <span>

#include "vulkan/heaps.hpp"
#include "vulkan/queue.hpp"

namespace spume::render {

// What a window asks of the device that draws into it.
struct Presentation {
    std::span<const char* const> instance_extensions;
    std::function<bool(const vulkan::PhysicalDevice&)> is_possible_on;
};

// The Vulkan device that draws. It is opened apart from any that simulates, so that neither waits for the
// other.
struct Gpu {
    // Takes the best device that can draw. Throws Error(ExitCode::unavailable) with the cause and the remedy.
    // Given the UUID of a `card` that is in use, it takes that one if it can, and no other of NVIDIA's.
    explicit Gpu(const Presentation& presentation = {}, const std::string& card = {});

    const VolkDeviceTable& api() const { return device.api(); }

    // Throws if the validation layer has complained.
    void run(const vulkan::Queue::Recorder& recorder);

    vulkan::LogicalDevice device;
    vulkan::Heaps heaps{device};
    vulkan::Queue queue{device};
    std::uint32_t batch = 1U << 20U;  // primitives rasterised at once; each takes 16 bytes
};

}  // namespace spume::render
