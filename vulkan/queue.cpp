#include "vulkan/queue.hpp"

#include <chrono>
#include <cstdint>
#include <limits>

namespace spume::vulkan {
namespace {

// A blocked thread takes tens of microseconds to wake. After this long, that no longer matters.
constexpr std::chrono::milliseconds polling_time{10};

Owned<VkCommandPool> create_command_pool(const LogicalDevice& device) {
    const VkCommandPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = device.queue_family().index,
    };
    return SPUME_VK_CREATE(device, CommandPool, info);
}

void publish_writes(const VolkDeviceTable& api, VkCommandBuffer commands) {
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT |
                         VK_ACCESS_HOST_WRITE_BIT,
    };
    api.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                             0, nullptr, 0, nullptr);
}

}  // namespace

void FreeCommands::operator()(VkCommandBuffer commands) const {
    device->api().vkFreeCommandBuffers(device->handle(), pool, 1, &commands);
}

Queue::Queue(const LogicalDevice& device)
    : device_(device), pool_(create_command_pool(device)), finished_(device.create_fence()) {
    device.api().vkGetDeviceQueue(device.handle(), device.queue_family().index, 0, &queue_);
    publish_writes_ = record([&](VkCommandBuffer commands) { publish_writes(device.api(), commands); });
}

Commands Queue::record(const Recorder& recorder) const {
    const VolkDeviceTable& api = device_.api();
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = *pool_,
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1,
    };
    VkCommandBuffer handle = VK_NULL_HANDLE;
    check(api.vkAllocateCommandBuffers(device_.handle(), &info, &handle), "vkAllocateCommandBuffers");
    Commands commands(handle, {.device = &device_, .pool = *pool_});

    const VkCommandBufferBeginInfo begin{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
    };
    check(api.vkBeginCommandBuffer(handle, &begin), "vkBeginCommandBuffer");
    recorder(handle);
    check(api.vkEndCommandBuffer(handle), "vkEndCommandBuffer");
    return commands;
}

void Queue::run(std::span<const VkCommandBuffer> sequence, const std::function<void()>& meanwhile) {
    submission_.assign(sequence.begin(), sequence.end());
    submission_.push_back(publish_writes_.get());
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = static_cast<std::uint32_t>(submission_.size()),
        .pCommandBuffers = submission_.data(),
    };
    check(device_.api().vkQueueSubmit(queue_, 1, &info, *finished_), "vkQueueSubmit");
    std::exception_ptr failure;
    try {
        if (meanwhile) meanwhile();
    } catch (...) {
        failure = std::current_exception();  // nothing may be freed while the device works
    }
    wait();
    check(device_.api().vkResetFences(device_.handle(), 1, &*finished_), "vkResetFences");
    if (failure) std::rethrow_exception(failure);
}

void Queue::run_once(const Recorder& recorder, const std::function<void()>& meanwhile) {
    const Commands commands = record(recorder);
    VkCommandBuffer handle = commands.get();
    run({&handle, 1}, meanwhile);
}

void Queue::wait() const {
    const VolkDeviceTable& api = device_.api();
    // A software device needs the core that polling would take.
    if (!device_.physical().software()) {
        const auto deadline = std::chrono::steady_clock::now() + polling_time;
        while (std::chrono::steady_clock::now() < deadline) {
            const VkResult status = api.vkGetFenceStatus(device_.handle(), *finished_);
            if (status == VK_NOT_READY) continue;
            check(status, "vkGetFenceStatus");
            return;
        }
    }
    constexpr std::uint64_t forever = std::numeric_limits<std::uint64_t>::max();
    check(api.vkWaitForFences(device_.handle(), 1, &*finished_, VK_TRUE, forever), "vkWaitForFences");
}

}  // namespace spume::vulkan
